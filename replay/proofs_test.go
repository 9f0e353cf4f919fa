package replay_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func (e *evening) checkpointAt(point string) proof.Checkpoint {
	e.t.Helper()
	v, err := e.view().At(point)
	e.check(err)
	checkpoint, err := v.Checkpoint()
	e.check(err)
	return checkpoint
}

func (e *evening) key() string {
	e.t.Helper()
	identity, err := e.view().Identity()
	e.check(err)
	return identity.Key
}

func TestEveryEventHasAReceipt(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	for i, body := range e.bodies() {
		receipt, err := e.view().Receipt(events.Seq(i + 1))
		e.check(err)
		if event, err := receipt.Check(e.key()); err != nil || !bytes.Equal(event.Body, body) {
			t.Errorf("the receipt of e%d proves %s, %v", i+1, event.Body, err)
		}
	}
	for _, seq := range []events.Seq{0, e.view().Head() + 1} {
		_, err := e.view().Receipt(seq)
		if _, refused := errors.AsType[*rules.Refusal](err); !refused {
			t.Errorf("the receipt of %v gives %v", seq, err)
		}
	}
	altered, err := replay.Open(tampered(t, e.saved(), "UPDATE events SET body = replace(body, 'Ashfall', 'Ashfell')"))
	e.check(err)
	defer altered.Close()
	v, err := altered.View()
	e.check(err)
	if _, err := v.Receipt(1); !isFault(err) {
		t.Errorf("the receipt of an altered event gives %v", err)
	}
}

func TestAnEarlierCheckpointIsTheOneThatWasSignedThen(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("a"))
	then := e.checkpointAt("e2")
	e.do(note("b"))
	e.do(replay.Undo{})
	e.do(note("c"))
	if again := e.checkpointAt("e2"); again != then {
		t.Errorf("the checkpoint at e2 is\n%s\nand was\n%s", again.Note, then.Note)
	}
	for _, point := range []string{"e2", "e4", "e5"} {
		later := e.checkpointAt(point)
		path, err := e.view().Consistency(then.Size, later.Size)
		e.check(errors.Join(err, proof.CheckConsistency(then, later, path)))
	}
	for _, sizes := range [][2]int64{{0, 2}, {3, 2}, {2, 99}} {
		_, err := e.view().Consistency(sizes[0], sizes[1])
		if _, refused := errors.AsType[*rules.Refusal](err); !refused {
			t.Errorf("a proof for %v gives %v", sizes, err)
		}
	}
}

func TestAKeptCheckpointShowsHistoryThatWasRewrittenAndSignedAgain(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	before, after := e.checkpointAt((e.success.Seq() - 1).String()), e.checkpointAt(e.spend.Seq().String())
	for want, bodies := range map[string][][]byte{
		"rewritten": e.rewritten(e.success, `("face":|"dice":\[)5`, "${1}6"),
		"cut off":   e.bodies()[:e.success.End()],
	} {
		forged, err := replay.Open(signedAgain(t, e.saved(), bodies))
		e.check(err)
		e.check(forged.Rebuild(t.Context(), nil))
		_, err = forged.Verify(t.Context(), nil) // on its own, it is sound
		e.check(err)
		v, err := forged.View()
		e.check(err)
		_, err = v.CheckAgainst(before)
		e.check(err)
		if _, err := v.CheckAgainst(after); !blames(err, 0, want) {
			t.Errorf("got %v, want %q", err, want)
		}
		e.check(forged.Close())
	}
}

func TestKeysAndCheckpointsAcrossAnImport(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("a"))
	shared := e.checkpointAt("e2")
	next := e.imported(e.exported(false))
	e.do(note("only in the original"))
	if signatory, err := next.view().CheckAgainst(shared); err != nil || signatory.Key != e.key() {
		t.Errorf("a checkpoint from before the import gives %+v, %v", signatory, err)
	}
	if _, err := next.view().CheckAgainst(e.checkpointAt("e3")); !blames(err, 0, "rewritten") {
		t.Errorf("a checkpoint of the original's later moves gives %v", err)
	}
	if _, err := e.view().CheckAgainst(next.checkpointAt("e3")); !blames(err, 0, "never been") {
		t.Errorf("a checkpoint of the import gives %v in the original", err)
	}
	e.check(next.view().CheckKey(next.key()))
	if err := next.view().CheckKey(e.key()); !blames(err, 3, next.key()) {
		t.Errorf("the earlier key gives %v", err)
	}
	if err := e.view().CheckKey(next.key()); !blames(err, 0, "not signed with that key") {
		t.Errorf("another key gives %v", err)
	}
}

func TestAnImportCannotCarryOnAnotherPast(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("I owe you ten"))
	next := e.imported(e.exported(false))
	owed, err := next.view().Move(2)
	e.check(err)
	if verified, _ := verdicts(t, signedAgain(t, next.saved(), next.rewritten(owed, "you ten", "you two")), 1); !blames(verified, 3, "old key's checkpoint") {
		t.Errorf("got %v", verified)
	}
}
