package store

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
)

func decode(seq events.Seq, body []byte) (events.Event, error) {
	event, err := events.Decode(body)
	if _, newer := errors.AsType[*events.UnknownTypeError](err); newer {
		return event, fmt.Errorf("%v: %w", seq, err)
	}
	if err != nil {
		return event, proof.Unsound(seq, "%v", err)
	}
	if event.Seq != seq {
		return event, proof.Unsound(seq, "it holds the event numbered %d, so the log is out of order", event.Seq)
	}
	return event, nil
}

// decoded is a page of events, or as many as came before a fault.
type decoded struct {
	events []events.Event
	err    error
}

func decodePage(from events.Seq, bodies [][]byte, readErr error) decoded {
	page := make([]events.Event, 0, len(bodies))
	for i, body := range bodies {
		event, err := decode(from+events.Seq(i), body)
		if err != nil {
			return decoded{page, err}
		}
		page = append(page, event)
	}
	return decoded{page, readErr}
}

// decodedPages reads on the caller's goroutine, which may own a transaction. Once pages are of
// full size, other goroutines decode them while the caller works on earlier ones.
func (r Reader) decodedPages(from, to events.Seq) iter.Seq[decoded] {
	const ahead = 4
	return func(yield func(decoded) bool) {
		var queue []chan decoded
		for bodies, err := range r.pages(from, to) {
			start := from
			from += events.Seq(len(bodies))
			if len(queue) == 0 && len(bodies) < fullPage {
				if !yield(decodePage(start, bodies, err)) {
					return
				}
				continue
			}
			done := make(chan decoded, 1)
			go func() { done <- decodePage(start, bodies, err) }()
			if queue = append(queue, done); len(queue) > ahead {
				if !yield(<-queue[0]) {
					return
				}
				queue = queue[1:]
			}
		}
		for _, done := range queue {
			if !yield(<-done) {
				return
			}
		}
	}
}

// Moves yields the moves from the one that starts at from to the one that ends at to.
func (r Reader) Moves(from, to events.Seq) iter.Seq2[events.Move, error] {
	return func(yield func(events.Move, error) bool) {
		var carried []events.Event // the start of a move that crosses a page
		for page := range r.decodedPages(from, to) {
			rest := page.events
			if len(carried) > 0 {
				rest = append(carried, rest...)
			}
			for len(rest) > 0 && rest[0].End-rest[0].Seq < events.Seq(len(rest)) {
				size := rest[0].End - rest[0].Seq + 1
				move := events.Move(rest[:size:size])
				if err := checkWhole(move); err != nil {
					yield(nil, err)
					return
				}
				if !yield(move, nil) {
					return
				}
				rest = rest[size:]
			}
			if carried = rest; page.err != nil {
				yield(nil, page.err)
				return
			}
		}
		if len(carried) > 0 {
			yield(nil, proof.Unsound(carried[0].Seq, "its move should end at %v, and the log stops before that", carried[0].End))
		}
	}
}

func checkWhole(move events.Move) error {
	for i := range move {
		if move[i].Move != move[0].Seq || move[i].End != move[0].End {
			return proof.Unsound(move[i].Seq, "it does not belong to the move in which it stands")
		}
	}
	if move[0].Command == nil {
		return proof.Unsound(move[0].Seq, "it starts a move and records no command")
	}
	return nil
}

// MovesBack yields the same moves as [Reader.Moves], the latest first.
func (r Reader) MovesBack(from, to events.Seq) iter.Seq2[events.Move, error] {
	return func(yield func(events.Move, error) bool) {
		for size := events.Seq(firstPage); from <= to; size = min(size*4, fullPage) {
			moves, err := r.movesAround(max(from, to-size+1), to)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, move := range slices.Backward(moves) {
				if !yield(move, nil) {
					return
				}
			}
			to = moves[0].Seq() - 1
		}
	}
}

// Move returns the move that holds an event.
func (r Reader) Move(seq events.Seq) (events.Move, error) {
	event, err := r.Event(seq)
	if err != nil {
		return nil, err
	}
	if move := (events.Move{event}); event.Move == event.End {
		return move, checkWhole(move)
	}
	moves, err := r.collect(event.Move, event.End)
	if err != nil {
		return nil, err
	}
	return moves[0], nil
}

// movesAround returns the moves from the one that holds the event inside to the one that ends at to.
func (r Reader) movesAround(inside, to events.Seq) ([]events.Move, error) {
	event, err := r.Event(inside)
	if err != nil {
		return nil, err
	}
	return r.collect(event.Move, to)
}

func (r Reader) collect(from, to events.Seq) ([]events.Move, error) {
	var moves []events.Move
	for move, err := range r.Moves(from, to) {
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}
