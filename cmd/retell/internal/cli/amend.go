package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// wholeCommand is [syntax.Moves.Complete] outside a script's transaction. A GM's seat first fetches the
// secrets, if the amended move is one.
func (a *app) wholeCommand(ctx context.Context, command replay.Command) (replay.Command, error) {
	revision, partial := command.(syntax.PartialAmendment)
	if !partial {
		return command, nil
	}
	return games.Moves().Complete(command, func() (replay.View, error) {
		v, err := a.view("")
		if err != nil || a.seat == nil {
			return v, err
		}
		if a.fresh.stale != nil {
			err, a.fresh.stale = a.fresh.stale, nil
			return v, err
		}
		move, err := v.Move(revision.Event())
		if err != nil {
			return v, err
		}
		if _, sealed := move[0].Data.(*events.SecretSealed); sealed && revision.Amends() {
			err = a.seat.FetchSecrets(ctx)
		}
		return v, err
	})
}

// afterAmendment returns what a move that was typed again has left out, and the steps that may follow it.
func afterAmendment(v replay.View, result made, recorded bool) ([]card.Step, error) {
	if len(result.Moves) < 2 {
		return nil, nil
	}
	now := result.Moves[1]
	if recorded && now.IsInsertion() && events.TakesOutcome(now.Main().Data) { // a plain `then` goes to the latest roll
		return []card.Step{{Text: "To say what came of it", Command: fmt.Sprintf(`retell then "…" --after %v`, now.Main().Seq)}}, nil
	}
	if now[0].Origin == nil || !now[0].Origin.Corrected {
		return nil, nil
	}
	was, err := v.Move(now[0].Origin.Move)
	if err != nil {
		return nil, err
	}
	before, err := v.StateBefore(was)
	if err != nil {
		return nil, err
	}
	var steps []card.Step
	if lost, back := games.Moves().LeftOut(was, now, before); len(lost) > 0 && !result.byFlags {
		keep := card.Step{Text: fmt.Sprintf("This leaves out %s, which %v had.", names.And(lost), was.Main().Seq)}
		if recorded && back != "" { // only a recorded correction has dice for the line to keep
			keep.Text, keep.Command = keep.Text+" To put that back", fmt.Sprintf("retell amend %v -- %s", now.Main().Seq, back)
		}
		steps = append(steps, keep)
	}
	if !recorded {
		return steps, nil
	}
	if _, sealed := was[0].Data.(*events.SecretSealed); sealed {
		return sealedAgain(v, was, now)
	}
	steps = append(steps, realDice(now)...)
	open := func(roll *projections.Roll) bool { return roll.Move == now.Seq() && len(roll.Followed) == 0 }
	if shown := card.Of(now); shown.Outcome != card.Of(was).Outcome && slices.ContainsFunc(result.After.Rolls, open) {
		steps = append(steps, shown.Next...)
	}
	return steps, nil
}

// sealedAgain says so if a secret had been revealed, since its correction has not.
func sealedAgain(v replay.View, was, now events.Move) ([]card.Step, error) {
	if revealed, err := isRevealed(v, was); err != nil || !revealed {
		return nil, err
	}
	return []card.Step{{
		Text:    fmt.Sprintf("%v had been revealed, but its correction is sealed. To show it to everyone", was.Seq()),
		Command: "retell reveal " + now.Seq().String(),
	}}, nil
}

// realDice says how to enter the dice that were drawn to make up a pool of real ones.
func realDice(corrected events.Move) []card.Step {
	var steps []card.Step
	pools := corrected.Pools()
	move := games.Moves().Recorded(corrected)
	if move == nil {
		return nil // a secret
	}
	for i, flag := range move.Typed.Pools() {
		drawn := func(die events.Die) bool { return die.Source != events.Entered }
		if i >= len(pools) || drawn(pools[i][0]) || !slices.ContainsFunc(pools[i], drawn) {
			continue
		}
		faces := names.Each(pools[i], func(die events.Die) string {
			if drawn(die) {
				return "…"
			}
			return strconv.Itoa(die.Face)
		})
		steps = append(steps, card.Step{
			Text:    "The pool is larger now, and retell drew the rest. To roll that yourselves",
			Command: fmt.Sprintf("retell amend %v --%s %s", corrected.Main().Seq, flag.Flag, strings.Join(faces, ",")),
		})
	}
	return steps
}

func (a *app) printAfterAmendment(result made, recorded bool) error {
	v, err := a.view("")
	if err != nil {
		return err
	}
	steps, err := afterAmendment(v, result, recorded)
	printSteps(a.out, steps)
	return err
}
