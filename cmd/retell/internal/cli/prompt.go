package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/cli/complete"
	"github.com/retell/retell/cmd/retell/internal/cli/prompt"
	"github.com/retell/retell/cmd/retell/internal/cli/suggest"
	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/syntax/script"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/cmd/retell/internal/text/escape"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// evening is a run of the prompt. Each line is a command of its own, which opens and closes the
// campaign: it sees what others did meanwhile, and the file is whole while the table talks.
type evening struct {
	*app
	game     projections.Summary // as of the latest prompt
	seen     []debt              // all that has been owed this evening, the oldest first
	disputed []string            // the moves with an open dispute, as of the latest prompt
	heldBack []string            // the line before, if it was given back for a second look
	waiting  []string            // lines that were typed after one on offer, the first first
}

func (a *app) prompt(ctx context.Context) (err error) {
	if a.file, err = a.path(); err != nil {
		return err
	}
	e := &evening{app: a}
	status, err := e.look()
	if err != nil {
		return err
	}
	// From here on Ctrl-C stops a command, and never the evening.
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), endings()...)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)

	e.command(ctx, "status", "")
	a.out.Say("")
	a.out.Line(screen.Span{}, screen.Faint.Of("Type a move or a reading. Tab completes, `help` lists the commands, and `quit` leaves."))
	if err := a.out.Flush(); err != nil {
		return err
	}
	e.printOwedBriefly()
	editor, err := prompt.Open(prompt.HistoryFile(string(status.Campaign)), prompt.Completer{Next: e.next, Owed: e.firstOwed})
	if err != nil {
		return err
	}
	defer editor.Close()
	for draft := ""; ; {
		if err := a.out.Flush(); err != nil {
			return err
		}
		line, err := waitFor(ctx, func() (string, error) { return editor.Read(e.label(), draft) })
		if errors.Is(err, io.EOF) || ctx.Err() != nil {
			a.out.Say("")
			return nil
		}
		if err != nil || prompt.IsLeaving(line) {
			return err
		}
		var secret bool
		if draft, secret = e.command(ctx, line, draft); !secret {
			editor.Remember(line)
		}
		draft = e.orWaiting(draft)
		if _, err := e.look(); err == nil && draft == "" { // after an error, the next command says what is wrong
			e.printOwedBriefly()
		}
	}
}

// orWaiting returns the next line that waits, unless another is on offer.
func (e *evening) orWaiting(draft string) string {
	if draft == "" && len(e.waiting) > 0 {
		draft, e.waiting = e.waiting[0]+" ", e.waiting[1:]
	}
	return draft
}

// fresh returns an app for one command of the evening.
func (e *evening) fresh() *app {
	return &app{in: input{context.Background(), noInput{}}, out: e.out.Anew(), err: e.err.Anew(), now: e.now, file: e.file, plays: e.game.Rules}
}

// noInput keeps the keyboard for the editor: a command that was stopped while reading would take the next line.
type noInput struct{}

func (noInput) Read([]byte) (int, error) {
	return 0, errors.New("the prompt has no standard input: put the text, or a file's name, in place of the -")
}

// command runs a line, which started out as offered. If that is refused, it returns what to offer next,
// and whether the refusal or the offer shows that the line was meant for a secret.
func (e *evening) command(ctx context.Context, line, offered string) (draft string, secret bool) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	a := e.fresh()
	typedLine := line
	line = prompt.QuoteThen(line)
	words, err := script.Words(line)
	switch {
	case err != nil:
		a.warn(err.Error())
		return line, false
	case len(words) == 0:
		return "", false
	case len(words) == 1 && strings.EqualFold(words[0], "play"):
		a.warn("this is the prompt already: type a move, or `help`")
		return "", false
	case words[0] == "?":
		words[0] = "help"
	}
	typed := script.Typed(line)
	switch comment := games.Moves().ReadComment(line); comment.Doubt {
	case syntax.NoDoubt:
	case syntax.MayBeText:
		typed, words = comment.Whole, script.Texts(comment.Whole)
	default:
		return a.refuseComment(comment, line, offered), false
	}
	a.cautious, e.heldBack = !slices.Equal(words, e.heldBack), nil
	err = a.run(ctx, words)
	if _, held := errors.AsType[stillSecretError](err); held {
		a.warn(err.Error())
		a.tell("Press Enter to keep it secret. To make it public, delete --secret first. Ctrl-C drops it.")
		e.heldBack = words
		return escape.Line(script.Join(withSecret(words))), true
	}
	if added, ok := strings.CutPrefix(typedLine, offered); ok && offered != "" && suggest.IsSlip(err) && a.isCommand(added) {
		e.waiting = append(e.waiting, strings.TrimSpace(added))
		a.warn("that was typed after a line on offer, which is not recorded yet")
		a.tell("Press Enter to record it, or Ctrl-C to drop it. What you typed comes next.")
		return offered, true
	}
	offer, err := a.reconsider(typed, err)
	secret = slices.Contains(offer.Words, "--secret") || suggest.IsSlip(err) && e.amendsSecret(words)
	if offer.Words != nil {
		return a.offer(offer), secret
	}
	if a.report(err); suggest.IsSlip(err) && (secret || prompt.IsPrivate(line)) && line != offered {
		a.tell("Secrets are not kept in the history. Here is your line again. Ctrl-C drops it.")
		return line, secret
	}
	return "", secret
}

// amendsSecret reports whether words are an amendment of a sealed move.
func (e *evening) amendsSecret(words []string) bool {
	event, amends := games.Moves().Amended(words)
	if !amends {
		return false
	}
	a := e.fresh()
	defer func() { _ = a.close() }() // it was only read
	v, err := a.view("")
	if err != nil {
		return true // it may be
	}
	move, err := v.Move(event)
	if err != nil {
		return false
	}
	_, sealed := move[0].Data.(*events.SecretSealed)
	return sealed
}

// offer says why a line was refused and what to do with its mended form, which it returns.
func (a *app) offer(offer suggest.Offer) (draft string) {
	next := "If this is what you meant, press Enter. Ctrl-C drops it."
	if len(offer.Why) > 0 {
		a.warn(strings.Join(offer.Why, "; "))
	}
	if offer.Lacks != nil {
		a.warn(offer.Lacks.Error())
		next = "Finish the line. Ctrl-C drops it."
	}
	a.tell(next)
	return escape.Line(script.Join(offer.Words)) + " "
}

func (a *app) tell(text string) {
	a.out.Line(screen.Span{}, screen.Faint.Of(text))
	_ = a.out.Flush() // the prompt's own output reports it
}

func (a *app) isCommand(line string) bool {
	words, err := script.Words(line)
	c, _ := a.root().Find(words)
	return err == nil && !c.IsFamily()
}

// look reads how the game stands.
func (e *evening) look() (status replay.Status, err error) {
	a := e.fresh()
	v, err := a.view("")
	if err == nil {
		status, err = v.Status()
	}
	if err == nil {
		var open []replay.Disputed
		open, err = v.Disputes(false)
		e.disputed = slices.Compact(names.Each(open, func(d replay.Disputed) string { return d.Move.Main().Seq.String() }))
	}
	e.game = status.Game
	e.putOwedInOrder()
	return status, errors.Join(err, a.close())
}

func (e *evening) next(words []string, partial string) complete.Offer {
	a := e.fresh()
	defer func() { _ = a.close() }() // it was only read
	return a.complete(words, partial)
}

// label is short and in ASCII, so that it fits any terminal.
func (e *evening) label() string {
	switch session := e.game.Session; {
	case !session.Open:
		return "retell> "
	case session.Scene.Open:
		return fmt.Sprintf("scene %d.%d> ", session.Number, session.Scene.Number)
	default:
		return fmt.Sprintf("session %d> ", session.Number)
	}
}
