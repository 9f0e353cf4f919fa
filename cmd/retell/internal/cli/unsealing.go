package cli

import (
	"fmt"
	"slices"

	"github.com/retell/retell/cmd/retell/internal/report/recall"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// stillSecretError holds back, once, a public line for an entry that only the GM knows of.
type stillSecretError struct{ name string }

func (e stillSecretError) Error() string {
	return fmt.Sprintf("%s is a secret so far, and everyone could read this line", names.Quoted(e.name))
}

// withSecret adds the flag to a line, before any "--".
func withSecret(words []string) []string {
	end := slices.Index(words, "--")
	if end < 0 {
		end = len(words)
	}
	return slices.Insert(slices.Clone(words), end, "--secret")
}

// secretNamed is [recall.Unsealed] for a person at the campaign's own file. It searches the log, which no program should wait for.
func (a *app) secretNamed(command replay.Command) string {
	if !recall.WritesInPublic(command) || a.plays == "" && !a.interactive() {
		return ""
	}
	v, err := a.view("")
	if err != nil || a.seat != nil {
		return ""
	}
	return recall.Unsealed(v, command)
}
