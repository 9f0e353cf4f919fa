package replay_test

import (
	"context"
	"database/sql"
	"errors"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
	"github.com/retell/retell/rules/hopes"
)

// An auditor finds its way without the caches, so the caches are an independent witness.
func TestAnAuditorThatIsKeptAgreesWithAFreshOneAndWithTheCaches(t *testing.T) {
	t.Parallel()
	e, group := startEvening(t), playtest.NewGroup(7)
	group.Entered = 1 // so that every run is the same
	kept, verdicts := e.Auditor(), map[string]int{}
	for step := range 500 {
		head := int(e.view().Head())
		anywhere, lately := events.Seq(1+group.IntN(head)), events.Seq(max(1, head-group.IntN(25)))
		commands := []replay.Command{replay.Undo{}, replay.Redo{}, replay.Rewind{To: lately.String()}, replay.Amend{Event: lately, Remove: true, Drop: true}}
		var command replay.Command
		if step%100 == 99 {
			command = replay.Rewind{To: anywhere.String()}
		} else if n := group.IntN(24); n < len(commands) {
			command = commands[n]
		} else {
			command = group.Next(e.state())
		}
		result, _ := e.try(replay.Request{Command: command}) // a refusal is as good a step as any
		query := replay.AuditQuery{Event: []events.Seq{anywhere, lately}[group.IntN(2)]}
		if len(result.Moves) > 2 {
			query.Event = result.Moves[1][0].Origin.Move
		} else if step%4 > 0 {
			continue
		}
		audit, err := kept.Audit(t.Context(), query)
		e.check(err)
		verdicts[e.holdToCaches(audit)]++
		if step%40 == 0 {
			fresh, err := e.Auditor().Audit(t.Context(), query)
			if e.check(err); spell(t, fresh) != spell(t, audit) {
				t.Fatalf("a fresh audit of %v differs:\n%s\n%s", query.Event, spell(t, fresh), spell(t, audit))
			}
		}
	}
	if len(verdicts) < 4 {
		t.Errorf("the audits came only to %v", verdicts)
	}
}

// holdToCaches returns what kind of move was audited.
func (e *evening) holdToCaches(audit replay.Audit) string {
	e.t.Helper()
	v, seq := e.view(), audit.Move.Seq()
	if spell(e.t, audit.After) != spell(e.t, e.stateAt(seq.String())) {
		e.t.Fatalf("the game after %v differs", seq)
	}
	if audit.Move.IsTable() {
		return "of the table"
	}
	var standing events.Seq
	for move, err := range v.Moves(v.Whole()) {
		if e.check(err); move.First() == audit.Move.First() {
			standing = move.Seq()
		}
	}
	found, kind := seq, "standing"
	if audit.Now != nil {
		found, kind = audit.Now.Seq(), "replaced"
	} else if audit.Left != nil {
		found, kind = 0, "taken back"
	}
	if found != standing {
		e.t.Fatalf("%v is found %s, at %v, and the timeline has it at %v", seq, kind, found, standing)
	}
	return kind
}

// usedAuditor returns one that has verified the log as it stands.
func (e *evening) usedAuditor() *replay.Auditor {
	auditor := e.Auditor()
	_, err := auditor.Audit(e.t.Context(), replay.AuditQuery{Event: 1})
	e.check(err)
	return auditor
}

func TestAnAuditorThatIsKeptNoticesThatAMoveWasAltered(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"))
	roll := e.do(hopes.Check{Who: "Mara", Action: "climb", Dice: []int{2}, GMDice: []int{5}}).Main().Seq
	e.do(note("later"))
	auditor := e.usedAuditor()

	db, err := sql.Open("sqlite3", e.path)
	e.check(err)
	_, err = db.Exec(`DROP TRIGGER events_no_update; UPDATE events SET body = replace(body, '"face":2', '"face":4') WHERE seq = ?`, int64(roll))
	e.check(errors.Join(err, db.Close()))

	_, err = auditor.Audit(t.Context(), replay.AuditQuery{Event: roll})
	if unsound, ok := errors.AsType[*proof.UnsoundError](err); !ok || unsound.Event != roll {
		t.Errorf("the audit gave %v, want that %v does not verify", err, roll)
	}
}

func TestAnAuditorGoesOnAfterARequestIsAbandoned(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("a"))
	auditor := e.usedAuditor()
	e.do(note("b"))
	abandoned, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := auditor.Audit(abandoned, replay.AuditQuery{Event: 3}); !errors.Is(err, context.Canceled) {
		t.Fatalf("the abandoned audit gave %v", err)
	}
	if audit, err := auditor.Audit(t.Context(), replay.AuditQuery{Event: 3}); err != nil || audit.Moves != 3 {
		t.Errorf("the next audit verified %d moves (%v), want 3", audit.Moves, err)
	}
}

func TestAnAuditorThatIsKeptVerifiesOnlyWhatIsNew(t *testing.T) {
	t.Parallel()
	e := startEvening(t, note("a"), note("b"))
	auditor, runs := e.Auditor(), 0
	query := replay.AuditQuery{Event: 2, Progress: func(_, _ events.Seq) { runs++ }}
	for range 2 {
		_, err := auditor.Audit(t.Context(), query)
		if e.check(err); runs != 1 {
			t.Errorf("the log was gone through %d times, want once", runs)
		}
	}
}
