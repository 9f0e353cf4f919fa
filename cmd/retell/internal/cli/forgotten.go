package cli

import (
	"fmt"
	"slices"

	"github.com/retell/retell/cmd/retell/internal/card"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules/cosmic"
)

// forgottenXP says how to claim the XP of a Condition that came straight after a miss, but without
// --after. That is legal, so nothing else would show the loss.
func (a *app) forgottenXP(command replay.Command, result replay.Result) []card.Step {
	take, ok := command.(cosmic.TakeCondition)
	rolls := result.Before.Rolls
	if !ok || take.After != "" || len(rolls) == 0 || a.seat != nil || result.Repeated {
		return nil
	}
	move, latest := result.Moves[0], rolls[len(rolls)-1]
	take.After = latest.Event.String()
	would, err := replay.Preview(result.Before, take)
	earns := func(data events.Data) bool { _, ok := data.(*events.XPGained); return ok }
	if err != nil || move[0].Prev != latest.Move || !slices.ContainsFunc(would, earns) {
		return nil
	}
	return []card.Step{{
		Text:    "It earned no XP. If it was for the miss",
		Command: fmt.Sprintf("retell amend %v --after %s", move.Seq(), take.After),
	}}
}
