package odds

import (
	"cmp"
	"fmt"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules/hopes"
)

// ofCheck answers both ways even for a character who has no hope, and says so.
func ofCheck(state *projections.State, c hopes.Check) (Report, error) {
	asked := c.Hope
	c.Hope, c.Dice, c.GMDice = false, nil, nil
	plain, err := preview[*events.CheckRolled](state, c)
	if err != nil {
		return Report{}, err
	}
	lent := state.Clone()
	lent.Character(plain.Who.ID).Hopes.Hope++
	c.Hope = true
	hopeful, err := preview[*events.CheckRolled](lent, c)
	if err != nil {
		return Report{}, err
	}

	without, with := OfRoll(plain), OfRoll(hopeful)
	report := Report{
		Title:   fmt.Sprintf("%s: %s (%s)", plain.Who.Name, cmp.Or(plain.Action, "a check"), plain.Risk),
		Chances: without, WithoutHope: &without, WithHope: &with,
		Remarks: []string{fmt.Sprintf("A success or a tie gets it done: %s without hope, %s with it.",
			without.either(events.Success, events.Tie), with.either(events.Success, events.Tie))},
	}
	if asked {
		report.Chances = with
	}
	held := "no hope to spend"
	if hope := state.Character(plain.Who.ID).Hopes.Hope; hope > 0 {
		held = fmt.Sprint(hope, " hope")
	}
	report.Remarks = append(report.Remarks, fmt.Sprintf("%s has %s. A success earns one only if none was spent.", plain.Who.Name, held))
	return report, nil
}
