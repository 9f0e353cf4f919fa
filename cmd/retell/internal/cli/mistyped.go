package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/projections/names"
)

// mendFlags reads —skilled as --skilled, and -C as -c. The shell has taken the quotes off, so a word
// that starts with a dash stays text unless it is near a flag of its command.
func mendFlags(root *cobra.Command, args []string) []string {
	args = append([]string{}, args...) // to cobra, nil means the process's own
	for i, arg := range args {
		flag, dashed := script.FlagFromDash(arg)
		capital := len(arg) == 2 && arg[0] == '-' && arg != strings.ToLower(arg)
		if !dashed && !capital {
			continue
		}
		before := args[:i]
		if dashes := slices.Index(before, "--"); dashes >= 0 {
			if c, _, _ := root.Find(before); c.Name() != "amend" {
				break
			}
			before = before[dashes+1:]
		}
		c, _, _ := root.Find(before) // it fails for no command that has Args
		c.InitDefaultHelpFlag()
		if capital {
			flag = strings.ToLower(arg)
		}
		_, near := moves.NearFlag(c.Flags(), flag)
		switch {
		case flag == "--":
			near = c.Name() == "amend"
		case len(flag) == 2:
			near = c.Flags().ShorthandLookup(flag[1:]) != nil
		}
		if near {
			args[i] = flag
		}
	}
	return args
}

// otherWords are what other programs call retell's commands.
var otherWords = map[string]string{
	"new": "init", "create": "init", "history": "log", "show": "sheet", "summary": "recap", "save": "backup",
	"restore": "import", "delete": "undo", "remove": "undo", "fix": "amend", "clock": "track add", "player": "character add",
}

// unknownCommand returns the error for a word that is none of a family's commands.
func unknownCommand(c *cobra.Command, typed string) error {
	lead := c.CommandPath() + " "
	near := moves.Near(typed, names.Each(help.Commands(c), func(member *cobra.Command) string {
		return strings.TrimPrefix(member.CommandPath(), lead)
	}))
	if other, ok := otherWords[strings.ToLower(typed)]; ok && !c.HasParent() {
		near = []string{other}
	}
	if len(near) == 0 {
		return moves.Usage("there is no command `%s`: `%s` lists them", lead+typed, strings.Replace(c.CommandPath(), "retell", "retell help", 1))
	}
	return moves.Usage("there is no command `%s`: did you mean %s?", lead+typed,
		names.Or(names.Each(near, func(name string) string { return "`" + lead + name + "`" })))
}
