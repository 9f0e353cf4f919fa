package trail

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// Disputes returns the moves up to an event that dispute a move or settle such a dispute, in order.
func (t *Trail) Disputes(move events.Move, until events.Seq) ([]events.Move, error) {
	all := t.disputes[move.First()]
	later, _ := slices.BinarySearch(all, until+1)
	return t.Each(all[:later])
}

// LaterRulings returns the GM's rulings on some subjects that follow a move on the timeline of tip, in its
// session or the next. It leaves out those on a number that has since gone back to 0.
func (t *Trail) LaterRulings(move events.Move, after *projections.State, subjects map[events.ID]bool, tip events.Seq) []events.Seq {
	var found []events.Seq
	line := t.Timeline(tip)
	for subject := range subjects {
		ended := map[events.Fact]bool{}
		for _, r := range t.rulings[subject] {
			switch {
			case r.move <= move.Seq() || r.session > sessionOf(after)+1 || !line.Has(r.move):
			case r.reset:
				ended[r.fact.Value()] = true
			case !ended[r.fact.Value()]:
				found = append(found, r.move)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// statedDay is a session whose day the GM stated.
type statedDay struct {
	move    events.Seq
	session int
	date    string
}

// Date returns the day that the GM stated for a session on the timeline of tip, or "".
func (t *Trail) Date(session int, tip events.Seq) string {
	line := t.Timeline(tip)
	for _, day := range t.days {
		if day.session == session && line.Has(day.move) {
			return day.date
		}
	}
	return ""
}

// otherInsertions returns the rolls like an inserted one that were put in the same place before it, and taken back.
func (q search) otherInsertions(this attempt) (tries []events.Move, _ error) {
	own := q.trail.AmendmentOf(q.First.Seq())
	kept := map[events.Seq]bool{}
	for move, err := range q.trail.Moves(own.Rewind, own.Closing) {
		if err != nil {
			return nil, err
		}
		kept[move.First()] = true
	}
	for move, err := range q.trail.Back(q.First[0].Prev) {
		if err != nil {
			return nil, err
		}
		if kept[move.First()] = true; move.Place() == move.First() {
			break
		}
	}
	for _, amendment := range q.trail.Amendments() {
		if amendment.Inserted == 0 || amendment.Inserted >= own.Inserted || kept[amendment.Inserted] {
			continue
		}
		move, err := q.trail.Move(amendment.Inserted)
		if err != nil {
			return nil, err
		}
		if sameRoller, sameAction := this.resembles(move); (sameRoller || sameAction) && move.Place() == q.First.Place() {
			tries = append(tries, move)
		}
	}
	return tries, nil
}
