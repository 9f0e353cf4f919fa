package moves

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// SplitAtCommas returns the new phrases that hold a comma, and their flags as they would be with each
// of those as several. A phrase may well hold one, so they are never split unasked.
func SplitAtCommas(set *pflag.FlagSet) (whole, flags []string) {
	set.Visit(func(flag *pflag.Flag) {
		v, ok := flag.Value.(*value)
		if !ok || !v.phrases || !slices.ContainsFunc(v.all, isSeveral) {
			return
		}
		for _, phrase := range v.all {
			if isSeveral(phrase) {
				whole = append(whole, phrase)
			}
			for _, part := range splitList(phrase) {
				flags = append(flags, "--"+flag.Name, part)
			}
		}
	})
	return whole, flags
}

func isSeveral(phrase string) bool { return len(splitList(phrase)) > 1 }

func splitList(phrase string) []string {
	var parts []string
	for part := range strings.SplitSeq(phrase, ",") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
