package cli

import (
	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/api"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
)

func (a *app) receiptCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "receipt EVENT", Short: "Print the proof of one event, for someone who has only the campaign's key", Args: takes(1, 1),
		Long:    "A receipt shows that an event is in the signed log. It shows no other event, and so not whether a rewind took this one back.",
		Example: "  retell receipt e1 -o e1.tlog-proof",
	}
	output := c.Flags().StringP("output", "o", "", "write to this `FILE`")
	return a.reads(c, func(r reading) error {
		seq, ok := events.ParseSeq(r.Args[0])
		if !ok {
			return moves.Usage("%s is not an event: write it as `retell log` shows it, such as e42", names.Quoted(r.Args[0]))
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
