package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/card"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// pointTheWay follows a refused `rewind` or `reveal` with the lines that were probably meant: nobody
// knows a point or an event by heart. That is only advice, so if it fails, the refusal stands alone.
func (a *app) pointTheWay(spec moves.Spec, args []string, refused error) error {
	_, misspelt := errors.AsType[*moves.UsageError](refused)
	refusal, _ := errors.AsType[*rules.Refusal](refused)
	rewinds := spec.Name == replay.Rewind{}.Verb() && misspelt
	reveals := spec.Name == replay.Reveal{}.Verb() && (misspelt || refusal != nil && refusal.Code != rules.Forbidden)
	if !rewinds && !reveals {
		return refused
	}
	v, err := a.view("")
	if err != nil {
		return refused
	}
	if rewinds && len(args) > 0 {
		// The words may be one point that lacks its quotes, which the refusal says already.
		if _, err := v.At(strings.Join(args, " ")); errors.As(err, &refusal) {
			return moves.Usage("%v", refusal)
		}
		return refused
	}
	message, ways := "say which point to return to", waysToRewind
	if reveals {
		message, ways = "say which secret to reveal", a.waysToReveal
	}
	steps, err := ways(v)
	if err != nil {
		return refused
	}
	if len(args) > 0 {
		message = refused.Error()
	}
	a.warn(message)
	printSteps(a.err, steps)
	_ = a.err.Flush() // there is nowhere left to report to
	return errors.Join(errReported, refused)
}

func printSteps(out *screen.Screen, steps []card.Step) {
	for _, step := range steps {
		if step.Command == "" {
			out.Say(step.Text + ".")
		} else {
			out.Line(screen.Span{}, screen.Plain.Of(step.Text+": "), screen.Typed.Of(step.Command))
		}
	}
}

func waysToRewind(v replay.View) ([]card.Step, error) {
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

// mostSecrets is how many sealed secrets are listed.
const mostSecrets = 10

// waysToReveal lists the timeline's latest secrets that are still sealed, and nothing of what they hold.
func (a *app) waysToReveal(v replay.View) ([]card.Step, error) {
	seals, err := a.campaign.Log().Containing(`"type":"`+(&events.SecretSealed{}).Type()+`"`, 1, v.Head())
	if err != nil {
		return nil, err
	}
	var steps []card.Step
	for _, seq := range slices.Backward(seals) {
		move, err := stillSealed(v, seq)
		switch {
		case err != nil:
			return nil, err
		case move == nil:
			continue
		case len(steps) == mostSecrets:
			return slices.Insert(steps, 0, card.Step{Text: "For earlier ones", Command: "retell log --type secret"}), nil
		}
		state, err := v.StateBefore(move)
		if err != nil {
			return nil, err
		}
		when := move.Played().In(a.now().Location()).Format("2 January 15:04")
		steps = slices.Insert(steps, 0, card.Step{
			Text: fmt.Sprintf("%v  sealed on %s, %s", seq, when, placeIn(state.Session)), Command: "retell reveal " + seq.String(),
		})
	}
	if len(steps) == 0 {
		return []card.Step{{Text: "No secret is still sealed on this timeline"}}, nil
	}
	return append(steps, card.Step{Text: "To read them first, on a screen that only you see", Command: "retell log --type secret --secrets"}), nil
}

// stillSealed returns the move at an event if it is a secret of the timeline that has not been revealed.
func stillSealed(v replay.View, seq events.Seq) (events.Move, error) {
	if on, err := v.OnTimeline(seq); err != nil || !on {
		return nil, err
	}
	move, err := v.Move(seq)
	if err != nil {
		return nil, err
	}
	edits, err := v.EditsOf(move)
	if err != nil {
		return nil, err
	}
	if _, sealed := edits.Opened(move)[0].Data.(*events.SecretSealed); !sealed {
		return nil, nil
	}
	return move, nil
}

func placeIn(session projections.Session) string {
	switch {
	case session.Number == 0:
		return "before the first session"
	case !session.Open:
		return fmt.Sprint("after session ", session.Number)
	case !session.Scene.Open:
		return fmt.Sprint("in session ", session.Number)
	}
	return "in " + sceneOf(session)
}
