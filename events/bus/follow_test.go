package bus_test

import (
	"iter"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/bus"
)

// reader takes messages one at a time, and holds them to a log.
type reader func() (bus.Message, error, bool)

func read(t *testing.T, messages iter.Seq2[bus.Message, error]) reader {
	next, stop := iter.Pull2(messages)
	t.Cleanup(stop)
	return next
}

// want reads the events from through to, and returns the last.
func (r reader) want(t *testing.T, log *testLog, from, to events.Seq) (last bus.Message) {
	t.Helper()
	for seq := from; seq <= to; seq++ {
		message, err, ok := r()
		if !ok || err != nil || message.Seq != seq || string(message.Body) != string(log.bodies[seq-1]) {
			t.Fatalf("got %v %s (error %v, more %v), want %v", message.Seq, message.Body, err, ok, seq)
		}
		last = message
	}
	return last
}

func TestFollowOnceReadsToTheEnd(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, true), newLog(t, 600)
	runRelay(t, server.connect(t), log, streaming)
	server.awaitStream(t, log)
	messages := read(t, bus.Follow(bounded(t), server.connect(t), campaign, bus.FollowOptions{After: 40, Once: true}))
	if last := messages.want(t, log, 41, 600); last.Checkpoint != must(log.Checkpoint())(t).Note {
		t.Errorf("the last event came with the checkpoint %q", last.Checkpoint)
	}
	if message, err, more := messages(); more {
		t.Errorf("after the end came %v, %v", message, err)
	}
}

func TestFollowOutlastsALostStream(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, true), newLog(t, 4)
	messages := read(t, bus.Follow(bounded(t), server.connect(t), campaign, bus.FollowOptions{}))
	runRelay(t, server.connect(t), log, streaming)
	messages.want(t, log, 1, 4)

	server.stop()
	log.write(t, 3, "in the dark")
	server.options.StoreDir = t.TempDir()
	server.start(t)
	messages.want(t, log, 5, 7)
}

func TestFollowOnceSaysWhyItCannot(t *testing.T) {
	t.Parallel()
	failure := func(server *testServer, after events.Seq) error {
		_, err, _ := read(t, bus.Follow(bounded(t), server.connect(t), campaign, bus.FollowOptions{After: after, Once: true}))()
		return err
	}
	wantError(t, failure(newServer(t, false), 0), "no JetStream")

	server, log := newServer(t, true), newLog(t, 4)
	wantError(t, failure(server, 0), "there is no stream RETELL_"+string(campaign))
	relay := runRelay(t, server.connect(t), log, streaming)
	server.awaitStream(t, log)
	check(t, relay.stop())
	wantError(t, failure(server, 9), "ends at e4, before e9")
	check(t, server.stream(t).Purge(bounded(t)))
	wantError(t, failure(server, 1), "e2 was purged")
}

// announce publishes events as a lossy network would deliver them.
func announce(t *testing.T, conn *nats.Conn, log *testLog, order ...int) {
	for _, seq := range order {
		check(t, conn.Publish("retell."+string(campaign)+".note.written", log.bodies[seq-1]))
	}
}

func TestListenerDropsRepeatsAndFetchesGapsFromTheLog(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, false), newLog(t, 2)
	listener := must(bus.Listen(bounded(t), server.connect(t), campaign, log))(t)
	log.write(t, 6, "news")
	conn := server.connect(t)
	check(t, conn.Publish("retell."+string(campaign)+".chatter", []byte("not an event")))
	announce(t, conn, log, 1, 3, 3, 7, 4, 8)
	read(t, listener.Events(bounded(t))).want(t, log, 3, 8)
}

func TestListenerWithNowhereToFetchFromSkips(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, false), newLog(t, 6)
	messages := read(t, must(bus.Listen(bounded(t), server.connect(t), campaign, nil))(t).Events(bounded(t)))
	announce(t, server.connect(t), log, 3, 2, 6)
	messages.want(t, log, 3, 3)
	messages.want(t, log, 6, 6)
}

func TestListenerFetchesFromTheStreamWhatPassedWhileItWasAway(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, true), newLog(t, 2)
	runRelay(t, server.connect(t), log, streaming)
	server.awaitStream(t, log)

	back := make(chan struct{})
	conn := server.connect(t, nats.CustomReconnectDelay(func(int) time.Duration { <-back; return 0 }))
	messages := read(t, must(bus.Listen(bounded(t), conn, campaign, nil))(t).Events(bounded(t)))
	server.stop()
	server.start(t)
	log.write(t, 3, "unheard")
	server.awaitStream(t, log)
	close(back)
	messages.want(t, log, 3, 5)
}
