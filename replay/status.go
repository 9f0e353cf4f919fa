package replay

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// Status is a campaign at one point, as `retell status --json` prints it.
type Status struct {
	Identity
	Head events.Seq          `json:"head"` // the log's latest event, whatever the point
	Tip  events.Seq          `json:"tip"`  // the game's latest move at the point
	Game projections.Summary `json:"game"`
}

// Status returns where things stand.
func (v View) Status() (Status, error) {
	identity, err := v.Identity()
	if err != nil {
		return Status{}, err
	}
	state, err := v.State()
	if err != nil {
		return Status{}, err
	}
	return Status{identity, v.head, v.tip, state.Summary()}, nil
}
