package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkProcess sets whole processes on the long campaign, which has had more than 10,000 rewinds,
// against the same on a new campaign or on one of 3,000 events.
func BenchmarkProcess(b *testing.B) {
	long, small, fresh := grown(b, longSize()), grown(b, 3_000), fresh(b)
	for _, work := range []struct {
		name, baseline       string
		before, timed, after string // only the middle command is timed
	}{
		{"status", fresh, "", "status", ""},
		{"check", fresh, "", "check 1 climb --skilled", "undo"},
		{"undo", fresh, "check 1 climb --skilled", "undo", ""},
		{"status-at", small, "", "status --at session:7", ""},
		{"rewind", small, "bookmark here", "rewind session:7", "rewind here"},
		{"log-session", small, "", "log --session 7", ""},
		{"recap", small, "", "recap --session 7", ""},
		{"completion", long, "", "__complete check I", ""},
	} {
		in := func(folder, timedCommand string) func() time.Duration {
			run := func(command string) {
				if command != "" {
					quietly(b, folder, strings.Fields(command)...)
				}
			}
			return func() time.Duration {
				run(work.before)
				defer run(work.after)
				return timed(func() { run(timedCommand) })
			}
		}
		baseline := in(work.baseline, work.timed)
		if work.baseline == long {
			baseline = in(long, "status")
		}
		b.Run(work.name, func(b *testing.B) { compare(b, 101, in(long, work.timed), baseline) })
	}
	b.Run("start", func(b *testing.B) {
		oneRow := tool(b, "./testdata/onerow")
		compare(b, 101, func() time.Duration { return timed(func() { quietly(b, long, "status") }) },
			func() time.Duration { return timed(func() { succeed(b, exec.Command(oneRow, grownIn(long)).Run()) }) })
	})
}

// peakOf runs the program, and returns its exit status, its peak memory in MB, and its errors.
func peakOf(t testing.TB, folder string, args ...string) (status int, mb float64, stderr string) {
	t.Helper()
	var errs bytes.Buffer
	cmd := command(folder, args...)
	cmd.Path, cmd.Args, cmd.Stderr = tool(t, "./testdata/peak"), append([]string{"peak"}, cmd.Args...), &errs
	out, err := cmd.Output()
	succeed(t, err)
	_, err = fmt.Sscan(string(out), &status, &mb)
	succeed(t, err)
	return status, mb, errs.String()
}

// BenchmarkMemory sets each command's peak memory on the long campaign against that on a tenth of it.
func BenchmarkMemory(b *testing.B) {
	folders := []string{grown(b, longSize()), grown(b, longSize()/10)}
	for _, work := range []string{
		"status", "check 1 climb", "undo", "log", "audit", "why 1 hope", "stats", "timelines", "verify", "rebuild",
		"recap --session all", "vault vault", "export -o export.jsonl", "import export.jsonl -o out/imported.retell", "backup out/backup.retell",
	} {
		b.Run(strings.Fields(work)[0], func(b *testing.B) {
			var peaks, seconds [2]float64
			for i, folder := range folders {
				seconds[i] = timed(func() {
					status, peak, stderr := peakOf(b, folder, strings.Fields(strings.ReplaceAll(work, "out/", b.TempDir()+string(filepath.Separator)))...)
					if peaks[i] = peak; status != 0 {
						b.Fatal(stderr)
					}
				}).Seconds()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(peaks[0], "MB")
			b.ReportMetric(peaks[1], "MB-at-a-tenth")
			b.ReportMetric(seconds[0], "s")
			b.ReportMetric(seconds[1], "s-at-a-tenth")
		})
	}
}
