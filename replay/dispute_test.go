package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
)

// disputedCheck is a hopeless 4 against 3, 1 and 6, with a note on either side. As desperate, it is a success.
func disputedCheck(t *testing.T) (e *evening, check events.Move, dispute events.Seq) {
	e = startEvening(t, character("Mara"), note("before"))
	check = e.do(hopes.Check{Who: "Mara", Risk: events.Hopeless, Dice: []int{4}, GMDice: []int{3, 1, 6}})
	e.do(note("after"))
	with := &replay.Correction{Command: hopes.Check{Who: "Mara", Risk: events.Desperate}}
	return e, check, e.do(replay.Dispute{Event: check.End(), Reason: "We said desperate.", With: with}).Seq()
}

// openDisputes requires that the index, the list of all disputes and an audit, which reads no cache, agree on which are open.
func (e *evening) openDisputes() (open []events.Seq) {
	e.t.Helper()
	auditor := e.Auditor()
	for _, d := range must(e.view().Disputes(true)) {
		if !d.IsSettled() {
			open = append(open, d.Raised.Seq())
		}
		audited := 0
		for _, other := range must(auditor.Audit(e.t.Context(), replay.AuditQuery{Event: d.Move.Seq()})).Disputes {
			if other.Raised.Seq() == d.Raised.Seq() && other.IsSettled() == d.IsSettled() && other.Gone == d.Gone {
				audited++
			}
		}
		if audited != 1 {
			e.t.Errorf("the audit of %v does not say the same of the dispute %v", d.Move.Seq(), d.Raised.Seq())
		}
	}
	var quickly []events.Seq
	for _, d := range must(e.view().Disputes(false)) {
		quickly = append(quickly, d.Raised.Seq())
	}
	if fmt.Sprint(quickly) != fmt.Sprint(open) {
		e.t.Errorf("the open disputes are %v, and by the index %v", open, quickly)
	}
	return open
}

func TestAnUpheldDisputeIsOpenWhileItsAmendmentIsOffTheTimeline(t *testing.T) {
	t.Parallel()
	e, check, dispute := disputedCheck(t)
	other := e.do(replay.Dispute{Event: 2, Reason: "That is not her name."}).Seq()
	expect := func(when string, hope int, open ...events.Seq) {
		t.Helper()
		if got := e.openDisputes(); fmt.Sprint(got) != fmt.Sprint(open) || e.state().Characters[0].Hopes.Hope != hope {
			t.Errorf("%s, the open disputes are %v and Mara's hope is %d, want %v and %d", when, got, e.state().Characters[0].Hopes.Hope, open, hope)
		}
	}
	e.do(replay.Amend{Event: check[0].Prev, With: &replay.Correction{Command: note("earlier")}})
	expect("after an amendment of an earlier move", 0, dispute, other)
	e.do(replay.Settle{Event: check.Seq(), Ruling: "So we did.", Uphold: true})
	expect("once upheld", 1, other)
	e.do(replay.Undo{})
	expect("after an undo", 0, dispute, other)
	e.do(replay.Redo{})
	e.do(note("later"))
	expect("after a redo", 1, other)
	e.do(replay.Amend{Event: 1, Insert: true, With: &replay.Correction{Command: note("first")}})
	expect("once the correction is copied", 1, other)
	e.do(replay.Rewind{To: "e1"})
	e.do(character("Mara"))
	expect("after a rewind to before the move", 0, dispute, other)
	if made := e.submit(replay.Request{Command: replay.Settle{Event: dispute, Ruling: "It is gone.", Uphold: true}}); len(made.Moves) != 1 {
		t.Errorf("upholding the dispute of a move that is gone made %d moves", len(made.Moves))
	}
	expect("once settled again", 0, other)
	e.verify()
	e = e.imported(e.exported(false))
	expect("in an import", 0, other)
}

func TestUpholdingIsOneRequest(t *testing.T) {
	t.Parallel()
	e, _, dispute := disputedCheck(t)
	request := replay.Request{Command: replay.Settle{Event: dispute, Ruling: "So we did.", Uphold: true}, Key: "k"}
	types := func(result replay.Result) (all string) {
		for _, move := range result.Moves {
			all += move.Main().Type() + " "
		}
		return all
	}
	const want = "timeline.rewound check.rolled note.written timeline.amended dispute.settled "
	first := e.submit(request)
	e.do(note("later"))
	if again := e.submit(request); types(first) != want || types(again) != want || !again.Repeated {
		t.Errorf("it made %s, and sent again %s, want %s both times", types(first), types(again), want)
	}
	e.refuses(replay.Request{Command: request.Command}, rules.Illegal, "already settled")
}

func TestARulingIsNotRecordedWithoutItsAmendment(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"))
	check := e.do(hopes.Check{Who: "Mara", Dice: []int{4}, GMDice: []int{3}})
	e.do(hopes.SpendHope{Who: "Mara"})
	e.do(replay.Dispute{Event: check.Seq(), Reason: "It was a 2.", With: &replay.Correction{Command: hopes.Check{Who: "Mara", Dice: []int{2}}}})
	settle := replay.Settle{Event: check.Seq(), Ruling: "It was.", Uphold: true}
	e.refuses(replay.Request{Command: settle}, rules.Conflict, "--drop")
	if would := must(e.view().IfUpheld(must(e.view().Disputes(false))[0])); len(would.Dropped) != 1 {
		t.Errorf("the preview drops %d moves, want the hope that was spent", len(would.Dropped))
	}
	settle.Drop = true
	if e.do(settle); len(e.openDisputes()) != 0 {
		t.Error("the dispute is still open")
	}
}

func TestPastAnAmendmentsReachTheRulingAloneIsRecorded(t *testing.T) {
	t.Parallel()
	e, _, dispute := disputedCheck(t)
	e.check(e.Batch(t.Context(), func(b *replay.Batch) (err error) {
		for i := 0; i < 1000 && err == nil; i++ {
			_, err = b.Do(note("later"))
		}
		return err
	}))
	if would := must(e.view().IfUpheld(must(e.view().Disputes(false))[0])); would != nil {
		t.Error("the preview amends the move")
	}
	made := e.submit(replay.Request{Command: replay.Settle{Event: dispute, Ruling: "Too late.", Uphold: true}})
	if len(made.Moves) != 1 || len(e.openDisputes()) != 0 {
		t.Errorf("it made %d moves, and left open %v", len(made.Moves), e.openDisputes())
	}
}

func TestNoPreviewOfADisputeShowsADie(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"))
	check := e.do(hopes.Check{Who: "Mara", Dice: []int{1}, GMDice: []int{3}})
	raised := e.do(replay.Dispute{Event: check.Seq(), Reason: "Skilled.", With: &replay.Correction{Command: hopes.Check{Who: "Mara", Skilled: true}}})
	d := must(e.view().Disputed(raised))
	dry := e.submit(replay.Request{Command: replay.Settle{Event: raised.Seq(), Ruling: "Yes.", Uphold: true}, DryRun: true})
	if would := must(e.view().IfUpheld(d)); d.Proposal.Would != nil || !would.Undrawn || would.Moves != nil || !dry.Undrawn || dry.Moves != nil {
		t.Errorf("the proposal is %v, the preview %+v and the dry run %+v", d.Proposal.Would, would, dry)
	}
	if strings.Contains(string(raised[0].Body), "dice") {
		t.Errorf("the dispute records dice: %s", raised[0].Body)
	}
}
