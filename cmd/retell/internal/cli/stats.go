package cli

import (
	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/explain"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/replay"
)

func (a *app) statsCommand() *cobra.Command {
	var query replay.StatsQuery
	c := &cobra.Command{
		Use: "stats", Short: "Show how the dice have fallen, and whether that is more than chance", Args: takes(0, 0),
		Example: "  retell stats\n  retell stats --who Mara --session 1",
	}
	flags := moves.On(c.Flags())
	flags.Text(&query.Who, "who", "only the dice of the character or NPC of this `NAME`")
	flags.Number(&query.Session, "session", "only session `N`")
	return a.reads(c, func(r reading) error {
		query.Secrets = r.Secrets
		counted, err := r.Stats(r.Command.Context(), query)
		return a.printReport(explain.StatsOf(counted), err)
	})
}
