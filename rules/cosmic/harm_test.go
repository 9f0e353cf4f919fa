package cosmic_test

import (
	"slices"
	"testing"

	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/internal/scenario"
)

// hurt gives Ilse a third Condition, with this Out roll.
func hurt(after string, d20 int) cosmic.TakeCondition {
	return cosmic.TakeCondition{Who: "Ilse", Text: "Numb hand", After: after, Dice: faces(d20)}
}

var (
	goOut   = hurt("", 2)
	choose  = cosmic.ChooseTrauma{Who: "Ilse", Condition: "hand"}
	respite = cosmic.TakeRespite{}
	// doom leaves Ilse Out, with two Traumas at level 2.
	doom = given{edit("Ilse", rules.Fields{Level: "2"}), goOut, choose}
)

func TestConditionsAndXP(t *testing.T) {
	miss := task(plain, 20)
	okoro := func(d20 int) cosmic.Side { return cosmic.Side{Who: "Okoro", Approach: "Direct", Dice: faces(d20)} }
	scenario.Run(t, crew, []scenario.Case{
		{
			Name: "one taken for a miss earns 1 XP", Given: given{miss}, When: hurt("last", 20),
			Then: then{`condition.taken text="Numb hand" after.event=8 ruling=""`, "xp.gained from=0 to=1 for=miss", "out.rolled"},
			Game: then{`Ilse xp=1 conditions="Wrenched shoulder,Ringing ears,Numb hand"`},
		},
		{Name: "the miss alone earns none", When: miss, Game: then{"Ilse xp=0"}},
		{Name: "one taken any other way earns none",
			Given: given{miss}, When: hurt("", 20), Then: then{"condition.taken", "out.rolled"}, Game: then{"Ilse xp=0"}},
		{
			Name: "once per miss", Given: given{miss, hurt("last", 20)}, When: cosmic.TakeCondition{Who: "Ilse", Text: "Slow", After: "e8"},
			Refused: "Ilse has already taken a Condition for the miss at e8",
		},
		{Name: "each miss has its own", Given: given{miss, miss, hurt("e8", 20)},
			When: cosmic.TakeCondition{Who: "Ilse", Text: "Slow", After: "last", Dice: faces(20)}, Game: then{"Ilse xp=2"}},
		{Name: "not once Out", Given: given{miss, goOut}, When: cosmic.TakeCondition{Who: "Ilse", Text: "Slow", After: "last"}, Refused: "Ilse is Out"},
		{Name: "not for a hit", Given: given{task(plain, 3)}, When: hurt("last", 20), Refused: "e8 was not a miss for Ilse"},
		{Name: "not for a draw", Given: given{versus(plain, faces(11), plain, 1)}, When: hurt("last", 20), Refused: "e8 was not a miss for Ilse"},
		{Name: "not for another's miss", Given: given{cosmic.Task{Side: okoro(20)}}, When: hurt("e8", 20), Refused: "Ilse had no part in e8"},
		{Name: "for an opposed miss", Given: given{versus(plain, faces(1), plain, 1)}, When: hurt("last", 20), Game: then{"Ilse xp=1"}},
		{Name: "the challenger's hit is the opponent's miss",
			Given: given{cosmic.Oppose{Side: okoro(20), Opponent: task(plain, 1).Side}}, When: hurt("last", 20), Game: then{"Ilse xp=1"}},
		{Name: "and the reverse", Given: given{cosmic.Oppose{Side: okoro(1), Opponent: task(plain, 1).Side}},
			When: hurt("last", 20), Refused: "not a miss for Ilse"},
		{Name: "not one that is held", When: cosmic.TakeCondition{Who: "Ilse", Text: "ringing ears"}, Refused: "twice"},
		{
			Name: "one can be cleared", When: cosmic.ClearCondition{Who: "Ilse", Text: "ears", Reason: "sleep"},
			Then: then{`condition.cleared text="Ringing ears" reason=sleep`}, Game: then{`Ilse conditions="Wrenched shoulder"`},
		},
		{Name: "an NPC's too", Given: given{cosmic.TakeCondition{Who: "Gang", Text: "Slow"}},
			When: cosmic.ClearCondition{Who: "Gang", Text: "slow"}, Game: then{`Gang conditions=""`}},
		{Name: "nor a retired character's", Given: given{rules.RetireCharacter{Who: "Ilse"}},
			When: cosmic.ClearCondition{Who: "Ilse", Text: "ears"}, Refused: "Ilse is retired"},
		{Name: "but no Trauma", When: cosmic.ClearCondition{Who: "Ilse", Text: "Vertigo"}, Refused: `Ilse has no Condition "Vertigo"`},
	})
}

func TestTheOutRoll(t *testing.T) {
	onEqual := given{houseRule("out-on-equal", "true")}
	scenario.Run(t, crew, []scenario.Case{
		{
			Name: "below the number held, the new one too, is Out", When: hurt("", 2),
			Then: then{"condition.taken", "out.rolled dice=2 conditions=3 out=true", "character.went_out"},
			Game: then{"Ilse status=out", "game owed.kind=trauma"},
		},
		{Name: "equal is safe", When: hurt("", 3), Then: then{"condition.taken", "out.rolled out=false"}, Game: then{"Ilse status=active"}},
		{Name: "unless out-on-equal", Given: onEqual, When: hurt("", 3),
			Then: then{"condition.taken", "out.rolled on_equal=true out=true", "character.went_out"}},
		{Name: "above is safe even so", Given: onEqual, When: hurt("", 4), Game: then{"Ilse status=active"}},
		{Name: "it is drawn if it is not entered", When: cosmic.TakeCondition{Who: "Okoro", Text: "Slow"},
			Then: then{"condition.taken", "out.rolled dice=1 dice.sides=20 out=false"}},
		{Name: "the XP is kept", Given: given{task(plain, 20)}, When: hurt("last", 1), Game: then{"Ilse status=out xp=1"}},
	})
}

func TestOutBarsPlayUntilATraumaAndThenARespite(t *testing.T) {
	barred := map[string]rules.Command{
		"task": task(plain), "challenge": versus(plain, nil, plain), "free roll": rules.RollDice{Notation: "d6", Who: "Ilse"},
		"opposition": cosmic.Oppose{Side: cosmic.Side{Who: "Gang"}, Opponent: task(plain).Side},
		"trait":      cosmic.UseTrait{Who: "Ilse", Avoid: "run"}, "Condition": cosmic.TakeCondition{Who: "Ilse", Text: "Slow"},
	}
	var cases []scenario.Case
	for name, move := range barred {
		cases = append(cases,
			scenario.Case{Name: name + " before the Trauma", Given: given{goOut}, When: move, Refused: "the next step is `retell trauma Ilse \"Numb hand\"`"},
			scenario.Case{Name: name + " before the respite", Given: given{goOut, choose}, When: move, Refused: "`retell respite`"},
			scenario.Case{Name: name + " after a respite that came first", Given: given{goOut, respite, choose}, When: move, Refused: "`retell respite`"},
			scenario.Case{Name: name + " after both", Given: given{goOut, choose, respite}, When: move, Game: then{"Ilse status=active"}},
			scenario.Case{Name: name + " once retired", Given: given{rules.RetireCharacter{Who: "Ilse"}}, When: move, Refused: "Ilse is retired"},
		)
	}
	scenario.Run(t, crew, cases)
}

func TestTraumaAndRespite(t *testing.T) {
	scenario.Run(t, crew, []scenario.Case{
		{
			Name: "one Condition becomes a Trauma, and the others are erased", Given: given{goOut}, When: choose,
			Then: then{`trauma.taken text="Numb hand" erased="Wrenched shoulder,Ringing ears"`},
			Game: then{`Ilse status=out conditions="" traumas="Vertigo,Numb hand"`, `game owed=""`},
		},
		{Name: "in other words",
			Given: given{goOut}, When: cosmic.ChooseTrauma{Who: "Ilse", Condition: "ears", As: "Deaf"}, Game: then{"Ilse traumas=Vertigo,Deaf"}},
		{Name: "the same hurt may come twice",
			Given: given{goOut}, When: cosmic.ChooseTrauma{Who: "Ilse", Condition: "ears", As: "Vertigo"}, Game: then{"Ilse traumas=Vertigo,Vertigo"}},
		{Name: "only once Out", When: cosmic.ChooseTrauma{Who: "Ilse", Condition: "ears"}, Refused: "Ilse owes no Trauma"},
		{Name: "only a Condition that is held", Given: given{goOut}, When: cosmic.ChooseTrauma{Who: "Ilse", Condition: "Limp"}, Refused: `no Condition "Limp"`},
		{Name: "none is cleared to dodge it", Given: given{goOut}, When: cosmic.ClearCondition{Who: "Ilse", Text: "hand"}, Refused: "`retell trauma Ilse"},
		{Name: "a ruling that leaves a Condition leaves it owed", Given: given{goOut},
			When: rules.EditCharacter{Who: "Ilse", Status: projections.Out, Drop: list{"Numb hand"}}, Game: then{"game owed.kind=trauma"}},
		{Name: "one that leaves none waives it", Given: given{goOut, rules.EditCharacter{Who: "Ilse", Drop: list{"Numb hand", "Ringing ears", "Wrenched shoulder"}}}, When: respite, Game: then{"Ilse status=active"}},
		{Name: "and is no advance", Given: given{edit("Ilse", rules.Fields{XP: "6"}), cosmic.LevelUp{Who: "Ilse", Raise: "Device"}, goOut, choose},
			When: task(plain), Refused: "`retell respite`"},
		{Name: "the next step is their own", Given: given{goOut, rules.EditCharacter{Who: "Okoro", Status: projections.Out}},
			When: cosmic.UseTrait{Who: "Okoro"}, Refused: "`retell respite`"},
		{Name: "a respite brings them back", Given: given{goOut, choose}, When: respite, Then: then{`respite.taken back=Ilse still_out=""`}},
		{Name: "not before the Trauma", Given: given{goOut}, When: respite, Then: then{`respite.taken back="" still_out=Ilse`}, Game: then{"Ilse status=out"}},
		{Name: "it clears no Conditions", When: respite, Then: then{`respite.taken back=""`}, Game: then{`Ilse conditions="Wrenched shoulder,Ringing ears"`}},
		{Name: "nor brings back the retired", Given: given{rules.RetireCharacter{Who: "Ilse"}}, When: respite, Game: then{"Ilse status=retired"}},
		{
			Name: "the GM can overrule going Out", Given: given{goOut}, When: rules.EditCharacter{Who: "Ilse", Status: projections.Active},
			Game: then{"Ilse status=active", `game owed=""`},
		},
	})
}

func TestRetirement(t *testing.T) {
	owed := then{"game owed.kind=retire owed.who=Ilse"}
	scenario.Run(t, crew, []scenario.Case{
		{Name: "as many Traumas as levels owes it", Given: doom[:2], When: choose, Then: then{"trauma.taken", "retirement.owed traumas=2 level=2"}, Game: owed},
		{Name: "fewer does not, and Scars do not count", Given: given{goOut}, When: choose, Then: then{"trauma.taken"}},
		{
			Name:  "at level 1 the first Trauma owes it",
			Given: given{edit("Okoro", rules.Fields{Conditions: list{"Slow"}}), cosmic.TakeCondition{Who: "Okoro", Text: "Shaken"}},
			When:  cosmic.ChooseTrauma{Who: "Okoro", Condition: "Slow"}, Then: then{"trauma.taken", "retirement.owed traumas=1 level=1"},
		},
		{Name: "a respite does not bring them back",
			Given: doom, When: respite, Then: then{"respite.taken still_out=Ilse"}, Game: append(owed, "Ilse status=out")},
		{Name: "it stays owed with a level more", Given: doom, When: edit("Ilse", rules.Fields{Level: "+3"}), Game: owed},
		{Name: "or a Trauma fewer", Given: doom, When: rules.EditCharacter{Who: "Ilse", Drop: list{"Vertigo"}}, Game: owed},
		{Name: "and is owed once", Given: doom, When: edit("Ilse", rules.Fields{Traumas: list{"Dread"}}), Then: then{"ruling.made"}},
		{Name: "each new scene reminds the table", Given: append(doom, rules.StartScene{}),
			When: rules.StartScene{}, Then: then{"scene.ended", "scene.started", "retirement.recalled who=Ilse"}},
		{Name: "it blocks nobody else", Given: doom, When: cosmic.Task{Side: cosmic.Side{Who: "Okoro", Approach: "Device"}}, Then: then{"task.rolled"}},
		{Name: "their own moves name it", Given: doom, When: task(plain), Refused: "the next step is `retell character retire Ilse"},
		{Name: "retiring settles it", Given: doom, When: rules.RetireCharacter{Who: "Ilse", Text: "Home."}, Game: then{"Ilse status=retired", `game owed=""`}},
		{Name: "for good", Given: append(doom, rules.RetireCharacter{Who: "Ilse"}),
			When: rules.EditCharacter{Who: "Ilse", Status: projections.Out}, Game: then{`game owed=""`}},
		{Name: "and ends the reminders",
			Given: slices.Concat(doom, given{rules.RetireCharacter{Who: "Ilse"}}), When: rules.StartScene{}, Then: then{"scene.started"}},
		{Name: "the GM can overrule it", Given: doom, When: rules.EditCharacter{Who: "Ilse", Status: projections.Active}, Game: then{`game owed=""`}},
		{Name: "a Trauma by hand can owe it",
			When: edit("Okoro", rules.Fields{Traumas: list{"Dread"}}), Then: then{"ruling.made", "retirement.owed who=Okoro"}},
		{Name: "or a level less", When: edit("Ilse", rules.Fields{Level: "1"}), Then: then{"ruling.made", "retirement.owed"}},
		{
			Name: "but no other edit, once it is overruled", Given: slices.Concat(doom, given{rules.EditCharacter{Who: "Ilse", Status: projections.Active}}),
			When: edit("Ilse", rules.Fields{XP: "1"}), Then: then{"ruling.made"},
		},
		{Name: "nor of one who has retired", Given: given{rules.RetireCharacter{Who: "Okoro"}},
			When: edit("Okoro", rules.Fields{Traumas: list{"Dread"}}), Then: then{"ruling.made"}},
		{Name: "a Trauma chosen while it is owed owes no second",
			Given: given{edit("Ilse", rules.Fields{Level: "1"}), goOut}, When: choose, Then: then{"trauma.taken"}},
		{Name: "a new sheet can owe it", When: rules.AddCharacter{Name: "Old", Sheet: rules.Fields{Traumas: list{"Dread"}}}, Game: then{"game owed.who=Old"}},
	})
}
