package cli

import (
	"cmp"
	"encoding/csv"
	"errors"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/text/escape"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// The first heading carries a byte-order mark, without which Excel misreads every accent.
var csvHeadings = []string{
	"\ufeffevent", "time", "session", "by", "type", "who", "text", "dice",
	"other_dice", "source", "outcome", "summary", "details", "on_timeline",
}

// printCSV writes a row for each move.
func (a *app) printCSV(r reading, filter *logFilter) error {
	seats, err := r.Seats()
	if err != nil {
		return err
	}
	sessions, err := sessionsOf(r.View, filter)
	if err != nil {
		return err
	}
	w := csv.NewWriter(a.out)
	w.UseCRLF = true
	_ = w.Write(csvHeadings) // Error reports it
	err = filter.each(r, func(move events.Move, edits *projections.Edits) (err error) {
		if move, err = r.AsShown(move); err != nil {
			return err
		}
		onTimeline := true
		if filter.all && !move.IsTable() {
			onTimeline, err = r.OnTimeline(move.Seq())
		}
		session := ""
		if i := sort.Search(len(sessions), func(i int) bool { return sessions[i].Span.To >= move.Seq() }); i < len(sessions) && onTimeline {
			session = strconv.Itoa(sessions[i].Number)
		}
		seat, _ := seats.Find(move[0].By)
		shown := card.Edited(move, edits)
		row := []string{shown.Event.String(), move.Played().In(a.now().Location()).Format(time.DateTime), session, cmp.Or(seat.Name, "GM")}
		row = append(append(row, cellsOf(edits.Opened(move), shown)...), yesOrNo(onTimeline))
		return errors.Join(err, w.Write(names.Each(row, escape.Cell)))
	})
	if err != nil {
		return err
	}
	w.Flush()
	return w.Error()
}

// sessionsOf returns, in order, the timeline's sessions in which a filter's moves may lie.
func sessionsOf(v replay.View, filter *logFilter) (sessions []replay.Session, err error) {
	numbers := []int{filter.session}
	switch {
	case filter.session != 0:
	case filter.last != 0:
		return sessionsSince(v, filter.span.From)
	default:
		numbers, err = v.SessionNumbers()
	}
	sessions = make([]replay.Session, len(numbers))
	for i := 0; i < len(numbers) && err == nil; i++ {
		sessions[i], err = v.Session(numbers[i])
	}
	return sessions, err
}

// cellsOf returns the columns from "type" to "details".
func cellsOf(move events.Move, shown card.Card) []string {
	var (
		main      = move.Main().Data
		who, text string
		pools     = move.Pools()
		faces     = names.Each(pools, card.Faces)
		first     = min(1, len(pools))
	)
	if subjects := events.Subjects(main); len(subjects) > 0 {
		who = subjects[0].Name
	}
	if wording := events.Wording(main); wording != nil {
		text = *wording
	}
	sources := slices.Compact(names.Each(pools, card.Sources))
	details := names.Each(shown.Lines, func(line card.Line) string { return strings.Join(strings.Fields(line.Text), " ") })
	return []string{
		main.Type(), who, text, strings.Join(faces[:first], ""), strings.Join(faces[first:], " | "), strings.Join(sources, " | "),
		shown.Outcome, shown.Title, strings.Join(details, " | "),
	}
}

func yesOrNo(holds bool) string {
	if holds {
		return "yes"
	}
	return "no"
}
