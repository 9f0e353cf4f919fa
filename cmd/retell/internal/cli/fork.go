package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/retell/retell/replay"
)

func (a *app) forkCommand() *cobra.Command {
	return &cobra.Command{
		Use: "fork POINT FILE", Short: "Start a second campaign from a point of this one", Args: takes(2, 2),
		Long: "Copy the whole log and its secrets into FILE, under a new key, and rewind the copy to POINT.\n" +
			"This campaign is left as it is. The copy can still read what came after POINT.",
		Example: "  retell fork session:1 what-if.retell",
		RunE: func(c *cobra.Command, args []string) error {
			then, err := a.view(args[0])
			if err != nil {
				return err
			}
			archive, err := replay.ReadLog(a.campaign.Log())
			if err != nil {
				return err
			}
			path := args[1]
			copied, err := a.copying("Forking", archive, func(archive replay.Archive) (replay.Copied, error) {
				return archive.Fork(c.Context(), path, then.Tip(), a.clock())
			})
			if err != nil {
				return err
			}
			return a.printPlayable(fmt.Sprintf("Forked into %s, where the game is as it was at %s.", path, args[0]), path, copied)
		},
	}
}
