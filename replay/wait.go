package replay

import (
	"context"
	"sync"
	"time"

	"github.com/retell/retell/events"
)

// pollEvery is how long a commit by another process can go unnoticed.
const pollEvery = 50 * time.Millisecond

// commits wakes those who wait for the log to grow.
type commits struct {
	mu      sync.Mutex
	head    events.Seq    // the latest that is known
	grown   chan struct{} // closed when head rises
	polling chan struct{} // held by the one waiter that looks at the file for all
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
		case <-ticker.C:
		}
	}
}
