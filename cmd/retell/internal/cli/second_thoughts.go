package cli

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/card"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/hopes"
)

// made is a move that was accepted, and may still not be what was meant. That is legal, so nothing
// else would show it.
type made struct {
	replay.Result
	command replay.Command
	flags   *pflag.FlagSet
	byFlags bool // it is an amendment that was given as the flags that change
}

// secondThoughts says what a move may have left out, each with the amendment that puts it in.
func (a *app) secondThoughts(m made) []card.Step {
	if m.Repeated {
		return nil
	}
	if a.seat != nil && a.seat.Role != events.GM { // only the GM amends
		return nil
	}
	return slices.Concat(m.commas(), m.forgottenRoll(), m.unnamedScar(), m.drawnScores())
}

func (m made) amendment(text string, flags ...string) []card.Step {
	return []card.Step{{Text: text, Command: script.ForShell(append([]string{"amend", m.Moves[0].Main().Seq.String()}, flags...))}}
}

func (m made) commas() []card.Step {
	whole, split := moves.SplitAtCommas(m.flags)
	switch len(whole) {
	case 0:
		return nil
	case 1:
		return m.amendment(names.Quoted(whole[0])+" was taken as one phrase. If it is several, repeat the flag", split...)
	}
	return m.amendment(names.And(names.Each(whole, names.Quoted))+" were each taken as one phrase. If they are several, repeat the flags", split...)
}

// forgottenRoll is for a consequence that came without --after, but could have followed the latest roll.
func (m made) forgottenRoll() []card.Step {
	rolls, move := m.Before.Rolls, m.Moves[0]
	if len(rolls) == 0 {
		return nil
	}
	latest := rolls[len(rolls)-1]
	var (
		tied  rules.Command
		given string
		text  = "It is not tied to a roll. If it followed " + latest.Event.String()
	)
	switch c := m.command.(type) {
	case cosmic.TakeCondition:
		given, c.After = c.After, latest.Event.String()
		tied, text = c, "It earned no XP. If it was for the miss"
	case cosmic.BreakResistance:
		given, c.After = c.After, latest.Event.String()
		tied = c
	case hopes.AddHindrance:
		given, c.After = c.After, latest.Event.String()
		tied = c
	}
	// One hit may cost an NPC two things, so a ruling need not come straight after it.
	if tied == nil || given != "" || move[0].Prev != latest.Move && !move.IsRuling() {
		return nil
	}
	if _, err := replay.Preview(m.Before, tied); err != nil {
		return nil
	}
	if _, hindrance := tied.(hopes.AddHindrance); move.IsRuling() && !hindrance {
		text = "Without --after it is a GM ruling. If it was for the hit"
	}
	return m.amendment(text, "--after", latest.Event.String())
}

func (m made) unnamedScar() []card.Step {
	if up, ok := m.command.(cosmic.LevelUp); !ok || up.Treat == "" || up.Scar != "" {
		return nil
	}
	return m.amendment("To give the Scar words of its own", "--scar", "…")
}

// drawnScores is for a table that rolls real dice, where a new character's are drawn all the same.
func (m made) drawnScores() []card.Step {
	var drawn []string
	for _, e := range m.Moves[0] {
		if sheet, ok := e.Data.(*events.CosmicSheetOpened); ok && m.Before.HouseRules["dice"] == "entered" {
			for _, approach := range sheet.Approaches {
				if len(approach.Dice) > 0 {
					drawn = append(drawn, approach.Name+"=…")
				}
			}
		}
	}
	if len(drawn) == 0 {
		return nil
	}
	return m.amendment("Scores that are not given are drawn, even with dice=entered. To enter your own totals",
		"--approach", strings.Join(drawn, ","))
}
