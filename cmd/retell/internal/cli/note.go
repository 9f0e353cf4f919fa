package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/saved"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/schema"
)

// readNote gives `note -` its text.
func (a *app) readNote(ctx context.Context, command replay.Command) (_ replay.Command, err error) {
	note, ok := command.(rules.WriteNote)
	if !ok || note.Text != "-" {
		return command, nil
	}
	if a.interactive() {
		a.inform("Type the note, then Ctrl-D on a line of its own (on Windows, Ctrl-Z and Enter).")
	}
	note.Text, err = waitFor(ctx, func() (string, error) {
		var text strings.Builder
		for line, err := range saved.Lines(a.in, schema.MaxEvent) {
			if errors.Is(err, saved.ErrLongLine) || text.Len() > schema.MaxEvent {
				return "", rules.Limit.Refuse("the note is past the limit of 20,000 characters: shorten it, or write several")
			}
			if err != nil {
				return "", fmt.Errorf("cannot read the note: %w", err)
			}
			text.WriteString(line + "\n")
		}
		return text.String(), nil
	})
	return note, err
}
