package events

// The events of COSMIC.
var cosmicTypes = []maker{
	newData[CosmicSheetOpened], newData[TaskRolled], newData[OpposedRolled], newData[ConditionTaken],
	newData[ConditionCleared], newData[XPGained], newData[OutRolled], newData[CharacterWentOut],
	newData[TraumaTaken], newData[RetirementOwed], newData[RetirementRecalled], newData[RespiteTaken],
	newData[TraitUsed], newData[TraitGained], newData[LevelGained], newData[LevelUpMissed],
	newData[NPCAdded], newData[ResistanceBroken], newData[NPCOvercome],
}

// The outcomes of a task (extraordinary, hit, miss) and of an opposed roll (hit, draw, miss).
const (
	Extraordinary Outcome = "extraordinary"
	Hit           Outcome = "hit"
	Draw          Outcome = "draw"
	Miss          Outcome = "miss"
)

// The fields of a COSMIC sheet. A ruling on an Approach names it in Text.
const (
	FieldApproach       Field = "approach"
	FieldSpecialization Field = "specialization"
	FieldTrait          Field = "trait"
	FieldLevel          Field = "level"
	FieldXP             Field = "xp"
	FieldCondition      Field = "condition"
	FieldTrauma         Field = "trauma"
	FieldScar           Field = "scar"
	FieldScore          Field = "score"
	FieldResistance     Field = "resistance"
)

// Lean is what is left when benefits and drawbacks have cancelled.
type Lean string

// The leans. Plain rolls one d20, and the others two.
const (
	Plain    Lean = "plain"
	Benefit  Lean = "benefit"
	Drawback Lean = "drawback"
)

// Approach is one of a new character's scores.
type Approach struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
	Dice  []Die  `json:"dice,omitempty"` // the 3d6, unless the score was given
}

// CosmicSheetOpened is the COSMIC half of a new character.
type CosmicSheetOpened struct {
	Subject
	Approaches      []Approach `json:"approaches"`
	Specializations []string   `json:"specializations,omitempty"`
	Traits          []string   `json:"traits,omitempty"`
	Level           int        `json:"level"`
	XP              int        `json:"xp"`
	Conditions      []string   `json:"conditions,omitempty"`
	Traumas         []string   `json:"traumas,omitempty"`
	Scars           []string   `json:"scars,omitempty"`
}

// Side is one character's or NPC's part in a task or an opposed roll.
type Side struct {
	Who       Ref      `json:"who"`
	NPC       bool     `json:"npc,omitzero"`
	Approach  string   `json:"approach,omitzero"` // an NPC has none
	Score     int      `json:"score"`
	Benefits  []string `json:"benefits,omitempty"`
	Drawbacks []string `json:"drawbacks,omitempty"`
	Lean      Lean     `json:"lean"`
	Dice      []Die    `json:"dice"`
	Result    int      `json:"result"` // the die that counts; in an opposed roll, at least the score
}

// TaskRolled is an unopposed roll against an Approach.
type TaskRolled struct {
	Roll   ID     `json:"roll"`
	Action string `json:"action,omitzero"`
	Side
	Outcome Outcome `json:"outcome"`
}

// OpposedRolled is one side against another. The outcome is the challenger's.
type OpposedRolled struct {
	Roll       ID      `json:"roll"`
	Action     string  `json:"action,omitzero"`
	Challenger Side    `json:"challenger"`
	Opponent   Side    `json:"opponent"`
	Outcome    Outcome `json:"outcome"`
}

// ConditionTaken writes a Condition on the sheet of a character or an NPC.
type ConditionTaken struct {
	Subject
	NPC   bool     `json:"npc,omitzero"`
	Text  string   `json:"text"`
	After *RollRef `json:"after,omitzero"`
	Ruling
}

// ConditionCleared removes a Condition.
type ConditionCleared struct {
	Subject
	Text   string `json:"text"`
	Reason string `json:"reason,omitzero"`
}

// XPGained rewards a Condition taken for a miss, or a session played.
type XPGained struct {
	Subject
	From int    `json:"from"`
	To   int    `json:"to"`
	For  string `json:"for"` // "miss" or "session"
}

// OutRolled is the d20 that follows each Condition.
type OutRolled struct {
	Subject
	Dice       []Die `json:"dice"`
	Conditions int   `json:"conditions"`        // held, with the new one
	OnEqual    bool  `json:"on_equal,omitzero"` // the house rule by which an equal die is Out too
	Out        bool  `json:"out"`
}

// CharacterWentOut takes a character out of play until a Trauma is chosen and the group rests.
type CharacterWentOut struct{ Subject }

// TraumaTaken turns one Condition into a Trauma, and erases the others.
type TraumaTaken struct {
	Subject
	Condition string   `json:"condition"`
	Text      string   `json:"text"`
	Erased    []string `json:"erased,omitempty"`
}

// RetirementOwed says that a character has as many Traumas as levels.
type RetirementOwed struct {
	Subject
	Traumas int `json:"traumas"`
	Level   int `json:"level"`
}

// RetirementRecalled reminds the table, as a scene starts, that a character must retire.
type RetirementRecalled struct{ Subject }

// RespiteTaken is the group's rest.
type RespiteTaken struct {
	Back     []Ref `json:"back,omitempty"`
	StillOut []Ref `json:"still_out,omitempty"`
}

// TraitUsed spends a use of a Unique Trait, to avoid a roll or to clear a Condition.
type TraitUsed struct {
	Subject
	Trait string `json:"trait"`
	Roll  ID     `json:"roll,omitzero"`  // an avoided roll, which counts as a hit
	Avoid string `json:"avoid,omitzero"` // its action
	Clear string `json:"clear,omitzero"`
	Level int    `json:"level"`
	Dice  []Die  `json:"dice,omitempty"` // the d20 for one more use, if one was due
	Again bool   `json:"again"`
}

// TraitGained settles the Unique Trait that a level-up owed.
type TraitGained struct {
	Subject
	Trait string `json:"trait"`
}

// LevelGained is a level-up, with its one choice. XP goes to 0.
type LevelGained struct {
	Subject
	Level          int    `json:"level"`
	XPSpent        int    `json:"xp_spent"`
	Specialization string `json:"specialization,omitzero"`
	Raised         string `json:"raised,omitzero"`
	Score          int    `json:"score,omitzero"` // of the raised Approach, afterwards
	Treated        string `json:"treated,omitzero"`
	Scar           string `json:"scar,omitzero"`
	Dice           []Die  `json:"dice"`
	TraitOwed      bool   `json:"trait_owed"`
}

// LevelUpMissed names, as a session ends, a character who could have levelled up.
type LevelUpMissed struct {
	Subject
	Level int `json:"level"`
	XP    int `json:"xp"`
}

// NPCAdded brings an NPC or a challenge to the table.
type NPCAdded struct {
	Subject
	Score           int      `json:"score"`
	Specializations []string `json:"specializations,omitempty"`
	Resistances     []string `json:"resistances,omitempty"`
}

// ResistanceBroken removes one of an NPC's Resistances.
type ResistanceBroken struct {
	Subject
	Text  string   `json:"text"`
	Left  int      `json:"left"`
	After *RollRef `json:"after,omitzero"`
	Ruling
}

// NPCOvercome says that an NPC's last Resistance is broken.
type NPCOvercome struct{ Subject }

func (*CosmicSheetOpened) Type() string  { return "cosmic_sheet.opened" }
func (*TaskRolled) Type() string         { return "task.rolled" }
func (*OpposedRolled) Type() string      { return "opposed.rolled" }
func (*ConditionTaken) Type() string     { return "condition.taken" }
func (*ConditionCleared) Type() string   { return "condition.cleared" }
func (*XPGained) Type() string           { return "xp.gained" }
func (*OutRolled) Type() string          { return "out.rolled" }
func (*CharacterWentOut) Type() string   { return "character.went_out" }
func (*TraumaTaken) Type() string        { return "trauma.taken" }
func (*RetirementOwed) Type() string     { return "retirement.owed" }
func (*RetirementRecalled) Type() string { return "retirement.recalled" }
func (*RespiteTaken) Type() string       { return "respite.taken" }
func (*TraitUsed) Type() string          { return "trait.used" }
func (*TraitGained) Type() string        { return "trait.gained" }
func (*LevelGained) Type() string        { return "level.gained" }
func (*LevelUpMissed) Type() string      { return "levelup.missed" }
func (*NPCAdded) Type() string           { return "npc.added" }
func (*ResistanceBroken) Type() string   { return "resistance.broken" }
func (*NPCOvercome) Type() string        { return "npc.overcome" }

func (d *TaskRolled) pools() [][]Die    { return [][]Die{d.Dice} }
func (d *OpposedRolled) pools() [][]Die { return [][]Die{d.Challenger.Dice, d.Opponent.Dice} }
func (d *OutRolled) pools() [][]Die     { return [][]Die{d.Dice} }
func (d *LevelGained) pools() [][]Die   { return [][]Die{d.Dice} }

func (d *TraitUsed) pools() [][]Die {
	if len(d.Dice) == 0 {
		return nil
	}
	return [][]Die{d.Dice}
}

func (d *CosmicSheetOpened) pools() [][]Die {
	var pools [][]Die
	for _, approach := range d.Approaches {
		if len(approach.Dice) > 0 {
			pools = append(pools, approach.Dice)
		}
	}
	return pools
}

func (d *TaskRolled) subjects() []Ref    { return []Ref{d.Who} }
func (d *OpposedRolled) subjects() []Ref { return []Ref{d.Challenger.Who, d.Opponent.Who} }
func (d *RespiteTaken) subjects() []Ref  { return d.Back }

func (d *TaskRolled) wording() *string       { return &d.Action }
func (d *OpposedRolled) wording() *string    { return &d.Action }
func (d *ConditionCleared) wording() *string { return &d.Reason }

func (d *TraitUsed) wording() *string {
	if d.Roll == "" {
		return nil
	}
	return &d.Avoid
}
