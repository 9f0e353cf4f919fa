package hopes_test

import (
	"math/big"
	"slices"
	"strconv"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
	"github.com/retell/retell/rules/internal/scenario"
)

var risks = []events.Risk{events.Daring, events.Desperate, events.Hopeless}

func outcomeOfCheck(data events.Data) events.Outcome {
	if check, ok := data.(*events.CheckRolled); ok {
		return check.Outcome
	}
	return ""
}

func TestEveryRollGivesThePublishedOdds(t *testing.T) {
	published := [][3][]int64{ // success, tie and failure, by the player's dice and the risk
		{{15, 6, 15}, {55, 36, 125}, {225, 216, 855}},
		{{125, 36, 55}, {505, 286, 505}, {2183, 1926, 3667}},
		{{855, 216, 225}, {3667, 1926, 2183}, {16437, 13782, 16437}},
		{{5501, 1296, 979}, {24529, 12298, 9829}, {112751, 91386, 75799}},
	}
	table := scenario.NewTable(t, party...)
	for i, check := range []hopes.Check{{}, {Skilled: true}, {Skilled: true, Hope: true}, {Skilled: true, Hope: true, Helpers: list{"id3"}}} {
		for j, risk := range risks {
			check.Who, check.Risk = "id1", risk
			if got := table.Enumerate(t, check, outcomeOfCheck); !slices.Equal(got, published[i][j]) {
				t.Errorf("%d dice, %s: %v, want %v", i+1, risk, got, published[i][j])
			}
		}
	}
}

// A pool past four dice has too many rolls to make each. Only its highest die counts, so one roll
// through the rules stands for all those with the same two highest dice.
func TestOddsAgreeForEveryPool(t *testing.T) {
	table := scenario.NewTable(t, party...)
	check := hopes.Check{Who: "Mara"}
	for pool := 1; pool <= 30; pool++ {
		for i, risk := range risks {
			counted, odds := map[events.Outcome]*big.Int{events.Success: {}, events.Tie: {}, events.Failure: {}}, projections.Odds{}
			for mine, myWays := range waysByHighest(pool) {
				for theirs, theirWays := range waysByHighest(i + 1) {
					check.Risk, check.Dice, check.GMDice = risk, rules.Dice(pool, mine+1), rules.Dice(i+1, theirs+1)
					decision, err := table.Decide(check)
					if err != nil {
						t.Fatal(err)
					}
					count := counted[outcomeOfCheck(decision.Events[0])]
					count.Add(count, new(big.Int).Mul(myWays, theirWays))
					odds, _ = projections.OddsOf(decision.Events[0])
				}
			}
			for _, chance := range odds.Chances {
				if chance.Count.Cmp(counted[chance.Outcome]) != 0 {
					t.Errorf("%d dice, %s: the odds of a %s are %v, want %v", pool, risk, chance.Outcome, chance.Count, counted[chance.Outcome])
				}
			}
		}
		helper, err := table.Do(rules.AddCharacter{Name: "Helper " + strconv.Itoa(pool)})
		if err != nil {
			t.Fatal(err)
		}
		check.Helpers = append(check.Helpers, string(helper.IDs[0]))
	}
}

// waysByHighest counts the rolls of some d6 by their highest face less 1, adding a die at a time.
func waysByHighest(dice int) []*big.Int {
	ways := slices.Repeat([]*big.Int{big.NewInt(1)}, 6)
	for range dice - 1 {
		next := slices.Repeat([]*big.Int{new(big.Int)}, 6)
		for highest := range 6 {
			for face := range 6 {
				next[max(highest, face)] = new(big.Int).Add(next[max(highest, face)], ways[highest])
			}
		}
		ways = next
	}
	return ways
}
