//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func numbered(format string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

// TestLimits plays a script that is just past each limit, and then one that is at it.
// Those of HTTP and of checkpoints are tested where they are enforced.
func TestLimits(t *testing.T) {
	t.Parallel()
	tool(t, "./testdata/peak")
	for name, test := range map[string]struct {
		limit  int
		named  string
		script func(n int) string
	}{
		"a name": {200, "200", func(n int) string { return "character add " + strings.Repeat("é", n) }},
		"a text": {20_000, "20,000", func(n int) string { return "note " + strings.Repeat("🎲", n) }},
		"a line": {256 << 10, "256 KiB", func(n int) string { return "note" + strings.Repeat(" ", n-len("notea")) + "a" }},
		"dice":   {1_000, "1,000 dice", func(n int) string { return fmt.Sprintf("roll %dd6+1d8", n-1) }},
		"sides":  {1_000, "1,000 sides", func(n int) string { return fmt.Sprint("roll d", n) }},
		"a list": {200, "200 items", func(n int) string { return "character add Mara" + numbered(" --skill s%d", n) }},
		"a table": {2_000, "2,000", func(n int) string {
			return "character add Mara\n" + numbered("track add t%d --kind challenge --boxes 3\n", n-1)
		}},
		// A control character takes six bytes in a body, which holds this text twice and each skill once.
		"an event": {18, "256 KiB", func(n int) string {
			return "character add Mara --about " + strings.Repeat("\x01", 20_000) + numbered(" --skill %02d"+strings.Repeat("\x01", 198), n)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			retell(t, folder, "init", "Limits", "--rules", "hopes")
			play := func(n int) (int, float64, string) {
				succeed(t, os.WriteFile(filepath.Join(folder, "script.txt"), []byte(test.script(n)+"\n"), 0o600))
				return peakOf(t, folder, "play", "script.txt")
			}
			if status, mb, said := play(test.limit + 1); status != 1 || !strings.Contains(said, "limit of "+test.named) || mb > 150 {
				t.Errorf("past the limit, it exited with %d, took %.0f MB and said %.300q", status, mb, said)
			}
			if log := retell(t, folder, "log", "--all", "--json"); strings.Count(log, "\n") != 1 {
				t.Errorf("the refused script left %d events", strings.Count(log, "\n"))
			}
			if status, mb, said := play(test.limit); status != 0 || mb > 150 {
				t.Errorf("at the limit, it exited with %d, took %.0f MB and said %.300q", status, mb, said)
			}
			retell(t, folder, "verify")
		})
	}
}
