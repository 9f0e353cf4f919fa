package explain

import (
	"fmt"
	"slices"

	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/report/changes"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// Rewind is what an undo, a redo, a rewind or an amendment does, or in a dry run would do.
type Rewind struct {
	Undrawn     bool             `json:"undrawn,omitzero"` // a dry run stopped at a die that it would have to draw
	TakenAway   Stretch          `json:"taken_away"`
	BroughtBack Stretch          `json:"brought_back"`
	Corrected   *Correction      `json:"corrected,omitzero"`
	Inserted    *card.Card       `json:"inserted,omitzero"`
	Otherwise   []Ripple         `json:"otherwise"` // the later moves that an amendment makes come out otherwise
	Dropped     []Ripple         `json:"dropped"`   // and those that it leaves out
	Kept        int              `json:"kept"`      // how many moves go on under other numbers
	Changes     []changes.Change `json:"changes"`
	Back        string           `json:"back,omitzero"` // the command that restores the game

	repeated bool
}

// Correction is an amended move, before and after.
type Correction struct {
	Was Mention   `json:"was"`
	Now card.Card `json:"now"`
}

// Ripple is what an amendment does to a later move, which goes by the number that it had before.
type Ripple struct {
	Mention
	Effects []string `json:"effects"`
}

// RewindOf explains the result of a move that starts with a rewind. Any view of the campaign will do.
func RewindOf(v replay.View, result replay.Result) (Rewind, error) {
	if result.Undrawn {
		return Rewind{Undrawn: true}, nil
	}
	opening, err := v.AsShown(result.Moves[0])
	if err != nil {
		return Rewind{}, err
	}
	rewind, _ := opening[0].Data.(*events.TimelineRewound)
	r := Rewind{Back: "retell rewind " + rewind.From.String(), repeated: result.Repeated}
	if rewind.Kind == events.ByUndo {
		r.Back = "retell redo"
	}
	if rewind.Kind == events.ByAmend {
		err = r.amendment(v, result)
	} else {
		err = r.stretches(v, rewind, result)
	}
	return r, err
}

func (r *Rewind) stretches(v replay.View, rewind *events.TimelineRewound, result replay.Result) error {
	from, err := v.At(rewind.From.String())
	if err != nil {
		return err
	}
	to, err := v.At(rewind.To.String())
	if err != nil {
		return err
	}
	r.TakenAway, r.BroughtBack, err = parting(from, to)
	if r.Kept = r.BroughtBack.Copies; err == nil && !r.repeated {
		r.Changes, err = changesAcross(from, to, result.Before, result.After)
	}
	return err
}

func (r *Rewind) amendment(v replay.View, result replay.Result) error {
	if !r.repeated {
		fork, err := v.At(result.Moves[0].Tip().String())
		if err != nil {
			return err
		}
		shared, err := fork.State()
		if err != nil {
			return err
		}
		kept, err := Unmended(v, result)
		if err != nil {
			return err
		}
		r.Changes = append(changes.Across(shared, result.Before, result.After), kept...)
	}
	for _, move := range result.Moves {
		if amended, ok := move[0].Data.(*events.TimelineAmended); ok && amended.Corrected == 0 && amended.Inserted == 0 {
			removed, err := mentionAt(v, amended.Move)
			if err != nil {
				return err
			}
			r.TakenAway.Moves = []Mention{removed}
		}
		if move[0].Origin != nil {
			if err := r.remade(v, move); err != nil {
				return err
			}
		}
	}
	lost, err := LostDice(v, result)
	if err != nil {
		return err
	}
	for _, change := range lost {
		r.Corrected.Now.Lines = append(r.Corrected.Now.Lines, card.Line{Text: change.Text, Mood: card.Aside})
	}
	for _, dropped := range result.Dropped {
		shown, err := card.In(v, dropped.Move) // without its outcome, which may be "still standing"
		if err != nil {
			return err
		}
		r.Dropped = append(r.Dropped, Ripple{Mention{shown.Event, shown.Title}, []string{dropped.Reason}})
	}
	return nil
}

// remade adds a move that an amendment inserted, corrected or copied.
func (r *Rewind) remade(v replay.View, move events.Move) (err error) {
	if move.IsInsertion() {
		r.Inserted = new(card.Card)
		*r.Inserted, err = card.In(v, move)
		return err
	}
	was, err := v.Move(move[0].Origin.Move)
	if err != nil {
		return err
	}
	if move.IsCopy() {
		r.Kept++
		if effects := ripples(was, move); len(effects) > 0 {
			before, err := mention(v, was)
			r.Otherwise = append(r.Otherwise, Ripple{before, effects})
			return err
		}
		return nil
	}
	before, err := mention(v, was)
	if err != nil {
		return err
	}
	now, err := card.In(v, move)
	now.Lines = slices.DeleteFunc(now.Lines, func(line card.Line) bool { return line.Mood == card.Aside })
	r.Corrected = &Correction{before, now}
	return err
}

// ripples says how a move's copy differs from it, apart from running totals.
func ripples(was, now events.Move) []string {
	before, after := happenings(was), happenings(now)
	return slices.Concat(
		names.Each(changes.Missing(before, after), func(text string) string { return "no longer: " + text }),
		names.Each(changes.Missing(after, before), func(text string) string { return "now: " + text }))
}

func happenings(move events.Move) []string {
	var all []string
	if outcome := card.Of(move).Outcome; outcome != "" {
		all = append(all, outcome)
	}
	for i := range move {
		_, starts := move[i].Data.(*events.SessionStarted)
		if gist := games.GistOf(move[i].Data); gist.Notable && gist.Effect != "" {
			all = append(all, gist.Effect)
		} else if gist.Notable || starts {
			all = append(all, headingOf(&move[i]))
		}
	}
	return all
}

// headingOf returns the first thing that a card says of one event.
func headingOf(e *events.Event) string {
	shown := card.Of(events.Move{{Data: e.Data}})
	if shown.Title == "" {
		return shown.Lines[0].Text
	}
	return shown.Title
}

// mostRipples is how many later moves are listed on a terminal.
const mostRipples = 20

// Print writes the consequences for a terminal.
func (r Rewind) Print(out *screen.Screen) {
	if r.Undrawn {
		out.Say("The corrected move needs more dice than were recorded. " +
			"They are drawn only when it is made, so a dry run cannot show what follows. To see it, give every face with --dice.")
		return
	}
	r.TakenAway.print(out, "Taken away")
	r.BroughtBack.print(out, "Brought back")
	if c := r.Corrected; c != nil {
		c.Was.print(out, "In place of ")
		c.Now.Print(out)
	}
	if r.Inserted != nil {
		r.Inserted.Print(out)
	}
	printRipples(out, "Later moves that come out otherwise:", r.Otherwise[:min(len(r.Otherwise), mostRipples)])
	if more := len(r.Otherwise) - mostRipples; more > 0 {
		out.Line(screen.Indent(2), screen.Faint.Of(fmt.Sprintf("… and %d more", more)))
	}
	printRipples(out, "Later moves that no longer stand, and are dropped:", r.Dropped)
	if r.Kept > 0 {
		out.Line(screen.Span{}, screen.Faint.Of(names.Count(r.Kept,
			"later move keeps its dice, and gets another number.", "later moves keep their dice, and get other numbers.")))
	}
	if !r.repeated {
		printChanges(out, r.Changes)
	}
}

func printRipples(out *screen.Screen, heading string, all []Ripple) {
	if len(all) > 0 {
		out.Say(heading)
	}
	for _, ripple := range all {
		ripple.print(out, "  ")
		for _, effect := range ripple.Effects {
			out.Line(screen.Indent(4+len(ripple.Event.String())), screen.Mixed.Of(effect))
		}
	}
}
