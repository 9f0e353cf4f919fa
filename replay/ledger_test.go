package replay_test

import (
	"path/filepath"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/ledger"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
)

// A ledger looks at a sheet only after moves that name it. No other move may change it.
func TestALedgerMissesNoChangeInRandomPlay(t *testing.T) {
	t.Parallel()
	e := &evening{t: t, path: filepath.Join(t.TempDir(), "test.retell")}
	e.check(playtest.Grow(t.Context(), e.path, 1500))
	var err error
	e.Campaign, err = replay.Open(e.path)
	e.check(err)
	defer e.Close()

	v, state := e.view(), e.state()
	subjects := append(state.Cast(), state.Hopes.StoryTrack(events.Dream).Ref, state.Hopes.StoryTrack(events.Nightmare).Ref)
	for _, subject := range subjects {
		fold, totals := ledger.Fold{Subject: subject.ID}, map[events.Field]int{}
		for move, err := range v.Moves(v.Whole()) {
			e.check(err)
			for _, entry := range fold.Add(move) {
				totals[entry.Now.Field] += entry.Now.Number - entry.Was.Number
			}
			for _, value := range ledger.Values(&fold.State, subject.ID) {
				if totals[value.Field] != value.Number {
					t.Fatalf("after %v the ledger of %s has %s at %d, and the sheet at %d",
						move.Seq(), subject.Name, value.Field, totals[value.Field], value.Number)
				}
			}
		}
		if len(totals) == 0 {
			t.Errorf("%s has no ledger", subject.Name)
		}
	}
}
