package hopes_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
	"github.com/retell/retell/rules/internal/scenario"
)

// tracked is the party with a track of each kind. The next event is e14.
var tracked = slices.Concat(party, given{
	hopes.SetDream{Dream: "The ferry runs", Nightmare: "The island is sealed", Heart: "Mara"},
	hopes.AddTrack{Name: "Ledger", Kind: events.Challenge, Boxes: 5},
	hopes.AddTrack{Name: "Watch", Kind: events.Countdown, Boxes: 8},
})

func mark(track string, by int) hopes.MarkTrack { return hopes.MarkTrack{Track: track, By: by} }

func TestAddingTracks(t *testing.T) {
	add := func(name string, kind events.TrackKind, boxes int) hopes.AddTrack {
		return hopes.AddTrack{Name: name, Kind: kind, Boxes: boxes}
	}
	cases := []scenario.Case{
		{Name: "it is a challenge or a countdown", When: add("Tide", events.Dream, 3), Refused: "choose challenge or countdown"},
		{Name: "its name is its own", When: add("LEDGER", events.Countdown, 3), Refused: `"Ledger" is already open`},
		{Name: "the story's names are taken", When: add("Nightmare", events.Countdown, 3), Refused: "the group's own track"},
		{
			Name: "a closed track's name is free", Given: given{hopes.CloseTrack{Track: "Ledger"}}, When: add("Ledger", events.Countdown, 3),
			Game: then{"Ledger kind=countdown marked=0"},
		},
	}
	for boxes := range 15 {
		c := scenario.Case{Name: strconv.Itoa(boxes) + " boxes", When: add("Tide", events.Challenge, boxes), Refused: "3, 5, 8 or 13 boxes"}
		if boxes == 3 || boxes == 5 || boxes == 8 || boxes == 13 {
			c.Refused, c.Game = "", then{"Tide kind=challenge marked=0 boxes=" + strconv.Itoa(boxes)}
		}
		cases = append(cases, c)
	}
	scenario.Run(t, tracked, cases)
}

func TestACheckMarksTheTracksNamedOnIt(t *testing.T) {
	all := list{"Ledger", "Watch", "dream", "nightmare"}
	weightless := rolled(events.Tie, all...)
	weightless.Impact, weightless.Cost = -2, -3
	scenario.Run(t, tracked, []scenario.Case{
		{Name: "a success marks impact", When: rolled(events.Success, all...),
			Game: then{"Ledger marked=2", "dream marked=2", "Watch marked=0", "nightmare marked=0"}},
		{Name: "a tie marks both", When: rolled(events.Tie, all...), Game: then{"Ledger marked=2", "dream marked=2", "Watch marked=3", "nightmare marked=3"}},
		{Name: "a failure marks cost", When: rolled(events.Failure, all...),
			Game: then{"Ledger marked=0", "dream marked=0", "Watch marked=3", "nightmare marked=3"}},
		{Name: "and no others", When: rolled(events.Tie, "watch"), Then: then{"check.rolled tracks=Watch", `track.marked track=Watch by=3 ruling=""`}},
		{Name: "nothing is marked for 0", When: weightless, Then: then{"check.rolled"}},
		{Name: "each once", When: rolled(events.Tie, "Watch", "wat"), Refused: "one check marks a track once"},
		{
			Name: "marks past the last box are lost, and both numbers kept", Given: given{mark("Watch", 7)}, When: rolled(events.Failure, "Watch"),
			Then: then{"check.rolled", "track.marked by=3 from=7 to=8", "track.filled track=Watch"}, Game: then{"Watch marked=8"},
		},
		{Name: "one short is not full", Given: given{mark("Watch", 4)}, When: rolled(events.Failure, "Watch"), Then: then{"check.rolled", "track.marked to=7"}},
		{
			Name: "a full track cannot be named", Given: given{mark("Ledger", 5), mark("Watch", 8)}, When: rolled(events.Failure, "Ledger"),
			Refused: "settle it with `retell track close Ledger \"…\"`",
		},
		{
			Name: "nor a full dream", Given: given{rules.StartScene{}, mark("dream", 8)}, When: rolled(events.Tie, "dream"),
			Refused: "settle it with `retell shift dream",
		},
	})
}

func TestMarkingAfterACheck(t *testing.T) {
	after := func(track, roll string) hopes.MarkTrack { return hopes.MarkTrack{Track: track, After: roll} }
	weightless := rolled(events.Tie)
	weightless.Impact = -2
	scenario.Run(t, tracked, []scenario.Case{{
		Name: "the GM offers a dream mark", Given: given{rolled(events.Success)}, When: after("dream", "last"),
		Then: then{`track.marked track=dream by=2 from=0 to=2 after.event=14 ruling=""`},
	},
		{Name: "a nightmare takes the cost", Given: given{rolled(events.Failure)}, When: after("nightmare", "e14"), Game: then{"nightmare marked=3"}},
		{
			Name: "last is the latest check, whoever rolled", Given: given{rolled(events.Tie), hopes.Check{Who: "Wren"}}, When: after("Watch", "last"),
			Then: then{"track.marked by=1 after.event=15"},
		},
		{Name: "a failure marks no challenge", Given: given{rolled(events.Failure)}, When: after("Ledger", "last"), Refused: "does not mark a challenge"},
		{Name: "a success marks no countdown", Given: given{rolled(events.Success)}, When: after("Watch", "last"), Refused: "does not mark a countdown"},
		{Name: "not what the check itself marked", Given: given{rolled(events.Tie, "Watch")}, When: after("Watch", "last"), Refused: "has already marked"},
		{Name: "not twice", Given: given{rolled(events.Tie), after("dream", "last")}, When: after("dream", "last"), Refused: "has already marked"},
		{Name: "but another track", Given: given{rolled(events.Tie, "Watch")}, When: after("nightmare", "last"), Game: then{"nightmare marked=3"}},
		{Name: "not a full one", Given: given{rolled(events.Tie), mark("Watch", 8)}, When: after("Watch", "last"), Refused: "is full"},
		{Name: "not for 0", Given: given{weightless}, When: after("dream", "last"), Refused: "comes to 0 marks"},
		{Name: "not with no check", When: after("dream", "last"), Refused: "make the roll first"},
		{Name: "not in both ways", When: hopes.MarkTrack{Track: "dream", After: "last", By: 1}, Refused: "in one way"},
		{Name: "not in neither", When: hopes.MarkTrack{Track: "dream"}, Refused: "in one way"},
	})
}

func TestTheGMChangesAnyTrackByHand(t *testing.T) {
	scenario.Run(t, tracked, []scenario.Case{
		{Name: "marking", When: hopes.MarkTrack{Track: "Watch", By: 2, Reason: "noise"}, Then: then{"track.marked by=2 to=2 reason=noise ruling=true"}},
		{Name: "erasing stops at 0", Given: given{mark("Watch", 2)}, When: mark("Watch", -5), Then: then{"track.marked by=-5 from=2 to=0"}},
		{Name: "erasing nothing", When: mark("Watch", -1), Refused: "has no marks to erase"},
		{Name: "a full track takes no more", Given: given{mark("Ledger", 5)}, When: mark("Ledger", 1), Refused: "is full"},
		{Name: "but can be reopened", Given: given{mark("Ledger", 5)}, When: mark("Ledger", -1), Game: then{"Ledger marked=4", `game owed=""`}},
		{
			Name: "any size", When: hopes.EditTrack{Track: "Ledger", Boxes: "+1"},
			Then: then{"track.edited boxes=6 was_boxes=5 ruling=true"}, Game: then{"Ledger boxes=6"},
		},
		{
			Name: "shrinking can fill it", Given: given{mark("Watch", 5)}, When: hopes.EditTrack{Track: "Watch", Boxes: "3"},
			Then: then{"track.edited from=5 to=3", "track.filled"}, Game: then{"Watch marked=3", "game owed.kind=close"},
		},
		{Name: "down to its marks too", Given: given{mark("Watch", 5)},
			When: hopes.EditTrack{Track: "Watch", Boxes: "5"}, Then: then{"track.edited", "track.filled"}},
		{Name: "it fills once", Given: given{mark("Watch", 8)}, When: hopes.EditTrack{Track: "Watch", Boxes: "5"}, Then: then{"track.edited to=5"}},
		{Name: "at least one box", When: hopes.EditTrack{Track: "Ledger", Boxes: "0"}, Refused: "from 1 to 1000"},
		{
			Name: "a new name is no ruling", When: hopes.EditTrack{Track: "Ledger", Name: "Book"},
			Then: then{`track.edited track=Book was_name=Ledger ruling=""`}, Game: then{"Book boxes=5"},
		},
		{Name: "it can differ by case alone", When: hopes.EditTrack{Track: "Ledger", Name: "LEDGER"}, Game: then{"LEDGER boxes=5"}},
		{Name: "the dream can be resized", When: hopes.EditTrack{Track: "dream", Boxes: "10"}, Game: then{"dream boxes=10"}},
		{Name: "nor another track's", When: hopes.EditTrack{Track: "Ledger", Name: "watch"}, Refused: "already open"},
		{Name: "the dream keeps its name", When: hopes.EditTrack{Track: "dream", Name: "Wish"}, Refused: "`retell dream set`"},
		{Name: "an edit changes something", When: hopes.EditTrack{Track: "Ledger", Boxes: "5"}, Refused: "would change nothing"},
	})
}

func TestClosingTracks(t *testing.T) {
	scenario.Run(t, tracked, []scenario.Case{{
		Name: "each that is full is owed", Given: given{mark("Ledger", 5)}, When: mark("Watch", 8),
		Game: then{"game owed.kind=close,close owed.who=Ledger,Watch"},
	}, {
		Name: "it is closed with what it meant", Given: given{mark("Ledger", 5)}, When: hopes.CloseTrack{Track: "Ledger", Meaning: "It was sold."},
		Then: then{`track.closed marked=5 meaning="It was sold." ruling=""`}, Game: then{`game owed="" tracks=dream,nightmare,Watch`},
	},
		{Name: "closing it early is a ruling", When: hopes.CloseTrack{Track: "Watch"}, Then: then{"track.closed marked=0 ruling=true"}},
		{Name: "the dream is never closed", When: hopes.CloseTrack{Track: "dream"}, Refused: "`retell shift dream` clears it"},
	})
}

func TestLoosenDropsOnlyFullTracks(t *testing.T) {
	table := scenario.NewTable(t, tracked...)
	recorded, err := table.Decide(rolled(events.Tie, "Ledger", "Watch"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := table.Do(mark("Ledger", 5)); err != nil {
		t.Fatal(err)
	}
	check, _ := recorded.Command.(hopes.Check)
	loose, _ := check.Loosen(table.State).(hopes.Check)
	if want := check.Tracks[1:]; !slices.Equal(loose.Tracks, want) {
		t.Errorf("the check is still tied to %v, want %v", loose.Tracks, want)
	}
}
