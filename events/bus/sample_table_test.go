package bus_test

import (
	"context"
	"iter"
	"log"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/bus"
	"github.com/retell/retell/events/proof"
)

// sampleTable stands in for `retell serve` in the example: a real server and relay, over a log in memory.
type sampleTable struct {
	url, token string
	campaign   events.ID
	server     *server.Server
	bodies     [][]byte
}

func orPanic(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func startSampleTable() *sampleTable {
	table := &sampleTable{token: "the bot's token", campaign: campaign}
	var err error
	table.server, err = server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, Authorization: table.token, AuthTimeout: deadline.Seconds(),
	})
	orPanic(err)
	table.server.Start()
	table.server.ReadyForConnections(deadline)
	table.url = table.server.ClientURL()
	return table
}

func (s *sampleTable) close() { s.server.Shutdown() }

func (s *sampleTable) Checkpoint() (proof.Checkpoint, error) {
	return proof.Checkpoint{Origin: proof.Origin(s.campaign), Size: int64(len(s.bodies))}, nil
}

func (s *sampleTable) Bodies(from, to events.Seq) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for seq := from; seq <= to; seq++ {
			if !yield(s.bodies[seq-1], nil) {
				return
			}
		}
	}
}

// play relays a note, a roll and the end of the session.
func (s *sampleTable) play() {
	conn, err := nats.Connect(s.url, nats.Token(s.token), nats.Timeout(deadline))
	orPanic(err)
	defer conn.Close()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	relay, err := bus.NewRelay(conn, s, bus.RelayOptions{Report: func(state bus.State, _ error) {
		if state == bus.Live { // it has caught up
			stop()
		}
	}})
	orPanic(err)
	dice := []events.Die{{Sides: 6, Face: 3, Source: events.HostDie}, {Sides: 6, Face: 4, Source: events.HostDie}}
	for i, data := range []events.Data{
		&events.NoteWritten{Text: "The ferryman holds out his hand."},
		&events.DiceRolled{Notation: "2d6+1", Label: "the ferry's price", Dice: dice, Modifier: 1, Total: 8},
		&events.SessionEnded{Number: 1},
	} {
		seq := events.Seq(i + 1)
		body, err := events.Append(nil, &events.Event{Seq: seq, Move: seq, End: seq, Time: time.Now(), By: events.Host, Data: data})
		orPanic(err)
		s.bodies = append(s.bodies, body)
	}
	orPanic(relay.Run(ctx, nil))
}
