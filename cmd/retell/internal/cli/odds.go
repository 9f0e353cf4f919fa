package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/odds"
	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/replay"
)

func (a *app) oddsCommand() *cobra.Command {
	c := family("odds", "Show the exact odds of a check, a task or an opposed roll, and record nothing")
	for _, spec := range moves.All() {
		if slices.Contains(odds.Verbs(), spec.Name) {
			c.AddCommand(a.oddsOfMove(spec))
		}
	}
	c.Example = c.Commands()[0].Example
	return c
}

func (a *app) oddsOfMove(spec moves.Spec) *cobra.Command {
	c := &cobra.Command{
		Use: spec.Name + " " + spec.Args, Short: "Show the odds of `retell " + spec.Name + "`, given the same arguments",
		Example: "  retell odds " + spec.Example, Args: cobra.ArbitraryArgs,
	}
	c.Flags().SortFlags = false
	build := spec.Bind(moves.On(c.Flags()))
	// Dice are accepted, so that a whole move can be pasted after `odds`, but they change nothing.
	c.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = strings.HasSuffix(flag.Name, "dice") })
	var command replay.Command
	c.PreRunE = func(c *cobra.Command, _ []string) (err error) {
		command, err = spec.Make(build, c.Flags())
		return err
	}
	return a.reads(c, func(r reading) error {
		state, err := r.State()
		if err != nil {
			return err
		}
		report, err := odds.Of(state, command)
		if err != nil {
			return err
		}
		if a.json {
			return a.printJSON(report)
		}
		a.printOdds(report)
		return nil
	})
}

func (a *app) printOdds(report odds.Report) {
	a.out.Line(screen.Span{}, screen.Strong.Of(report.Title))
	table := report.Table()
	widths := make([]int, len(table[0])+1)
	for _, row := range table {
		for i, cell := range row {
			widths[i] = max(widths[i], screen.Width(cell))
		}
	}
	for _, row := range table {
		var line strings.Builder
		for i, cell := range row[:len(table[0])] {
			line.WriteString("  " + screen.Pad(cell, widths[i]))
		}
		counts := "  " + strings.Join(row[len(table[0]):], "")
		if a.out.Width > 0 && screen.Width(line.String()+counts) > a.out.Width {
			counts = "" // --json has them
		}
		a.out.Line(screen.Plain.Of(line.String()), screen.Faint.Of(counts))
	}
	for _, remark := range report.Remarks {
		a.out.Line(screen.Indent(2), screen.Plain.Of(remark))
	}
}
