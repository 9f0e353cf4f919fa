package bus_test

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/bus"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
)

const campaign events.ID = "01JNR5ZQ8T3V6W9X2Y4A7B0C1D"

// deadline bounds a wait that should take a moment.
const deadline = 60 * time.Second

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bounded(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), deadline)
	t.Cleanup(cancel)
	return ctx
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	poll := time.NewTicker(5 * time.Millisecond)
	defer poll.Stop()
	for ctx := bounded(t); !holds(); {
		select {
		case <-poll.C:
		case <-ctx.Done():
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// testLog is a signed log on disk. Two of them hold the same bytes if given the same notes.
type testLog struct {
	*store.Log
	signer *proof.Signer
	key    string
	bodies [][]byte
	wake   chan struct{}
}

func newLog(t testing.TB, notes int) *testLog {
	path := filepath.Join(t.TempDir(), "test.retell")
	check(t, store.Create(path, func(*store.Log) error { return nil }))
	private, public, err := proof.GenerateKey(campaign)
	check(t, err)
	l := &testLog{
		Log: must(store.Open(path))(t), signer: must(proof.NewSigner(private))(t), key: public, wake: make(chan struct{}, 1),
	}
	t.Cleanup(func() { check(t, l.Close()) })
	l.write(t, notes, "D&D <b>")
	return l
}

// write commits notes in one transaction.
func (l *testLog) write(t testing.TB, notes int, text string) {
	t.Helper()
	check(t, l.Write(t.Context(), func(tx *store.Tx) error {
		for range notes {
			body := fmt.Appendf(nil, `{"seq":%d,"type":"note.written","data":{"text":"%s"}}`, len(l.bodies)+1, text)
			l.bodies = append(l.bodies, body)
			check(t, tx.Append(body))
		}
		_, err := tx.Sign(l.signer)
		return err
	}))
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// testServer is a nats-server on a free loopback port, which it keeps over a restart.
type testServer struct {
	*server.Server
	options server.Options
}

func newServer(t testing.TB, withJetStream bool) *testServer {
	s := &testServer{options: server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, JetStream: withJetStream, StoreDir: t.TempDir(),
	}}
	s.start(t)
	t.Cleanup(s.stop)
	if withJetStream {
		// nats-server sets up its way back for replies during its first JetStream request, and loses
		// the reply to a second that overtakes it. So the first is made alone.
		must(must(jetstream.New(s.connect(t)))(t).AccountInfo(bounded(t)))(t)
	}
	return s
}

func (s *testServer) start(t testing.TB) {
	s.Server = must(server.NewServer(s.options.Clone()))(t)
	if s.Start(); !s.ReadyForConnections(deadline) {
		t.Fatal("nats-server did not start")
	}
	s.options.Port = s.Addr().(*net.TCPAddr).Port
}

func (s *testServer) stop() {
	s.Shutdown()
	s.WaitForShutdown()
}

func (s *testServer) connect(t testing.TB, options ...nats.Option) *nats.Conn {
	options = append([]nats.Option{nats.MaxReconnects(-1), nats.ReconnectWait(10 * time.Millisecond), nats.ReconnectBufSize(-1)}, options...)
	conn := must(nats.Connect(s.ClientURL(), options...))(t)
	t.Cleanup(conn.Close)
	return conn
}

func (s *testServer) stream(t testing.TB) jetstream.Stream {
	return must(must(jetstream.New(s.connect(t)))(t).Stream(bounded(t), bus.StreamName(campaign)))(t)
}

// awaitStream waits until the stream is the log: each body under its own number, and no other.
func (s *testServer) awaitStream(t testing.TB, log *testLog) {
	t.Helper()
	js, ctx := must(jetstream.New(s.connect(t)))(t), bounded(t)
	var stream jetstream.Stream
	eventually(t, "the stream is as long as the log", func() bool {
		// After a restart this may race the relay's first request, and go unanswered.
		attempt, cancel := context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
		var err error
		stream, err = js.Stream(attempt, bus.StreamName(campaign))
		return err == nil && int(stream.CachedInfo().State.Msgs) == len(log.bodies)
	})
	for i, body := range log.bodies {
		if got := must(stream.GetMsg(ctx, uint64(i+1)))(t); string(got.Data) != string(body) {
			t.Fatalf("message %d is %s, want %s", i+1, got.Data, body)
		}
	}
}

type report struct {
	state bus.State
	cause error
}

// testRelay is a running relay.
type testRelay struct {
	reports chan report
	stop    func() error
}

func runRelay(t testing.TB, conn *nats.Conn, log *testLog, options bus.RelayOptions) *testRelay {
	r := &testRelay{reports: make(chan report, 1000)}
	options.Report = func(state bus.State, cause error) { r.reports <- report{state, cause} }
	relay := must(bus.NewRelay(conn, log, options))(t)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- relay.Run(ctx, log.wake) }()
	r.stop = sync.OnceValue(func() error { cancel(); return <-done })
	t.Cleanup(func() { _ = r.stop() })
	return r
}

// await returns the cause with which the relay next reports this state.
func (r *testRelay) await(t testing.TB, state bus.State) error {
	t.Helper()
	for ctx := bounded(t); ; {
		select {
		case got := <-r.reports:
			if got.state == state {
				return got.cause
			}
		case <-ctx.Done():
			t.Fatalf("the relay never became %s", state)
		}
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}
