package prompt

import (
	"slices"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/script"
)

// Quoted returns a line again with quotes where they were most likely forgotten: each word for which
// the command had no place is joined to the one before it. The first few words name the command.
// It returns "" if that cannot be done.
func Quoted(words []string, naming int, strays []string) string {
	mended := slices.Clone(words)
	at := len(words)
	for _, stray := range slices.Backward(strays) {
		for at--; at > 0 && words[at] != stray; {
			at--
		}
		if at <= naming || strings.HasPrefix(words[at-1], "--") {
			return ""
		}
		mended = slices.Replace(mended, at-1, at+1, mended[at-1]+" "+mended[at])
	}
	return script.Join(mended)
}
