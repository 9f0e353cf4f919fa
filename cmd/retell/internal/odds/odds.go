// Package odds answers "what are my chances?" for a check, a task or an opposed roll that has not
// been made, in numbers and in words. The command line and the HTTP API both show its [Report].
//
// The pools come from the real rules, which decide the move and record nothing. A report holds
// users' text as it was typed, and whoever shows it escapes it.
package odds

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/hopes"
)

// Report is the odds of one move as it was asked for. A check also has them both ways.
type Report struct {
	Title string `json:"title"`
	Chances
	WithoutHope *Chances `json:"without_hope,omitzero"`
	WithHope    *Chances `json:"with_hope,omitzero"`
	Remarks     []string `json:"remarks"`
}

// Chances counts the ways in which a roll's dice can fall. The counts are exact, and those of a
// pool of 18 dice or more can be too large for a JavaScript number.
type Chances struct {
	Pools    string                      `json:"pools"` // "2d6 against 1d6"
	Order    []events.Outcome            `json:"order"` // the best outcome first
	Outcomes map[events.Outcome]*big.Int `json:"outcomes"`
	Total    *big.Int                    `json:"total"`
	Percent  map[events.Outcome]string   `json:"percent"` // as people read it: "42%", "<1%"
}

// Verbs lists the moves that have odds.
func Verbs() []string {
	return []string{hopes.Check{}.Verb(), cosmic.Task{}.Verb(), cosmic.Oppose{}.Verb()}
}

// Of returns the odds of a move in a game, or the refusal that the move itself would get.
// Entered dice are ignored: odds are what stood before the dice fell.
func Of(state *projections.State, command replay.Command) (Report, error) {
	switch c := command.(type) {
	case hopes.Check:
		return ofCheck(state, c)
	case cosmic.Task:
		return ofTask(state, c)
	case cosmic.Oppose:
		return ofOpposed(state, c)
	}
	return Report{}, rules.Invalid.Refuse("`%s` has no odds: ask for those of a check, a task or an opposed roll",
		rules.Spoken(command.Verb()))
}

// preview returns the roll that a command would make.
func preview[Roll events.Data](state *projections.State, command rules.Command) (roll Roll, err error) {
	caused, err := replay.Preview(state, command)
	for _, data := range caused {
		if rolled, ok := data.(Roll); ok {
			roll = rolled
		}
	}
	return roll, err
}

// OfRoll returns the chances that a check, task or opposed roll had before its dice fell.
func OfRoll(roll events.Data) Chances {
	pools := strings.Join(names.Each(events.PoolsOf(roll), spellPool), " against ")
	odds, _ := projections.OddsOf(roll) // each of the three rolls has them
	chances := Chances{Pools: pools, Total: odds.Total, Outcomes: map[events.Outcome]*big.Int{}, Percent: map[events.Outcome]string{}}
	for _, chance := range odds.Chances {
		chances.Order = append(chances.Order, chance.Outcome)
		chances.Outcomes[chance.Outcome], chances.Percent[chance.Outcome] = chance.Count, Percent(chance.Count, odds.Total)
	}
	return chances
}

// either returns the share of rolls that give one of two outcomes.
func (c Chances) either(a, b events.Outcome) string {
	return Percent(new(big.Int).Add(c.Outcomes[a], c.Outcomes[b]), c.Total)
}

// Percent spells a share in whole percent. Only what is certain is "0%" or "100%".
func Percent(count, total *big.Int) string {
	share := new(big.Rat).SetFrac(new(big.Int).Mul(count, big.NewInt(100)), total)
	switch rounded := share.FloatString(0); {
	case rounded == "0" && count.Sign() > 0:
		return "<1%"
	case rounded == "100" && count.Cmp(total) < 0:
		return ">99%"
	default:
		return rounded + "%"
	}
}

func spellPool(dice []events.Die) string { return fmt.Sprintf("%dd%d", len(dice), dice[0].Sides) }

// Table lays a report out in rows of cells: a heading, then each way of making the roll.
func (r Report) Table() [][]string {
	heading := []string{"", ""}
	for _, outcome := range r.Order {
		heading = append(heading, string(outcome))
	}
	if r.WithHope == nil {
		return [][]string{heading[1:], r.cells()}
	}
	return [][]string{
		heading,
		append([]string{"Without hope"}, r.WithoutHope.cells()...),
		append([]string{"With hope"}, r.WithHope.cells()...),
	}
}

// mostSpelled is the largest number of rolls that a table spells out. Past it, counts are noise.
const mostSpelled = 99_999_999

func (c Chances) cells() []string {
	cells, counts := []string{c.Pools}, ""
	for _, outcome := range c.Order {
		cells, counts = append(cells, c.Percent[outcome]), counts+" / "+c.Outcomes[outcome].String()
	}
	if c.Total.Cmp(big.NewInt(mostSpelled)) > 0 {
		return cells
	}
	return append(cells, counts[len(" / "):]+" of "+c.Total.String())
}
