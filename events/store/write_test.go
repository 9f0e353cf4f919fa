package store

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/schema"
)

func TestTriggersLetNoOtherProgramChangeAnEvent(t *testing.T) {
	path := fileOf(t, 6)
	for _, statement := range []string{
		"UPDATE events SET body = '{}' WHERE seq = 2", "UPDATE events SET seq = 7 WHERE seq = 6",
		"DELETE FROM events WHERE seq = 6", "DELETE FROM events",
		"INSERT OR REPLACE INTO events VALUES (2, '{}')", "REPLACE INTO events VALUES (6, '{}')",
		"INSERT INTO events VALUES (2, '{}') ON CONFLICT DO UPDATE SET body = '{}'",
		"INSERT INTO events VALUES (8, '{}')", "INSERT INTO events VALUES (0, '{}')",
	} {
		if err := behindItsBack(path, statement); err == nil || !strings.Contains(err.Error(), "immutable") {
			t.Errorf("%s gave %v", statement, err)
		}
	}
	_, err := open(t, path).CheckTree(t.Context())
	check(t, err)
}

func TestBodiesAreKeptAsTextThatSQLCanRead(t *testing.T) {
	log := open(t, fileOf(t, 3))
	var kind, text string
	check(t, log.QueryRow("SELECT typeof(body), body ->> '$.data.text' FROM events WHERE seq = 2").Scan(&kind, &text))
	if event := must(log.Event(2)); kind != "text" || text != "D&D <Zoë>" || !bytes.Equal(event.Body, bodyOf(2)) {
		t.Errorf("e2 is %s %s, which says %q", kind, event.Body, text)
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	log := open(t, fileOf(t, 3))
	signer, _ := newSigner()
	signed := must(log.Checkpoint())
	for want, finish := range map[string]func(*Tx, context.CancelFunc) error{
		"refused":              func(*Tx, context.CancelFunc) error { return errors.New("refused") },
		"without a checkpoint": func(*Tx, context.CancelFunc) error { return nil },
		"256 KiB":              func(tx *Tx, _ context.CancelFunc) error { return tx.Append(make([]byte, schema.MaxEvent+1)) },
		"is of 3 events":       func(tx *Tx, _ context.CancelFunc) error { return tx.Adopt(signed) },
		"not the ones":         func(tx *Tx, _ context.CancelFunc) error { return tx.Adopt(proof.Checkpoint{Size: 4}) },
		"canceled": func(tx *Tx, cancel context.CancelFunc) error {
			cancel()
			_, err := tx.Sign(signer)
			return err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		err := log.Write(ctx, func(tx *Tx) error {
			check(t, tx.Append(bodyOf(4)))
			return finish(tx, cancel)
		})
		if cancel(); err == nil || !strings.Contains(err.Error(), want) || must(log.Checkpoint()) != signed {
			t.Errorf("got %v, want %q and the log as it was", err, want)
		}
	}
	check(t, grow(t, log, 6))
}

func TestNothingIsSignedOnTopOfAnUnsignedChange(t *testing.T) {
	for statement, want := range map[string]struct {
		event events.Seq
		words string
	}{
		"INSERT INTO events VALUES (7, '{}')":                   {7, "without a signature"},
		dropTriggers + "DELETE FROM events WHERE seq > 3":       {4, "missing"},
		"DELETE FROM checkpoint":                                {0, "no signed checkpoint"},
		"UPDATE checkpoint SET peaks = zeroblob(length(peaks))": {0, "retell rebuild"},
	} {
		path := fileOf(t, 6)
		check(t, behindItsBack(path, statement))
		requireUnsound(t, grow(t, open(t, path), 9), want.event, want.words)
	}
}

// The sizes lie on either side of a stored block of 64, and of a page of 256.
func TestTheStoredTreeProvesEverySize(t *testing.T) {
	log := open(t, fileOf(t, 1))
	var (
		tree    proof.Tree
		earlier []proof.Checkpoint
	)
	for _, size := range []events.Seq{1, 2, 63, 64, 65, 127, 128, 129, 256, 600} {
		check(t, grow(t, log, size))
		for tree.Size() < int64(size) {
			tree.Append(nil, bodyOf(events.Seq(tree.Size()+1)))
		}
		checkpoint := must(log.CheckTree(t.Context()))
		if checkpoint.Root != tree.Root() {
			t.Fatalf("the root of %d events is not that of their bodies", size)
		}
		earlier = append(earlier, checkpoint)
		for _, old := range earlier {
			path, _, err := proof.ProveConsistency(checkpoint, old.Size, log.Hashes())
			check(t, errors.Join(err, proof.CheckConsistency(old, checkpoint, path)))
			_, err = proof.ProveEvent(checkpoint, events.Seq(old.Size), bodyOf(events.Seq(old.Size)), log.Hashes())
			check(t, err)
		}
	}
}

func TestMovesAreWholeAcrossPages(t *testing.T) {
	log := open(t, fileOf(t, 2100))
	var want, forward, backward []events.Seq
	for seq := events.Seq(4); seq < 2100; seq += 3 {
		want = append(want, seq, seq+2)
	}
	for move, err := range log.Moves(4, 2100) {
		check(t, err)
		forward = append(forward, move[0].Seq, move[len(move)-1].Seq)
	}
	for move, err := range log.MovesBack(4, 2100) {
		check(t, err)
		backward = append(backward, move[len(move)-1].Seq, move[0].Seq)
	}
	if slices.Reverse(backward); !slices.Equal(forward, want) || !slices.Equal(backward, want) {
		t.Errorf("read %d moves forward and %d back, want %d in order", len(forward)/2, len(backward)/2, len(want)/2)
	}
	if found := must(log.Containing(`"command"`, 4, 10)); !slices.Equal(found, []events.Seq{4, 7, 10}) {
		t.Errorf("the commands from e4 to e10 are at %v", found)
	}
}
