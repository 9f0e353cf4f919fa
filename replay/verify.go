package replay

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay/internal/index"
)

// Progress is told, now and then, how many of a log's events have been gone through. It may be nil.
type Progress func(done, total events.Seq)

// Verified is what was found sound.
type Verified struct {
	Identity
	Checkpoint proof.Checkpoint
	Moves      int
}

// Verify reads the log from its start and trusts no cache. It checks the tree and the signatures,
// decides every move again, and then compares the caches with what it found.
// If anything differs, the error is a [*proof.UnsoundError], which names the first bad event.
func (c *Campaign) Verify(ctx context.Context, progress Progress) (Verified, error) {
	checkpoint, treeErr := c.log.CheckTree(ctx)
	if treeErr != nil && !errors.Is(treeErr, store.ErrStaleHashes) {
		return Verified{}, treeErr
	}
	checker, err := index.NewChecker(index.Index{Reader: c.log.Reader}, events.Seq(checkpoint.Size))
	if err != nil {
		return Verified{}, err
	}
	v := newVerifier(c.log.Reader, newPosition(), progress)
	var wait func() error
	v.each, wait = checker.InBackground()
	verified, err := v.run(ctx, checkpoint)
	if err = cmp.Or(err, wait()); err != nil {
		return Verified{}, err
	}
	return verified, cmp.Or(treeErr, checker.Done())
}

// Rebuild makes every cache anew from a log that verifies. No answer changes.
func (c *Campaign) Rebuild(ctx context.Context, progress Progress) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.latest = nil
	return c.log.Write(ctx, func(tx *store.Tx) error {
		checkpoint, err := tx.RebuildTree(ctx)
		if err != nil {
			return err
		}
		if err := index.Reset(tx); err != nil {
			return err
		}
		_, err = newIndexer(tx, newPosition(), 0, progress).run(ctx, checkpoint)
		return err
	})
}

// recentEvents is how far back from the head a rebuilt file has as many snapshots as a played one.
const recentEvents = 20_000

// newIndexer returns a verifier that writes the caches of the moves that it has checked.
func newIndexer(tx *store.Tx, at *position, cost index.Cost, progress Progress) *verifier {
	v := newVerifier(tx.Reader, at, progress)
	v.cost = cost
	v.each = func(move events.Move, before time.Time, state *projections.State) error {
		most := index.SnapshotCost
		if v.total-move.Seq() > recentEvents {
			most *= 4 // the distant past is seldom read
		}
		return addToIndex(tx, move, before, state, &v.cost, most)
	}
	return v
}
