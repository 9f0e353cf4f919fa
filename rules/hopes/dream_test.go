package hopes_test

import (
	"slices"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
	"github.com/retell/retell/rules/internal/scenario"
)

func shift(track events.TrackKind, heart string) hopes.ShiftStory {
	return hopes.ShiftStory{Track: track, Narration: "Spring comes.", Dream: "Find the seller", Nightmare: "War", Heart: heart}
}

func retire(who string) rules.RetireCharacter { return rules.RetireCharacter{Who: who} }

func TestSettingTheDream(t *testing.T) {
	dream := hopes.SetDream{Dream: "Home", Nightmare: "Exile", Heart: "tob"}
	boxes := func(key, value string) rules.SetHouseRule { return rules.SetHouseRule{Key: key, Value: value} }
	scenario.Run(t, party, []scenario.Case{{
		Name: "each has a track of 8, and one character is the heart", When: dream,
		Then: then{`dream.set heart=Tobin ruling=""`, "track.added track=dream", "track.added track=nightmare"},
		Game: then{"dream kind=dream boxes=8 text=Home", "nightmare kind=nightmare boxes=8 text=Exile", "game heart=Tobin"},
	}, {
		Name: "house rules size them", Given: given{boxes("dream-boxes", "6"), boxes("nightmare-boxes", "12")}, When: dream,
		Game: then{"dream boxes=6", "nightmare boxes=12"},
	}, {
		Name: "also one that is under way", Given: given{dream, mark("dream", 5)}, When: boxes("dream-boxes", "4"),
		Then: then{"house_rule.set", `track.edited boxes=4 to=4 ruling=""`, "track.filled"}, Game: then{"nightmare boxes=8", "game owed.kind=shift"},
	}, {
		Name: "the same size changes no track", Given: given{dream}, When: boxes("dream-boxes", "8"), Then: then{"house_rule.set"},
	}, {
		Name:  "there is one of each: a second time is a ruling, which keeps the rest",
		Given: given{dream, mark("dream", 3)}, When: hopes.SetDream{Dream: "A home"},
		Then: then{"dream.set nightmare=Exile heart=Tobin ruling=true"}, Game: then{`dream marked=3 text="A home"`},
	},
		{Name: "even a heart who has retired", Given: given{dream, retire("Tobin")}, When: hopes.SetDream{Dream: "A home"}, Game: then{"game heart=Tobin"}},
		{Name: "but no new heart who has", Given: given{retire("Tobin")}, When: dream, Refused: "Tobin is retired"},
		{Name: "it comes with a nightmare", When: hopes.SetDream{Dream: "Home", Heart: "Mara"}, Refused: "give both --nightmare TEXT and --heart NAME"},
		{Name: "and a heart", When: hopes.SetDream{Dream: "Home", Nightmare: "Exile"}, Refused: "give both --nightmare TEXT and --heart NAME"},
		{Name: "until then it cannot be marked", When: rolled(events.Tie, "dream"), Refused: "set it with `retell dream set"},
		{Name: "other tracks can", Given: given{hopes.AddTrack{Name: "Tide", Kind: events.Countdown, Boxes: 3}},
			When: mark("Tide", 1), Game: then{"Tide marked=1"}},
		{Name: "or shifted", When: shift(events.Dream, "Wren"), Refused: "set it with `retell dream set"},
	})
}

func TestAShiftWaitsForTheScene(t *testing.T) {
	scene, fill, nightmare := rules.StartScene{}, mark("nightmare", 8), shift(events.Nightmare, "")
	shifted := then{"nightmare marked=0"}
	scenario.Run(t, tracked, []scenario.Case{
		{Name: "it is owed at once", Given: given{scene}, When: fill, Game: then{`game owed.kind=shift owed.who=nightmare owed.command="retell scene end"`}},
		{Name: "but waits", Given: given{scene, fill}, When: nightmare, Refused: "`retell scene end` first"},
		{Name: "also if it is resized meanwhile",
			Given: given{scene, fill, hopes.EditTrack{Track: "nightmare", Boxes: "6"}}, When: nightmare, Refused: "`retell scene end` first"},
		{Name: "until the scene ends", Given: given{scene, fill, rules.EndScene{}}, When: nightmare, Game: shifted},
		{Name: "or the next one starts", Given: given{scene, fill, scene}, When: nightmare, Game: shifted},
		{Name: "or the session ends", Given: given{scene, fill, rules.EndSession{}}, When: nightmare, Game: shifted},
		{Name: "outside a scene it does not wait", Given: given{fill}, When: nightmare, Game: shifted},
		{Name: "a track that is not full owes none", Given: given{mark("nightmare", 7)}, When: nightmare, Refused: "`retell track mark nightmare --by +1`"},
	})
}

func TestShifting(t *testing.T) {
	fullDream, fullNightmare := mark("dream", 8), mark("nightmare", 8)
	scenario.Run(t, tracked, []scenario.Case{{
		Name:  "a nightmare shift clears its track alone, sets both texts, and keeps the heart",
		Given: given{mark("dream", 3), fullNightmare}, When: shift(events.Nightmare, ""),
		Then: then{`story.shifted track=nightmare was="The island is sealed" narration="Spring comes." heart=""`},
		Game: then{`dream marked=3 text="Find the seller"`, "nightmare marked=0 text=War", `game heart=Mara owed=""`},
	}, {
		Name:  "a dream shift chooses a heart, and owes everyone who is not retired an advance",
		Given: given{mark("nightmare", 4), fullDream, retire("Wren"), rules.EditCharacter{Who: "Mara", Status: projections.Out}},
		When:  shift(events.Dream, "Tobin"),
		Then:  then{`story.shifted was="The ferry runs" heart=Tobin`, "advance.owed who=Mara", "advance.owed who=Tobin"},
		Game:  then{"dream marked=0", "nightmare marked=4 text=War", "game heart=Tobin owed.kind=advance,advance"},
	},
		{Name: "it needs a narration",
			Given: given{fullNightmare}, When: hopes.ShiftStory{Track: "nightmare", Dream: "A", Nightmare: "B"}, Refused: "the narration is empty"},
		{Name: "a new dream", Given: given{fullNightmare},
			When: hopes.ShiftStory{Track: "nightmare", Narration: "A", Nightmare: "B"}, Refused: "(--dream) is empty"},
		{Name: "and a new nightmare",
			Given: given{fullNightmare}, When: hopes.ShiftStory{Track: "nightmare", Narration: "A", Dream: "B"}, Refused: "(--nightmare) is empty"},
		{Name: "only a dream shift takes a heart", Given: given{fullNightmare}, When: shift(events.Nightmare, "Tobin"), Refused: "leave out --heart"},
		{Name: "and it needs one", Given: given{fullDream}, When: shift(events.Dream, ""), Refused: "add --heart with Tobin or Wren"},
		{Name: "even if there is one choice", Given: given{fullDream, retire("Wren")}, When: shift(events.Dream, ""), Refused: "add --heart with Tobin"},
		{Name: "who differs from the old", Given: given{fullDream}, When: shift(events.Dream, "Mara"), Refused: "choose Tobin or Wren"},
		{Name: "and is not retired", Given: given{fullDream, retire("Wren")}, When: shift(events.Dream, "Wren"), Refused: "Wren is retired"},
		{Name: "unless nobody else is left", Given: given{fullDream, retire("Wren"), retire("Tobin")},
			When: shift(events.Dream, "Mara"), Game: then{"game heart=Mara"}},
		{Name: "then it goes without saying", Given: given{fullDream, retire("Wren"), retire("Tobin")},
			When: shift(events.Dream, ""), Then: then{"story.shifted heart=Mara", "advance.owed"}},
		{Name: "with nobody left it still shifts",
			Given: given{fullDream, retire("Wren"), retire("Tobin"), retire("Mara")}, When: shift(events.Dream, ""), Then: then{"story.shifted"}},
		{Name: "what comes true is the text as last worded", Given: given{fullDream, shift(events.Dream, "Wren"), hopes.SetDream{Dream: "A", Nightmare: "Flood"}, fullNightmare}, When: shift(events.Nightmare, ""), Then: then{"story.shifted was=Flood"}},
		{Name: "two full tracks owe two shifts", Given: given{fullDream}, When: fullNightmare, Game: then{"game owed.kind=shift,shift"}},
		{
			Name: "the dream first: what comes true next is the nightmare that filled", Given: given{fullDream, fullNightmare, shift(events.Dream, "Wren")},
			When: shift(events.Nightmare, ""), Then: then{`story.shifted was="The island is sealed"`}, Game: then{"dream marked=0", "nightmare marked=0"},
		},
		{
			Name: "or the nightmare first", Given: given{fullDream, fullNightmare, shift(events.Nightmare, "")},
			When: shift(events.Dream, "Wren"), Then: then{`story.shifted was="The ferry runs"`, "advance.owed", "advance.owed", "advance.owed"},
		},
		{
			Name:  "and later it is the new one",
			Given: given{fullDream, fullNightmare, shift(events.Dream, "Wren"), shift(events.Nightmare, ""), fullNightmare},
			When:  shift(events.Nightmare, ""), Then: then{"story.shifted was=War"},
		},
	})
}

func TestAdvances(t *testing.T) {
	advance := rules.Advance{Who: "Mara", Ability: "Papers", Skill: "Sailing"}
	scenario.Run(t, slices.Concat(tracked, given{mark("dream", 8), shift(events.Dream, "Wren")}), []scenario.Case{{
		Name: "one ability and one skill", When: advance, Then: then{"advance.taken ability=Papers skill=Sailing"},
		Game: then{`Mara abilities="Back doors,Papers" skills=Sailing`, "game owed.who=Tobin,Wren"},
	},
		{Name: "not the ability alone", When: rules.Advance{Who: "Mara", Ability: "Papers"}, Refused: "give both --ability and --skill"},
		{Name: "nor the skill", When: rules.Advance{Who: "Mara", Skill: "Sailing"}, Refused: "give both --ability and --skill"},
		{Name: "nor neither", When: rules.Advance{Who: "Mara"}, Refused: "say what Mara gains"},
		{Name: "they are new", When: rules.Advance{Who: "Mara", Ability: "back doors", Skill: "Sailing"}, Refused: "twice"},
		{Name: "once for a shift", Given: given{advance}, When: rules.Advance{Who: "Mara", Ability: "A", Skill: "B"}, Refused: "Mara is owed no advance"},
		{
			Name: "two shifts owe two", Given: given{mark("dream", 8), shift(events.Dream, "Mara"), advance},
			When: rules.Advance{Who: "Mara", Ability: "A", Skill: "B"}, Game: then{"Mara skills=Sailing,B advances_owed=0", "Wren advances_owed=2"},
		},
		{Name: "retiring ends it", When: retire("Mara"), Game: then{"game owed.who=Tobin,Wren"}},
		{Name: "a newcomer is owed none", When: rules.AddCharacter{Name: "Ash"}, Game: then{"Ash advances_owed=0"}},
	})
}
