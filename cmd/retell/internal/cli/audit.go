package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/explain"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/replay"
)

// auditCommand is no ordinary reading, since those find their point through the caches.
func (a *app) auditCommand() *cobra.Command {
	var (
		query  replay.AuditQuery
		format string
	)
	c := &cobra.Command{
		Use: "audit [EVENT]", Short: "Decide a move again, and say whether it stands (the latest roll, if none is given)", Args: takes(0, 1),
		Example: "  retell audit\n  retell audit e17 --format md",
	}
	moves.On(c.Flags()).Text(&format, "format", "the `FORMAT`: text, md or json")
	readingFlags(c, &query.At, &query.Secrets)
	c.RunE = func(c *cobra.Command, args []string) error {
		chosen, err := a.format(format, "text", "md", "json")
		if err == nil && len(args) > 0 && !strings.EqualFold(args[0], "last") { // as in --after last
			query.Event, err = moves.Event(args[0])
		}
		if err != nil {
			return err
		}
		report, err := a.audit(c.Context(), query)
		if err != nil {
			return err
		}
		switch chosen {
		case "json":
			err = a.printJSON(report)
		case "md":
			err = report.WriteMarkdown(a.out)
		default:
			report.Print(a.out)
		}
		if fault := report.Fault(); fault != nil && err == nil {
			return errors.Join(errReported, fault)
		}
		return err
	}
	return c
}

func (a *app) audit(ctx context.Context, query replay.AuditQuery) (explain.Audit, error) {
	campaign, err := a.open()
	if err != nil {
		return explain.FailedAudit(query.Event, err)
	}
	report, end := a.showProgress("Verifying")
	defer end()
	query.Progress = report
	return explain.AuditOf(ctx, campaign.Auditor(), query, a.now().Location())
}
