package stats_test

import (
	"math"
	"slices"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/stats"
)

func roll(sides int, source events.Source, faces ...int) events.Move {
	rolled := &events.DiceRolled{}
	for _, face := range faces {
		rolled.Dice = append(rolled.Dice, events.Die{Sides: sides, Face: face, Source: source})
	}
	return events.Move{{Data: rolled}}
}

func tally(counts ...int) stats.Tally {
	var fold stats.Fold
	for i, count := range counts {
		fold.Add(roll(len(counts), events.Entered, slices.Repeat([]int{i + 1}, count)...))
	}
	return fold.Stats().Dice[0]
}

// The tail of chi-square has a closed form for these degrees of freedom (Abramowitz and Stegun, 26.4.4 and 26.4.5).
func TestChiSquareMeetsItsClosedForms(t *testing.T) {
	for _, c := range []struct {
		counts    []int
		chiSquare float64
		tail      func(x float64) float64
		enough    bool
	}{
		{[]int{5, 8, 9, 8, 10, 20}, 13.4, func(x float64) float64 {
			return math.Erfc(math.Sqrt(x/2)) + math.Sqrt(2*x/math.Pi)*math.Exp(-x/2)*(1+x/3)
		}, true},
		{[]int{2, 4, 6}, 2, func(x float64) float64 { return math.Exp(-x / 2) }, false},
		{[]int{8, 2}, 3.6, func(x float64) float64 { return math.Erfc(math.Sqrt(x / 2)) }, true},
		{[]int{5, 5, 5, 5}, 0, func(float64) float64 { return 1 }, true},
		{[]int{9}, 0, func(float64) float64 { return 1 }, false},
	} {
		got := tally(c.counts...)
		if want := c.tail(c.chiSquare); math.Abs(got.ChiSquare-c.chiSquare) > 1e-9 || math.Abs(got.P-want) > 1e-9 || got.Enough != c.enough {
			t.Errorf("%v gives %+v, want chi-square %g, p %g and enough %t", c.counts, got, c.chiSquare, want, c.enough)
		}
	}
}

func TestACorrectionAddsOnlyItsNewDice(t *testing.T) {
	for name, c := range map[string]struct {
		was, now events.Move
		added    int
	}{
		"kept":                         {roll(6, events.HostDie, 5, 2), roll(6, events.HostDie, 5, 2), 0},
		"a smaller pool":               {roll(6, events.HostDie, 5, 2), roll(6, events.HostDie, 5), 0},
		"one more, of a face it had":   {roll(6, events.HostDie, 5, 2), roll(6, events.HostDie, 5, 2, 5), 1},
		"typed again in another order": {roll(6, events.Entered, 5, 2), roll(6, events.Entered, 2, 4, 5), 1},
		"other dice":                   {roll(6, events.HostDie, 5, 2), roll(8, events.HostDie, 5, 2), 2},
	} {
		var fold stats.Fold
		fold.AddCorrection(c.now, c.was)
		added := 0
		for _, tally := range fold.Stats().Dice {
			added += tally.Count
		}
		if added != c.added {
			t.Errorf("%s: %d dice were added, want %d", name, added, c.added)
		}
	}
}
