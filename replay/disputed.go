package replay

import (
	"errors"
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay/internal/index"
	"github.com/retell/retell/rules"
)

// Disputed is one dispute, and what has become of it.
type Disputed struct {
	Raised events.Move
	// Move is the disputed move as it stands. If it is Gone from the timeline, it is the version that was named.
	Move events.Move
	Gone bool
	// Settlement is the ruling that holds, or nil while the dispute is open. Lapsed is the latest one that
	// no longer holds, because its amendment has left the timeline.
	Settlement, Lapsed events.Move
	Proposal           *Proposal // nil if it has no correction
}

// IsSettled reports whether a ruling holds.
func (d Disputed) IsSettled() bool { return d.Settlement != nil }

// Proposal is a dispute's correction, decided with the dice of the move that it would replace.
type Proposal struct {
	Was     events.Move
	Before  *projections.State
	Command rules.Command
	Would   events.Move    // without numbers; nil if it needs a die that Was lacks, or is refused
	Refusal *rules.Refusal // by the game as it was before that move
}

// record is where disputes are read from: a [View], or an audit, which trusts no cache.
type record interface {
	Move(events.Seq) (events.Move, error)
	StateBefore(events.Move) (*projections.State, error)
	Standing(first events.Seq) (events.Move, error)
}

// propose never derives a die. A stand-in takes the place of each that is missing, and the result is then withheld.
func propose(r record, was events.Move, command rules.Command) (*Proposal, error) {
	before, err := r.StateBefore(was)
	if err != nil {
		return nil, err
	}
	p, undrawn := &Proposal{Was: was, Before: before, Command: command}, false
	decision, err := book().Decide(before, command, rules.Supply{
		NewID: func(int) events.ID { return "" }, Kept: was.Pools(),
		Draw: func(_, _, sides int) (events.Die, error) {
			undrawn = true
			return events.Die{Sides: sides, Face: 1, Source: events.HostDie}, nil
		},
	})
	if refusal, refused := errors.AsType[*rules.Refusal](err); refused {
		p.Refusal = refusal
		return p, nil
	}
	if p.Command = decision.Command; !undrawn {
		for _, data := range decision.Events {
			p.Would = append(p.Would, events.Event{Data: data})
		}
	}
	return p, err
}

// follow works out where a dispute stands, given its rulings in order.
func follow(r record, raised events.Move, rulings []events.Move) (Disputed, error) {
	command, err := recordedCommand(raised[0].Command)
	if err != nil {
		return Disputed{}, err
	}
	dispute, _ := command.(Dispute)
	named, err := r.Move(dispute.Event)
	if err != nil {
		return Disputed{}, err
	}
	d := Disputed{Raised: raised}
	if d.Move, err = r.Standing(named.First()); err != nil {
		return d, err
	}
	if d.Gone = d.Move == nil; d.Gone {
		d.Move = named
	}
	for _, ruling := range rulings {
		if holds, err := d.holds(r, ruling); err != nil {
			return d, err
		} else if holds {
			d.Settlement = ruling
		} else {
			d.Lapsed = ruling
		}
	}
	if dispute.With == nil {
		return d, nil
	}
	if !d.IsSettled() {
		named = d.Move
	}
	correction, err := dispute.correction()
	if err == nil {
		d.Proposal, err = propose(r, named, correction)
	}
	return d, err
}

// holds reports whether a ruling made no correction, or the move that stands descends from the one that it made.
func (d Disputed) holds(r record, ruling events.Move) (_ bool, err error) {
	settled, ok := ruling[0].Data.(*events.DisputeSettled)
	if !ok || settled.Corrected == 0 || d.Gone {
		return ok && settled.Corrected == 0, nil
	}
	version := d.Move
	for version.Seq() > settled.Corrected && version.Seq() != version.First() {
		if version, err = r.Move(version[0].Origin.Move); err != nil {
			return false, err
		}
	}
	return version.Seq() == settled.Corrected, nil
}

// amendment returns what upholding the dispute applies, if it has a correction that can still reach its move.
func (d Disputed) amendment(eng *engine) (_ Amend, applies bool, _ error) {
	if d.Proposal == nil || d.Gone {
		return Amend{}, false, nil
	}
	amend := Amend{Event: d.Move.Main().Seq, With: &Correction{d.Proposal.Command}}
	_, _, err := eng.since(amend)
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok && refusal.Code == rules.Limit {
		return Amend{}, false, nil
	}
	return amend, err == nil, err
}

// Disputes returns those that are open at this point, or all that have been raised by then, in order.
func (v View) Disputes(all bool) ([]Disputed, error) {
	find := v.mayBeOpen
	if all {
		find = v.raised
	}
	raised, err := find(1, v.until)
	if err != nil {
		return nil, err
	}
	found, err := v.disputesAt(raised)
	if !all {
		found = slices.DeleteFunc(found, Disputed.IsSettled)
	}
	return found, err
}

// DisputesAbout returns all that have been raised about any version of a game move, in order.
func (v View) DisputesAbout(move events.Move) ([]Disputed, error) {
	raised, err := v.raised(move.First(), move.First())
	if err != nil {
		return nil, err
	}
	return v.disputesAt(raised)
}

// Disputed returns where the dispute that a move raised stands. The move may be that of a dry run.
func (v View) Disputed(raised events.Move) (Disputed, error) {
	d, ok := raised[0].Data.(*events.DisputeRaised)
	if !ok {
		return Disputed{}, rules.Illegal.Refuse("%v is no dispute", raised.Seq())
	}
	var rulings []events.Move
	key := index.DisputeKey(d.Move, raised.Seq())
	for _, kind := range []index.Kind{index.Settlement, index.Correction} {
		err := v.eachMarked(kind, key, key, func(e *events.Event) error {
			if e.Seq <= v.until {
				rulings = append(rulings, events.Move{*e})
			}
			return nil
		})
		if err != nil {
			return Disputed{}, err
		}
	}
	slices.SortFunc(rulings, func(a, b events.Move) int { return int(a.Seq() - b.Seq()) })
	return follow(v, raised, rulings)
}

func (v View) disputesAt(raised []events.Seq) (all []Disputed, _ error) {
	for _, seq := range raised {
		move, err := v.Move(seq)
		if err != nil {
			return nil, err
		}
		d, err := v.Disputed(move)
		if err != nil {
			return nil, err
		}
		all = append(all, d)
	}
	return all, nil
}

// raised returns the disputes about the moves first made from one event to another, in order.
func (v View) raised(from, to events.Seq) ([]events.Seq, error) {
	return v.index.Disputes(from, to, v.until, 0)
}

// mayBeOpen is [View.raised] without those that the index alone shows to be settled.
func (v View) mayBeOpen(from, to events.Seq) ([]events.Seq, error) {
	return v.index.Disputes(from, to, v.until, v.tip)
}

// auditRecord reads disputes from what an audit has verified.
type auditRecord struct{ *inquiry }

func (r auditRecord) Move(seq events.Seq) (events.Move, error) { return r.trail.Move(seq) }

func (r auditRecord) StateBefore(move events.Move) (*projections.State, error) {
	return r.trail.State(move[0].Prev)
}

// Standing is asked only about the audited move.
func (r auditRecord) Standing(events.Seq) (events.Move, error) {
	if r.Left == nil {
		return r.inquiry.Move, nil
	}
	return r.Now, nil
}

func (q *inquiry) findDisputes() error {
	moves, err := q.trail.Disputes(q.Move, q.point.End())
	if err != nil {
		return err
	}
	rulings := map[events.Seq][]events.Move{}
	for _, move := range moves {
		if settled, ok := move[0].Data.(*events.DisputeSettled); ok {
			rulings[settled.Dispute] = append(rulings[settled.Dispute], move)
		}
	}
	for _, move := range moves {
		if _, ok := move[0].Data.(*events.DisputeRaised); ok {
			d, err := follow(auditRecord{q}, move, rulings[move.Seq()])
			if err != nil {
				return err
			}
			q.Disputes = append(q.Disputes, d)
		}
	}
	return nil
}
