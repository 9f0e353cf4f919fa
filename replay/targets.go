package replay

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay/internal/index"
)

// rewindTargets lets a verifier follow rewinds with no snapshot and in little memory. It learns
// beforehand which moves will be returned to, and holds the game after each until its last rewind.
type rewindTargets map[events.Seq]*rewindTarget

type rewindTarget struct {
	rewinds int
	state   *projections.State
	cost    index.Cost
}

func findRewindTargets(log store.Reader, from, to events.Seq) (rewindTargets, error) {
	found, err := log.Containing(`"type":"timeline.rewound"`, from, to)
	if err != nil {
		return nil, err
	}
	targets := rewindTargets{}
	for _, seq := range found {
		event, _ := log.Event(seq) // a bad one is reported when it is reached, after any that is earlier
		if rewind, ok := event.Data.(*events.TimelineRewound); ok {
			if targets[rewind.To] == nil {
				targets[rewind.To] = &rewindTarget{}
			}
			targets[rewind.To].rewinds++
		}
	}
	return targets, nil
}

func (r rewindTargets) keep(move events.Seq, state *projections.State, cost index.Cost) {
	if target := r[move]; target != nil {
		target.state, target.cost = state.Clone(), cost
	}
}

// take returns nil for a move that was not kept.
func (r rewindTargets) take(move events.Seq) (*projections.State, index.Cost) {
	target := r[move]
	if target == nil || target.state == nil {
		return nil, 0
	}
	if target.rewinds--; target.rewinds == 0 {
		delete(r, move)
	}
	return target.state.Clone(), target.cost
}
