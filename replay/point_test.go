package replay_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
)

func TestPoints(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara")) // at 19:01, and each move a minute later
	start, gate, inGate := e.do(rules.StartSession{}), e.do(rules.StartScene{Title: "Gate"}), e.do(note("a"))
	e.do(replay.Bookmark{Name: "Before the Heist"})
	roof, ended, between := e.do(rules.StartScene{Title: "Roof"}), e.do(rules.EndSession{}), e.do(note("b"))
	undone := e.do(rules.StartSession{Number: 9})
	e.do(replay.Undo{})
	opening := e.do(hopes.Check{Who: "Mara"})
	e.now = e.now.Add(-time.Hour)
	early := e.do(note("the clock went back"))
	e.now = e.now.Add(2 * time.Hour)
	last := e.do(note("c"))

	for point, want := range map[string]events.Move{
		"session:1:start": start, "SESSION:1": ended, "session:2:start": between, "session:2": last,
		"scene:1.1:start": gate, "scene:1.1": inGate, "scene:1.2": roof,
		opening.End().String(): opening, undone.Seq().String(): undone, (undone.End() + 1).String(): between,
		"before the heist": inGate, "heist": inGate,
		"2026-03-07 18:30": early, "7 March 2026 7:04pm": early, "2026-03-07": last,
	} {
		if v, err := e.view().At(point); err != nil || v.Tip() != want.Seq() {
			t.Errorf("%s is %v (%v), want %v", point, v.Tip(), err, want.Seq())
		}
	}
	for point, words := range map[string]string{
		"3": "e3 or session:3", "e999": "from e1 to " + last.End().String(), "session:9": "session:2", "scene:1.7": "scene:1.2",
		"scene:2.1": "session:2", "scene:1": "not a point", "hiest": "Before the Heist", "03/04/2026": "ambiguous", "2020-01-01": "e1",
	} {
		_, err := e.view().At(point)
		if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || !strings.Contains(refusal.Message, words) {
			t.Errorf("%s gave %v, want a refusal that says %q", point, err, words)
		}
	}
	for _, name := range []string{"e12", "12", "session:1", "2026-03-07", "yesterday"} {
		e.refuses(replay.Request{Command: replay.Bookmark{Name: name}}, rules.Invalid, "reads as a point")
	}
}

func TestWhatHappensBetweenSessionsBelongsToTheNext(t *testing.T) {
	t.Parallel()
	e := startEvening(t, rules.StartSession{Number: 4})
	ended := e.do(rules.EndSession{})
	e.do(note("between"))
	start := e.do(rules.StartSession{Number: 7})
	session, err := e.view().Session(7)
	want := replay.Session{Number: 7, Start: start.Seq(), Open: true, Span: replay.Span{From: ended.End() + 1, To: start.End()}}
	if err != nil || session != want {
		t.Errorf("session 7 is %+v (%v), want %+v", session, err, want)
	}
}

func FuzzPoint(f *testing.F) {
	e := startEvening(f, character("Mara"), rules.StartScene{}, replay.Bookmark{Name: "here"}, rules.EndSession{})
	for _, point := range []string{"e2", "session:1:start", "scene:1.1", "here", "2026-03-07 19:02", "7 March", "today 9pm", "3/4/2026"} {
		f.Add(point)
	}
	v := e.view()
	f.Fuzz(func(t *testing.T, point string) {
		then, err := v.At(point)
		if _, refused := errors.AsType[*rules.Refusal](err); !refused && (err != nil || then.Tip() < 1 || then.Tip() > v.Head()) {
			t.Errorf("%q gave the tip %v and the error %v", point, then.Tip(), err)
		}
	})
}
