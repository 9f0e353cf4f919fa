package bus

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/retell/retell/events"
)

// FollowOptions are the choices of [Follow].
type FollowOptions struct {
	// After is the last event that the caller already has.
	After events.Seq
	// Once ends the reading at the stream's present end, and makes any failure final.
	Once bool
	// Report, if set, hears why the reading is held up, and then nil when it goes on.
	Report func(cause error)
}

// Follow yields a campaign's stream, each event once and in order, until ctx ends. It waits through
// outages, and for a stream that is missing or purged to be made anew. An error is the last value.
func Follow(ctx context.Context, conn *nats.Conn, campaign events.ID, options FollowOptions) iter.Seq2[Message, error] {
	return func(yield func(Message, error) bool) {
		js, err := jetstream.New(conn)
		if err != nil {
			yield(Message{}, err)
			return
		}
		f := &follower{js: js, name: StreamName(campaign), FollowOptions: options, yield: yield}
		for {
			err := f.read(ctx)
			switch {
			case errors.Is(err, errDone) || ctx.Err() != nil:
				return
			case !f.found && lacksJetStream(conn, err):
				yield(Message{}, errNoJetStream)
				return
			case f.Once && !errors.Is(err, errLostPlace) || conn.IsClosed():
				yield(Message{}, err)
				return
			case !errors.Is(err, errLostPlace):
				f.report(err)
			}
			if !f.retry.wait(ctx) {
				return
			}
		}
	}
}

var (
	errDone      = errors.New("the reading is over")
	errLostPlace = errors.New("messages were lost on the way")
)

type follower struct {
	FollowOptions // After moves on with each event
	js            jetstream.JetStream
	name          string
	yield         func(Message, error) bool
	retry         backoff
	found         bool
	cause         string
}

// read follows the stream through one consumer, and returns why that ended. The place is kept here
// and not by the server, whose consumers do not outlive a stream that is made anew.
func (f *follower) read(ctx context.Context) error {
	consumer, end, err := f.open(ctx)
	if err != nil {
		return err
	}
	f.report(nil)
	for !f.Once || f.After < end {
		before := f.After
		if err := f.fetch(ctx, consumer, end); err != nil {
			return err
		}
		if f.After > before {
			f.retry = backoff{}
		} else if !f.isIdle(ctx, consumer) {
			return errLostPlace
		}
	}
	return errDone
}

// open returns a consumer that starts at the next event, and the stream's last event.
func (f *follower) open(ctx context.Context) (jetstream.Consumer, events.Seq, error) {
	if !f.js.Conn().IsConnected() {
		return nil, 0, errOffline
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stream, err := f.js.Stream(ctx, f.name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil, 0, fmt.Errorf("there is no stream %s: check the campaign's id, and that its host runs `retell serve --nats`", f.name)
	}
	if err != nil {
		return nil, 0, unanswered(f.js.Conn(), err)
	}
	f.found = true
	state := stream.CachedInfo().State
	switch end := events.Seq(state.LastSeq); {
	case end < f.After:
		return nil, 0, fmt.Errorf("the stream %s ends at %v, before %v: its host has not filled it yet, or serves an older copy",
			f.name, end, f.After)
	case end > f.After:
		if _, err := stream.GetMsg(ctx, uint64(f.After+1)); errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil, 0, fmt.Errorf("%v was purged from the stream %s: its host's `retell serve --nats` puts it back", f.After+1, f.name)
		}
	}
	consumer, err := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: uint64(f.After + 1),
		AckPolicy: jetstream.AckNonePolicy, MemoryStorage: true, Replicas: 1, InactiveThreshold: 30 * time.Second,
	})
	if err != nil {
		return nil, 0, fmt.Errorf("cannot read the stream %s: %w", f.name, err)
	}
	return consumer, events.Seq(state.LastSeq), nil
}

func (f *follower) fetch(ctx context.Context, consumer jetstream.Consumer, end events.Seq) error {
	wait, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	batch, err := consumer.Fetch(batchMessages, jetstream.FetchContext(wait))
	if err != nil {
		return errLostPlace
	}
	for message := range batch.Messages() {
		meta, err := message.Metadata()
		if err != nil || events.Seq(meta.Sequence.Stream) != f.After+1 {
			return errLostPlace
		}
		f.After++
		if !f.yield(Message{Seq: f.After, Body: message.Data(), Checkpoint: checkpointOf(message.Headers())}, nil) ||
			f.Once && f.After == end {
			return errDone
		}
	}
	return ctx.Err()
}

// isIdle tells a quiet table from a consumer that is gone, or whose last messages never arrived.
func (f *follower) isIdle(ctx context.Context, consumer jetstream.Consumer) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	info, err := consumer.Info(ctx)
	return err == nil && events.Seq(info.Delivered.Stream) <= f.After
}

func (f *follower) report(cause error) {
	text := textOf(cause)
	if f.Report != nil && text != f.cause {
		f.Report(cause)
	}
	f.cause = text
}
