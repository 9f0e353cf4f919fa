package replay

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay/internal/index"
	"github.com/retell/retell/replay/internal/trail"
)

// Auditor audits a campaign's moves. It trusts no cache and no stored hash: its first audit reads
// the log from its start, and decides every move again. Later ones check only what was added since,
// so a server keeps one auditor. It is safe for concurrent use.
type Auditor struct {
	campaign *Campaign

	reading  sync.Mutex // guards the rest
	verifier *verifier  // nil until a log has been found sound
	trail    *trail.Trail
	verified Verified
	revised  events.Seq // the first move of a revision after the first, or 0
}

// Auditor returns one that has verified nothing yet.
func (c *Campaign) Auditor() *Auditor { return &Auditor{campaign: c} }

// AuditQuery says what to audit.
type AuditQuery struct {
	Event    events.Seq // any event of the move; 0 for the timeline's latest roll
	At       string     // a point (see [View.At]) as of which to judge; "" for now
	Secrets  bool       // also open what is still secret, which is for the GM's eyes
	Progress Progress
}

// Audit verifies the log, and gathers what bears on one move. If any of the log is unsound, the
// error is a [*proof.UnsoundError]. If there is no such move, it is a [*rules.Refusal].
func (a *Auditor) Audit(ctx context.Context, query AuditQuery) (Audit, error) {
	a.reading.Lock()
	defer a.reading.Unlock()
	reused := a.verifier != nil
	found, err := a.audit(ctx, query)
	if proof.IsUnsound(err) && reused {
		a.verifier = nil // the verdict on a file that has changed is that of a fresh reading
		return a.audit(ctx, query)
	}
	return found, err
}

func (a *Auditor) audit(ctx context.Context, query AuditQuery) (Audit, error) {
	if err := a.catchUp(ctx, query.Progress); err != nil {
		return Audit{}, err
	}
	point, err := a.point(ctx, query.At)
	if err != nil {
		return Audit{}, err
	}
	q := inquiry{trail: a.trail, log: a.campaign.Log(), query: query, point: point, revised: a.revised}
	q.Verified, q.Imported, q.Seats = a.verified, a.trail.Imported(), a.verifier.engine.seats
	if err := q.gather(); err != nil {
		return Audit{}, err
	}
	for i := range q.Disputes {
		if q.Disputes[i].Move, err = q.asShown(q.Disputes[i].Move); err != nil {
			return Audit{}, err
		}
	}
	q.Move, err = q.asShown(q.Move)
	return q.Audit, err
}

func (a *Auditor) catchUp(ctx context.Context, progress Progress) error {
	log := a.campaign.Log()
	if a.verifier == nil {
		a.trail, a.verifier, a.revised = trail.New(log), newVerifier(log, newPosition(), nil), 0
		a.verifier.engine.tape = trailTape{a.verifier, a.trail}
		a.verifier.each = func(move events.Move, _ time.Time, state *projections.State) error {
			if a.trail.Add(move, state); a.revised == 0 && move[0].Command.Rules > 1 {
				a.revised = move.Seq()
			}
			return nil
		}
	}
	a.verifier.progress = progress
	checkpoint, err := log.Checkpoint()
	if err == nil {
		a.verified, err = a.verifier.run(ctx, checkpoint)
	}
	if err == nil && !a.trail.Signed(checkpoint) {
		err = trail.ErrChanged
	}
	if err == nil || errors.Is(err, ctx.Err()) { // it stopped between two moves, and can go on from there
		return err
	}
	a.verifier = nil
	// An altered event may show only in a later move. The tree names the event itself.
	if _, treeErr := log.CheckTree(ctx); treeErr != nil && !errors.Is(treeErr, store.ErrStaleHashes) {
		return treeErr
	}
	return err
}

// trailTape lets a verifier follow a rewind into what it verified in an earlier run.
type trailTape struct {
	*verifier
	trail *trail.Trail
}

func (t trailTape) stateAfter(move events.Seq) (*projections.State, error) {
	if state, _ := t.targets.take(move); state != nil {
		return state, nil
	}
	return t.trail.State(move)
}

// point returns the move at which a point lies. Only the index can find one that is not an event,
// so the index is first compared with the log.
func (a *Auditor) point(ctx context.Context, point string) (events.Move, error) {
	head := a.verifier.engine.head
	if strings.TrimSpace(point) == "" {
		return a.trail.Move(head)
	}
	x := index.Index{Reader: a.campaign.Log()}
	if _, isEvent := events.ParseSeq(point); !isEvent {
		if err := a.checkIndex(ctx, x, head); err != nil {
			return nil, err
		}
	}
	v, _, err := viewAt(x, head)
	if v.now = a.campaign.now; err == nil {
		v, err = v.At(point)
	}
	if err != nil {
		return nil, err
	}
	return a.trail.Move(v.until)
}

func (a *Auditor) checkIndex(ctx context.Context, x index.Index, head events.Seq) error {
	checker := index.NewIndexChecker(x, head)
	var before time.Time
	for move, err := range a.trail.Moves(1, head) {
		if err = errors.Join(err, ctx.Err()); err == nil {
			err = checker.Add(move, before, nil)
		}
		if err != nil {
			return err
		}
		before = move[0].Time
	}
	if err := checker.Done(); err != nil { // no verdict: the log itself is sound
		return errors.New("the point cannot be found, because " + err.Error())
	}
	return nil
}
