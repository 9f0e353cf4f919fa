package web

import (
	"github.com/retell/retell/cmd/retell/internal/report/explain"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
)

func disputes(c *call) error {
	all, err := c.flag("all")
	if err != nil {
		return err
	}
	v, err := c.view()
	if err != nil {
		return err
	}
	return c.sendReport(explain.DisputesOf(v, explain.DisputesQuery{All: all, Rehearse: true}))
}

// disputeIn reports the dispute that a move raises, or returns nil.
func (c *call) disputeIn(move events.Move) (*explain.Dispute, error) {
	if _, raises := move[0].Data.(*events.DisputeRaised); !raises {
		return nil, nil
	}
	v, err := c.room.File.View()
	if err != nil {
		return nil, err
	}
	d, err := explain.DisputeRaised(v, move)
	return &d, err
}

// rulingsOn words the settlements that hold for a move.
func rulingsOn(v replay.View, move events.Move) (rulings []string, _ error) {
	all, err := v.DisputesAbout(move)
	for _, d := range all {
		if !d.IsSettled() {
			continue
		}
		if settled, _ := d.Settlement[0].Data.(*events.DisputeSettled); settled.Upheld {
			rulings = append(rulings, "A dispute was upheld: "+settled.Ruling)
		} else {
			rulings = append(rulings, "Disputed, and it stands: "+settled.Ruling)
		}
	}
	return rulings, err
}
