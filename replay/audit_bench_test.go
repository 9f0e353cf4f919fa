package replay_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
)

// BenchmarkAuditAgain audits moves all over a log with an auditor that has verified it, as a server
// does, and reports the time as a share of the first audit's.
func BenchmarkAuditAgain(b *testing.B) {
	const size = 100_000
	path := filepath.Join(b.TempDir(), "long.retell")
	if err := playtest.Grow(b.Context(), path, size); err != nil {
		b.Fatal(err)
	}
	campaign, err := replay.Open(path)
	if err != nil {
		b.Fatal(err)
	}
	defer campaign.Close()
	auditor, start := campaign.Auditor(), time.Now()
	audit := func(event events.Seq) {
		if _, err := auditor.Audit(b.Context(), replay.AuditQuery{Event: event}); err != nil {
			b.Fatal(err)
		}
	}
	audit(0)
	first := time.Since(start)
	for event := events.Seq(1); b.Loop(); event = (event+7919)%size + 1 {
		audit(event)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(first), "×first")
}
