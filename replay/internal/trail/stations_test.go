package trail

import (
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

func TestStationsStayFewAndEvenlySpread(t *testing.T) {
	const head = 1_000_000
	var s stations
	move := events.Move{{Data: &events.NoteWritten{}}}
	state := &projections.State{}
	for seq := events.Seq(1); seq <= head; seq++ {
		move[0].Seq, move[0].End, state.Session.Number = seq, seq, int(seq)
		s.add(move, state)
	}
	if len(s.kept) > mostStations {
		t.Errorf("%d stations are kept", len(s.kept))
	}
	for tip := events.Seq(20_000); tip <= head; tip += 997 {
		found, ok := s.latestIn(run{1, tip})
		if !ok || tip-found.move > 2*head/mostStations || found.move > tip || found.state.Session.Number != int(found.move) {
			t.Fatalf("the station for %v is %+v", tip, found)
		}
	}
}
