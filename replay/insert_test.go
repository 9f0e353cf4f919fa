package replay_test

import (
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func (e *evening) inserted(after events.Seq, command replay.Command) events.Move {
	e.t.Helper()
	return e.submit(replay.Request{Command: replay.Amend{Event: after, Insert: true, With: &replay.Correction{Command: command}}}).Moves[1]
}

func TestAnInsertedMoveTakesThePlaceAndTimeOfTheOneBefore(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("a"), note("d"))
	first := must(e.view().Move(2))
	b := e.inserted(2, note("b"))
	c := e.inserted(b.Seq(), note("c"))
	e.inserted(1, note("start"))
	if got := e.notes(); got != "start a b c d" || !c.Played().Equal(first.Played()) || c.Place() != 2 {
		t.Errorf("the notes are %q, and c was played at %v in place %v", got, c.Played(), c.Place())
	}
	if e.do(replay.Undo{}); e.notes() != "a b c d" {
		t.Errorf("after an undo the notes are %q", e.notes())
	}
	e.verify()
}

func TestAnInsertedMoveGetsNoSecondDraw(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("a"), note("b"))
	want := faces(e.inserted(2, rules.RollDice{Notation: "6d1000"}))
	e.do(replay.Undo{})
	e.amended(must(e.view().Move(2)), note("another number, and the same move"))
	follows := must(e.view().Standing(2)).Seq()
	small := e.inserted(follows, rules.RollDice{Notation: "1d1000"})
	if got := faces(e.amended(small, rules.RollDice{Notation: "6d1000"})); got != want {
		t.Errorf("inserted again and then enlarged, it shows %s, want %s", got, want)
	}
	if own := faces(e.amended(must(e.view().Move(follows)), rules.RollDice{Notation: "6d1000"})); own == want {
		t.Errorf("the move that it follows has the same dice, %s", own)
	}
	dry := replay.Amend{Event: e.view().Tip(), Insert: true, With: &replay.Correction{Command: rules.RollDice{Notation: "d6", Secret: true}}}
	if !e.submit(replay.Request{Command: dry, DryRun: true}).Undrawn {
		t.Error("a dry run shows an inserted die")
	}
	e.verify()
}

// The inserted move is then the first of its session's span, and was first made after all that follow it.
func TestStrikesOutliveAnInsertionBeforeThem(t *testing.T) {
	t.Parallel()
	e := startEvening(t, rules.StartSession{})
	ended := e.do(rules.EndSession{})
	e.do(rules.StartSession{})
	struck := e.do(note("struck"))
	e.do(replay.Strike{Event: struck.Seq()})
	e.inserted(ended.Seq(), note("between the sessions"))
	v := e.view()
	if edits := must(v.Edits(must(v.Session(2)).Span)); !edits.Struck(must(v.Standing(struck.Seq()))) {
		t.Error("the second session has lost its strike")
	}
}
