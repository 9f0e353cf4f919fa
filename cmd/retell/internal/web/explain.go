package web

import (
	"math"
	"time"

	"github.com/retell/retell/cmd/retell/internal/explain"
	"github.com/retell/retell/replay"
)

// audit answers 200 also for a log that does not verify: that is a verdict.
func audit(c *call) error {
	format, err := c.choice("format", "json", "md")
	if err != nil {
		return err
	}
	query := replay.AuditQuery{At: c.query.Get("at"), Secrets: c.secrets}
	if query.Event, err = parseEvent("the event", c.r.PathValue("event"), 0); err != nil {
		return err
	}
	report, err := explain.AuditOf(c.r.Context(), c.room.auditor, query, time.Local)
	switch {
	case err != nil:
		return err
	case format == "md":
		c.w.Header().Set("Content-Type", markdownType)
		return report.WriteMarkdown(c)
	}
	return c.send(report)
}

func countDice(c *call) error {
	v, err := c.view()
	if err != nil {
		return err
	}
	session, err := c.number("session", 0, math.MaxInt32)
	if err != nil {
		return err
	}
	counted, err := v.Stats(c.r.Context(), replay.StatsQuery{Who: c.query.Get("who"), Session: session, Secrets: c.secrets})
	if err != nil {
		return err
	}
	return c.send(explain.StatsOf(counted))
}
