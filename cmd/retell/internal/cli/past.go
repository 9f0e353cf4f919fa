package cli

import (
	"fmt"
	"slices"

	"github.com/retell/retell/cmd/retell/internal/card"
	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/changes"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// waysBack returns the command that takes back a strike, a rewording or a seal.
func waysBack(command replay.Command, move events.Move) []card.Step {
	back := func(format string, args ...any) []card.Step {
		return []card.Step{{Text: "To take this back", Command: "retell " + fmt.Sprintf(format, args...)}}
	}
	switch c := command.(type) {
	case replay.Strike:
		if c.Restore {
			return back("strike %v", c.Event)
		}
		return back("strike %v --restore", c.Event)
	case replay.Reword:
		if reworded, ok := move[0].Data.(*events.MoveReworded); ok && reworded.Was != "" {
			return back("reword %v %s", c.Event, names.Word(reworded.Was))
		}
	}
	if _, secret := move[0].Data.(*events.SecretSealed); secret {
		return []card.Step{{Text: "To show it to everyone", Command: "retell reveal " + move.Seq().String()}}
	}
	return nil
}

// printRewind says what an undo, a redo, a rewind or an amendment did, and how to take that back.
func (a *app) printRewind(result replay.Result) error {
	card.Of(result.Moves[len(result.Moves)-1]).Print(a.out)
	if err := a.printConsequences(result); err != nil {
		return err
	}
	rewind, _ := result.Moves[0][0].Data.(*events.TimelineRewound)
	back := "retell rewind " + rewind.From.String()
	if rewind.Kind == events.ByUndo {
		back = "retell redo"
	}
	a.out.Line(screen.Plain.Of("Nothing is lost. To take this back: "), screen.Typed.Of(back))
	return nil
}

// preview is what a dry run prints with --json.
type preview struct {
	DryRun  bool             `json:"dry_run"`
	Undrawn bool             `json:"undrawn,omitzero"`
	Changes []changes.Change `json:"changes"`
	Dropped []events.Seq     `json:"dropped"`
}

func (a *app) printPreview(result replay.Result) error {
	if a.json {
		shown := preview{DryRun: true, Undrawn: result.Undrawn}
		if !result.Undrawn {
			shown.Changes = changes.Between(result.Before, result.After)
		}
		for _, dropped := range result.Dropped {
			shown.Dropped = append(shown.Dropped, dropped.Move.Main().Seq)
		}
		return a.printJSON(shown)
	}
	a.out.Line(screen.Span{}, screen.Strong.Of("Dry run: nothing was recorded."))
	if result.Undrawn {
		a.out.Say("The corrected move needs more dice than were recorded. They are drawn only when it is made, so a dry run cannot show what follows. To see it, give every face with --dice.")
		return nil
	}
	return a.printConsequences(result)
}

func (a *app) printConsequences(result replay.Result) error {
	rewind, _ := result.Moves[0][0].Data.(*events.TimelineRewound)
	var err error
	if rewind.Kind == events.ByAmend {
		err = a.printAmended(result)
	} else if err = a.printOnlyOn("Taken away", rewind.From, rewind.To); err == nil {
		err = a.printOnlyOn("Brought back", rewind.To, rewind.From)
	}
	if !result.Repeated {
		a.printChanges(result.Before, result.After)
	}
	return err
}

// printAmended shows the corrected move, and each later one that now reads otherwise.
func (a *app) printAmended(result replay.Result) error {
	for _, move := range result.Moves {
		origin := move[0].Origin
		if origin == nil {
			continue
		}
		original, err := a.campaign.Log().Move(origin.Move)
		if err != nil {
			return err
		}
		sameTypes := slices.EqualFunc(original, move, func(x, y events.Event) bool { return x.Type() == y.Type() })
		if was, now := card.Of(original), card.Of(move); origin.Corrected || !sameTypes || was.Outcome != now.Outcome {
			a.out.Line(screen.Faint.Of("Was "+was.Event.String()+": "), screen.Faint.Of(was.Summary()))
			now.Print(a.out)
		}
	}
	for _, dropped := range result.Dropped {
		was := card.Of(dropped.Move)
		a.out.Line(screen.Mixed.Of("Dropped "+was.Event.String()+": "), screen.Plain.Of(was.Summary()+" ("+dropped.Reason+")"))
	}
	return nil
}

// mostListed is how many moves a rewind names.
const mostListed = 8

// printOnlyOn lists the latest moves that lead to tip and not to other.
func (a *app) printOnlyOn(heading string, tip, other events.Seq) error {
	here, err := a.view(tip.String())
	if err != nil {
		return err
	}
	there, err := here.At(other.String())
	if err != nil {
		return err
	}
	var only []card.Card
	for move, err := range here.MovesBack(here.Whole()) {
		if err != nil {
			return err
		}
		shared, err := there.OnTimeline(move.Seq())
		if err != nil {
			return err
		}
		if shared || len(only) > mostListed {
			break
		}
		only = append(only, card.Of(move))
	}
	if len(only) > 0 {
		a.out.Say(heading + ":")
	}
	if len(only) > mostListed {
		a.out.Line(screen.Indent(2), screen.Faint.Of("… earlier moves, which `retell log --at "+tip.String()+"` shows"))
	}
	for _, move := range slices.Backward(only[:min(len(only), mostListed)]) {
		a.out.Line(screen.Faint.Of("  "+move.Event.String()+"  "), screen.Plain.Of(move.Summary()))
	}
	return nil
}

func (a *app) printChanges(from, to *projections.State) {
	all := changes.Between(from, to)
	if len(all) == 0 {
		a.out.Say("No sheet or track changes.")
		return
	}
	a.out.Say("What changes:")
	for _, change := range all {
		a.out.Line(screen.Indent(2), screen.Plain.Of(change.String()))
	}
}
