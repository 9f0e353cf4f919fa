// Package ledger folds a timeline into the changes behind each value of one sheet or track.
//
// It knows no event: it watches the game's own fold, so a ledger always ends at what the sheet shows.
//
// It is exported for retell's own packages.
package ledger

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// The fields of a track.
const (
	Marks events.Field = "marks"
	Boxes events.Field = "boxes"
)

// Value is one field of a sheet or a track. That of a list is its items, and its number counts them.
// A status is a list of one.
type Value struct {
	Field  events.Field // an Approach goes by its own name
	IsList bool
	Number int
	Items  []string
}

// Values returns the fields of a character, an NPC or a track, or none if it is not on the table.
func Values(state *projections.State, id events.ID) []Value {
	var values []Value
	number := func(field events.Field, n int) { values = append(values, Value{Field: field, Number: n}) }
	lists := func(all ...projections.List) {
		for _, list := range all {
			values = append(values, Value{list.Field, true, len(*list.Items), *list.Items})
		}
	}
	if track := state.Hopes.Track(id); track != nil {
		number(Marks, track.Marked)
		number(Boxes, track.Boxes)
	}
	if npc := state.Cosmic.NPC(id); npc != nil {
		number(events.FieldScore, npc.Score)
		lists(npc.Lists()...)
	}
	c := state.Character(id)
	if c == nil {
		return values
	}
	if c.Hopes != nil {
		number(events.FieldHope, c.Hopes.Hope)
	}
	if c.Cosmic != nil {
		number(events.FieldXP, c.Cosmic.XP)
		number(events.FieldLevel, c.Cosmic.Level)
		for _, approach := range c.Cosmic.Approaches {
			number(events.Field(approach.Name), approach.Score)
		}
	}
	lists(append(c.Lists(), projections.List{Field: events.FieldStatus, Items: &[]string{string(c.Status)}})...)
	return values
}

// Entry is what one move did to one value.
type Entry struct {
	Was, Now Value
	Opens    bool // the value is new
}

// Fold follows one character, NPC or track from the start of a timeline.
type Fold struct {
	Subject events.ID
	State   projections.State // after the latest move
	Values  []Value           // as they last stood on the table
}

// Add takes the timeline's next move, and returns what it changed.
func (f *Fold) Add(move events.Move) []Entry {
	f.State.ApplyMove(move)
	if !f.touches(move) {
		return nil
	}
	var entries []Entry
	values := Values(&f.State, f.Subject)
	for _, now := range values {
		i := slices.IndexFunc(f.Values, func(was Value) bool { return was.Field == now.Field && was.IsList == now.IsList })
		if i < 0 {
			entries = append(entries, Entry{Now: now, Opens: true})
		} else if was := f.Values[i]; was.Number != now.Number || !slices.Equal(was.Items, now.Items) {
			entries = append(entries, Entry{Was: was, Now: now})
		}
	}
	if values != nil {
		f.Values = values
	}
	return entries
}

func (f *Fold) touches(move events.Move) bool {
	return slices.ContainsFunc(move, func(e events.Event) bool {
		return slices.ContainsFunc(events.Subjects(e.Data), func(ref events.Ref) bool { return ref.ID == f.Subject })
	})
}
