package rules

import (
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
)

// After finds the roll that a consequence follows, and replaces typed with its id. It is given as an
// event of the roll's move, as its id, or as "last": the latest that fits, which what describes.
func (m *Move) After(typed *string, what string, fits func(*projections.Roll) bool) (*projections.Roll, error) {
	last := strings.EqualFold(*typed, "last")
	seq, numbered := events.ParseSeq(*typed)
	roll := m.State.LatestRoll(func(r *projections.Roll) bool {
		return string(r.ID) == *typed || numbered && r.Move <= seq && seq <= r.End || last && fits(r)
	})
	switch {
	case roll != nil:
		*typed = string(roll.ID)
		return roll, nil
	case m.supply.Recorded:
		return nil, Unknown.Refuse("the roll that it follows is gone, or is no longer one of the open session")
	case last:
		return nil, Unknown.Refuse("no %s is among the latest 100 rolls of an open session: "+
			"make the roll first, or leave out --after", what)
	case numbered:
		return nil, Unknown.Refuse("%v is not among the latest 100 rolls of an open session on this timeline: `retell log` shows them", seq)
	default:
		return nil, Invalid.Refuse("--after cannot be %s: give `last`, or a roll such as e17", names.Quoted(*typed))
	}
}

// AfterOwn is [Move.After] for a roll in which a character took part. An avoided roll is never "last".
func (m *Move) AfterOwn(typed *string, who events.Ref) (*projections.Roll, error) {
	roll, err := m.After(typed, "roll with "+who.Name, func(r *projections.Roll) bool {
		return r.Involves(who.ID) && !r.Is(&events.TraitUsed{})
	})
	if err == nil && !roll.Involves(who.ID) {
		return nil, Illegal.Refuse("%s had no part in %v: name one of their own rolls, or leave out --after", who.Name, roll.Event)
	}
	return roll, err
}
