package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/mend"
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

// moveAnnotation marks the command of a move.
const moveAnnotation = "move"

// keepText lets a move's text start with a dash, as in a script. A file's name is left alone.
func keepText(root *cobra.Command, args []string) []string {
	if c, _, _ := root.Find(args); c.Annotations[moveAnnotation] != "" { // Find fails for no command that has Args
		return moves.KeepText(c.Flags(), args)
	}
	return args
}

// checkHelper refuses `check Mara --help Pip`, which would print the help, roll nothing, and succeed.
func checkHelper(root *cobra.Command, args []string) error {
	i := slices.Index(args, "--help")
	if i < 0 || i+1 == len(args) || strings.HasPrefix(args[i+1], "-") {
		return nil
	}
	c, before, _ := root.Find(args[:i]) // it fails for no command that has Args
	if len(before) == 0 || slices.Contains(before, "--") || c.Flags().Lookup("helper") == nil && c.Name() != "amend" {
		return nil
	}
	return moves.Usage("--help takes no value: did you mean --helper?")
}

// unknownCommand returns the error for a word that is none of a family's commands.
func unknownCommand(c *cobra.Command, typed string) error {
	lead := c.CommandPath() + " "
	members := names.Each(help.Commands(c), func(member *cobra.Command) string { return strings.TrimPrefix(member.CommandPath(), lead) })
	near := names.Each(moves.Near(typed, members), func(name string) string { return "`" + lead + name + "`" })
	if others := mend.Instead(strings.TrimPrefix(lead+typed, "retell ")); len(others) > 0 {
		near = names.Each(others, func(other string) string { return "`retell " + other + "`" })
	}
	switch {
	case len(near) > 0:
		return moves.Usage("there is no command `%s`: did you mean %s?", lead+typed, names.Or(near))
	case c.HasParent():
		return moves.Usage("there is no command `%s`: `%s` goes on with %s", lead+typed, c.CommandPath(), names.Or(members))
	}
	return moves.Usage("there is no command `%s`: `retell help` lists them", lead+typed)
}
