package cli

import (
	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/api"
	"github.com/retell/retell/cmd/retell/internal/moves"
)

func (a *app) receiptCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "receipt EVENT", Short: "Print the proof of one event, for someone who has only the campaign's key", Args: takes(1, 1),
		Long: "Print the proof of one event, for someone who has only the campaign's key.\n" +
			"A receipt shows that an event is in the signed log. It shows no other event, and so not whether a rewind took this one back.",
		Example: "  retell receipt e1 -o e1.tlog-proof",
	}
	output := c.Flags().StringP("output", "o", "", "write to this `FILE`")
	return a.reads(c, func(r reading) error {
		seq, err := moves.Event(r.Args[0])
		if err != nil {
			return err
		}
		identity, err := r.Identity()
		if err != nil {
			return err
		}
		receipt, err := r.Receipt(seq)
		if err != nil {
			return err
		}
		if a.json && *output == "" {
			return a.printJSON(api.Receipt{Identity: identity, Event: seq, Receipt: receipt.String()})
		}
		return a.printProof(receipt.String(), *output, "Anyone can check it: ", "retell verify %s --key "+identity.Key)
	})
}
