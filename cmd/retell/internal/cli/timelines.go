package cli

import (
	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/explain"
)

func (a *app) timelinesCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "timelines", Short: "Draw every way that the game has gone, and list the bookmarks",
		Args: takes(0, 0), Example: "  retell timelines",
	}
	all := c.Flags().Bool("all", false, "every timeline, not only the latest 20")
	return a.reads(c, func(r reading) error {
		return a.printReport(explain.TimelinesOf(r.View, *all, a.now().Location()))
	})
}
