package recall

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// WritesInPublic reports whether a command adds a line to an entry, for everyone to read.
func WritesInPublic(command replay.Command) bool {
	switch command.(type) {
	case rules.WritePerson, rules.WritePlace, rules.WriteThing, rules.OpenThread:
		move, _ := command.(rules.Command)
		return !rules.NeedsOf(move).Secret
	}
	return false
}

// Unsealed returns the name of the secret entry that a command would write of in public, or "". The answer is for a GM
// alone. It is only advice, so a failure is left for the move itself to report.
func Unsealed(v replay.View, command replay.Command) string {
	move, _ := command.(rules.Command)
	if !WritesInPublic(command) {
		return ""
	}
	state, err := v.State()
	if err != nil {
		return ""
	}
	caused, err := replay.Preview(state, move)
	if err != nil {
		return ""
	}
	entries, err := v.Entries(true)
	if err != nil {
		return ""
	}
	name := events.EntryOf(caused[0])
	for _, entry := range append(entries.ShortFor(name), entries.Named(name)) {
		if entry != nil && entry.Secret {
			return entry.Name
		}
	}
	return ""
}
