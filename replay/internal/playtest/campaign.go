package playtest

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// Grow makes a campaign of both games with at least size events, in which one move in fifty is
// undone. It ends in the middle of a session, with everyone able to roll.
func Grow(ctx context.Context, path string, size events.Seq) (err error) {
	now := time.Date(2000, 1, 7, 19, 0, 0, 0, time.UTC)
	campaign, err := replay.Create(ctx, path, rules.StartCampaign{Title: "The long road"}, replay.WithClock(func() time.Time {
		now = now.Add(30 * time.Second)
		return now
	}))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, campaign.Close()) }()
	group := NewGroup(1)
	for head, resting := events.Seq(0), false; (head < size || !resting) && err == nil; {
		err = campaign.Batch(ctx, func(batch *replay.Batch) error {
			for limit := head + 20_000; head < limit && (head < size || !resting); {
				var command replay.Command = replay.Undo{}
				if head < 30 || group.IntN(50) > 0 {
					command = group.Next(batch.State())
				}
				result, err := batch.Do(command)
				if _, refused := errors.AsType[*rules.Refusal](err); refused {
					continue
				}
				if err != nil {
					return err
				}
				head, resting = result.Moves[0].End(), atRest(batch.State())
			}
			return nil
		})
	}
	return err
}

func atRest(s *projections.State) bool {
	return len(s.Rolls) >= 20 && len(s.Rolls) <= 40 && len(s.Owed()) == 0 &&
		!slices.ContainsFunc(s.Characters, func(c *projections.Character) bool { return c.Status == projections.Out })
}
