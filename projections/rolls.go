package projections

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/schema"
)

// Roll is what the rules remember of a recent roll, so that a consequence can follow it.
type Roll struct {
	ID       events.ID      `json:"id"`
	Kind     string         `json:"kind"` // the type of its event
	Event    events.Seq     `json:"event"`
	Move     events.Seq     `json:"move"`
	End      events.Seq     `json:"end"`
	Roller   events.ID      `json:"roller"`
	Helpers  []events.ID    `json:"helpers,omitempty"`
	Opponent events.ID      `json:"opponent,omitzero"`
	Outcome  events.Outcome `json:"outcome"`
	Impact   int            `json:"impact,omitzero"`
	Cost     int            `json:"cost,omitzero"`
	Followed []Consequence  `json:"followed,omitempty"`
}

// Consequence is something that has followed a roll, and so cannot follow it again.
type Consequence struct {
	Kind string    `json:"kind"` // the type of its event
	On   events.ID `json:"on"`   // the character, NPC or track
}

// Ref returns the roll as a consequence names it.
func (r *Roll) Ref() *events.RollRef { return &events.RollRef{ID: r.ID, Event: r.Event} }

// Involves reports whether who rolled, helped or was the opponent.
func (r *Roll) Involves(who events.ID) bool {
	return r.Roller == who || r.Opponent == who || slices.Contains(r.Helpers, who)
}

// Is reports whether the roll was an event of the same type as kind.
func (r *Roll) Is(kind events.Data) bool { return r.Kind == kind.Type() }

// Led reports whether an event of the same type as kind has followed the roll, on that subject.
func (r *Roll) Led(kind events.Data, on events.ID) bool {
	return slices.Contains(r.Followed, Consequence{kind.Type(), on})
}

// LatestRoll returns the newest recent roll that fits, or nil.
func (s *State) LatestRoll(fits func(*Roll) bool) *Roll {
	for _, roll := range slices.Backward(s.Rolls) {
		if fits(roll) {
			return roll
		}
	}
	return nil
}

func (s *State) remember(e *events.Event, roll Roll) {
	roll.Kind, roll.Event, roll.Move, roll.End = e.Type(), e.Seq, e.Move, e.End
	if len(s.Rolls) == schema.MaxRecentRolls {
		s.Rolls = s.Rolls[1:]
	}
	s.Rolls = append(s.Rolls, &roll)
}

func (s *State) follow(after *events.RollRef, e *events.Event, on events.Ref) {
	if after == nil {
		return
	}
	for i, roll := range slices.Backward(s.Rolls) {
		if roll.ID == after.ID {
			followed := *roll
			followed.Followed = append(slices.Clip(roll.Followed), Consequence{e.Type(), on.ID})
			s.Rolls[i] = &followed
			return
		}
	}
}
