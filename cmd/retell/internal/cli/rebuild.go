package cli

import "github.com/spf13/cobra"

func (a *app) rebuildCommand() *cobra.Command {
	return &cobra.Command{
		Use: "rebuild", Short: "Make the file's caches anew from its log; no answer changes",
		Example: "  retell rebuild", Args: takes(0, 0),
		RunE: func(c *cobra.Command, _ []string) error {
			campaign, err := a.open()
			if err != nil {
				return err
			}
			report, end := a.showProgress("Rebuilding")
			err = campaign.Rebuild(c.Context(), report)
			if end(); err != nil {
				return err
			}
			if !a.json {
				a.out.Say("The caches are made anew from the log, which verifies.")
			}
			return nil
		},
	}
}
