package web

import (
	"golang.org/x/mod/sumdb/tlog"

	"github.com/retell/retell/cmd/retell/internal/api"
	"github.com/retell/retell/events"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/schema"
)

func listEvents(c *call) error {
	after, err := parseEvent("after", c.query.Get("after"), 0)
	if err != nil {
		return err
	}
	limit, err := c.number("limit", schema.MaxEventPage, schema.MaxEventPage)
	if err != nil {
		return err
	}
	page, err := eventsAfter(c.room.File.Log(), after, limit)
	if err != nil {
		return err
	}
	return c.send(page)
}

// eventsAfter reads the checkpoint first and stops at its size, so the two always agree.
func eventsAfter(log store.Reader, after events.Seq, limit int) (api.Events, error) {
	signed, err := log.Checkpoint()
	if err != nil {
		return api.Events{}, err
	}
	page, size := api.Events{Head: events.Seq(signed.Size)}, 0
	if after > page.Head {
		return api.Events{}, errBehind(after, page.Head)
	}
	for body, err := range log.Bodies(after+1, min(page.Head, after+events.Seq(limit))) {
		if err != nil {
			return api.Events{}, err
		}
		if page.Events, size = append(page.Events, string(body)), size+len(body); size > schema.MaxPageBytes {
			break
		}
	}
	if after+events.Seq(len(page.Events)) == page.Head {
		page.Checkpoint = signed.Note
	}
	return page, nil
}

func errBehind(seen, head events.Seq) error {
	return rules.Conflict.Refuse("this device has seen %v, and the host's log ends at %v: ask the GM whether they went back to an older copy of the file", seen, head)
}

func checkpoint(c *call) error {
	signed, err := c.room.File.Log().Checkpoint()
	if err != nil {
		return err
	}
	return c.send(api.Signed{Head: events.Seq(signed.Size), Checkpoint: signed.Note})
}

func consistency(c *call) error {
	from, err := parseEvent("from", c.query.Get("from"), 0)
	if err != nil {
		return err
	}
	log := c.room.File.Log()
	signed, err := log.Checkpoint()
	head := events.Seq(signed.Size)
	switch {
	case err != nil:
		return err
	case from == 0:
		return rules.Invalid.Refuse("say which checkpoint is to be extended: from=N, the number on its second line")
	case from > head:
		return errBehind(from, head)
	}
	hashes, err := tlog.ProveTree(signed.Size, int64(from), log.Hashes())
	if err != nil {
		return err
	}
	return c.send(api.Consistency{Signed: api.Signed{Head: head, Checkpoint: signed.Note}, Proof: names.Each(hashes, tlog.Hash.String)})
}
