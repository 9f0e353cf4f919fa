package replay

import (
	"context"
	"sync"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay/internal/bell"
)

// How long a commit by another process can go unnoticed: with no bell, and if its ring is lost.
const (
	pollEvery    = 50 * time.Millisecond
	pollWithBell = time.Second
)

// commits wakes those who wait for the log to grow.
type commits struct {
	mu      sync.Mutex
	head    events.Seq     // the latest that is known
	grown   chan struct{}  // closed when head rises
	polling chan struct{}  // held by the one waiter that looks at the file for all
	bell    *bell.Listener // from the first look on
}

// committed tells the waiters of this process, and then those of others.
func (c *Campaign) committed(head events.Seq) {
	c.commits.announce(head)
	bell.Ring(c.log.Path())
}

func (c *commits) listen(path string) <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bell == nil {
		c.bell = new(bell.Listen(path))
	}
	return c.bell.Rung
}

func (c *commits) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bell != nil {
		c.bell.Close()
	}
}

func (c *commits) announce(head events.Seq) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if head > c.head && c.grown != nil {
		close(c.grown)
		c.grown = nil
	}
	c.head = max(c.head, head)
}

func (c *commits) known() (head events.Seq, grown <-chan struct{}, polling chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.grown == nil {
		c.grown = make(chan struct{})
	}
	if c.polling == nil {
		c.polling = make(chan struct{}, 1)
	}
	return c.head, c.grown, c.polling
}

// Wait returns the log's head once that is past after, whichever process made the move.
// Each head that it returns is the end of a committed move.
func (c *Campaign) Wait(ctx context.Context, after events.Seq) (events.Seq, error) {
	for {
		head, grown, polling := c.commits.known()
		if head > after {
			return head, nil
		}
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-grown:
		case polling <- struct{}{}:
			err := c.poll(ctx, grown)
			<-polling
			if err != nil {
				return 0, err
			}
		}
	}
}

// poll looks at the file until the log has grown.
func (c *Campaign) poll(ctx context.Context, grown <-chan struct{}) error {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	rung := c.commits.listen(c.log.Path())
	if rung != nil {
		ticker.Reset(pollWithBell)
	}
	for {
		head, err := c.log.Head()
		if err != nil {
			return err
		}
		c.commits.announce(head)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-grown:
			return nil
		case <-rung:
		case <-ticker.C:
		}
	}
}
