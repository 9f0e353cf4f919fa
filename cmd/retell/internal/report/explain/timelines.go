package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/retell/retell/cmd/retell/internal/report/timelines"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// Timelines is every way that a game has gone.
type Timelines struct {
	Timelines []Timeline `json:"timelines"` // the current one, then the latest first
	Earlier   int        `json:"earlier"`   // how many older ones are left out
	Bookmarks []Bookmark `json:"bookmarks"`
}

// Timeline is one way that the game went. All but the current one part from a parent after a move.
type Timeline struct {
	Current bool       `json:"current"`
	First   Mention    `json:"first"` // of its own moves
	Tip     Mention    `json:"tip"`
	Parent  events.Seq `json:"parent,omitzero"` // the parent's tip
	Fork    Mention    `json:"fork,omitzero"`
	Left    events.Seq `json:"left,omitzero"` // the rewind that left it
	Text    string     `json:"text,omitzero"` // how long it is, and how it was left
}

// Bookmark is a named point.
type Bookmark struct {
	Name       string  `json:"name"`
	Move       Mention `json:"move"`
	OnTimeline bool    `json:"on_timeline"`
}

const (
	mostTimelines = 20   // that are shown unasked, beside the current one
	mostCounted   = 1000 // of a timeline's own moves
)

// TimelinesOf finds a view's timelines, or unless all the latest of them, and gives times in a zone.
func TimelinesOf(v replay.View, all bool, zone *time.Location) (report Timelines, err error) {
	rewinds, err := v.Rewinds(v.Whole())
	if err != nil {
		return report, err
	}
	lines := timelines.Of(rewinds, v.Tip())
	if !all && len(lines) > mostTimelines+1 {
		lines, report.Earlier = lines[:mostTimelines+1], len(lines)-mostTimelines-1
	}
	tips := map[events.Seq]events.Seq{} // as people see them
	for _, line := range lines {
		shown, err := timelineOf(v, line, zone)
		if err != nil {
			return report, err
		}
		tips[line.Tip], shown.Parent = shown.Tip.Event, tips[line.Parent]
		report.Timelines = append(report.Timelines, shown)
	}
	report.Bookmarks, err = bookmarksOf(v)
	return report, err
}

func timelineOf(v replay.View, line timelines.Timeline, zone *time.Location) (shown Timeline, err error) {
	if shown.Tip, err = mentionAt(v, line.Tip); err != nil {
		return shown, err
	}
	if shown.Current = line.Left == nil; shown.Current {
		shown.First, err = mentionAt(v, 1)
		return shown, err
	}
	fork, err := v.Move(line.Fork)
	if err != nil {
		return shown, err
	}
	there, err := v.At(line.Tip.String())
	if err != nil {
		return shown, err
	}
	count := 0
	for move, err := range there.Moves(replay.Span{From: fork.End() + 1, To: there.Whole().To}) {
		if err != nil {
			return shown, err
		}
		if count++; count == 1 {
			if shown.First, err = mention(there, move); err != nil {
				return shown, err
			}
		} else if count > mostCounted {
			break
		}
	}
	length := names.Count(count, "move", "moves")
	if count > mostCounted {
		length = "Over 1,000 moves"
	}
	rewind, _ := line.Left.Data.(*events.TimelineRewound)
	shown.Left = line.Left.Seq
	shown.Text = fmt.Sprintf("%s, %s at %v on %s.%s",
		length, strings.Replace(takenBack(line.Left), "amended away", "replaced by an amendment", 1),
		line.Left.Seq, line.Left.Time.In(zone).Format(timeLayout), because(rewind.Reason))
	shown.Fork, err = mention(there, fork)
	return shown, err
}

func bookmarksOf(v replay.View) ([]Bookmark, error) {
	set, err := v.Bookmarks()
	all := make([]Bookmark, len(set))
	for i := 0; i < len(set) && err == nil; i++ {
		all[i].Name = set[i].Name
		if all[i].Move, err = mentionAt(v, set[i].Move); err == nil {
			all[i].OnTimeline, err = v.OnTimeline(set[i].Move)
		}
	}
	return all, err
}

// Print draws the timelines for a terminal, from the first move down.
func (t Timelines) Print(out *screen.Screen) {
	if count := len(t.Timelines) + t.Earlier; count == 1 {
		out.Line(screen.Span{}, screen.Strong.Of("The game has one timeline."))
	} else {
		out.Line(screen.Span{}, screen.Strong.Of(fmt.Sprintf("The game has %d timelines. ● is the current one.", count)))
	}
	children := map[events.Seq][]Timeline{}
	for _, line := range slices.Backward(t.Timelines[1:]) {
		children[line.Parent] = append(children[line.Parent], line)
	}
	drawing{out, children}.line(t.Timelines[0], "", "")
	if t.Earlier > 0 {
		out.Line(screen.Span{}, screen.Faint.Of(names.Count(t.Earlier, "older timeline is", "older timelines are")+" left out: --all draws every one."))
	}
	if len(t.Bookmarks) > 0 {
		out.Say("Bookmarks:")
	}
	for _, mark := range t.Bookmarks {
		aside := ""
		if !mark.OnTimeline {
			aside = " (not on the current timeline)"
		}
		out.Line(screen.Indent(2), screen.Strong.Of(mark.Name), screen.Faint.Of("  "+mark.Move.Event.String()+"  "),
			screen.Plain.Of(mark.Move.Text), screen.Faint.Of(aside))
	}
}

type drawing struct {
	out      *screen.Screen
	children map[events.Seq][]Timeline
}

// deepest is the widest margin in cells. Timelines that nest further are drawn at that depth.
const deepest = 32

// line draws a timeline's first move, each at which another parts from it, and its tip. Its first row
// starts with lead, and the others with margin.
func (d drawing) line(line Timeline, lead, margin string) {
	children := d.children[line.Tip.Event]
	stops := []Mention{line.First, line.Tip}
	for _, child := range children {
		stops = append(stops, child.Fork)
	}
	slices.SortFunc(stops, func(a, b Mention) int { return cmp.Compare(a.Event, b.Event) })
	dot := "○ "
	if line.Current {
		dot = "● "
	}
	for _, stop := range slices.Compact(stops) {
		if stop != line.First {
			d.out.Line(screen.Faint.Of(margin + "┊"))
			lead = margin
		}
		d.stop(line, stop, lead+dot, margin)
		forks := slices.DeleteFunc(slices.Clone(children), func(child Timeline) bool { return child.Fork != stop })
		for i, child := range forks {
			joint, under := "├─", "│ "
			if stop == line.Tip && i == len(forks)-1 {
				joint, under = "└─", "  "
			}
			if screen.Width(margin) >= deepest {
				joint, under = "", ""
			}
			d.line(child, margin+joint, margin+under)
		}
	}
}

func (d drawing) stop(line Timeline, stop Mention, lead, margin string) {
	here := ""
	if line.Current && stop == line.Tip {
		here = "  ← the game is here"
	}
	lead += stop.Event.String() + "  "
	d.out.Line(screen.Faint.Of(lead), screen.Plain.Of(stop.Text), screen.Good.Of(here))
	if !line.Current && stop == line.Tip {
		under := screen.Faint.Of(screen.Pad(margin, screen.Width(lead)))
		d.out.Line(under, screen.Faint.Of(line.Text))
		d.out.Line(under, screen.Faint.Of("To return to it: "), screen.Typed.Of("retell rewind "+stop.Event.String()))
	}
}
