package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/card"
	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
)

func (a *app) statusCommand() *cobra.Command {
	c := &cobra.Command{Use: "status", Short: "Show where things stand, and what is owed", Example: "  retell status", Args: takes(0, 0)}
	return a.reads(c, func(r reading) error {
		status, err := r.Status()
		if err != nil {
			return err
		}
		if a.json {
			return a.printJSON(status)
		}
		game := status.Game
		a.out.Line(screen.Span{}, screen.Strong.Of(game.Title),
			screen.Plain.Of(" · "+card.GameTitle(game.Rules)+" · "+whereabouts(game.Session)))
		if r.Past {
			a.out.Line(screen.Span{}, screen.Mixed.Of(fmt.Sprintf("As it stood at %v. The log goes on to %v.", r.Whole().To, status.Head)))
		}
		a.printHouseRules(game.HouseRules)
		a.printCast(game)
		if len(game.Tracks) > 0 {
			a.out.Say("")
			a.printTracks(game)
		}
		a.printOwed(game.Owed)
		return nil
	})
}

func whereabouts(session projections.SessionSummary) string {
	titled := func(lead, title string) string {
		if title == "" {
			return lead
		}
		return lead + ", " + names.Quoted(title)
	}
	switch scene := session.Scene; {
	case session.Number == 0:
		return "before the first session"
	case !session.Open:
		return titled(fmt.Sprint("after session ", session.Number), session.Title)
	case scene.Open:
		return titled(fmt.Sprint("session ", session.Number), session.Title) +
			" · " + titled(fmt.Sprint("scene ", scene.Number), scene.Title)
	}
	return titled(fmt.Sprint("session ", session.Number), session.Title)
}

func (a *app) printHouseRules(set map[string]string) {
	if len(set) > 0 {
		a.out.Line(screen.Faint.Of("House rules: "),
			screen.Faint.Of(strings.Join(names.Each(slices.Sorted(maps.Keys(set)), func(key string) string {
				return key + "=" + set[key]
			}), "  ")))
	}
}

func (a *app) printCast(game projections.Summary) {
	a.out.Say("")
	if len(game.Characters) == 0 {
		a.out.Line(screen.Plain.Of("Nobody is here yet: "), screen.Typed.Of("retell character add NAME"))
	}
	var rows []row
	for _, sheet := range game.Characters {
		rows = append(rows, row{sheet.Name, brief(sheet, game.Heart)})
	}
	for _, npc := range game.NPCs {
		rows = append(rows, row{npc.Name, briefNPC(npc)})
	}
	a.printRows(screen.Strong, 0, rows)
}

func brief(sheet projections.Sheet, heart string) string {
	if sheet.Status == projections.Retired {
		return "retired"
	}
	var parts []string
	if sheet.Status == projections.Out {
		parts = append(parts, "OUT")
	}
	if sheet.HopesSheet != nil {
		parts = listed(append(parts, fmt.Sprint("hope ", sheet.Hope)), "hindrances", sheet.Hindrances)
	}
	if sheet.Name == heart {
		parts = append(parts, "the heart")
	}
	if sheet.CosmicSummary != nil {
		parts = append(parts, approaches(sheet), fmt.Sprintf("level %d, %d XP", sheet.Level, sheet.XP))
		parts = listed(listed(listed(parts, "Conditions", sheet.Conditions), "Traumas", sheet.Traumas), "Scars", sheet.Scars)
	}
	return strings.Join(parts, " · ")
}

func briefNPC(npc *projections.NPC) string {
	if npc.Overcome {
		return "NPC · overcome"
	}
	parts := []string{fmt.Sprint("NPC · score ", npc.Score)}
	return strings.Join(listed(listed(parts, "Resistances", npc.Resistances), "Conditions", npc.Conditions), " · ")
}

func listed(parts []string, label string, phrases []string) []string {
	if len(phrases) == 0 {
		return parts
	}
	return append(parts, label+": "+strings.Join(phrases, "; "))
}

func (a *app) printOwed(all []projections.Owed) {
	if len(all) == 0 {
		return
	}
	a.out.Say("")
	a.out.Line(screen.Span{}, screen.Mixed.Of("Owed"))
	for _, owed := range all {
		a.out.Line(screen.Indent(2), screen.Plain.Of(owed.Text))
		a.out.Line(screen.Indent(4), screen.Typed.Of(owed.Command))
		if owed.Then != "" {
			a.out.Line(screen.Indent(4), screen.Typed.Of(owed.Then))
		}
	}
}
