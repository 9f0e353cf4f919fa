package cli

import (
	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/explain"
)

func (a *app) whyCommand() *cobra.Command {
	var query explain.WhyQuery
	c := &cobra.Command{
		Use: "why NAME [FIELD]", Short: "List the moves behind a number on a sheet or a track, with a running total", Args: takes(1, 2),
		Example: "  retell why Mara hope\n  retell why nightmare",
	}
	c.Flags().BoolVar(&query.All, "all", false, "every move, not only the latest 40")
	return a.reads(c, func(r reading) error {
		if query.Name = r.Args[0]; len(r.Args) > 1 {
			query.Field = r.Args[1]
		}
		return a.printReport(explain.WhyOf(r.Command.Context(), r.View, query))
	})
}
