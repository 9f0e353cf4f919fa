package web

import (
	"net/http"
	"sync"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/retell/retell/cmd/retell/internal/host"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/schema"
)

// room is what the server keeps of a served campaign between requests.
type room struct {
	*host.Table
	frames  frames
	auditor *replay.Auditor

	mu       sync.Mutex
	visitors map[events.ID]*visitor
}

func (s *Server) roomOf(table *host.Table) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms[table] == nil {
		s.rooms[table] = &room{Table: table, auditor: table.File.Auditor(), visitors: map[events.ID]*visitor{}}
		go func() {
			<-table.Done()
			s.mu.Lock()
			defer s.mu.Unlock()
			delete(s.rooms, table)
		}()
	}
	return s.rooms[table]
}

// visitor is one seat's share of the host, so that no seat can crowd out another.
type visitor struct {
	requests, moves *rate.Limiter
	streams         atomic.Int64
	heavy           chan struct{} // held by its one reading of the whole log
}

func (r *room) visitor(seat events.ID) *visitor {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.visitors[seat] == nil {
		r.visitors[seat] = &visitor{
			requests: rate.NewLimiter(schema.RequestsPerSecond, schema.RequestBurst),
			moves:    rate.NewLimiter(schema.MovesPerSecond, schema.MoveBurst),
			heavy:    make(chan struct{}, 1),
		}
	}
	return r.visitors[seat]
}

func (v *visitor) request() error { return take(v.requests, "requests") }
func (v *visitor) move() error    { return take(v.moves, "moves") }

func take(limiter *rate.Limiter, what string) error {
	if limiter.Allow() {
		return nil
	}
	return refuse(http.StatusTooManyRequests, rules.Limit,
		"this seat is past the limit of %.0f %s a second, in bursts of %d: "+
			"wait a second, then send it again", limiter.Limit(), what, limiter.Burst())
}

// listen counts a stream until leave is called.
func (v *visitor) listen() (leave func(), err error) {
	leave = func() { v.streams.Add(-1) }
	if v.streams.Add(1) > schema.MaxStreams {
		leave()
		return nil, refuse(http.StatusTooManyRequests, rules.Limit,
			"this seat is at the limit of %d open streams: close some of its tabs", schema.MaxStreams)
	}
	return leave, nil
}
