package events

// The events of Hopes & Dreams.
var hopesTypes = []maker{
	newData[HopesSheetOpened], newData[CheckRolled], newData[HopeSpent], newData[HopeGained],
	newData[HindranceTaken], newData[HindranceCleared], newData[TrackAdded], newData[TrackEdited],
	newData[TrackMarked], newData[TrackFilled], newData[TrackClosed], newData[DreamSet],
	newData[StoryShifted], newData[AdvanceOwed], newData[AdvanceTaken],
}

// The outcomes of a check.
const (
	Success Outcome = "success"
	Tie     Outcome = "tie"
	Failure Outcome = "failure"
)

// The fields of a Hopes & Dreams sheet.
const (
	FieldHope      Field = "hope"
	FieldKit       Field = "kit"
	FieldSkill     Field = "skill"
	FieldAbility   Field = "ability"
	FieldHindrance Field = "hindrance"
)

// Risk sets the size of the GM's pool in a check.
type Risk string

// The risks, which give the GM one, two and three dice.
const (
	Daring    Risk = "daring"
	Desperate Risk = "desperate"
	Hopeless  Risk = "hopeless"
)

// TrackKind is what a track measures.
type TrackKind string

// The kinds of track.
const (
	Challenge TrackKind = "challenge"
	Countdown TrackKind = "countdown"
	Dream     TrackKind = "dream"
	Nightmare TrackKind = "nightmare"
)

// IsStory reports whether this is the dream or the nightmare.
func (k TrackKind) IsStory() bool { return k == Dream || k == Nightmare }

// IsWanted reports whether the group wants the track full: a challenge or the dream.
func (k TrackKind) IsWanted() bool { return k == Challenge || k == Dream }

// HopesSheetOpened is the Hopes & Dreams half of a new character.
type HopesSheetOpened struct {
	Subject
	Kit        string   `json:"kit,omitzero"`
	Skills     []string `json:"skills,omitempty"`
	Abilities  []string `json:"abilities,omitempty"`
	Hindrances []string `json:"hindrances,omitempty"`
	Hope       int      `json:"hope"`
}

// NamedHindrance is a hindrance that was named on a check, and whose it is.
type NamedHindrance struct {
	Who  Ref    `json:"who"`
	Text string `json:"text"`
}

// CheckRolled is a player's pool of d6 against the GM's.
type CheckRolled struct {
	Roll       ID               `json:"roll"`
	Who        Ref              `json:"who"`
	Action     string           `json:"action,omitzero"`
	Skilled    bool             `json:"skilled,omitzero"`
	Hope       bool             `json:"hope,omitzero"` // a hope was spent for a die
	Helpers    []Ref            `json:"helpers,omitempty"`
	Hindrances []NamedHindrance `json:"hindrances,omitempty"`
	Ability    string           `json:"ability,omitzero"`
	Risk       Risk             `json:"risk"`
	RiskStated bool             `json:"risk_stated,omitzero"` // false if it follows from the hindrances
	Dice       []Die            `json:"dice"`
	GMDice     []Die            `json:"gm_dice"`
	Impact     int              `json:"impact"`
	Cost       int              `json:"cost"`
	Tracks     []Ref            `json:"tracks,omitempty"`
	Outcome    Outcome          `json:"outcome"`
}

// HopeSpent takes one hope, for a die or as the price of an ability.
type HopeSpent struct {
	Subject
	From   int    `json:"from"`
	To     int    `json:"to"`
	Reason string `json:"reason,omitzero"`
}

// HopeGained rewards a success for which no hope was spent.
type HopeGained struct {
	Subject
	From int `json:"from"`
	To   int `json:"to"`
}

// HindranceTaken writes a hindrance on a sheet.
type HindranceTaken struct {
	Subject
	Text  string   `json:"text"`
	After *RollRef `json:"after,omitzero"`
}

// HindranceCleared removes a hindrance.
type HindranceCleared struct {
	Subject
	Text string `json:"text"`
	How  string `json:"how,omitzero"`
}

// OnTrack is embedded in each event about one track.
type OnTrack struct {
	Track Ref       `json:"track"`
	Kind  TrackKind `json:"kind"`
	Boxes int       `json:"boxes"`
}

// TrackAdded opens an empty track.
type TrackAdded struct{ OnTrack }

// TrackEdited gives a track's name and size as they are from here on.
type TrackEdited struct {
	OnTrack
	WasName  string `json:"was_name"`
	WasBoxes int    `json:"was_boxes"`
	From     int    `json:"from"` // marks, which fall if the track shrinks below them
	To       int    `json:"to"`
	Ruling
}

// TrackMarked marks or erases boxes. By is what was due, and To − From is what fitted.
type TrackMarked struct {
	OnTrack
	By     int      `json:"by"`
	From   int      `json:"from"`
	To     int      `json:"to"`
	After  *RollRef `json:"after,omitzero"`
	Reason string   `json:"reason,omitzero"`
	Ruling
}

// TrackFilled says that a track's last box is marked.
type TrackFilled struct {
	OnTrack
	Text string `json:"text,omitzero"` // the dream or nightmare itself
}

// TrackClosed takes a challenge or countdown off the table.
type TrackClosed struct {
	OnTrack
	Marked  int    `json:"marked"`
	Meaning string `json:"meaning,omitzero"`
	Ruling
}

// DreamSet gives the group its dream, its nightmare and its heart.
type DreamSet struct {
	Dream     string `json:"dream"`
	Nightmare string `json:"nightmare"`
	Heart     Ref    `json:"heart"`
	Ruling
}

// StoryShifted clears the full dream or nightmare track, and sets a new dream and nightmare.
type StoryShifted struct {
	OnTrack
	Was       string `json:"was"` // the dream or nightmare that came true
	Narration string `json:"narration"`
	Dream     string `json:"dream"`
	Nightmare string `json:"nightmare"`
	Heart     *Ref   `json:"heart,omitzero"` // after a dream shift
}

// AdvanceOwed owes a character one ability and one skill.
type AdvanceOwed struct{ Subject }

// AdvanceTaken settles an advance.
type AdvanceTaken struct {
	Subject
	Ability string `json:"ability"`
	Skill   string `json:"skill"`
}

func (*HopesSheetOpened) Type() string { return "hopes_sheet.opened" }
func (*CheckRolled) Type() string      { return "check.rolled" }
func (*HopeSpent) Type() string        { return "hope.spent" }
func (*HopeGained) Type() string       { return "hope.gained" }
func (*HindranceTaken) Type() string   { return "hindrance.taken" }
func (*HindranceCleared) Type() string { return "hindrance.cleared" }
func (*TrackAdded) Type() string       { return "track.added" }
func (*TrackEdited) Type() string      { return "track.edited" }
func (*TrackMarked) Type() string      { return "track.marked" }
func (*TrackFilled) Type() string      { return "track.filled" }
func (*TrackClosed) Type() string      { return "track.closed" }
func (*DreamSet) Type() string         { return "dream.set" }
func (*StoryShifted) Type() string     { return "story.shifted" }
func (*AdvanceOwed) Type() string      { return "advance.owed" }
func (*AdvanceTaken) Type() string     { return "advance.taken" }

func (d *CheckRolled) pools() [][]Die { return [][]Die{d.Dice, d.GMDice} }

func (d *CheckRolled) subjects() []Ref { return append([]Ref{d.Who}, d.Helpers...) }
func (d OnTrack) subjects() []Ref      { return []Ref{d.Track} }
func (d *DreamSet) subjects() []Ref    { return []Ref{d.Heart} }

func (d *StoryShifted) subjects() []Ref {
	if d.Heart == nil {
		return []Ref{d.Track}
	}
	return []Ref{d.Track, *d.Heart}
}

func (d *CheckRolled) wording() *string      { return &d.Action }
func (d *HopeSpent) wording() *string        { return &d.Reason }
func (d *HindranceCleared) wording() *string { return &d.How }
func (d *TrackClosed) wording() *string      { return &d.Meaning }
func (d *StoryShifted) wording() *string     { return &d.Narration }
