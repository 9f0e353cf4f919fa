package trail

import (
	"slices"
	"sort"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

const (
	firstSpacing = 256 // events
	mostStations = 128
)

// stations are snapshots of the game, spread evenly over the log. There are never many: when they
// run out, every other one is let go.
type stations struct {
	kept    []station
	thinned int
}

type station struct {
	move, end events.Seq
	state     *projections.State
}

func (s *stations) add(move events.Move, state *projections.State) {
	if move.IsTable() || move.End() < events.Seq(len(s.kept)+1)*firstSpacing<<s.thinned {
		return
	}
	if s.kept = append(s.kept, station{move.Seq(), move.End(), state.Clone()}); len(s.kept) < mostStations {
		return
	}
	for i := range mostStations / 2 {
		s.kept[i] = s.kept[2*i+1]
	}
	s.kept, s.thinned = slices.Delete(s.kept, mostStations/2, mostStations), s.thinned+1
}

// latestIn returns the last station of a run.
func (s *stations) latestIn(r run) (station, bool) {
	i := sort.Search(len(s.kept), func(i int) bool { return s.kept[i].move > r.last }) - 1
	if i < 0 || s.kept[i].move < r.from {
		return station{}, false
	}
	return s.kept[i], true
}

// State folds the game after a game move, or for 0 before the first. The caller may change it.
func (t *Trail) State(tip events.Seq) (*projections.State, error) {
	state, from := &projections.State{}, events.Seq(0)
	var line Timeline
	for r := range t.runsBack(tip) {
		line = append(line, r)
		if start, ok := t.stations.latestIn(r); ok {
			state, from = start.state.Clone(), start.end
			break
		}
	}
	slices.Reverse(line)
	for move, err := range t.After(line, from) {
		if err != nil {
			return nil, err
		}
		state.ApplyMove(move)
	}
	return state, nil
}
