package projections

import (
	"math/big"

	"github.com/retell/retell/events"
)

// Odds counts, of all the ways in which a roll's dice can fall, those that give each outcome.
type Odds struct {
	Chances []Chance // the best outcome first
	Total   *big.Int
}

// Chance is one outcome's share of some [Odds].
type Chance struct {
	Outcome events.Outcome
	Count   *big.Int
}

// Of returns the probability of any of these outcomes.
func (o Odds) Of(outcomes ...events.Outcome) float64 {
	count := new(big.Int)
	for _, chance := range o.Chances {
		for _, outcome := range outcomes {
			if chance.Outcome == outcome {
				count.Add(count, chance.Count)
			}
		}
	}
	p, _ := new(big.Rat).SetFrac(count, o.Total).Float64()
	return p
}

// OddsOf returns the odds that a check, task or opposed roll had before its dice fell.
func OddsOf(data events.Data) (Odds, bool) {
	switch d := data.(type) {
	case *events.CheckRolled:
		return contest(highest(len(d.Dice), 6), highest(len(d.GMDice), 6), events.Success, events.Tie, events.Failure), true
	case *events.TaskRolled:
		return taskOdds(int64(d.Score), d.Lean), true
	case *events.OpposedRolled:
		return contest(opposedResult(d.Challenger), opposedResult(d.Opponent), events.Hit, events.Draw, events.Miss), true
	}
	return Odds{}, false
}

// atMost holds, at index k, the number of ways in which one side's result is k or less.
type atMost []*big.Int

func highest(dice, sides int) atMost {
	ways := make(atMost, sides+1)
	for k := range ways {
		ways[k] = new(big.Int).Exp(big.NewInt(int64(k)), big.NewInt(int64(dice)), nil)
	}
	return ways
}

func opposedResult(side events.Side) atMost {
	ways := highest(len(side.Dice), 20)
	for k := range ways {
		switch {
		case k < side.Score:
			ways[k].SetInt64(0)
		case side.Lean == events.Drawback: // all but the ways in which both dice are higher
			ways[k].SetInt64(int64(400 - (20-k)*(20-k)))
		}
	}
	return ways
}

func contest(mine, theirs atMost, higher, equal, lower events.Outcome) Odds {
	wins, draws := new(big.Int), new(big.Int)
	for k := 1; k < len(mine); k++ {
		exactly := new(big.Int).Sub(mine[k], mine[k-1])
		wins.Add(wins, new(big.Int).Mul(exactly, theirs[k-1]))
		draws.Add(draws, new(big.Int).Mul(exactly, new(big.Int).Sub(theirs[k], theirs[k-1])))
	}
	total := new(big.Int).Mul(mine[len(mine)-1], theirs[len(theirs)-1])
	losses := new(big.Int).Sub(total, new(big.Int).Add(wins, draws))
	return Odds{[]Chance{{higher, wins}, {equal, draws}, {lower, losses}}, total}
}

// taskOdds counts out of 400 even for one die, so that the three leans compare at a glance.
func taskOdds(score int64, lean events.Lean) Odds {
	var extraordinary, miss int64
	switch lean {
	case events.Benefit:
		extraordinary, miss = 400-19*19, (20-score)*(20-score)
	case events.Drawback:
		extraordinary, miss = 1, 400-score*score
	default:
		extraordinary, miss = 20, 20*(20-score)
	}
	return Odds{[]Chance{
		{events.Extraordinary, big.NewInt(extraordinary)},
		{events.Hit, big.NewInt(400 - extraordinary - miss)},
		{events.Miss, big.NewInt(miss)},
	}, big.NewInt(400)}
}
