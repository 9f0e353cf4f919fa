package explain

import (
	"errors"
	"fmt"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// DisputeStatus is where a dispute stands.
type DisputeStatus string

// The statuses.
const (
	Open       DisputeStatus = "open"
	MoveStands DisputeStatus = "stands"
	Upheld     DisputeStatus = "upheld"
)

// Dispute is the report on one dispute. Title and Lines say all of it, in that order.
type Dispute struct {
	Event  events.Seq    `json:"event"` // the dispute's own
	Move   events.Seq    `json:"move"`  // the disputed move, as it is numbered now
	Title  string        `json:"title"` // of that move
	Lines  []string      `json:"lines"`
	By     events.Ref    `json:"by"`
	Reason string        `json:"reason"`
	Status DisputeStatus `json:"status"`
	Ruling string        `json:"ruling"`

	Settlement events.Seq `json:"settlement,omitzero"`
	Corrects   bool       `json:"corrects,omitzero"`  // it says what the move should have been
	IfUpheld   *Rewind    `json:"if_upheld,omitzero"` // what that would change, if it is open and this was asked for
}

// Disputes is a list of them, in the order in which they were raised.
type Disputes struct {
	Disputes []Dispute `json:"disputes"`
}

// DisputesQuery says which disputes to report, and how fully.
type DisputesQuery struct {
	All      bool // also those that are settled
	Rehearse bool // work out what each open one would change
}

// DisputesOf reports the disputes at a view's point.
func DisputesOf(v replay.View, query DisputesQuery) (Disputes, error) {
	found, err := v.Disputes(query.All)
	if err != nil || len(found) == 0 {
		return Disputes{}, err
	}
	seats, err := v.Seats()
	all := make([]Dispute, len(found))
	for i := 0; i < len(found) && err == nil; i++ {
		all[i], err = disputeAt(v, found[i], seats, query.Rehearse)
	}
	return Disputes{all}, err
}

// DisputeRaised reports the dispute of one move, which may be a dry run's, with what it would change.
func DisputeRaised(v replay.View, raised events.Move) (Dispute, error) {
	found, err := v.Disputed(raised)
	if err != nil {
		return Dispute{}, err
	}
	seats, err := v.Seats()
	if err != nil {
		return Dispute{}, err
	}
	return disputeAt(v, found, seats, true)
}

func disputeAt(v replay.View, found replay.Disputed, seats projections.Seats, rehearse bool) (_ Dispute, err error) {
	if found.Move, err = v.AsShown(found.Move); err != nil {
		return Dispute{}, err
	}
	d := disputeOf(found, seats)
	if rehearse {
		err = d.rehearse(v, found)
	}
	return d, err
}

func disputeOf(found replay.Disputed, seats projections.Seats) Dispute {
	raised, _ := found.Raised[0].Data.(*events.DisputeRaised)
	shown, by := card.Of(found.Move), found.Raised[0].By
	d := Dispute{
		Event: found.Raised.Seq(), Move: shown.Event, Title: shown.Summary(), By: events.Ref{ID: by, Name: seatName(seats, by)},
		Reason: raised.Reason, Status: Open, Corrects: raised.Corrects,
	}
	who := " by " + d.By.Name
	if by == events.Host { // the GM types for a table that has no seats
		who = ""
	}
	d.say("Disputed%s at %v: %s", who, d.Event, sentence(names.Quoted(d.Reason)))
	if found.Proposal != nil {
		d.say("%s", proposed(found.Proposal))
	}
	if !found.IsSettled() {
		if found.Lapsed != nil {
			d.say("It was upheld at %v, but that amendment has left the timeline, so it is open again.", found.Lapsed.Seq())
		}
		return d
	}
	settled, _ := found.Settlement[0].Data.(*events.DisputeSettled)
	d.Status, d.Ruling, d.Settlement = MoveStands, settled.Ruling, found.Settlement.Seq()
	verdict := "it stands"
	switch {
	case settled.Corrected != 0:
		d.Status, verdict = Upheld, "upheld, and the move was amended"
	case settled.Upheld:
		d.Status, verdict = Upheld, "upheld, with no amendment"
	}
	d.say("Settled by %s at %v: %s. %s", seatName(seats, found.Settlement[0].By), d.Settlement, verdict, sentence(names.Quoted(d.Ruling)))
	return d
}

func (d *Dispute) say(format string, args ...any) {
	d.Lines = append(d.Lines, fmt.Sprintf(format, args...))
}

// proposed says how a correction differs from its move, and what it makes of the same dice.
func proposed(p *replay.Proposal) string {
	clauses, alike := games.Moves().Differences(p.Was, p.Command, p.Before)
	text := "Proposed: " + sentence(strings.Join(clauses, "; "))
	switch {
	case !alike && p.Would != nil:
		text = "Proposed in its place: " + sentence(card.Of(p.Would).Title)
	case !alike:
		text = "Proposed in its place: " + sentence(rules.MoveCalled(p.Command.Verb()).Plain)
	case len(clauses) == 0:
		text = "Proposed: the move as it is."
	}
	switch {
	case p.Refusal != nil:
		return text + " The rules now refuse that: " + sentence(p.Refusal.Cause)
	case p.Would == nil:
		return text + " That takes more dice, which are drawn only when it is upheld."
	}
	switch was, now := card.Of(p.Was).Outcome, card.Of(p.Would).Outcome; {
	case now == "":
		return text
	case was == now:
		return text + " The outcome stays the same: " + sentence(now)
	default:
		return text + " The outcome becomes " + sentence(strings.TrimSuffix(now+" instead of "+was, " instead of "))
	}
}

func (d *Dispute) rehearse(v replay.View, found replay.Disputed) error {
	if found.IsSettled() {
		return nil
	}
	if found.Gone {
		d.say("The move is no longer on the timeline, so a ruling changes nothing in the game.")
		return nil
	}
	if found.Proposal == nil || found.Proposal.Refusal != nil {
		return nil
	}
	result, err := v.IfUpheld(found)
	switch refusal, refused := errors.AsType[*rules.Refusal](err); {
	case refused:
		d.say("That correction cannot be made now: %s", sentence(refusal.Cause))
		return nil
	case err != nil || result != nil && result.Undrawn:
		return err
	case result == nil:
		d.say("The move is too far back for an amendment, so a ruling changes nothing in the game.")
		return nil
	}
	changed, err := RewindOf(v, *result)
	changed.Back, d.IfUpheld = "", &changed
	return err
}

// Print writes the dispute for a terminal.
func (d Dispute) Print(out *screen.Screen) {
	out.Line(screen.Faint.Of(d.Move.String()+"  "), screen.Strong.Of(d.Title))
	indent := screen.Indent(len(d.Move.String()) + 2)
	for _, line := range d.Lines {
		out.Line(indent, screen.Plain.Of(line))
	}
	if d.IfUpheld == nil {
		return
	}
	out.Line(indent, screen.Mixed.Of("If it is upheld:"))
	indent = screen.Indent(len(d.Move.String()) + 4)
	for _, ripple := range d.IfUpheld.Otherwise[:min(len(d.IfUpheld.Otherwise), mostRipples)] {
		out.Line(indent, screen.Plain.Of(fmt.Sprintf("%v comes out otherwise (%s)", ripple.Event, strings.Join(ripple.Effects, "; "))))
	}
	for _, ripple := range d.IfUpheld.Dropped {
		out.Line(indent, screen.Plain.Of(fmt.Sprintf("%v no longer stands (%s)", ripple.Event, strings.Join(ripple.Effects, "; "))))
	}
	for _, change := range d.IfUpheld.Changes {
		out.Line(indent, screen.Plain.Of(change.String()))
	}
	if len(d.IfUpheld.Changes) == 0 {
		out.Line(indent, screen.Plain.Of("No sheet or track changes."))
	}
}

// disputes adds those about the audited move.
func (w *auditWriter) disputes() {
	for _, found := range w.found.Disputes {
		d := disputeOf(found, w.found.Seats)
		if d.Status == Open {
			d.say("The GM has yet to settle it.")
		}
		w.Disputes = append(w.Disputes, d)
	}
}

func (w *auditWriter) noteLaterRulings() {
	for _, move := range w.found.LaterRulings {
		w.note(LaterRuling, move.Main().Seq, "a later GM ruling, at %v, changed something that this roll had changed. %s", move.Main().Seq, ruled(move))
	}
}

// noteInsertion says so if the move was not made when it is said to have been played.
func (w *auditWriter) noteInsertion() {
	if first := w.found.First; first.IsInsertion() {
		w.note(Amendment, first.Seq()-1, "%s put this in afterwards, on %s, by an amendment. The time below is that of the move before it.",
			w.seat(first[0].By), w.when(first[0].Time))
	}
}
