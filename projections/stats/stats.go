// Package stats folds rolls into counts of faces and outcomes, and tests them against fair dice.
//
// It counts dice, not moves: one that was rewound was still rolled, and one that an amendment
// carried over was rolled once.
//
// Other programs get [Stats] from package replay, for which [Fold] is exported.
package stats

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/retell/retell/events"
)

// Stats is how the dice have fallen.
type Stats struct {
	Dice     []Tally    `json:"dice"`     // by sides, then source
	Rollers  []Roller   `json:"rollers"`  // in the order of their first dice
	Outcomes []Outcomes `json:"outcomes"` // by kind of roll
}

// Roller is one character's share. That of the GM has no id: it holds the risk, NPCs, the oracle
// and the free rolls that name nobody.
type Roller struct {
	events.Ref
	Dice     []Tally    `json:"dice"` // by sides, from any source
	Outcomes []Outcomes `json:"outcomes"`
}

// Tally is the faces that like dice have shown.
type Tally struct {
	Sides  int           `json:"sides"`
	Source events.Source `json:"source,omitzero"`
	Count  int           `json:"count"`
	Faces  []int         `json:"faces"` // how often each came up, from 1
	Mean   float64       `json:"mean"`
	// ChiSquare is Pearson's statistic against a fair die, and P how often a fair die gives one as
	// large. P is an approximation, which means little unless there are Enough dice.
	ChiSquare float64 `json:"chi_square"`
	P         float64 `json:"p"`
	Enough    bool    `json:"enough"`
}

// Outcomes sets how one kind of roll came out beside what its exact odds would give on average.
type Outcomes struct {
	Kind   string  `json:"kind"` // "check", "task" or "opposed"
	Rolls  int     `json:"rolls"`
	Counts []Count `json:"counts"` // the best outcome first
}

// Count is one outcome's share of some [Outcomes].
type Count struct {
	Outcome  events.Outcome `json:"outcome"`
	Count    int            `json:"count"`
	Expected float64        `json:"expected"` // the sum of each roll's own chance
}

// leastPerFace is the usual rule for a chi-square test: expect every face five times.
const leastPerFace = 5

// Needed returns how many dice are enough for a test.
func (t Tally) Needed() int { return leastPerFace * t.Sides }

func count(tallies []Tally, die events.Die, source events.Source) []Tally {
	i, found := slices.BinarySearchFunc(tallies, die.Sides, func(t Tally, sides int) int {
		return cmp.Or(cmp.Compare(t.Sides, sides), cmp.Compare(t.Source, source))
	})
	if !found {
		tallies = slices.Insert(tallies, i, Tally{Sides: die.Sides, Source: source, Faces: make([]int, die.Sides)})
	}
	tallies[i].Count++
	tallies[i].Faces[die.Face-1]++
	return tallies
}

func (t *Tally) test() {
	expected, pips := float64(t.Count)/float64(t.Sides), 0
	t.ChiSquare = 0
	for i, seen := range t.Faces {
		off := float64(seen) - expected
		t.ChiSquare += off * off / expected
		pips += (i + 1) * seen
	}
	t.Mean, t.P, t.Enough = float64(pips)/float64(t.Count), 1, t.Sides > 1 && t.Count >= t.Needed()
	if t.Sides > 1 {
		// This is distuv.ChiSquared's Survival. That package would bring in all of gonum's linear algebra.
		t.P = mathext.GammaIncRegComp(float64(t.Sides-1)/2, t.ChiSquare/2)
	}
}
