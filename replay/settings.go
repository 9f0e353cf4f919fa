package replay

import (
	"context"

	"github.com/retell/retell/events/store"
	"github.com/retell/retell/replay/internal/private"
)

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
