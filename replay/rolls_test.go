package replay_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
)

// Statistics, audits and recaps rely on these answers, whatever the game.
func TestEveryRollAnswersTheSharedQuestions(t *testing.T) {
	t.Parallel()
	moods := map[events.Outcome]events.Mood{
		events.Success: events.Good, events.Tie: events.Mixed, events.Failure: events.Bad,
		events.Extraordinary: events.Good, events.Hit: events.Good, events.Draw: events.Mixed, events.Miss: events.Bad,
	}
	e := &evening{t: t, path: filepath.Join(t.TempDir(), "test.retell")}
	e.check(playtest.Grow(t.Context(), e.path, 1500))
	var err error
	e.Campaign, err = replay.Open(e.path)
	e.check(err)
	defer e.Close()

	v, seen := e.view(), map[events.Mood]bool{}
	for move, err := range v.Moves(v.Whole()) {
		e.check(err)
		for _, event := range move {
			roll, isRoll := events.RollOf(event.Data)
			odds, hasOdds := projections.OddsOf(event.Data)
			seen[roll.Mood] = true
			switch {
			case isRoll != hasOdds:
				t.Errorf("%v is a roll: %v, and has odds: %v", event.Seq, isRoll, hasOdds)
			case !isRoll:
			case roll.ID == "" || roll.Pool.Who != events.Subjects(event.Data)[0] || roll.Mood != moods[roll.Outcome]:
				t.Errorf("%v is told as %+v", event.Seq, roll)
			case !slices.Equal(slices.Concat(roll.Pool.Dice, roll.Against.Dice), slices.Concat(events.PoolsOf(event.Data)...)):
				t.Errorf("%v has other dice than %+v", event.Seq, roll)
			case odds.Of(roll.Outcome) == 0:
				t.Errorf("%v came out as %s, which its odds rule out", event.Seq, roll.Outcome)
			}
		}
	}
	if !seen[events.Good] || !seen[events.Mixed] || !seen[events.Bad] {
		t.Errorf("only these moods came up: %v", seen)
	}
}
