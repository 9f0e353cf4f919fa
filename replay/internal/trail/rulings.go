package trail

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// fact is one thing about a character, an NPC or a track.
type fact struct {
	field  events.Field
	phrase string // which Approach, or which item of a list
}

var (
	hope  = fact{field: events.FieldHope}
	xp    = fact{field: events.FieldXP}
	level = fact{field: events.FieldLevel}
	marks = fact{field: "marks"}
)

// ruling is a change by hand to a fact, or a return of that fact to 0, which ends all that earlier
// rulings did to it.
type ruling struct {
	fact
	move    events.Seq
	session int
	reset   bool
}

// wholeTable is the subject of a house rule.
const wholeTable events.ID = ""

// sessionOf counts what happens between sessions with the next.
func sessionOf(state *projections.State) int {
	if state.Session.Open {
		return state.Session.Number
	}
	return state.Session.Number + 1
}

func (t *Trail) addRulings(move events.Move, state *projections.State) {
	add := func(subject events.ID, about fact, reset bool) {
		if !reset || len(t.rulings[subject]) > 0 {
			t.rulings[subject] = append(t.rulings[subject], ruling{about, move.Seq(), sessionOf(state), reset})
		}
	}
	for i := range move {
		switch d := move[i].Data.(type) {
		case *events.HouseRuleSet:
			if state.Session.Open {
				add(wholeTable, fact{}, false)
			}
		case *events.HopeSpent:
			if d.To == 0 {
				add(d.Who.ID, hope, true)
			}
		case *events.LevelGained:
			add(d.Who.ID, xp, true)
		case *events.StoryShifted:
			add(d.Track.ID, marks, true)
		default:
			if events.IsRuling(d) {
				add(events.Subjects(d)[0].ID, ruledOn(d), false)
			}
		}
	}
}

func ruledOn(data events.Data) fact {
	switch d := data.(type) {
	case *events.RulingMade:
		return fact{d.Field, d.Text}
	case *events.ConditionTaken:
		return fact{events.FieldCondition, d.Text}
	case *events.TrackMarked, *events.TrackEdited:
		return marks
	}
	return fact{}
}

// restsOn returns, for each subject of a move, the facts that the rules read to decide it.
func restsOn(move events.Move) map[events.ID][]fact {
	facts := map[events.ID][]fact{wholeTable: nil}
	add := func(who events.Ref, more ...fact) { facts[who.ID] = append(facts[who.ID], more...) }
	for i := range move {
		for _, subject := range events.Subjects(move[i].Data) {
			add(subject)
		}
		switch d := move[i].Data.(type) {
		case *events.HopeSpent:
			add(d.Who, hope)
		case *events.CheckRolled:
			add(d.Who, fact{events.FieldAbility, d.Ability})
			for _, hindrance := range d.Hindrances {
				add(hindrance.Who, fact{events.FieldHindrance, hindrance.Text})
			}
		case *events.TrackMarked:
			add(d.Track, marks)
		case *events.TaskRolled:
			add(d.Who, ofSide(d.Side)...)
		case *events.OpposedRolled:
			add(d.Challenger.Who, ofSide(d.Challenger)...)
			add(d.Opponent.Who, ofSide(d.Opponent)...)
		case *events.TraitUsed:
			add(d.Who, level, fact{events.FieldTrait, d.Trait})
		case *events.LevelGained:
			add(d.Who, level, xp)
		}
	}
	return facts
}

func ofSide(side events.Side) []fact {
	facts := []fact{{events.FieldApproach, side.Approach}, {field: events.FieldScore}}
	for _, benefit := range side.Benefits {
		facts = append(facts, fact{events.FieldSpecialization, benefit})
	}
	for _, drawback := range side.Drawbacks {
		facts = append(facts, fact{events.FieldCondition, drawback}, fact{events.FieldTrauma, drawback}, fact{events.FieldScar, drawback})
	}
	return facts
}

// Rulings returns the earlier moves of a game move's timeline in which the GM changed by hand
// something that it rests on, or in the same session anything about its subjects.
func (t *Trail) Rulings(move events.Move, before *projections.State) []events.Seq {
	var found []events.Seq
	line := t.Timeline(move[0].Prev)
	for subject, facts := range restsOn(move) {
		for _, r := range slices.Backward(t.rulings[subject]) {
			switch {
			case !line.Has(r.move):
			case r.reset:
				facts = slices.DeleteFunc(facts, func(f fact) bool { return f == r.fact })
			case r.session == sessionOf(before) || slices.Contains(facts, r.fact):
				found = append(found, r.move)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
