package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/projections/names"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "verify", Short: "Check the whole record, and decide every move again", Example: "  retell verify", Args: takes(0, 0),
		RunE: func(c *cobra.Command, _ []string) error {
			campaign, err := a.open()
			if err != nil {
				return err
			}
			verified, err := campaign.Verify(c.Context(), nil)
			if err != nil {
				return err
			}
			a.out.Line(screen.Good.Of("Sound: "), screen.Plain.Of(fmt.Sprintf("the signature covers all %s, and %s out the same when decided again.",
				names.Count(verified.Checkpoint.Size, "event", "events"), names.Count(verified.Moves, "move comes", "moves come"))))
			return nil
		},
	}
}
