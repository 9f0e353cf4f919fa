package recap

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

var (
	mara  = events.Ref{ID: "MARA", Name: "Mara"}
	tobin = events.Ref{ID: "TOBIN", Name: "Tobin"}
	twins = events.Ref{ID: "TWINS", Name: "The twins"}
	watch = events.OnTrack{Track: events.Ref{ID: "WATCH", Name: "Guards arrive"}, Kind: events.Countdown, Boxes: 3}

	afterRoll = &events.RollRef{ID: "ROLL"}
)

// chapterOf tells a session of Mara (she) and Tobin (no pronouns given), in which each fact is a move.
func chapterOf(options Options, facts ...events.Data) *Chapter {
	fold := New(&projections.State{
		Title: "Ashfall",
		Characters: []*projections.Character{
			{Ref: mara, Description: events.Description{Pronouns: "she/her"}, Hopes: &projections.HopesSheet{}},
			{Ref: tobin, Hopes: &projections.HopesSheet{}},
		},
		Cosmic: projections.CosmicTable{NPCs: []*projections.NPC{{Ref: twins}}},
	}, options)
	for i, fact := range append([]events.Data{&events.SessionStarted{Number: 1}}, facts...) {
		move := events.Move{{Seq: events.Seq(i + 1), Data: fact}}
		fold.Add(move, move)
	}
	return fold.Close(nil, true)
}

func beatsOf(c *Chapter) string {
	var lines []string
	for _, scene := range c.Scenes {
		for _, beat := range scene.Beats {
			lines = append(lines, beat.Text.String())
		}
	}
	return strings.Join(lines, "\n")
}

// check is one die against one, unless changed.
func check(who events.Ref, action string, outcome events.Outcome, changes ...func(*events.CheckRolled)) events.Data {
	roll := &events.CheckRolled{
		Roll: afterRoll.ID, Who: who, Action: action, Outcome: outcome, Risk: events.Daring,
		Dice: make([]events.Die, 1), GMDice: make([]events.Die, 1),
	}
	for _, change := range changes {
		change(roll)
	}
	return roll
}

func withHope(roll *events.CheckRolled) { roll.Hope = true }
func helped(roll *events.CheckRolled)   { roll.Helpers = []events.Ref{tobin} }
func hopeless(roll *events.CheckRolled) { roll.GMDice = make([]events.Die, 3) }

func oppose(action string, outcome events.Outcome) events.Data {
	side := func(who events.Ref) events.Side {
		return events.Side{Who: who, NPC: who == twins, Score: 10, Dice: make([]events.Die, 1)}
	}
	return &events.OpposedRolled{Roll: afterRoll.ID, Action: action, Challenger: side(mara), Opponent: side(twins), Outcome: outcome}
}

func about(who events.Ref) events.Subject { return events.Subject{Who: who} }

func TestWording(t *testing.T) {
	for want, facts := range map[string][]events.Data{
		"Mara picked the lock.":                                 {check(mara, "Picks the lock", events.Success)},
		"Mara searched the room in vain.":                       {check(mara, "search the room", events.Failure)},
		"Tobin failed at “Stealth”.":                            {check(tobin, "Stealth", events.Failure)},
		"Tobin succeeded at a daring check.":                    {check(tobin, "", events.Success)},
		"Mara spent hope to swim but failed.":                   {check(mara, "swim", events.Failure, withHope)},
		"Against the odds, Mara held her ground.":               {check(mara, "hold my ground", events.Success, hopeless)},
		"Mara lost to the twins.":                               {oppose("", events.Miss)},
		"Mara fooled the twins, but only just.":                 {oppose("fool the twins", events.Draw)},
		"Mara tried to run, but the twins won out.":             {oppose("run", events.Miss)},
		"Mara rolled for “can she reach it now?” and failed.":   {check(mara, "can she reach it now?", events.Failure)},
		"Mara and Tobin made two rolls, and none went well.":    {check(mara, "", events.Failure), check(tobin, "", events.Failure)},
		"Is it locked? Yes, but… The key is in it.":             {&events.OracleAnswered{Question: "is it locked", Answer: "yes, but"}, &events.NoteWritten{Text: "the key is in it"}},
		"Is it locked? No.":                                     {&events.OracleAnswered{Question: "Is it locked?", Answer: "no"}, &events.NoteWritten{Text: "pizza is here, so a break"}},
		"Mara hid the map, but Tobin failed to bar the window.": {check(mara, "hide the map", events.Success), check(tobin, "bar the window", events.Failure)},
		"Mara hid the map, then lit a lamp. She managed to wait.": {
			check(mara, "hide the map", events.Success), check(mara, "light a lamp", events.Success), check(mara, "wait", events.Success),
		},
		"Mara, helped by Tobin, crossed the ford, at a price: Wet boots. Tobin was left Soaked.": {
			check(mara, "cross the ford", events.Tie, helped),
			&events.HindranceTaken{Subject: about(tobin), Text: "Soaked", After: afterRoll},
			&events.HindranceTaken{Subject: about(mara), Text: "Wet boots", After: afterRoll},
		},
		"Mara tried again with a crowbar, and got the better of the twins.": {oppose("try again with a crowbar", events.Hit)},
		"Mara took on the twins and tied them up.":                          {oppose("tie them up", events.Hit)},
		"Mara spent hope to face her father, then talked Voss down.": {
			&events.HopeSpent{Subject: about(mara), Reason: "to face my father"}, check(mara, "talk Voss down", events.Success),
		},
		"The twins shed the Condition Scattered: they regroup.": {
			&events.ConditionCleared{Subject: about(twins), Text: "Scattered", Reason: "they regroup"},
		},
		"Mara failed to jump, and was left Winded.": {
			&events.TaskRolled{Roll: afterRoll.ID, Action: "jump", Side: events.Side{Who: mara}, Outcome: events.Miss},
			&events.ConditionTaken{Subject: about(mara), Text: "Winded", After: afterRoll},
		},
	} {
		if got := beatsOf(chapterOf(Options{}, facts...)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTheFootnoteSaysWhatTheRewindsWere(t *testing.T) {
	undo, amend, jump := events.ByUndo, events.ByAmend, events.ByRewind
	for want, rewinds := range map[string][]events.RewindKind{
		"":                                      {events.ByRedo},
		"The log also holds 2 rewinds.":         {jump, jump},
		"The log also holds 1 rewind (1 undo).": {undo, events.ByRedo},
		"The log also holds 4 rewinds (2 undos, 1 amendment, 1 timeline jump).": {jump, undo, amend, undo},
	} {
		if got := New(&projections.State{}, Options{}).Close(rewinds, true).Footnote.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestACrowdedPageKeepsHowTheSessionOpenedAndClosed(t *testing.T) {
	facts := []events.Data{&events.NoteWritten{Text: "the debt is due on Friday"}}
	for i := range 100 {
		facts = append(facts, &events.NoteWritten{Text: fmt.Sprintf("The bell in tower %d rings at noon today.", i), Star: true})
	}
	facts = append(facts, check(mara, "bar the door", events.Success), check(mara, "light a lamp", events.Success),
		&events.NoteWritten{Text: "somebody knocks at the door"})
	beats := beatsOf(chapterOf(Options{}, facts...))
	for _, want := range []string{"The debt is due", "lit a lamp", "Somebody knocks"} {
		if !strings.Contains(beats, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	brief := chapterOf(Options{Depth: Brief}, facts...).Summary.String()
	if !strings.HasSuffix(brief, "Mara lit a lamp. Somebody knocks at the door.") {
		t.Errorf("the brief is %q", brief)
	}
}

func TestATrackClosedInALaterSceneIsToldOnce(t *testing.T) {
	c := chapterOf(Options{},
		&events.TrackFilled{OnTrack: watch}, &events.SceneStarted{Number: 2},
		&events.TrackClosed{OnTrack: watch, Marked: 3, Meaning: "the gate is shut"})
	if want := "The countdown Guards arrive ran out. The gate is shut."; c.Summary.String() != want {
		t.Errorf("the summary is %q, want %q", c.Summary, want)
	}
	if got := beatsOf(c); got != "The countdown Guards arrive ran out." {
		t.Errorf("the beats are %q", got)
	}
}

func TestNeighboursAreWordedDifferently(t *testing.T) {
	roll := check(mara, "cross the ford", events.Failure, withHope)
	if lines := strings.Split(beatsOf(chapterOf(Options{}, roll, roll)), "\n"); len(lines) != 2 || lines[0] == lines[1] {
		t.Errorf("the beats are %q", lines)
	}
}

func TestARunOfRoutineRollsIsOneLine(t *testing.T) {
	var facts []events.Data
	for i := range 100 {
		facts = append(facts, check(mara, fmt.Sprint("open door ", i), []events.Outcome{events.Success, events.Failure}[i%2]))
	}
	c := chapterOf(Options{}, facts...)
	if got := beatsOf(c); strings.Contains(got, "\n") || !strings.HasSuffix(got, "Of 94 other rolls, 47 went well.") {
		t.Errorf("the beats are %q", got)
	}
	if beat := c.Scenes[0].Beats[0]; beat.Cite() != "e2–e101" || c.Footnote.String() != "6 of 100 rolls told." {
		t.Errorf("the line cites %s, and the footnote is %q", beat.Cite(), c.Footnote)
	}
}

func TestWhatMattersOutgrowsThePageAndNothingElseDoes(t *testing.T) {
	for star, want := range map[bool][2]int{true: {200, 200}, false: {25, 40}} {
		var facts []events.Data
		for i := range 200 {
			facts = append(facts, &events.NoteWritten{Text: fmt.Sprintf("The bell in tower %d rings at noon today.", i), Star: star})
		}
		if told := strings.Count(beatsOf(chapterOf(Options{}, facts...)), "The bell"); told < want[0] || told > want[1] {
			t.Errorf("with star %v, %d notes of 200 are told, want %v", star, told, want)
		}
		if length := chapterOf(Options{Depth: Brief}, facts...).Summary.length(); length > briefWords+5 {
			t.Errorf("with star %v, the brief has %d words", star, length)
		}
	}
}

func TestOneCharactersStoryHasTheNotesThatNameThem(t *testing.T) {
	c := chapterOf(Options{Who: tobin.ID},
		check(mara, "hide the map", events.Success), check(mara, "cross the ford", events.Success, helped),
		&events.NoteWritten{Text: "Tobin's brother is alive."}, &events.NoteWritten{Text: "Mara is a spy.", Star: true})
	if got, want := beatsOf(c), "Mara, helped by Tobin, crossed the ford.\nTobin's brother is alive."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestANameThatIsPutRightIsRightThroughout(t *testing.T) {
	renamed := &events.CharacterDescribed{Subject: about(events.Ref{ID: tobin.ID, Name: "Tobias"}), Was: "Tobin"}
	if got := beatsOf(chapterOf(Options{}, check(tobin, "hide the map", events.Success), renamed)); got != "Tobias hid the map." {
		t.Errorf("the beats are %q", got)
	}
}

func TestAChartStaysSmallAndSpansAll(t *testing.T) {
	dream := events.OnTrack{Track: events.Ref{ID: "DREAM"}, Kind: events.Dream, Boxes: 8}
	facts := []events.Data{&events.TrackAdded{OnTrack: dream}, &events.TrackAdded{OnTrack: events.OnTrack{Kind: events.Nightmare, Boxes: 8}}}
	for i := range 5000 {
		facts = append(facts, &events.TrackMarked{OnTrack: dream, To: i % 7})
	}
	points := chapterOf(Options{}, facts...).Standing.Charts[0].Points
	if n := len(points); n < 100 || n > 250 || points[0] != (Point{}) || points[n-1] != (Point{Move: 5003, Good: 4999 % 7}) || points[n-2].Move < 4900 {
		t.Errorf("the points are %v", points)
	}
}
