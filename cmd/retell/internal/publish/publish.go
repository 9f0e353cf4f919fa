// Package publish writes a recap as text, Markdown, JSON or one self-contained web page.
//
// Every format writes each chapter as it is made, and passes all of a recap's text through that
// format's escaping, so that nothing which the table typed can act as markup.
package publish

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/projections/recap"
)

const (
	standingHeading = "Where things stand"
	summaryLabel    = "In short:"
	threadsLabel    = "Still open:"
	owedLabel       = "Owed:"
)

// eachChapter calls write for each chapter. Nothing reaches w if the first cannot be made.
func eachChapter(w io.Writer, r recap.Recap, write func(out *bytes.Buffer, c *recap.Chapter, first bool) error) error {
	out, first := new(bytes.Buffer), true
	for chapter, err := range r.Chapters {
		if err == nil {
			err = write(out, chapter, first)
		}
		if err == nil {
			_, err = out.WriteTo(w)
		}
		if err != nil {
			return err
		}
		first = false
	}
	return nil
}

// byline is the date and the cast: "7 March 2026 · Mara, Tobin".
func byline(c *recap.Chapter) recap.Prose {
	var line recap.Prose
	add := func(separator string, span recap.Span) {
		if len(line) > 0 {
			line = append(line, recap.Span{Kind: recap.Plain, Text: separator})
		}
		line = append(line, span)
	}
	if date, err := time.Parse(time.DateOnly, c.Date); err == nil {
		add("", recap.Span{Kind: recap.Plain, Text: date.Format("2 January 2006")})
	}
	separator := " · "
	for _, who := range c.Cast {
		add(separator, recap.Span{Kind: recap.Character, Text: who.Name, ID: who.ID})
		separator = ", "
	}
	if c.Open {
		add(" · ", recap.Span{Kind: recap.Plain, Text: "still in play"})
	}
	return line
}

// hasStanding reports whether there is anything to put under the heading.
func hasStanding(c *recap.Chapter) bool {
	s := c.Standing
	return s != nil && len(s.Tracks)+len(s.Characters)+len(s.Owed)+len(s.Threads) > 0
}

// isBare reports whether the recap is one paragraph to read aloud, which needs no heading.
func isBare(r recap.Recap) bool { return r.Depth == recap.Brief && r.Title == "" }

// label names a track's row: "Dream: Reopen the ferry".
func label(t recap.TrackStanding) string {
	kind := kindOf(t)
	return strings.ToUpper(kind[:1]) + kind[1:] + ": " + cmp.Or(t.Text, t.Name)
}

func kindOf(t recap.TrackStanding) string {
	if t.Shifted {
		return "new " + string(t.Kind)
	}
	return string(t.Kind)
}

// mostBoxes is the longest track that is drawn box by box.
const mostBoxes = 20

func boxes(t recap.TrackStanding) string {
	if t.Boxes > mostBoxes {
		return names.Count(t.Boxes, "box", "boxes")
	}
	return strings.Repeat("■", t.Marked.To) + strings.Repeat("□", max(0, t.Boxes-t.Marked.To))
}

// progress spells a track's marks before and after: "0 → 2". A new dream or nightmare began with none.
func progress(t recap.TrackStanding) string {
	if t.Shifted {
		t.Marked.From = 0
	}
	return t.Marked.String()
}

// row is a track on one line, after its boxes: "Dream: Reopen the ferry (0 → 2 of 8)".
func row(t recap.TrackStanding) string {
	return fmt.Sprintf("%s (%s of %d)", label(t), progress(t), t.Boxes)
}

// Link gives the markup that stands for a character or an NPC, or "" to leave the name as text.
type Link func(who events.Ref) string
