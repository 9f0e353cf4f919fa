package replay

import (
	"context"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/replay/internal/export"
	"github.com/retell/retell/replay/internal/private"
)

// Secrets returns the sealed bytes of each secret that the file holds. They are for the GM's eyes.
func (v View) Secrets() ([]string, error) {
	seals, err := heldSecrets(v.index.Reader, v.head)
	if err != nil {
		return nil, err
	}
	var all []string
	err = eachSecret(v.index.Reader, seals, func(secret export.Secret) error {
		all = append(all, secret.Sealed)
		return nil
	})
	return all, err
}

// KeepSecrets lets a copy tell the [View.Secrets] of its original. Each is found by its hash, so
// bytes that the log never sealed are never shown.
func (c *Campaign) KeepSecrets(ctx context.Context, secrets []string) error {
	return c.log.Write(ctx, func(tx *store.Tx) error {
		for _, sealed := range secrets {
			if err := private.Secret.Put(tx, events.HashSecret([]byte(sealed)), []byte(sealed)); err != nil {
				return err
			}
		}
		return nil
	})
}
