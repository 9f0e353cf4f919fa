package export

import (
	"encoding/binary"
	"fmt"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
)

// Locator names the one event that was altered in an export, where a root says only that some was.
// It is two sums over the leaves, one of them weighted by each event's number, so a single change
// moves the second by that number times the first. It proves nothing: only the signature does.
type Locator struct {
	events        events.Seq
	sum, weighted uint64 // modulo 2^64
}

// Add takes the leaf hash of the next event.
func (l *Locator) Add(leaf proof.Hash) {
	l.events++
	value := binary.BigEndian.Uint64(leaf[:])
	l.sum += value
	l.weighted += value * uint64(l.events)
}

func (l Locator) String() string { return fmt.Sprintf("%016x%016x", l.sum, l.weighted) }

// Altered compares these events with the locator that was written, and returns the one that differs.
// It returns 0 if none does, or several do.
func (l Locator) Altered(written string) events.Seq {
	var was Locator
	if _, err := fmt.Sscanf(written, "%16x%16x", &was.sum, &was.weighted); err != nil || was.sum == l.sum {
		return 0
	}
	for seq := events.Seq(1); seq <= l.events; seq++ {
		if (l.sum-was.sum)*uint64(seq) == l.weighted-was.weighted {
			return seq
		}
	}
	return 0
}
