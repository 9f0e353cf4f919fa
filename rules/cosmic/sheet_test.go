package cosmic_test

import (
	"testing"

	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/internal/scenario"
)

func scored(approach string, value rules.Amount) rules.Fields {
	return rules.Fields{Approaches: []rules.Score{{Approach: approach, Value: value}}}
}

func TestNewCharacter(t *testing.T) {
	add := func(sheet rules.Fields) rules.AddCharacter { return rules.AddCharacter{Name: "Vey", Sheet: sheet} }
	scenario.Run(t, crew, []scenario.Case{
		{
			Name: "each Approach is 3d6, at level 1 with no XP", When: add(rules.Fields{}), Draws: faces(1, 2, 3, 4, 5, 6, 6, 6, 6),
			Then: then{"character.added", "cosmic_sheet.opened approaches=Direct,Discrete,Device approaches.score=6,15,18 approaches.dice.sides=6,6,6,6,6,6,6,6,6"},
			Game: then{`Vey level=1 xp=0 approaches.Device=18 specializations=""`},
		},
		{
			Name: "unless it is given", When: add(scored("Discreet", "20")), Draws: faces(2, 2, 2, 3, 3, 3),
			Then: then{"character.added", "cosmic_sheet.opened approaches.score=6,20,9 approaches.dice=2,2,2,,3,3,3"},
		},
		{Name: "they are drawn under dice=entered too",
			Given: given{houseRule("dice", "entered")}, When: add(rules.Fields{}), Game: then{"Vey approaches.Direct=3"}},
		{Name: "a score is at most 20", When: add(scored("Device", "21")), Refused: "Device cannot be 21: give a number from 1 to 20"},
		{Name: "and at least 1", When: add(scored("Device", "0")), Refused: "Device cannot be 0"},
		{Name: "and no modifier", When: add(scored("Device", "+2")), Refused: "without a sign, as --approach Device=12"},
		{Name: "and not empty", When: add(scored("Device", "")), Refused: "Device has no score"},
		{Name: "each is given once",
			When: add(rules.Fields{Approaches: append(scores("1", "2", "3"), scores("4", "", "")[0])}), Refused: "Direct is given twice"},
		{Name: "of the table's Approaches", When: add(scored("Divine", "9")), Refused: `there is no Approach "Divine": did you mean "Device"`},
		{Name: "which a house rule names", Given: given{houseRule("approaches", "Mind, Body")},
			When: add(scored("body", "9")), Game: then{"Vey approach_order=Mind,Body approaches.Body=9"}},
		{Name: "in either spelling", Given: given{houseRule("approaches", "Discreet,Loud")},
			When: add(scored("Discrete", "9")), Game: then{"Vey approaches.Discreet=9"}},
		{Name: "or in both", Given: given{houseRule("approaches", "Discreet,Discrete")},
			When: add(scored("Discrete", "9")), Game: then{"Vey approaches.Discreet=3 approaches.Discrete=9"}},
		{Name: "with no scores", When: houseRule("approaches", "Mind=3"), Refused: "takes names alone"},
		{Name: "and none twice", When: houseRule("approaches", "Mind,mind"), Refused: "twice"},
		{Name: "starting-level is for those who come later",
			Given: given{houseRule("starting-level", "2")}, When: add(rules.Fields{}), Game: then{"Vey level=2", "Okoro level=1"}},
		{Name: "and is at least 1", When: houseRule("starting-level", "0"), Refused: "starting-level cannot be 0"},
	})
}

func TestTheGMChangesAnySheetByHand(t *testing.T) {
	scenario.Run(t, crew, []scenario.Case{
		{Name: "a score", When: edit("Ilse", scored("Device", "-1")),
			Then: then{"ruling.made field=approach text=Device from=14 to=13"}, Game: then{"Ilse approaches.Device=13"}},
		{Name: "the first too", When: edit("Ilse", scored("Direct", "4")), Game: then{"Ilse approaches.Direct=4 approach_order=Direct,Discrete,Device"}},
		{Name: "level and XP", When: edit("Ilse", rules.Fields{Level: "+2", XP: "7"}), Game: then{"Ilse level=5 xp=7"}},
		{Name: "no XP below 0", When: edit("Ilse", rules.Fields{XP: "-1"}), Refused: "Ilse's xp cannot be -1"},
		{Name: "no level below 1", When: edit("Ilse", rules.Fields{Level: "0"}), Refused: "Ilse's level cannot be 0"},
		{
			Name: "each list, with no Out roll",
			When: edit("Ilse", rules.Fields{Specializations: list{"A"}, Traits: list{"B"}, Conditions: list{"C"}, Traumas: list{"D"}, Scars: list{"E"}}),
			Then: then{"ruling.made", "ruling.made", "ruling.made", "ruling.made", "ruling.made"},
			Game: then{`Ilse specializations=Brawling,A traits=Exo-arm,B conditions="Wrenched shoulder,Ringing ears,C" traumas=Vertigo,D scars=Burns,E`},
		},
		{
			Name: "dropping from each", When: rules.EditCharacter{Who: "Ilse", Drop: list{"Brawling", "Exo-arm", "Ringing ears", "Vertigo", "Burns"}},
			Game: then{`Ilse specializations="" traits="" conditions="Wrenched shoulder" traumas="" scars=""`},
		},
		{
			Name:  "an Approach that a house rule has since added",
			Given: given{houseRule("approaches", "Direct,Luck")}, When: edit("Ilse", scored("Luck", "9")),
			Game: then{"Ilse approach_order=Direct,Discrete,Device,Luck approaches.Luck=9"},
		},
		{
			Name: "an NPC", When: cosmic.EditNPC{Who: "Gang", Name: "Mob", Score: "+2",
				Specializations: list{"Riot"}, Resistances: list{"guns"}, Drop: list{"Guns"}},
			Game: then{"Mob score=13 specializations=Ambush,Riot resistances=Bribes,guns"},
		},
		{Name: "within a d20", When: cosmic.EditNPC{Who: "Gang", Score: "21"}, Refused: "from 1 to 20"},
		{Name: "and to some effect", When: cosmic.EditNPC{Who: "Gang", Score: "11"}, Refused: "would change nothing"},
	})
}

func TestNewNPC(t *testing.T) {
	scenario.Run(t, crew, []scenario.Case{
		{
			Name: "it has one score, Specializations and Resistances",
			When: cosmic.AddNPC{Name: "Storm", Score: 20, Specializations: list{"Hail"}, Resistances: list{"Wind"}},
			Then: then{"npc.added"}, Game: then{"Storm score=20 specializations=Hail resistances=Wind overcome=false"},
		},
		{Name: "its score fits a d20", When: cosmic.AddNPC{Name: "Storm", Score: 21}, Refused: "--score cannot be 21"},
		{Name: "its name is no character's", When: cosmic.AddNPC{Name: "ilse", Score: 5}, Refused: `"Ilse" is already at the table`},
		{Name: "even by renaming", When: cosmic.EditNPC{Who: "Gang", Name: "Okoro"}, Refused: `"Okoro" is already at the table`},
		{Name: "and no character's is its", When: rules.AddCharacter{Name: "gang"}, Refused: `"Gang" is already at the table`},
	})
}
