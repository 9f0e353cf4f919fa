package cli

import (
	"os"
	"strings"

	"github.com/oklog/ulid/v2"
	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/broker"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
)

// natsFlags are the options with which a command reaches a NATS server.
type natsFlags struct {
	typed   broker.Outside
	command *cobra.Command
}

// addNATSFlags gives tokens and passwords no flag, because other users can list a process's arguments.
func addNATSFlags(c *cobra.Command, purpose string) *natsFlags {
	n := &natsFlags{command: c}
	flags := moves.On(c.Flags())
	flags.Text(&n.typed.URL, "nats", purpose+"; set NATS_TOKEN, or NATS_USER and NATS_PASSWORD, if it asks")
	flags.Text(&n.typed.Creds, "nats-creds", "a NATS user's credentials `FILE`; else NATS_CREDS")
	flags.Text(&n.typed.NKey, "nats-nkey", "the `FILE` of a NATS user's seed; else NATS_NKEY")
	flags.Text(&n.typed.CA, "nats-ca", "the `FILE` of the authority that signed the NATS server's certificate; else NATS_CA")
	flags.Text(&n.typed.Cert, "nats-cert", "the `FILE` of a certificate to show to NATS; else NATS_CERT")
	flags.Text(&n.typed.Key, "nats-key", "the `FILE` of that certificate's key; else NATS_KEY")
	c.Flags().BoolVar(&n.typed.TLSFirst, "nats-tls-first", false, "start TLS before the NATS server greets")
	return n
}

// outside returns the server that was named, whose URL is empty if none was. Then the flags that
// need one, these and others, are refused.
func (n *natsFlags) outside(others ...string) (broker.Outside, error) {
	flags := n.command.Flags()
	if flags.Changed("nats") {
		if err := n.typed.Check(); err != nil {
			return broker.Outside{}, moves.Usage("%v", err)
		}
		return n.typed.WithEnvironment(os.Getenv), nil
	}
	for _, name := range append(others, "nats-creds", "nats-nkey", "nats-ca", "nats-cert", "nats-key", "nats-tls-first") {
		if flags.Changed(name) {
			return broker.Outside{}, moves.Usage("--%s goes with a NATS server: name one with --nats URL", name)
		}
	}
	return broker.Outside{}, nil
}

// parseCampaignID is strict, because the id becomes part of a subject.
func parseCampaignID(typed string) (events.ID, error) {
	id, err := ulid.ParseStrict(strings.Trim(strings.TrimSpace(typed), `"`))
	if err != nil {
		return "", moves.Usage("%s is not a campaign's id, which has 26 letters and digits: "+
			"`retell status --json` on its host shows it as \"campaign\"",
			names.Quoted(typed))
	}
	return events.ID(id.String()), nil
}
