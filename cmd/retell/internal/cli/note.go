package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/saved"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/schema"
)

// readNote gives `note -` its text.
func (a *app) readNote(command replay.Command) (replay.Command, error) {
	note, ok := command.(rules.WriteNote)
	if !ok || note.Text != "-" {
		return command, nil
	}
	if a.interactive() {
		a.inform("Type the note, then Ctrl-D on a line of its own (on Windows, Ctrl-Z and Enter).")
	}
	var text strings.Builder
	for line, err := range saved.Lines(a.in, schema.MaxEvent) {
		if errors.Is(err, saved.ErrLongLine) || text.Len() > schema.MaxEvent {
			return nil, rules.Limit.Refuse("the note is past the limit of 20,000 characters: shorten it, or write several")
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the note: %w", err)
		}
		text.WriteString(line + "\n")
	}
	note.Text = text.String()
	return note, nil
}
