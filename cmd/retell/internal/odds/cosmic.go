package odds

import (
	"cmp"
	"fmt"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/rules/cosmic"
)

func ofTask(state *projections.State, c cosmic.Task) (Report, error) {
	c.Dice = nil
	roll, err := preview[*events.TaskRolled](state, c)
	if err != nil {
		return Report{}, err
	}
	chances := OfRoll(roll)
	return Report{
		Title: roll.Who.Name + ": " + cmp.Or(roll.Action, "a task"), Chances: chances,
		Remarks: []string{
			stance(roll.Side),
			"A hit or better gets it done: " + chances.either(events.Extraordinary, events.Hit) + ".",
		},
	}, nil
}

func ofOpposed(state *projections.State, c cosmic.Oppose) (Report, error) {
	c.Dice, c.Opponent.Dice = nil, nil
	roll, err := preview[*events.OpposedRolled](state, c)
	if err != nil {
		return Report{}, err
	}
	chances := OfRoll(roll)
	return Report{
		Title:   fmt.Sprintf("%s against %s: %s", roll.Challenger.Who.Name, roll.Opponent.Who.Name, cmp.Or(roll.Action, "an opposed roll")),
		Chances: chances,
		Remarks: []string{
			stance(roll.Challenger), stance(roll.Opponent),
			"A hit or a draw gets it done: " + chances.either(events.Hit, events.Draw) + ".",
		},
	}, nil
}

// stance says what a side rolls with: "Ilse has Direct 13, and a benefit (Hacking)."
func stance(side events.Side) string {
	score := fmt.Sprintf("%s has %s %d", side.Who.Name, cmp.Or(side.Approach, "a score of"), side.Score)
	switch {
	case side.Lean == events.Benefit:
		return score + ", and a benefit (" + names.And(side.Benefits) + ")."
	case side.Lean == events.Drawback:
		return score + ", and a drawback (" + names.And(side.Drawbacks) + ")."
	case len(side.Benefits) > 0:
		return score + ". Benefits and drawbacks cancel."
	}
	return score + "."
}
