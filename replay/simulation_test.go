package replay_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/bus"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
	"github.com/retell/retell/rules"
)

// TestSimulation mixes moves, rewinds, amendments, disputes, restarts, dropped caches, NATS outages, and what
// people do to a file that is open.
// RETELL_LONG=1 runs many longer ones from new seeds, and RETELL_SEED repeats one. One seed in three plays any game.
func TestSimulation(t *testing.T) {
	t.Parallel()
	seeds, steps := []uint64{1, 3}, 400
	if os.Getenv("RETELL_LONG") != "" {
		seeds, steps = nil, 3_000
		for range 10 {
			seeds = append(seeds, uint64(rand.Uint32()))
		}
	}
	if seed, err := strconv.ParseUint(os.Getenv("RETELL_SEED"), 10, 64); err == nil {
		seeds = []uint64{seed}
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := startSimulation(t, seed)
			for range steps {
				s.step()
			}
			s.finish()
		})
	}
}

type simulation struct {
	*evening
	group     *playtest.Group
	tree      model
	tip       events.Seq
	written   [][]byte // every body that was acknowledged
	options   server.Options
	broker    *server.Server
	conn      *nats.Conn
	wake      chan struct{}
	stopRelay func()
	flushing  bool   // the campaign is open with WithFlush
	older     []byte // an earlier version of the file
	mishaps   []int  // those that are yet to come, before any is repeated
}

func startSimulation(t *testing.T, seed uint64) *simulation {
	s := &simulation{
		evening: startGame(t, []string{"any", "both", "both"}[seed%3]), group: playtest.NewGroup(seed), tree: model{}, wake: make(chan struct{}, 1),
		options: server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true, JetStream: true, StoreDir: t.TempDir()},
	}
	s.reopenFlushing()
	s.older = must(os.ReadFile(s.path))
	s.group.Entered = 1 // so that the seed alone decides the game
	s.acknowledge(must(s.view().Move(1)))
	s.startBroker()
	var err error
	s.conn, err = nats.Connect(s.broker.ClientURL(), nats.MaxReconnects(-1), nats.ReconnectWait(10*time.Millisecond), nats.ReconnectBufSize(-1))
	s.check(err)
	s.startRelay()
	t.Cleanup(func() {
		s.stopRelay()
		s.conn.Close()
		s.broker.Shutdown()
		s.broker.WaitForShutdown()
	})
	return s
}

func (s *simulation) startBroker() {
	var err error
	s.broker, err = server.NewServer(s.options.Clone())
	s.check(err)
	if s.broker.Start(); !s.broker.ReadyForConnections(time.Minute) {
		s.t.Fatal("nats-server did not start")
	}
	s.options.Port = s.broker.Addr().(*net.TCPAddr).Port
}

func (s *simulation) startRelay() {
	relay, err := bus.NewRelay(s.conn, s.Log(), bus.RelayOptions{Stream: true})
	s.check(err)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := relay.Run(ctx, s.wake); err != nil {
			s.t.Errorf("the relay stopped: %v", err)
		}
	}()
	s.stopRelay = func() {
		cancel()
		<-stopped
	}
}

func (s *simulation) acknowledge(move events.Move) {
	if s.tip = move.Tip(); !move.IsTable() {
		s.tree[move.Seq()] = move
	}
	for i := range move {
		s.written = append(s.written, move[i].Body)
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *simulation) step() {
	timeline := s.tree.timeline(s.tip)
	recent := s.tree[timeline[len(timeline)-1-s.group.IntN(min(len(timeline), 30))]]
	switch n := s.group.IntN(200); {
	case n < 2 && s.broker.Running():
		s.broker.Shutdown()
		s.broker.WaitForShutdown()
	case n < 12 && !s.broker.Running():
		s.startBroker()
	case n < 15:
		s.restart()
	case n < 19:
		s.play(replay.Rewind{To: recent.Seq().String()})
	case n < 27:
		s.play(replay.Undo{})
	case n < 33:
		s.play(replay.Redo{})
	case n < 37:
		s.play(replay.Amend{Event: recent.Seq(), Remove: true, Drop: n%2 == 0})
	case n >= 194:
		s.disturb()
	case n < 43:
		amend := correction(recent, s.group.Next(s.tree.fold(max(recent[0].Prev, 1))))
		amend.Drop = n%2 == 0
		s.play(amend)
	case n < 48:
		amend := correction(recent, s.group.Next(s.tree.fold(recent.Seq())))
		amend.Insert, amend.Drop = true, n%2 == 0
		s.play(amend)
	case n < 55:
		dispute := replay.Dispute{Event: recent.End(), Reason: "It was not so."}
		if n%4 != 0 {
			dispute.With = correction(recent, s.group.Next(s.tree.fold(max(recent[0].Prev, 1)))).With
		}
		s.play(dispute)
	case n < 61:
		s.settle(n%3 != 0)
	case n < 73:
		s.play(rules.TellOutcome{Text: "It gives way.", After: []string{"", recent.Seq().String()}[n%2], Secret: n == 72})
	case n < 98:
		s.play(s.group.Talk(s.tree.fold(s.tip)))
	default:
		s.play(s.group.Next(s.tree.fold(s.tip)))
	}
}

func (s *simulation) play(command replay.Command) {
	result, refusal := s.try(replay.Request{Command: command})
	if refusal != nil {
		return
	}
	for _, move := range result.Moves {
		s.acknowledge(move)
	}
	if got, want := spell(s.t, result.After), spell(s.t, s.tree.fold(s.tip)); got != want {
		s.t.Fatalf("after `%s` at %v the game is\n%s\nand folded from the start it is\n%s", command.Verb(), result.Moves[0].Seq(), got, want)
	}
}

// settle rules on an open dispute, and requires that upholding it does what everyone was shown.
func (s *simulation) settle(uphold bool) {
	open := must(s.view().Disputes(false))
	if len(open) == 0 {
		return
	}
	d := open[s.group.IntN(len(open))]
	would := must(s.view().IfUpheld(d))
	s.play(replay.Settle{Event: d.Raised.Seq(), Ruling: "So be it.", Uphold: uphold, Drop: uphold})
	if uphold && would != nil && !would.Undrawn && idsAside(s.t, would.After) != idsAside(s.t, s.tree.fold(s.tip)) {
		s.t.Fatalf("upholding %v did not do what its preview said", d.Raised.Seq())
	}
}

// restart closes the campaign, and may lose some cache before it is opened again.
func (s *simulation) restart() {
	s.stopRelay()
	s.check(s.Close())
	db, err := sql.Open("sqlite3", s.path)
	s.check(err)
	losses := []string{"SELECT 1", "DELETE FROM snapshots", "DROP TABLE marks", "DELETE FROM branches", "DROP TABLE snapshots"}
	_, err = db.Exec(losses[s.group.IntN(len(losses))])
	s.check(errors.Join(err, db.Close()))
	s.reopenFlushing()
	s.startRelay()
}

// requireAll requires that a campaign holds exactly what was acknowledged.
func (s *simulation) requireAll(c *replay.Campaign) {
	s.t.Helper()
	at := 0
	for body, err := range c.Log().Bodies(1, must(c.Log().Head())) {
		if s.check(err); !bytes.Equal(body, s.written[at]) {
			s.t.Fatalf("%s holds %s, want %s", c.Log().Path(), body, s.written[at])
		}
		at++
	}
	if at != len(s.written) {
		s.t.Fatalf("%s holds %d of the %d events", c.Log().Path(), at, len(s.written))
	}
}

// finish requires that the file and the stream each hold exactly what was acknowledged.
func (s *simulation) finish() {
	if !s.broker.Running() {
		s.startBroker()
	}
	s.verify()
	s.openDisputes()
	s.requireAll(s.Campaign)
	ctx, cancel := context.WithTimeout(s.t.Context(), 2*time.Minute)
	defer cancel()
	for message, err := range bus.Follow(ctx, s.conn, must(s.view().Identity()).Campaign, bus.FollowOptions{}) {
		if s.check(err); !bytes.Equal(message.Body, s.written[message.Seq-1]) {
			s.t.Fatalf("the stream holds %s, want %s", message.Body, s.written[message.Seq-1])
		}
		if int(message.Seq) == len(s.written) {
			return
		}
	}
	s.t.Fatal("the stream did not catch up with the log")
}
