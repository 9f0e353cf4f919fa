// Package replay opens a campaign, makes moves in it, and reads it as it stood at any point.
//
// Every move, from any front door, takes one path: [Campaign.Submit] locks the file, folds the game
// to its tip, has the rules decide, and commits the events with a new signed checkpoint.
// [Campaign.Verify] runs that same code over the stored log, and compares instead of appending.
package replay

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/replay/internal/index"
	"github.com/retell/retell/replay/internal/private"
	"github.com/retell/retell/rules"
)

// Campaign is an open campaign file. It is safe for concurrent use, also with other processes.
type Campaign struct {
	log     *store.Log
	now     func() time.Time
	opening Progress
	commits commits
	seats   atomic.Pointer[foldedSeats]

	writing sync.Mutex // guards the rest
	latest  *position  // where this process's last move left the table
	cost    index.Cost // of folding the game there
	signer  *proof.Signer
	seeds   map[string]proof.Value // of players' next cut dice, by commitment; never stored
}

// Option changes how a campaign is opened.
type Option func(*Campaign)

// WithClock gives the times that moves record. The default is [time.Now].
func WithClock(now func() time.Time) Option { return func(c *Campaign) { c.now = now } }

// WithProgress is told how far [Open] has come, if it has to make the caches anew.
func WithProgress(progress Progress) Option { return func(c *Campaign) { c.opening = progress } }

func newCampaign(log *store.Log, options []Option) *Campaign {
	c := &Campaign{log: log, now: time.Now, seeds: map[string]proof.Value{}}
	for _, option := range options {
		option(c)
	}
	return c
}

// Create makes a new campaign file and opens it. It never replaces a file.
func Create(ctx context.Context, path string, start rules.StartCampaign, options ...Option) (*Campaign, error) {
	err := store.Create(path, func(log *store.Log) error {
		c := newCampaign(log, options)
		return log.Write(ctx, func(tx *store.Tx) error {
			if err := index.Reset(tx); err != nil {
				return err
			}
			return c.underNewKey(tx, newPosition(), func(id events.ID, key string) Command {
				start.Campaign, start.Key = id, key
				return start
			})
		})
	})
	if err != nil {
		return nil, err
	}
	return Open(path, options...)
}

// underNewKey gives the campaign a new id and signing key, and makes the move that announces them.
func (c *Campaign) underNewKey(tx *store.Tx, at *position, announce func(id events.ID, key string) Command) error {
	id := newID(c.now())
	signingKey, key, err := proof.GenerateKey(id)
	if err != nil {
		return err
	}
	if c.signer, err = proof.NewSigner(signingKey); err != nil {
		return err
	}
	if err := private.SigningKey.Put(tx, key, []byte(signingKey)); err != nil {
		return err
	}
	batch := c.newBatch(tx, at)
	if _, err := batch.make(Request{Command: announce(id, key)}); err != nil {
		return err
	}
	_, err = tx.Sign(c.signer)
	return err
}

// Open opens a campaign, a backup or a mirror. If its caches are missing, it makes them anew.
func Open(path string, options ...Option) (*Campaign, error) {
	log, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	c := newCampaign(log, options)
	current, err := index.Index{Reader: log.Reader}.Current()
	if err == nil && !current {
		if err = c.Rebuild(context.Background(), c.opening); errors.Is(err, store.ErrReadOnly) {
			err = fmt.Errorf("%s needs its caches made anew, and is %w: allow writing to it, or read a copy", path, store.ErrReadOnly)
		}
	}
	if err != nil {
		return nil, errors.Join(err, log.Close())
	}
	return c, nil
}

// Close leaves everything in the one file, if no other process has it open.
func (c *Campaign) Close() error {
	c.commits.close()
	return c.log.Close()
}

// Log returns the stored events, their checkpoint and their tree.
func (c *Campaign) Log() store.Reader { return c.log.Reader }

// Identity is what names a campaign and checks its record. An import gives it a new one.
type Identity struct {
	Campaign events.ID `json:"campaign"`
	Key      string    `json:"key"` // the public key that checks checkpoints and receipts
}

// identityIn returns the identity that an event sets, or else was.
func identityIn(e *events.Event, was Identity) Identity {
	switch d := e.Data.(type) {
	case *events.CampaignStarted:
		return Identity{d.Campaign, d.Key}
	case *events.CampaignContinued:
		return Identity{d.Campaign, d.Key}
	}
	return was
}

// Setting returns what a program keeps in the file beside the log, such as the addresses at which
// it is served, or "". Settings are in no export and no backup.
func (c *Campaign) Setting(name string) (string, error) {
	value, err := private.Setting.Get(c.log.Reader, name)
	return string(value), err
}

// SetSetting stores a setting. An empty value removes it.
func (c *Campaign) SetSetting(ctx context.Context, name, value string) error {
	return c.log.Write(ctx, func(tx *store.Tx) error { return private.Setting.Put(tx, name, []byte(value)) })
}
