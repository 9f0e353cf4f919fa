package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/retell/retell/cmd/retell/internal/discord"
	"github.com/retell/retell/cmd/retell/internal/host"
	"github.com/retell/retell/projections/names"
)

// postMoves posts the served campaign's moves to Discord, from now until stop is called.
func postMoves(ctx context.Context, h *host.Host) (stop func(), err error) {
	webhook, err := discord.New(os.Getenv(discord.Variable))
	if err != nil {
		return nil, err
	}
	tables := h.Tables()
	if len(tables) != 1 { // or one group's game would land in another's channel
		return nil, fmt.Errorf("--discord posts one campaign to one channel, and there are %s here: "+
			"name one, as in `retell serve FILE --discord`",
			names.Count(len(tables), "campaign", "campaigns"))
	}
	table := tables[0]
	follower, err := webhook.Follow(ctx, table.File, func(err error) { table.Logger.Warn("posting to Discord", "error", err) })
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		follower.Run(ctx)
	}()
	go func() {
		select {
		case <-table.Done():
			cancel()
		case <-stopped:
		}
	}()
	return func() { cancel(); <-stopped }, nil
}
