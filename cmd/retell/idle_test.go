package main

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func TestAMoveInAnIdleSessionAsksWhetherItShouldHaveEnded(t *testing.T) {
	for _, c := range []struct {
		idle time.Duration
		move string
		asks bool
	}{
		{12 * time.Hour, "note later", true},
		{11 * time.Hour, "note later", false},
		{12 * time.Hour, "session end", false},
	} {
		folder, then := t.TempDir(), time.Now().Add(-c.idle)
		campaign, err := replay.Create(t.Context(), filepath.Join(folder, "idle.retell"), rules.StartCampaign{Title: "Idle"},
			replay.WithClock(func() time.Time { return then }))
		if err != nil {
			t.Fatal(err)
		}
		_, err = campaign.Do(t.Context(), rules.StartSession{})
		if err = errors.Join(err, campaign.Close()); err != nil {
			t.Fatal(err)
		}
		out, err := command(folder, strings.Fields(c.move)...).CombinedOutput()
		if err != nil || strings.Contains(string(out), "Should it have ended?") != c.asks {
			t.Errorf("%s after %v: %v\n%s", c.move, c.idle, err, out)
		}
	}
}
