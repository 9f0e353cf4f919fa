package replay_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func TestWhatIsNoPointNamesTheOneThatWasMeant(t *testing.T) {
	t.Parallel()
	e := startEvening(t, rules.StartSession{Title: "The Salt Road"}, rules.StartScene{Title: "The quay"}, rules.EndSession{},
		rules.StartSession{}, rules.StartScene{Title: "The lighthouse"}, rules.StartScene{Title: "The end of the pier"},
		rules.StartScene{Title: "A cave"}, replay.Undo{}, note("a"))
	for typed, want := range map[string]string{
		"scene": "scene:2.2:start", "this scene": "scene:2.2:start", "start": "scene:2.2:start", "scene:start": "scene:2.2:start",
		"1.1": "scene:1.1:start", "Scene 2.1": "scene:2.1:start", "scene2.1": "scene:2.1:start", "2.1:start": "scene:2.1:start",
		"scene 1": "scene:2.1:start", "scene:1": "scene:2.1:start", "2": "scene:2.2:start",
		"session": "session:2:start", "session1": "session:1:start", "salt road": "session:1:start",
		"lighthouse": "scene:2.1:start", "scene:quay": "scene:1.1:start", "The end of the pier": "scene:2.2:start",
		"cave": "no bookmark yet", "2.7": "the nearest point is scene:2.2", "scene:1.99999999999": "not a point",
	} {
		if _, err := e.view().At(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want a refusal that says %q", typed, err, want)
		}
	}
	for _, point := range []string{"scene:2.2", "session:2"} {
		e.refuses(replay.Request{Command: replay.Rewind{To: point}}, rules.Illegal, "`retell rewind "+point+":start`")
	}
}

func TestSessionNumbersAreThoseOfTheTimeline(t *testing.T) {
	t.Parallel()
	e := startEvening(t, rules.StartSession{}, rules.EndSession{}, rules.StartSession{Number: 7})
	left := e.do(note("on the first timeline"))
	e.do(replay.Rewind{To: "session:1"})
	for _, number := range []int{2, 4} {
		e.do(rules.StartSession{Number: number + 1})
		e.do(replay.Undo{})
		e.do(rules.StartSession{Number: number})
		e.do(rules.EndSession{})
	}
	for point, want := range map[string][]int{"e1": nil, left.Seq().String(): {1, 7}, "session:2": {1, 2}, "session:4": {1, 2, 4}} {
		v, err := e.view().At(point)
		if err != nil {
			t.Fatal(err)
		}
		if numbers, err := v.SessionNumbers(); err != nil || !slices.Equal(numbers, want) {
			t.Errorf("at %s the sessions are %v (%v), want %v", point, numbers, err, want)
		}
	}
}
