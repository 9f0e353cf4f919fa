package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/rules"
)

func (a *app) sheetCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "sheet [NAME]", Short: "Show a character or an NPC in full, or every character",
		Example: "  retell sheet Mara", Args: takes(0, 1),
	}
	return a.reads(c, func(r reading) error {
		state, err := r.State()
		if err != nil {
			return err
		}
		if len(r.Args) == 0 {
			return a.printSheets(state.Summary())
		}
		who, err := rules.FindCast(state, r.Args[0])
		if err != nil {
			return err
		}
		character, npc := state.Character(who.ID), state.Cosmic.NPC(who.ID)
		switch {
		case a.json && npc != nil:
			return a.printJSON(npc)
		case a.json:
			return a.printJSON(character.Sheet())
		case npc != nil:
			a.printNPC(npc)
		default:
			a.printSheet(character.Sheet(), state.Summary())
		}
		return nil
	})
}

func (a *app) printSheets(game projections.Summary) error {
	if a.json {
		return a.printJSON(game.Characters)
	}
	if len(game.Characters) == 0 {
		a.out.Line(screen.Plain.Of("Nobody is here yet: "), screen.Typed.Of("retell character add NAME"))
	}
	for i, sheet := range game.Characters {
		if i > 0 {
			a.out.Say("")
		}
		a.printSheet(sheet, game)
	}
	return nil
}

func (a *app) printSheet(sheet projections.Sheet, game projections.Summary) {
	heading := []screen.Span{screen.Strong.Of(sheet.Name)}
	if sheet.Status != projections.Active {
		heading = append(heading, screen.Bad.Of("  "+strings.ToUpper(string(sheet.Status))))
	}
	if sheet.Name == game.Heart {
		heading = append(heading, screen.Plain.Of("  the heart"))
	}
	a.out.Line(screen.Span{}, heading...)
	rows := []row{{"Player", sheet.Player}, {"Pronouns", sheet.Pronouns}, {"About", sheet.About}}
	if sheet.HopesSheet != nil {
		rows = append(rows, row{"Kit", sheet.Kit}, row{"Hope", strconv.Itoa(sheet.Hope)},
			phrases("Skills", sheet.Skills), phrases("Abilities", sheet.Abilities), phrases("Hindrances", sheet.Hindrances))
	}
	if sheet.CosmicSummary != nil {
		rows = append(rows, cosmicRows(sheet)...)
	}
	for _, owed := range game.Owed {
		if owed.ID == sheet.ID {
			rows = append(rows, row{"Owed", owed.Text})
		}
	}
	a.printRows(screen.Faint, 2, rows)
}

func cosmicRows(sheet projections.Sheet) []row {
	traits := names.Each(sheet.Traits, func(trait string) string {
		if slices.Contains(sheet.TraitsReady, trait) {
			return trait
		}
		return trait + " (used in this session)"
	})
	return []row{
		{"Approaches", approaches(sheet)},
		{"Level", fmt.Sprintf("%d, with %d XP of the %d for the next", sheet.Level, sheet.XP, 2*sheet.Level)},
		phrases("Specializations", sheet.Specializations), phrases("Unique Traits", traits),
		phrases("Conditions", sheet.Conditions), phrases("Traumas", sheet.Traumas), phrases("Scars", sheet.Scars),
	}
}

func approaches(sheet projections.Sheet) string {
	return strings.Join(names.Each(sheet.ApproachOrder, func(name string) string { return name + " " + strconv.Itoa(sheet.Approaches[name]) }), ", ")
}

func phrases(label string, list []string) row { return row{label, strings.Join(list, "; ")} }

func (a *app) printNPC(npc *projections.NPC) {
	kind := "  NPC"
	if npc.Overcome {
		kind += ", overcome"
	}
	a.out.Line(screen.Span{}, screen.Strong.Of(npc.Name), screen.Plain.Of(kind))
	a.printRows(screen.Faint, 2, []row{
		{"Score", strconv.Itoa(npc.Score)}, phrases("Specializations", npc.Specializations),
		phrases("Resistances", npc.Resistances), phrases("Conditions", npc.Conditions),
	})
}
