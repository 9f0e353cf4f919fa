package scenario

import (
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
)

// Enumerate decides a roll for every way in which its dice can be drawn, and counts the outcomes,
// the best first. It fails the test unless [projections.OddsOf] gives the same shares.
func (t *Table) Enumerate(tb testing.TB, roll rules.Command, outcomeOf func(events.Data) events.Outcome) (counts []int64) {
	tb.Helper()
	var (
		faces, sides []int // an odometer, which grows to the dice that the rules ask for
		next         int
		total        int64
		rolled       events.Data
		seen         = map[events.Outcome]int64{}
	)
	supply := rules.Supply{NewID: func(int) events.ID { return "roll" }, Draw: func(_, _, n int) (events.Die, error) {
		if next == len(faces) {
			faces, sides = append(faces, 1), append(sides, n)
		}
		next++
		return events.Die{Sides: n, Face: faces[next-1], Source: events.HostDie}, nil
	}}
	for more := true; more; more = turn(faces, sides) {
		next = 0
		decision, err := Book.Decide(t.State, roll, supply)
		if err != nil {
			tb.Fatal(err)
		}
		for _, data := range decision.Events {
			if outcome := outcomeOf(data); outcome != "" {
				seen[outcome]++
				total, rolled = total+1, data
			}
		}
	}
	odds, _ := projections.OddsOf(rolled)
	for _, chance := range odds.Chances {
		count := seen[chance.Outcome]
		if counts = append(counts, count); count*odds.Total.Int64() != chance.Count.Int64()*total {
			tb.Errorf("%+v is a %s in %d of %d rolls, and its odds say %v of %v",
				roll, chance.Outcome, count, total, chance.Count, odds.Total)
		}
	}
	return counts
}

// turn moves the faces on to the next roll, and reports whether there was one.
func turn(faces, sides []int) bool {
	for i := range faces {
		if faces[i]++; faces[i] <= sides[i] {
			return true
		}
		faces[i] = 1
	}
	return false
}
