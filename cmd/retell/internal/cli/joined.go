package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
)

// freshness is what one command knows of a seat's copy.
type freshness struct {
	catchUp func() error // nil once the host has been asked
	stale   error        // why the copy may be behind
}

// expectCommand has a seat's copy brought up to date when the command first reads it. If that fails
// the reading still goes ahead, since the copy is the player's evidence, and then ends with the failure.
func (a *app) expectCommand(ctx context.Context, c *syntax.Command) {
	a.fresh.catchUp = func() error {
		flag := c.Flag("secrets") // a command without it reads none
		secrets := flag != nil && flag.Into.Words() != nil
		if err := replay.AdmitToSecrets(a.seat.Role); secrets && err != nil {
			return err
		}
		if a.fresh.stale = a.seat.Sync(ctx); secrets && a.fresh.stale == nil {
			a.fresh.stale = a.seat.FetchSecrets(ctx)
		}
		return ctx.Err()
	}
}

// endCommand returns why what a command has read may be out of date.
func (a *app) endCommand() error {
	stale := a.fresh.stale
	if a.fresh = (freshness{}); stale == nil {
		return nil
	}
	head, err := a.campaign.Log().Head()
	return errors.Join(err, fmt.Errorf("%w. This seat's copy ends at %v, and nothing later was read", stale, head))
}

// submitToHost is [app.submit] at someone else's table.
func (a *app) submitToHost(ctx context.Context, request replay.Request) (replay.Result, error) {
	a.fresh.catchUp = nil // the move catches up itself
	return a.seat.Submit(ctx, request, func(earlier events.Move) {
		made := card.Of(a.asShown(earlier))
		a.inform("The move whose reply was lost had been made, as %v: %s", made.Event, made.Summary())
	})
}

// playAtHost sends a script's moves one by one, having read them all. It cannot be all or nothing:
// a player could then take back any roll by making a later line fail.
func (a *app) playAtHost(ctx context.Context, p *playing) error {
	type step struct {
		line    int
		command replay.Command
	}
	var steps []step
	for line := range p.lines {
		if err := cmp.Or(p.warnings.check(line.Line), a.checkLine(line)); err != nil {
			return scriptError(p.name, line.Line, err)
		}
		steps = append(steps, step{line.Number, line.Parsed})
	}
	for i, step := range steps {
		var result replay.Result
		command, err := a.wholeCommand(ctx, step.command)
		if err == nil {
			result, err = a.submitToHost(ctx, replay.Request{Command: command})
		}
		if err != nil {
			err = lineError{err}
		}
		switch {
		case err != nil && i == 0:
			return fmt.Errorf("%s, line %d: %w (no later line was sent)", p.name, step.line, err)
		case err != nil:
			return fmt.Errorf("%s, line %d: %w (at a joined table the earlier lines stay recorded: go on from this one)",
				p.name, step.line, err)
		}
		for _, move := range result.Moves {
			a.printMove(move)
		}
		if err := a.out.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// followHost keeps a seat's copy growing while watch prints from it.
func (a *app) followHost(ctx context.Context, watch func(context.Context) error) error {
	a.fresh.stale = nil // if that still holds, it is found again
	watching, stop := context.WithCancelCause(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		stop(a.seat.Follow(watching, func(lost error) {
			if lost != nil {
				a.inform("Offline, and trying again: %v", lost)
				return
			}
			a.inform("Back at the table.")
		}))
	}()
	stop(watch(watching))
	<-ended
	return context.Cause(watching)
}
