package events

// The events of play that every game shares.
var playTypes = []maker{
	newData[CampaignStarted], newData[HouseRuleSet], newData[SessionStarted], newData[SessionEnded],
	newData[SceneStarted], newData[SceneEnded], newData[NoteWritten], newData[OracleAnswered],
	newData[DiceRolled], newData[SecretSealed], newData[CharacterAdded], newData[CharacterDescribed],
	newData[CharacterRetired], newData[RulingMade],
}

// CampaignStarted is always event 1.
type CampaignStarted struct {
	Campaign ID     `json:"campaign"`
	Title    string `json:"title"`
	Rules    string `json:"rules"` // "hopes", "cosmic" or "both"
	Key      string `json:"key"`   // the public key that signs checkpoints, as a signed-note verifier
}

// HouseRuleSet puts a house rule in force from here on.
type HouseRuleSet struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Was   string `json:"was"`
}

// SessionStarted opens a session.
type SessionStarted struct {
	Number int    `json:"number"`
	Title  string `json:"title,omitzero"`
	Date   string `json:"date,omitzero"` // as 2026-03-07, when the GM stated one
}

// SessionEnded closes the open session.
type SessionEnded struct {
	Number int   `json:"number"`
	Absent []Ref `json:"absent,omitempty"`
}

// SceneStarted opens a scene. Scenes count from 1 in each session.
type SceneStarted struct {
	Session int    `json:"session"`
	Number  int    `json:"number"`
	Title   string `json:"title,omitzero"`
}

// SceneEnded closes the open scene.
type SceneEnded struct {
	Session int    `json:"session"`
	Number  int    `json:"number"`
	Title   string `json:"title,omitzero"`
}

// NoteWritten is a line of the story. A starred note is never left out of a recap.
type NoteWritten struct {
	Text string `json:"text"`
	Star bool   `json:"star,omitzero"`
}

// OracleAnswered is a yes/no question put to 2d6.
type OracleAnswered struct {
	Question string `json:"question"`
	Dice     []Die  `json:"dice"`
	Total    int    `json:"total"`
	Answer   string `json:"answer"` // "no, and", "no", "yes, but", "yes" or "yes, and"
}

// DiceRolled is a free roll, to which no rule gives a meaning.
type DiceRolled struct {
	Who      *Ref   `json:"who,omitzero"`
	Notation string `json:"notation"`
	Label    string `json:"label,omitzero"`
	Dice     []Die  `json:"dice"`
	Modifier int    `json:"modifier,omitzero"`
	Total    int    `json:"total"`
}

// SecretSealed stands for a secret note, oracle or free roll. It changes nothing in the game.
type SecretSealed struct {
	Hash string `json:"hash"` // SHA-256 of the bytes that a reveal shows, in hexadecimal
}

// Description is who a character is, apart from any rule.
type Description struct {
	Player   string `json:"player,omitzero"`
	Pronouns string `json:"pronouns,omitzero"`
	About    string `json:"about,omitzero"`
}

// CharacterAdded brings a character to the table. Each game then opens its half of the sheet.
type CharacterAdded struct {
	Subject
	Description
}

// CharacterDescribed gives a character's name and description as they are from here on.
type CharacterDescribed struct {
	Subject
	Description
	Was string `json:"was,omitzero"` // the former name, if it changed
}

// CharacterRetired takes a character out of play for good.
type CharacterRetired struct {
	Subject
	Text string `json:"text,omitzero"`
}

// Field is a number or a list on a sheet.
type Field string

// The fields that every game shares.
const (
	FieldStatus Field = "status"
	FieldName   Field = "name"
)

// Change is what a ruling does to its field.
type Change string

// The changes that a ruling can make.
const (
	ChangeSet  Change = "set"  // a number goes From → To, or a text goes Was → Text
	ChangeAdd  Change = "add"  // Text joins a list
	ChangeDrop Change = "drop" // Text leaves a list
)

// RulingMade is one change by hand to the sheet of a character or an NPC.
type RulingMade struct {
	Subject
	Field  Field  `json:"field"`
	Change Change `json:"change"`
	Text   string `json:"text,omitzero"`
	Was    string `json:"was,omitzero"`
	From   int    `json:"from,omitzero"`
	To     int    `json:"to,omitzero"`
	Reason string `json:"reason,omitzero"`
}

func (*CampaignStarted) Type() string    { return "campaign.started" }
func (*HouseRuleSet) Type() string       { return "house_rule.set" }
func (*SessionStarted) Type() string     { return "session.started" }
func (*SessionEnded) Type() string       { return "session.ended" }
func (*SceneStarted) Type() string       { return "scene.started" }
func (*SceneEnded) Type() string         { return "scene.ended" }
func (*NoteWritten) Type() string        { return "note.written" }
func (*OracleAnswered) Type() string     { return "oracle.answered" }
func (*DiceRolled) Type() string         { return "dice.rolled" }
func (*SecretSealed) Type() string       { return "secret.sealed" }
func (*CharacterAdded) Type() string     { return "character.added" }
func (*CharacterDescribed) Type() string { return "character.described" }
func (*CharacterRetired) Type() string   { return "character.retired" }
func (*RulingMade) Type() string         { return "ruling.made" }

func (d *OracleAnswered) pools() [][]Die { return [][]Die{d.Dice} }
func (d *DiceRolled) pools() [][]Die     { return [][]Die{d.Dice} }

func (*RulingMade) byHand() bool { return true }

func (d *DiceRolled) subjects() []Ref {
	if d.Who == nil {
		return nil
	}
	return []Ref{*d.Who}
}
