package wire

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/retell/retell/events"
)

// Offering is one of the moves that a campaign has.
type Offering struct {
	Command string       `json:"command"`
	Title   string       `json:"title"`
	Subject string       `json:"subject,omitzero"` // the key of the argument that says what it is about
	Number  events.Field `json:"number,omitzero"`  // a tap on a sheet's number of this key opens it, with the label as that argument
	Steps   bool         `json:"steps,omitzero"`   // such a number also has a plus and a minus, which send it with "by" as 1 or -1
	Column  string       `json:"column,omitzero"`  // it opens a track, and this heads the column of them
	Mine    bool         `json:"mine,omitzero"`    // this seat's role may make it
	Roll    bool         `json:"roll,omitzero"`    // it is a character's roll
	Due     bool         `json:"due,omitzero"`     // it should be made before play starts
}

// Menu is the moves of the game that a seat can make as things stand.
type Menu struct {
	Shelves []Shelf `json:"shelves"`
}

// Shelf is the moves under one heading.
type Shelf struct {
	Title    string   `json:"title"`
	Commands []string `json:"commands"`
}

// Draft is a move that is being filled in.
type Draft struct {
	Command // with the arguments that its form opened with
	// Values is what each field has been given since, as it would be typed. The words of prose are not read.
	Values   map[string][]string `json:"values,omitempty"`
	Recorded bool                `json:"recorded,omitzero"` // the arguments are a whole move's, so no default is added
	Proposed bool                `json:"proposed,omitzero"` // it is a dispute's correction, so it has the GM's fields, but for secrets
}

// Form asks for the rest of a [Draft].
type Form struct {
	Title     string   `json:"title"`
	Button    string   `json:"button"`
	Blocked   string   `json:"blocked,omitzero"` // why this seat cannot make the move as things stand
	Notices   []Notice `json:"notices"`
	Fields    []Field  `json:"fields"`
	Fixed     []string `json:"fixed"`              // the keys of arguments that have no field, and are sent as they were given
	Advice    string   `json:"advice,omitzero"`    // a sentence after the fields
	Rehearsed bool     `json:"rehearsed,omitzero"` // a dry run should be shown first

	// Implied is the arguments that a roll takes from the call that it answers. The fields add to them.
	Implied jsontext.Value `json:"implied,omitzero"`

	Dice    *Dice  `json:"dice,omitzero"`    // if it rolls any
	Refusal *Fault `json:"refusal,omitzero"` // of a roll whose dice cannot be told
}

// Notice is something to know before a move is made.
type Notice struct {
	Text string   `json:"text"`
	Step *Command `json:"step,omitzero"` // to take first
}

// EitherKey is the key of a field that is no argument. It chooses among others, by their keys.
const EitherKey = "either"

// Field asks for one argument.
type Field struct {
	Key   string `json:"key"` // of the argument, as "opponent.who"
	Label string `json:"label"`
	// Kind is switch, number, integer, change, amount, pair, or some kind of text.
	Kind     string   `json:"kind"`
	List     bool     `json:"list,omitzero"`
	Required bool     `json:"required,omitzero"`
	Subject  bool     `json:"subject,omitzero"` // it says what the move is about
	Prose    bool     `json:"prose,omitzero"`   // the form depends only on whether it is empty
	Choices  []Choice `json:"choices,omitempty"`
	Pair     []string `json:"pair,omitempty"` // the two keys of each NAME=VALUE, whose names are the choices
	Value    []string `json:"value"`          // what it was given, if that is still on offer, or its default
	Now      *string  `json:"now,omitzero"`   // the text that stays if the argument is left out; "" erases it

	Hint    string `json:"hint,omitzero"`
	Advice  string `json:"advice,omitzero"`
	Focus   bool   `json:"focus,omitzero"`
	Long    bool   `json:"long,omitzero"`
	Beside  bool   `json:"beside,omitzero"` // the field before it
	Group   string `json:"group,omitzero"`  // of switches
	Section string `json:"section,omitzero"`
	Fold    string `json:"fold,omitzero"`
	Kept    bool   `json:"kept,omitzero"`   // with the text of a draft that is put aside
	Remedy  bool   `json:"remedy,omitzero"` // for a conflict in the dry run
}

// Choice is one value that a field can take.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Note  string `json:"note,omitzero"`
}

// Dice is what a move would roll, and how its faces may be given.
type Dice struct {
	Forecast
	// Keys has the argument for the faces of each pool, or "" if this seat may not enter them.
	Keys   []string `json:"keys"`
	Usual  bool     `json:"usual,omitzero"`  // the table rolls real dice
	Draw   string   `json:"draw,omitzero"`   // the switch that is then needed to have any drawn
	Advice string   `json:"advice,omitzero"` // what they are for
	// Listed labels one box for all the faces, if they are Fate dice or may call for more dice.
	Listed string `json:"listed,omitzero"`
	Later  bool   `json:"later,omitzero"` // they are those of the roll that this move calls for, and it rolls none
}

// Games is what a new campaign can play.
type Games struct {
	Games []GameChoice `json:"games"`
}

// GameChoice is one value of a [Start]'s rules, with the house rules that are worth asking for.
type GameChoice struct {
	Rules  string  `json:"rules"`
	Title  string  `json:"title"`
	Fields []Field `json:"fields"`
}
