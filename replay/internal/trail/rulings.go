package trail

import (
	"slices"
	"unique"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// ruling is a change by hand to a fact, or a return of that fact to 0, which ends all that earlier
// rulings did to it.
type ruling struct {
	fact    unique.Handle[events.Fact] // a plain one would keep the whole body of its event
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
	add := func(subject events.ID, about events.Fact, reset bool) {
		if !reset || len(t.rulings[subject]) > 0 {
			t.rulings[subject] = append(t.rulings[subject], ruling{unique.Make(about), move.Seq(), sessionOf(state), reset})
		}
	}
	for i := range move {
		data := move[i].Data
		_, houseRule := data.(*events.HouseRuleSet)
		switch fact, reset := events.FactSet(data); {
		case houseRule && state.Session.Open:
			add(wholeTable, fact, false)
		case reset:
			add(fact.Of, fact, true)
		case events.IsRuling(data):
			add(events.Subjects(data)[0].ID, fact, false)
		}
	}
}

// restsOn returns, for each subject of a move, the facts that the rules read to decide it.
func restsOn(move events.Move) map[events.ID][]events.Fact {
	facts := map[events.ID][]events.Fact{wholeTable: nil}
	for i := range move {
		for _, subject := range events.Subjects(move[i].Data) {
			if facts[subject.ID] == nil {
				facts[subject.ID] = []events.Fact{}
			}
		}
		for _, fact := range events.FactsRead(move[i].Data) {
			facts[fact.Of] = append(facts[fact.Of], fact)
		}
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
				facts = slices.DeleteFunc(facts, func(f events.Fact) bool { return f == r.fact.Value() })
			case r.session == sessionOf(before) || slices.Contains(facts, r.fact.Value()):
				found = append(found, r.move)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
