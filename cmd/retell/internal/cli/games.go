package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// specOf returns the move that a command makes, or gives the odds of.
func specOf(c *cobra.Command) (moves.Spec, bool) {
	return moves.Named(strings.TrimPrefix(help.Name(c), "odds "))
}

// hideOtherGames keeps the moves and flags of games that a campaign does not play out of help and suggestions.
func hideOtherGames(root *cobra.Command, plays string) {
	unplayed := moves.Unplayed(plays)
	for _, c := range help.Commands(root) {
		spec, _ := specOf(c)
		if c.Parent().Name() == "odds" {
			c.Hidden = slices.Contains(unplayed, spec.Group)
		}
		c.Flags().VisitAll(func(flag *pflag.Flag) {
			game, _, _ := strings.Cut(flag.Usage, ": ")
			flag.Hidden = flag.Hidden || slices.Contains(unplayed, moves.Group(game))
		})
	}
	for _, c := range root.Commands() {
		c.Hidden = c.Hidden || slices.Contains(unplayed, moves.Group(c.GroupID))
	}
}

// wrongGame returns the rules' refusal of a command, or of a family's, if the campaign does not play its game.
func wrongGame(c *cobra.Command, state *projections.State) error {
	if c.HasSubCommands() && c.Name() != "odds" {
		c = c.Commands()[0]
	}
	spec, _ := specOf(c)
	if state == nil || !slices.Contains(moves.Unplayed(state.Rules), spec.Group) {
		return nil
	}
	words, _ := script.Words(spec.Example) // a test runs each example
	command, err := moves.Parse(words)
	if move, ok := command.(rules.Command); ok {
		_, err = replay.Preview(state, move)
	}
	return err
}
