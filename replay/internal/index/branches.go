package index

import (
	"database/sql"
	"errors"
	"iter"

	"github.com/retell/retell/events"
)

// branch is the run of events from one rewind up to the next. Its game moves follow one another,
// and the first of them follows fork. The root starts at event 1, and is its own jump.
type branch struct {
	seq, fork, until events.Seq
	parent, jump     events.Seq
	depth            int
}

// ErrStaleBranches is the [StaleError] of the index of timelines.
var ErrStaleBranches = stale("the index of timelines")

// branchOf returns the branch that holds an event.
func (x Index) branchOf(seq events.Seq) (branch, error) {
	var b branch
	err := x.QueryRow("SELECT seq, fork, until, parent, depth, jump FROM branches WHERE seq <= ? ORDER BY seq DESC LIMIT 1",
		int64(seq)).Scan(&b.seq, &b.fork, &b.until, &b.parent, &b.depth, &b.jump)
	// A link that does not lead backwards would make a search endless.
	if errors.Is(err, sql.ErrNoRows) || err == nil && b.seq > 1 && max(b.until, b.fork, b.parent, b.jump) >= b.seq {
		return b, ErrStaleBranches
	}
	return b, x.Explain(err)
}

// branchFrom returns the branch that a move starts, if it starts one. Jumps are skew-binary, so that
// any ancestor is a logarithmic number of steps away.
func (x Index) branchFrom(move events.Move) (b branch, starts bool, err error) {
	rewind, starts := move[0].Data.(*events.TimelineRewound)
	if !starts {
		return branch{seq: 1, jump: 1}, move.Seq() == 1, nil
	}
	fork, err := x.Event(rewind.To)
	if err != nil {
		return b, true, err
	}
	var above [3]branch // the parent, its jump, and that one's jump
	for i, next := 0, rewind.To; i < len(above); i++ {
		if above[i], err = x.branchOf(next); err != nil {
			return b, true, err
		}
		next = above[i].jump
	}
	b = branch{seq: move.Seq(), fork: rewind.To, until: fork.End, parent: above[0].seq, jump: above[0].seq, depth: above[0].depth + 1}
	if above[0].depth-above[1].depth == above[1].depth-above[2].depth {
		b.jump = above[2].seq
	}
	return b, true, nil
}

// lastUpTo returns the last branch on the timeline of tip that starts at or before seq, and the last
// event of that branch which is on the timeline (or tip, if that is the branch of tip itself).
func (x Index) lastUpTo(seq, tip events.Seq) (b branch, until events.Seq, err error) {
	until = tip
	for b, err = x.branchOf(tip); err == nil && b.seq > max(seq, 1); {
		next := b.parent
		if b.jump > seq {
			next = b.jump
		}
		until = b.until
		b, err = x.branchOf(next)
	}
	return b, until, err
}

// Leads reports whether a game move is on the timeline of tip.
func (x Index) Leads(move, tip events.Seq) (bool, error) {
	if move >= tip {
		return move == tip, nil
	}
	_, until, err := x.lastUpTo(move, tip)
	return move <= until, err
}

// Run is events that follow one another in the log. Its game moves follow one another on a timeline.
type Run struct{ From, To events.Seq }

// RunsBack yields the timeline that ends with the event end, the latest run first. The first run
// stops at or before the event upTo, which must be the last of some move.
func (x Index) RunsBack(end, upTo events.Seq) iter.Seq2[Run, error] {
	return func(yield func(Run, error) bool) {
		b, until, err := x.lastUpTo(upTo, end)
		for until = min(until, upTo); err == nil; b, err = x.branchOf(b.parent) {
			if !yield(Run{b.seq, until}, nil) || b.seq <= 1 {
				return
			}
			until = b.until
		}
		yield(Run{}, err)
	}
}

// shortGap is how many events between two runs are quicker to read than to go around.
const shortGap = 32

// Along yields the game moves of runs that are listed as [Index.RunsBack] gives them, the earliest first.
func (x Index) Along(runs []Run) iter.Seq2[events.Move, error] {
	return func(yield func(events.Move, error) bool) {
		for next := len(runs) - 1; next >= 0; {
			at, last := next, next
			for last > 0 && runs[last-1].From-runs[last].To <= shortGap {
				last--
			}
			for move, err := range x.Moves(runs[at].From, runs[last].To) {
				for err == nil && move.Seq() > runs[at].To {
					at--
				}
				if (err != nil || move.Seq() >= runs[at].From && !move.IsTable()) && !yield(move, err) || err != nil {
					return
				}
			}
			next = last - 1
		}
	}
}

// LatestRewind returns the latest rewind up to head, or 0.
func (x Index) LatestRewind(head events.Seq) (events.Seq, error) {
	b, err := x.branchOf(head)
	if b.seq == 1 {
		return 0, err
	}
	return b.seq, err
}

// Rewinds returns the rewinds among the events from through to.
func (x Index) Rewinds(from, to events.Seq) ([]events.Seq, error) {
	var found []events.Seq
	err := x.Query("SELECT seq FROM branches WHERE seq BETWEEN max(?, 2) AND ? ORDER BY seq", []any{int64(from), int64(to)},
		func(rows *sql.Rows) error {
			found = append(found, 0)
			return rows.Scan(&found[len(found)-1])
		})
	return found, err
}
