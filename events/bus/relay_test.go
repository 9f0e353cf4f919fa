package bus_test

import (
	"encoding/base64"
	"errors"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/retell/retell/events/bus"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
)

var streaming = bus.RelayOptions{Stream: true}

func subscribe(t *testing.T, conn *nats.Conn) *nats.Subscription {
	subscription := must(conn.SubscribeSync("retell." + string(campaign) + ".>"))(t)
	check(t, conn.Flush())
	return subscription
}

func TestRelayPublishesNewBodiesInOrderWithACheckpointOnTheLast(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, false), newLog(t, 3)
	subscription := subscribe(t, server.connect(t))
	runRelay(t, server.connect(t), log, bus.RelayOptions{})
	log.write(t, 600, `Zoë \u0026 D&D`)

	var message *nats.Msg
	for i, body := range log.bodies[3:] {
		message = must(subscription.NextMsg(deadline))(t)
		if string(message.Data) != string(body) || message.Subject != "retell."+string(campaign)+".note.written" {
			t.Fatalf("got %s on %s, want %s", message.Data, message.Subject, body)
		}
		if signed := message.Header.Get("Retell-Checkpoint") != ""; signed != (i == 599) {
			t.Fatalf("message %d of 600: has a checkpoint = %v", i+1, signed)
		}
	}
	note := must(base64.StdEncoding.DecodeString(message.Header.Get("Retell-Checkpoint")))(t)
	checkpoint := must(proof.ParseCheckpoint(string(note)))(t)
	if check(t, checkpoint.Check(log.key)); checkpoint.Size != 603 {
		t.Errorf("the checkpoint is of %d events, want 603", checkpoint.Size)
	}
}

func TestRelaySendsTheLastMoveBeforeItEnds(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, false), newLog(t, 1)
	subscription := subscribe(t, server.connect(t))
	relay := runRelay(t, server.connect(t), log, bus.RelayOptions{})
	check(t, relay.await(t, bus.Live))
	unheard := *log
	unheard.wake = nil
	unheard.write(t, 1, "good night")
	check(t, relay.stop())
	if got := must(subscription.NextMsg(deadline))(t); !strings.Contains(string(got.Data), "good night") {
		t.Errorf("got %s", got.Data)
	}
}

func TestRelayWithoutJetStreamPublishesLiveAndSaysSo(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, false), newLog(t, 2)
	subscription := subscribe(t, server.connect(t))
	relay := runRelay(t, server.connect(t), log, streaming)
	wantError(t, relay.await(t, bus.Live), "no JetStream", "-js")
	log.write(t, 1, "third")
	if got := must(subscription.NextMsg(deadline))(t); string(got.Data) != string(log.bodies[2]) {
		t.Errorf("got %s, want the third event", got.Data)
	}

	server.stop()
	server.options.JetStream = true
	server.start(t)
	log.write(t, 1, "fourth")
	server.awaitStream(t, log)
}

func TestRelayFillsTheStreamAndResumes(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, true), newLog(t, 700)
	relay := runRelay(t, server.connect(t), log, streaming)
	server.awaitStream(t, log)
	check(t, relay.stop())

	subscription := subscribe(t, server.connect(t))
	log.write(t, 2, "while nobody served")
	runRelay(t, server.connect(t), log, streaming)
	server.awaitStream(t, log)
	if got := must(subscription.NextMsg(deadline))(t); string(got.Data) != string(log.bodies[700]) {
		t.Errorf("the relay resumed with %s, want e701", got.Data)
	}
}

func TestRelayMendsTheStream(t *testing.T) {
	t.Parallel()
	for name, harm := range map[string]func(*testing.T, *testServer){
		"purged": func(t *testing.T, s *testServer) { check(t, s.stream(t).Purge(bounded(t))) },
		"purged in part": func(t *testing.T, s *testServer) {
			check(t, s.stream(t).Purge(bounded(t), jetstream.WithPurgeKeep(2)))
		},
		"last message deleted": func(t *testing.T, s *testServer) { check(t, s.stream(t).DeleteMsg(bounded(t), 5)) },
		"deleted": func(t *testing.T, s *testServer) {
			check(t, must(jetstream.New(s.connect(t)))(t).DeleteStream(bounded(t), bus.StreamName(campaign)))
		},
		"restarted": func(t *testing.T, s *testServer) { s.stop(); s.start(t) },
		"disk lost": func(t *testing.T, s *testServer) { s.stop(); s.options.StoreDir = t.TempDir(); s.start(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, log := newServer(t, true), newLog(t, 5)
			runRelay(t, server.connect(t), log, streaming)
			server.awaitStream(t, log)
			harm(t, server)
			log.write(t, 3, "afterwards")
			server.awaitStream(t, log)
		})
	}
}

func TestRelayCatchesUpAfterAnOutage(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, true), newLog(t, 1)
	relay := runRelay(t, server.connect(t), log, streaming)
	check(t, relay.await(t, bus.Streaming))
	server.stop()
	log.write(t, 4, "in the dark")
	if relay.await(t, bus.Waiting) == nil {
		t.Error("the relay waits and gives no cause")
	}
	server.start(t)
	server.awaitStream(t, log)
}

func TestRelayStopsAtAnotherHistory(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		played int // on a copy taken at e3, of a log that reached e6
		want   string
	}{
		"older copy":             {0, "is ahead of this file, with 6 events to its 3"},
		"older copy, as long":    {3, "differs from this file at e6"},
		"older copy, now longer": {9, "differs from this file at e6"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, log, older := newServer(t, true), newLog(t, 6), newLog(t, 3)
			first := runRelay(t, server.connect(t), log, streaming)
			server.awaitStream(t, log)
			check(t, first.stop())

			older.write(t, test.played, "another evening")
			relay := runRelay(t, server.connect(t), older, streaming)
			wantError(t, relay.await(t, bus.Stopped), test.want, "retell import")
			wantError(t, relay.stop(), test.want)
			server.awaitStream(t, log)
		})
	}
}

func TestRelaySendsNothingOnTopOfAStrangersMessage(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, true), newLog(t, 2)
	relay := runRelay(t, server.connect(t), log, streaming)
	check(t, relay.await(t, bus.Streaming))
	must(must(jetstream.New(server.connect(t)))(t).Publish(bounded(t), "retell."+string(campaign)+".hello", []byte("hi")))(t)
	log.write(t, 5, "more")
	wantError(t, relay.await(t, bus.Stopped), "differs from this file at e3")
	if last := server.stream(t).CachedInfo().State.LastSeq; last != 3 {
		t.Errorf("the stream ends at %d, want 3", last)
	}
}

func TestRelayNamesReplicasThatTheServerCannotGive(t *testing.T) {
	t.Parallel()
	relay := runRelay(t, newServer(t, true).connect(t), newLog(t, 1), bus.RelayOptions{Stream: true, Replicas: 3})
	wantError(t, relay.await(t, bus.Waiting), "3 replicas", "non-clustered")
}

func TestRelayStopsAtADamagedEvent(t *testing.T) {
	t.Parallel()
	server, log := newServer(t, true), newLog(t, 3)
	check(t, log.Write(t.Context(), func(tx *store.Tx) error {
		return tx.Exec("DROP TRIGGER events_no_update; UPDATE events SET body = 'soot' WHERE seq = 2")
	}))
	err := runRelay(t, server.connect(t), log, streaming).await(t, bus.Stopped)
	if unsound, ok := errors.AsType[*proof.UnsoundError](err); !ok || unsound.Event != 2 {
		t.Errorf("got %v, want e2 named as unsound", err)
	}
}
