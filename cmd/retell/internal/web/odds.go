package web

import (
	"slices"

	"github.com/retell/retell/cmd/retell/internal/api"
	"github.com/retell/retell/cmd/retell/internal/card"
	"github.com/retell/retell/cmd/retell/internal/odds"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func forecast(c *call) error {
	var asked api.Command
	if err := c.decode(&asked); err != nil {
		return err
	}
	decoded, err := commandOf(asked)
	if err != nil {
		return err
	}
	command, ok := decoded.(rules.Command)
	if !ok {
		return rules.Invalid.Refuse("`%s` rolls no dice: ask about a move of the game, such as check", rules.Spoken(asked.Command))
	}
	_, state, err := c.game()
	if err != nil {
		return err
	}
	caused, err := replay.Preview(state, command)
	if err != nil {
		return err
	}
	reply := api.Forecast{Pools: poolsIn(caused)}
	if slices.Contains(odds.Verbs(), command.Verb()) {
		report, err := odds.Of(state, command)
		if err != nil {
			return err
		}
		reply.Odds = &report
	}
	return c.send(reply)
}

// poolsIn labels each pool as the move's card will.
func poolsIn(caused []events.Data) []api.Pool {
	var pools []api.Pool
	for _, data := range caused {
		for _, line := range card.Of(events.Move{{Data: data}}).Lines {
			for _, pool := range line.Pools {
				pools = append(pools, api.Pool{Label: pool.Label, Sides: sidesOf(pool.Dice)})
			}
		}
	}
	return pools
}

func sidesOf(dice []events.Die) []int {
	sides := make([]int, len(dice))
	for i, die := range dice {
		sides[i] = die.Sides
	}
	return sides
}
