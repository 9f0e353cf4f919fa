package cli

import (
	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/explain"
)

func (a *app) diffCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "diff POINT [POINT]", Short: "Say what changed from one point to another, or to now", Args: takes(1, 2),
		Example: "  retell diff session:1:start\n  retell diff session:1:start session:1",
	}
	return a.reads(c, func(r reading) error {
		from, err := r.At(r.Args[0])
		to := r.View
		if err == nil && len(r.Args) > 1 {
			to, err = r.At(r.Args[1])
		}
		if err != nil {
			return err
		}
		return a.printReport(explain.DiffOf(from, to))
	})
}
