package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// hintAt follows a refusal for want of a point or an event with those that were probably meant:
// nobody knows them by heart. That is only advice, so if it fails, the refusal stands alone.
func (a *app) hintAt(c *syntax.Command, refused error) error {
	if !c.HasReadFlags() {
		return refused
	}
	args, wanted := c.Args(), c.Arguments()
	_, misspelt := errors.AsType[*syntax.UsageError](refused)
	refusal, _ := errors.AsType[*rules.Refusal](refused)
	_, notEvent := syntax.ReadEvent(strings.Join(args[:min(1, len(args))], ""))
	var hints func(replay.View) ([]card.Step, error)
	switch {
	case c.Name == replay.Rewind{}.Verb() && misspelt && len(args) > 0:
		return a.pointInWords(args, refused)
	case c.Name == replay.Rewind{}.Verb() && misspelt:
		hints = rewindHints
	case c.Name == replay.Reveal{}.Verb() && (misspelt || refusal != nil && refusal.Code != rules.Forbidden):
		hints = a.revealHints
	case len(wanted) > 0 && wanted[0].Is(syntax.Event) && wanted[0].Required && notEvent != nil:
		hints = latestMoves
	default:
		return refused
	}
	v, err := a.view("")
	if err != nil {
		return refused
	}
	steps, err := hints(v)
	if err != nil {
		return refused
	}
	if len(args) == 0 && !c.HoldsMove() {
		a.warn("`" + c.Line() + "` needs its " + strings.ToLower(wanted[0].Word) + " after it")
	} else {
		a.warn(refused.Error())
	}
	printSteps(a.err, steps)
	_ = a.err.Flush() // there is nowhere left to report to
	return errors.Join(errReported, refused)
}

// pointInWords names the point that words such as `scene 1.4` stand for. If they are a point that only
// lacks its quotes, the refusal says so already.
func (a *app) pointInWords(words []string, refused error) error {
	_, err := a.view(strings.Join(words, " "))
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		return syntax.Usage("%v", refusal)
	}
	return refused
}

func printSteps(out *screen.Screen, steps []card.Step) {
	for _, step := range steps {
		if step.Command == "" {
			out.Say(step.Text)
		} else {
			out.Line(screen.Span{}, screen.Plain.Of(step.Text+": "), screen.Typed.Of(step.Command))
		}
	}
}

// mostLatest is how many of the latest moves are offered.
const mostLatest = 5

func latestMoves(v replay.View) ([]card.Step, error) {
	var steps []card.Step
	for move, err := range v.MovesBack(v.Whole()) {
		if err != nil {
			return nil, err
		}
		if len(steps) == mostLatest {
			return slices.Insert(steps, 0, card.Step{Text: "For earlier moves", Command: "retell log --last 20"}), nil
		}
		shown, err := card.In(v, move)
		if err != nil {
			return nil, err
		}
		steps = slices.Insert(steps, 0, card.Step{Text: fmt.Sprintf("%v  %s", shown.Event, shown.Summary())})
	}
	return steps, nil
}

func rewindHints(v replay.View) ([]card.Step, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	var steps []card.Step
	if session := state.Session; session.Number > 0 {
		if scene := sceneOf(session); scene != "" {
			steps = append(steps, card.Step{Text: "To play " + scene + " again",
				Command: fmt.Sprintf("retell rewind scene:%d.%d:start", session.Number, session.Scene.Number)})
		}
		steps = append(steps, card.Step{Text: fmt.Sprintf("To play session %d again", session.Number),
			Command: fmt.Sprintf("retell rewind session:%d:start", session.Number)})
	}
	return append(steps,
		card.Step{Text: "To take back one move", Command: "retell undo"},
		card.Step{Text: "To find an event, for `retell rewind e42`", Command: "retell log --last 10"}), nil
}

// sceneOf names a session's latest scene, or returns "" if it has had none.
func sceneOf(session projections.Session) string {
	if session.Scene.Number == 0 {
		return ""
	}
	scene := fmt.Sprintf("scene %d.%d", session.Number, session.Scene.Number)
	if session.Scene.Title != "" {
		scene += " (" + session.Scene.Title + ")"
	}
	return scene
}
