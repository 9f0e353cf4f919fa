package replay_test

import (
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
)

func TestNoRewindBringsBackASeatOrALink(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("a"))
	first := e.submit(replay.Request{Command: replay.AddSeat{Name: "Left"}}).Token
	seat, err := e.Authenticate(first)
	e.check(err)
	e.do(note("b"))
	second := e.submit(replay.Request{Command: replay.LinkSeat{Seat: "left"}}).Token
	if _, err := e.Authenticate(first); err == nil {
		t.Error("a replaced link still works")
	}
	_, err = e.Authenticate(second)
	e.check(err)
	e.do(replay.RevokeSeat{Seat: "Left"})
	e.do(replay.Undo{})
	if _, err := e.Authenticate(second); err == nil {
		t.Error("a revoked seat's link works")
	}
	e.refuses(replay.Request{Command: note("c"), Seat: seat.ID}, rules.Forbidden, "ended")
	e.verify()
}

func TestACharacterIsTheirsWhoAddedIt(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	left, right := e.seat(replay.AddSeat{Name: "Left"}), e.seat(replay.AddSeat{Name: "Right"})
	e.submit(replay.Request{Command: character("Mara"), Seat: left.ID, Commitment: e.commitment(left.ID), Nonce: proof.NewValue().String()})
	e.reopen()
	hindrance := hopes.AddHindrance{Who: "Mara", Text: "Cold"}
	e.refuses(replay.Request{Command: hindrance, Seat: right.ID}, rules.Forbidden, "Right does not play Mara")
	e.submit(replay.Request{Command: hindrance, Seat: left.ID})
	e.verify()
}

func TestASeatPlaysWhomItWasLastAssigned(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Tobin"))
	left := e.seat(replay.AddSeat{Name: "Left"})
	before := e.do(note("a"))
	e.submit(replay.Request{Command: character("Mara"), Seat: left.ID, Commitment: e.commitment(left.ID), Nonce: proof.NewValue().String()})
	hinder := func(who, text string) replay.Request {
		return replay.Request{Command: hopes.AddHindrance{Who: who, Text: text}, Seat: left.ID}
	}
	e.submit(hinder("Mara", "Cold"))
	e.refuses(hinder("Tobin", "Cold"), rules.Forbidden, "Left does not play Tobin")

	e.do(replay.AssignSeat{Seat: "left", Characters: []string{"tob"}})
	e.do(correction(before, note("b"))) // which copies the seat's own `character add`, and its move for Mara
	e.do(replay.Undo{})
	e.reopen()
	e.refuses(hinder("Mara", "Wet"), rules.Forbidden, "Left does not play Mara")
	e.submit(hinder("Tobin", "Cold"))

	e.do(replay.AssignSeat{Seat: "Left"})
	e.refuses(hinder("Tobin", "Wet"), rules.Forbidden, "Left does not play Tobin")
	e.do(replay.AddSeat{Name: "Gallery", Role: events.Spectator})
	e.refuses(replay.Request{Command: replay.AssignSeat{Seat: "Gallery", Characters: []string{"Mara"}}}, rules.Illegal, "not a player's seat")
	e.verify()
}

func (e *evening) commitment(seat events.ID) string {
	e.t.Helper()
	e.check(e.CommitDice(e.t.Context()))
	open, err := e.view().Commitment(seat)
	e.check(err)
	return open
}

func TestASeedIsSpentOnce(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"))
	old := e.do(note("a"))
	seat := e.seat(replay.AddSeat{Name: "Left", Characters: []string{"Mara"}})
	request := replay.Request{Command: hopes.Check{Who: "Mara", Skilled: true}, Seat: seat.ID}
	e.refuses(request, rules.Forbidden, "must be cut")

	request.Commitment, request.Nonce = e.commitment(seat.ID), proof.NewValue().String()
	e.refuses(replay.Request{Command: hopes.Check{Who: "Mara", Hope: true}, Seat: seat.ID, Commitment: request.Commitment, Nonce: request.Nonce},
		rules.Illegal, "no hope")
	move := e.submit(request).Moves[0] // the refusal has spent nothing
	e.check(proof.CheckCut(move, request.Commitment))
	if next := e.commitment(seat.ID); next != move[0].Cut.Next || e.view().Head() != move.End() {
		t.Errorf("the open commitment is %s, want the one that the move recorded", next)
	}

	e.do(correction(old, note("b")))
	e.do(replay.Rewind{To: old.Seq().String()})
	e.refuses(request, rules.Conflict, "spent or replaced")

	request.Commitment = e.commitment(seat.ID)
	e.reopen() // the seed was only in memory
	e.refuses(request, rules.Conflict, "spent or replaced")
	if e.commitment(seat.ID) == request.Commitment {
		t.Error("a commitment whose seed is gone was not replaced")
	}
	e.verify()
}
