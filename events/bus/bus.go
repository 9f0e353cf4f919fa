// Package bus announces a campaign's events on NATS. The SQLite file is the record: an event is
// published only after its commit, NATS being down never fails a move, and no command travels here.
//
// Each event is one message, in order, whose payload is the stored body, byte for byte:
//
//	retell.<campaign id>.<type>        retell.01JNR5….check.rolled
//
// The event with which a relay catches up with the log carries the log's signed checkpoint, in
// base64, in the header [CheckpointHeader].
//
// NATS may repeat or drop a message, so a listener goes by the body's "seq": it ignores one that it
// has seen, and fetches those that it skipped. [Listen] does both, though plain nats.go is enough.
//
// On a server with JetStream, each campaign also has a stream, [StreamName], in which a message's
// sequence is its event's "seq". [Follow] reads it.
//
// [Relay] is the publishing side, and is exported for `retell serve`.
package bus

import (
	"context"
	"encoding/base64"
	"errors"
	"iter"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/nats-io/nats.go"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
)

// CheckpointHeader names the header that holds a checkpoint, in standard base64.
const CheckpointHeader = "Retell-Checkpoint"

// Subjects returns the wildcard that matches every event of a campaign.
func Subjects(campaign events.ID) string { return subject(campaign, ">") }

func subject(campaign events.ID, eventType string) string {
	return "retell." + string(campaign) + "." + eventType
}

// StreamName returns the name of a campaign's JetStream stream.
func StreamName(campaign events.ID) string { return "RETELL_" + string(campaign) }

// Log is the record behind a broadcast. The Reader of package store is one.
type Log interface {
	// Checkpoint returns the latest checkpoint, whose size is the number of events.
	Checkpoint() (proof.Checkpoint, error)
	// Bodies yields the stored bytes of the events from through to.
	Bodies(from, to events.Seq) iter.Seq2[[]byte, error]
}

// Message is an event as it arrived. Nothing in it has been verified.
type Message struct {
	Seq        events.Seq
	Body       []byte
	Checkpoint string // the signed note over every event up to this one, if it came with one
}

// envelope is as much of a body as routing needs, so events of a newer retell pass through.
type envelope struct {
	Seq  events.Seq `json:"seq"`
	Type string     `json:"type"`
}

func readEnvelope(body []byte) (envelope, error) {
	var e envelope
	if err := json.Unmarshal(body, &e); err != nil || e.Seq < 1 || e.Type == "" {
		return e, errors.New(`it is not an event: that is JSON with "seq" and "type"`)
	}
	return e, nil
}

// checkpointOf returns the note in a header. One that cannot be decoded counts as none, which can
// only delay a reader until the next.
func checkpointOf(header nats.Header) string {
	note, err := base64.StdEncoding.DecodeString(header.Get(CheckpointHeader))
	if err != nil {
		return ""
	}
	return string(note)
}

// patience is how long a server may take to answer before it is asked again.
const patience = 3 * time.Second

var errOffline = errors.New("NATS cannot be reached")

// textOf lets causes be compared, so that each is reported once. It is "" for none.
func textOf(cause error) string {
	if cause == nil {
		return ""
	}
	return cause.Error()
}

// backoff spaces out attempts that fail, from 50 ms to 2 s apart.
type backoff struct{ delay time.Duration }

// wait reports whether to try again, which it is until ctx ends.
func (b *backoff) wait(ctx context.Context) bool {
	b.delay = min(max(2*b.delay, 50*time.Millisecond), 2*time.Second)
	select {
	case <-ctx.Done():
		return false
	case <-time.After(b.delay):
		return true
	}
}
