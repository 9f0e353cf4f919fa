package cosmic_test

import (
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/internal/scenario"
)

var leans = []cosmic.Side{plain, benefit, drawback}

func outcomeOf(data events.Data) events.Outcome {
	switch roll := data.(type) {
	case *events.TaskRolled:
		return roll.Outcome
	case *events.OpposedRolled:
		return roll.Outcome
	}
	return ""
}

// scoring returns a table at which Ilse's Direct and the gang have these scores.
func scoring(t *testing.T, mine, theirs int) *scenario.Table {
	return scenario.NewTable(t, crew[0], rules.AddCharacter{Name: "Ilse", Sheet: scored("Direct", rules.Amount(strconv.Itoa(mine)))},
		cosmic.AddNPC{Name: "Gang", Score: theirs}, rules.StartSession{})
}

func TestEveryRollGivesThePublishedOdds(t *testing.T) {
	for _, c := range []struct {
		name      string
		roll      rules.Command
		against   int
		published []int64 // out of 400
	}{
		{"a plain task", task(plain), 1, []int64{20, 180, 200}},
		{"a benefit", task(benefit), 1, []int64{39, 261, 100}},
		{"a drawback", task(drawback), 1, []int64{1, 99, 300}},
		{"against 7", versus(plain, nil, plain), 7, []int64{235, 20, 145}},
		{"against 10", versus(plain, nil, plain), 10, []int64{145, 110, 145}},
		{"against 14", versus(plain, nil, plain), 14, []int64{99, 20, 281}},
	} {
		got := scoring(t, 10, c.against).Enumerate(t, c.roll, outcomeOf)
		scale := 400 / (got[0] + got[1] + got[2])
		if got = []int64{got[0] * scale, got[1] * scale, got[2] * scale}; !slices.Equal(got, c.published) {
			t.Errorf("%s: %v, want %v", c.name, got, c.published)
		}
	}
}

func TestTaskOddsAgreeForEveryScoreAndLean(t *testing.T) {
	for score := 1; score <= 20; score++ {
		for _, lean := range leans {
			scoring(t, score, 1).Enumerate(t, task(lean), outcomeOf)
		}
	}
}

// An opposed roll has up to 160,000 ways to fall, and there are 3,600 pairs of sides. So every roll
// of each side goes through the rules once, and their results are paired here.
func TestOpposedOddsAgreeForEveryScoreAndLean(t *testing.T) {
	type side struct {
		rolled events.Side
		ways   [21]int64 // by result
	}
	var sides []side
	for score := 1; score <= 20; score++ {
		for _, lean := range leans {
			var s side
			table := scoring(t, score, 1)
			for roll := range 400 {
				dice := faces(roll/20+1, roll%20+1)
				if lean.Edge+lean.Drawback == "" {
					dice = dice[:1] // each face comes 20 times, which changes no share
				}
				decision, err := table.Decide(versus(lean, dice, plain, 1))
				if err != nil {
					t.Fatal(err)
				}
				s.rolled = decision.Events[0].(*events.OpposedRolled).Challenger
				s.ways[s.rolled.Result]++
			}
			sides = append(sides, s)
		}
	}
	for _, mine := range sides {
		for _, theirs := range sides {
			var counts [3]int64 // hit, draw, miss
			for a, myWays := range mine.ways {
				for b, theirWays := range theirs.ways {
					counts[1+min(max(b-a, -1), 1)] += myWays * theirWays
				}
			}
			odds, _ := projections.OddsOf(&events.OpposedRolled{Challenger: mine.rolled, Opponent: theirs.rolled})
			for i, chance := range odds.Chances {
				if chance.Count.Int64()*400*400 != counts[i]*odds.Total.Int64() {
					t.Fatalf("%+v against %+v: the odds are %v, and the rolls give %v", mine.rolled, theirs.rolled, odds, counts)
				}
			}
		}
	}
}

// This makes whole rolls, with both sides' dice. RETELL_LONG=1 adds those with four dice.
func TestOpposedOddsAgreeWithWholeRolls(t *testing.T) {
	for i, mine := range leans {
		for j, theirs := range leans {
			if i == 0 || j == 0 || os.Getenv("RETELL_LONG") != "" {
				scoring(t, 12, 9).Enumerate(t, versus(mine, nil, theirs), outcomeOf)
			}
		}
	}
}
