package web

import (
	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/wire"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/schema"
)

func feed(c *call) error {
	v, err := c.view()
	if err != nil {
		return err
	}
	limit, err := c.number("limit")
	if err != nil {
		return err
	}
	all, err := c.flag("all")
	if err != nil {
		return err
	}
	span, err := c.spanBefore(v)
	if err != nil {
		return err
	}
	seats, err := v.Seats()
	if err != nil {
		return err
	}
	listed := v.MovesBack(span)
	if all {
		listed = c.room.File.Log().MovesBack(span.From, span.To)
	}
	page, size := wire.Feed{Head: v.Head()}, 0
	for move, err := range listed {
		if err != nil {
			return err
		}
		if len(page.Moves) == limit || size > schema.MaxPageBytes {
			page.Before = page.Moves[len(page.Moves)-1].Move
			break
		}
		entry, err := c.logged(v, move, seats, all)
		if err != nil {
			return err
		}
		page.Moves, size = append(page.Moves, entry), size+len(move[0].Body)
	}
	return c.sendReport(page, c.link(v, page.Moves))
}

// spanBefore returns everything up to the view's point that lies before the move asked for.
func (c *call) spanBefore(v replay.View) (replay.Span, error) {
	span := v.Whole()
	before, err := parseEvent("before", c.query.Get("before"), span.To+1)
	if err != nil || before > span.To {
		return span, err
	}
	move, err := v.Move(before)
	if err == nil {
		span.To = move.Seq() - 1
	}
	return span, err
}

// logged describes a move with what the table has since said of it.
func (c *call) logged(v replay.View, move events.Move, seats projections.Seats, mayBeRewound bool) (wire.Entry, error) {
	edits, err := v.EditsOf(move)
	if err == nil {
		move, err = v.AsShown(move)
	}
	if err != nil {
		return wire.Entry{}, err
	}
	entry := entryOf(move, edits, seats)
	if entry.Secret && c.secrets {
		if err := v.Unseal(edits, move); err != nil {
			return wire.Entry{}, err
		}
		entry = entryOf(move, edits, seats)
		entry.Secret = true
	}
	if move.First() != move.Seq() {
		first, err := v.Move(move.First())
		if err != nil {
			return wire.Entry{}, err
		}
		entry.Original = first.Main().Seq
	}
	if entry.Rulings, err = rulingsOn(v, move); err != nil {
		return wire.Entry{}, err
	}
	if mayBeRewound && !entry.Table {
		on, err := v.OnTimeline(move.Seq())
		if err != nil {
			return wire.Entry{}, err
		}
		entry.Rewound = !on
	}
	return entry, nil
}

func entryOf(move events.Move, edits *projections.Edits, seats projections.Seats) wire.Entry {
	main := edits.Opened(move).Main()
	entry := wire.Entry{
		Card: card.Edited(move, edits), Command: wire.Command{Command: move[0].Command.Name, Args: move[0].Command.Args},
		Move: move.Seq(), End: move.End(), Type: main.Type(), Time: move.Played(), About: events.Subjects(main.Data),
		By: events.Ref{ID: move[0].By, Name: "the GM"}, Table: move.IsTable(), Struck: edits.Struck(move), Strikable: replay.CanStrike(move),
	}
	if seat, found := seats.Find(move[0].By); found {
		entry.By = seat.Ref
	}
	if settled, ok := main.Data.(*events.DisputeSettled); ok {
		entry.Amends = settled.Corrected != 0
	}
	entry.Wording = events.Wording(move.Main().Data)
	if text, reworded := edits.Wording(move); reworded {
		entry.Wording = &text
	}
	if told, ok := main.Data.(*events.OutcomeTold); ok {
		entry.Then = &wire.Then{Roll: told.Move, Text: card.Outcome(told)}
	}
	entry.Asks = games.Asks(main.Data)
	_, entry.Secret = main.Data.(*events.SecretSealed)
	return entry
}
