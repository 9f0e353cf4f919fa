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

// pointTheWay follows a refusal for want of a point or an event with those that were probably meant:
// nobody knows them by heart. That is only advice, so if it fails, the refusal stands alone.
func (a *app) pointTheWay(spec moves.Spec, args []string, refused error) error {
	_, misspelt := errors.AsType[*moves.UsageError](refused)
	refusal, _ := errors.AsType[*rules.Refusal](refused)
	_, notEvent := moves.Event(strings.Join(args[:min(1, len(args))], ""))
	var ways func(replay.View) ([]card.Step, error)
	switch {
	case spec.Name == replay.Rewind{}.Verb() && misspelt && len(args) > 0:
		return a.pointInWords(args, refused)
	case spec.Name == replay.Rewind{}.Verb() && misspelt:
		ways = waysToRewind
	case spec.Name == replay.Reveal{}.Verb() && (misspelt || refusal != nil && refusal.Code != rules.Forbidden):
		ways = a.waysToReveal
	case strings.HasPrefix(spec.Args, "EVENT") && notEvent != nil:
		ways = latestMoves
	default:
		return refused
	}
	v, err := a.view("")
	if err != nil {
		return refused
	}
	steps, err := ways(v)
	if err != nil {
		return refused
	}
	if len(args) == 0 {
		a.warn("say which " + strings.ToLower(strings.Fields(spec.Args)[0]) + ", after `retell " + spec.Name + "`")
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
		return moves.Usage("%v", refusal)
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
		shown := card.Of(move)
		steps = slices.Insert(steps, 0, card.Step{Text: fmt.Sprintf("%v  %s", shown.Event, shown.Summary())})
	}
	return steps, nil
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
		return []card.Step{{Text: "No secret is still sealed on this timeline."}}, nil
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
