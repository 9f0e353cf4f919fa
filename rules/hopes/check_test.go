package hopes_test

import (
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
	"github.com/retell/retell/rules/internal/scenario"
)

type (
	given = scenario.Given
	then  = scenario.Then
	list  = []string
)

func faces(each ...int) []int { return each }

// party is three characters in an open session. The next event is e9.
var party = given{
	rules.StartCampaign{Title: "Ashfall", Rules: "hopes"},
	rules.AddCharacter{Name: "Mara", Sheet: rules.Fields{Hope: "2", Abilities: list{"Back doors"}, Hindrances: list{"Limping", "Soaked", "Hunted"}}},
	rules.AddCharacter{Name: "Tobin", Sheet: rules.Fields{Hindrances: list{"Sliced thumb", "Soaked"}}},
	rules.AddCharacter{Name: "Wren"},
	rules.StartSession{},
}

// rolled returns a check of Mara's with 2 dice against 3, which has this outcome.
func rolled(outcome events.Outcome, tracks ...string) hopes.Check {
	highest := map[events.Outcome]int{events.Success: 5, events.Tie: 4, events.Failure: 3}[outcome]
	return hopes.Check{Who: "Mara", Skilled: true, Risk: events.Hopeless, Tracks: tracks, Dice: faces(1, highest), GMDice: faces(2, 4, 1)}
}

func TestCheckComparesTheHighestDice(t *testing.T) {
	scenario.Run(t, party, []scenario.Case{{
		Name: "greater is a success, which earns a hope", When: rolled(events.Success),
		Then: then{"check.rolled outcome=success dice=(1),5 gm_dice=(2),4,(1)", "hope.gained who=Mara from=2 to=3"}, Game: then{"Mara hope=3"},
	}, {
		Name: "equal is a tie, which earns none", When: rolled(events.Tie),
		Then: then{"check.rolled outcome=tie"}, Game: then{"Mara hope=2"},
	}, {
		Name: "less is a failure", When: rolled(events.Failure),
		Then: then{"check.rolled outcome=failure"}, Game: then{"Mara hope=2"},
	}, {
		Name: "the sums and the second dice do not matter",
		When: hopes.Check{Who: "Mara", Action: " climb ", Skilled: true, Risk: events.Desperate, Dice: faces(5, 5), GMDice: faces(1, 5)},
		Then: then{"check.rolled outcome=tie dice=5,(5) action=climb"},
	}, {
		Name: "hope has no cap", Given: given{rules.EditCharacter{Who: "Mara", Sheet: rules.Fields{Hope: "1000000"}}}, When: rolled(events.Success),
		Game: then{"Mara hope=1000001"},
	}})
}

func TestPools(t *testing.T) {
	scenario.Run(t, party, []scenario.Case{{
		Name: "one die against one, drawn in that order", When: hopes.Check{Who: "Mara"}, Draws: faces(2, 6),
		Then: then{"check.rolled dice=2 gm_dice=6 dice.sides=6 gm_dice.sides=6 risk=daring risk_stated=\"\""},
	}, {
		Name: "a skill, a hope and each helper add a die",
		When: hopes.Check{Who: "Mara", Skilled: true, Hope: true, Helpers: list{"tob", "wren"}},
		Then: then{"hope.spent", "check.rolled dice=1,(1),(1),(1),(1) helpers=Tobin,Wren skilled=true hope=true"},
	}, {
		Name: "desperate is two GM dice", When: hopes.Check{Who: "Mara", Risk: "Desp"},
		Then: then{"check.rolled gm_dice=1,(1) risk=desperate risk_stated=true"},
	}, {
		Name: "hopeless is three", When: hopes.Check{Who: "Mara", Risk: events.Hopeless}, Then: then{"check.rolled gm_dice=1,(1),(1)"},
	}, {
		Name: "there is no other risk", When: hopes.Check{Who: "Mara", Risk: "easy"}, Refused: "choose daring, desperate or hopeless",
	}, {
		Name: "one pool entered and one drawn say which is which", When: hopes.Check{Who: "Mara", Dice: faces(1)},
		Then: then{"check.rolled dice.source=entered gm_dice.source=host"},
	}, {
		Name:    "a wrong count says what the pool should be",
		When:    hopes.Check{Who: "Mara", Skilled: true, Hope: true, Helpers: list{"Wren"}, Dice: faces(1, 2, 3)},
		Refused: "Mara's pool is 4d6 (1 base + 1 skilled + 1 hope + 1 helper), and --dice gives 3 faces: enter 4 faces",
	}, {
		Name: "the GM's wrong count draws none of the player's dice", When: hopes.Check{Who: "Mara", GMDice: faces(1, 2)},
		Refused: "the GM's pool is 1d6 (daring), and --gm-dice gives 2 faces",
	}, {
		Name: "a 0 is refused, with no hope spent", When: hopes.Check{Who: "Mara", Hope: true, Dice: faces(0, 3)}, Refused: "a d6 cannot show 0",
	}, {
		Name: "a 7 is refused, with no hope spent", When: hopes.Check{Who: "Mara", Hope: true, Dice: faces(6, 7)}, Refused: "a d6 cannot show 7",
	}})
}

func TestHope(t *testing.T) {
	hopeful := func(highest int) hopes.Check {
		return hopes.Check{Who: "Mara", Hope: true, Dice: faces(1, highest), GMDice: faces(4)}
	}
	scenario.Run(t, party, []scenario.Case{{
		Name: "a success with hope earns none back", When: hopeful(6),
		Then: then{"hope.spent who=Mara from=2 to=1", "check.rolled outcome=success"}, Game: then{"Mara hope=1"},
	}, {
		Name: "it is spent on a tie", When: hopeful(4), Game: then{"Mara hope=1"},
	}, {
		Name: "it is spent on a failure", When: hopeful(2), Game: then{"Mara hope=1"},
	}, {
		Name: "it is the roller's own, not a helper's", When: hopes.Check{Who: "Tobin", Hope: true, Helpers: list{"Mara"}},
		Refused: "Tobin has no hope to spend",
	}, {
		Name: "it pays for an ability outside a check", When: hopes.SpendHope{Who: "Mara", Reason: "a back door"},
		Then: then{`hope.spent from=2 to=1 reason="a back door"`}, Game: then{"Mara hope=1"},
	}, {
		Name: "it cannot go below 0", When: hopes.SpendHope{Who: "Tobin"}, Refused: "Tobin has no hope to spend",
	}, {
		Name: "the retired spend none", Given: given{rules.RetireCharacter{Who: "Mara"}}, When: hopes.SpendHope{Who: "Mara"}, Refused: "Mara is retired",
	}, {
		Name: "a new character has none", When: rules.AddCharacter{Name: "Ash", Sheet: rules.Fields{Kit: "Tinker", Skills: list{"Locks", "Old lore"}}},
		Then: then{"character.added", "hopes_sheet.opened hope=0"}, Game: then{`Ash hope=0 kit=Tinker skills="Locks,Old lore"`},
	}, {
		Name: "starting-hope is for those who come later", Given: given{rules.SetHouseRule{Key: "starting-hope", Value: "3"}},
		When: rules.AddCharacter{Name: "Ash"}, Game: then{"Ash hope=3", "Wren hope=0"},
	}})
}

func TestImpactAndCost(t *testing.T) {
	modified := func(impact, cost int) hopes.Check {
		check := rolled(events.Tie)
		check.Impact, check.Cost, check.Ability = impact, cost, "doors"
		return check
	}
	scenario.Run(t, party, []scenario.Case{
		{Name: "they are the sizes of the pools", When: rolled(events.Tie), Then: then{"check.rolled impact=2 cost=3"}},
		{Name: "an ability modifies them", When: modified(+2, -1), Then: then{`check.rolled impact=4 cost=2 ability="Back doors"`}},
		{Name: "neither falls below 0", When: modified(-3, -4), Then: then{"check.rolled impact=0 cost=0"}},
		{Name: "the ability is on the sheet", When: hopes.Check{Who: "Mara", Ability: "Flight"}, Refused: `Mara has no ability "Flight"`},
		{Name: "a modifier has its limit", When: modified(0, 1_000_001), Refused: "--cost cannot be 1000001"},
	})
}

func TestHelpers(t *testing.T) {
	helped := func(helpers ...string) hopes.Check { return hopes.Check{Who: "Mara", Helpers: helpers} }
	scenario.Run(t, party, []scenario.Case{{
		Name: "they gain no hope", When: helped("Tobin"), Draws: faces(6, 1, 2),
		Then: then{"check.rolled outcome=success", "hope.gained who=Mara"}, Game: then{"Tobin hope=0"},
	},
		{Name: "the roller is none", When: helped("mar"), Refused: "Mara is the one who rolls"},
		{Name: "they are distinct", When: helped("Tobin", "tob"), Refused: "Tobin is named twice"},
		{Name: "they are not retired", Given: given{rules.RetireCharacter{Who: "Wren"}}, When: helped("Wren"), Refused: "Wren is retired"},
		{
			Name: "they are not Out", Given: given{rules.EditCharacter{Who: "Wren", Status: projections.Out}}, When: helped("Wren"),
			Refused: "Wren is Out, and cannot help: bring them back with `retell character edit Wren --status active`",
		},
	})
}

func TestHindrancesRaiseAnUnstatedRisk(t *testing.T) {
	hindered := func(risk events.Risk, hindrances ...string) hopes.Check {
		return hopes.Check{Who: "Mara", Helpers: list{"Tobin"}, Risk: risk, Hindrances: hindrances}
	}
	scenario.Run(t, party, []scenario.Case{
		{Name: "those that are not named do nothing", When: hindered(""), Then: then{"check.rolled risk=daring"}},
		{Name: "one", When: hindered("", "limp"), Then: then{"check.rolled risk=desperate gm_dice=1,(1) hindrances.text=Limping"}},
		{Name: "two, one a helper's", When: hindered("", "limp", "thumb"), Then: then{"check.rolled risk=hopeless hindrances.who=Mara,Tobin"}},
		{Name: "up to hopeless", When: hindered("", "limp", "hunted", "thumb"), Then: then{"check.rolled risk=hopeless"}},
		{Name: "a stated risk is final", When: hindered(events.Daring, "limp", "thumb"), Then: then{"check.rolled risk=daring gm_dice=1"}},
		{Name: "one that two have counts for each", When: hindered("", "soaked", "soaked"), Then: then{"check.rolled hindrances.who=Mara,Tobin"}},
		{Name: "one that one has counts once", When: hindered("", "limp", "limp"), Refused: `"Limping" is named twice`},
		{Name: "a bystander's does not count", When: hopes.Check{Who: "Mara", Hindrances: list{"thumb"}}, Refused: `Mara has no hindrance "thumb"`},
	})
}

func TestTakingAndClearingHindrances(t *testing.T) {
	helpedTie := hopes.Check{Who: "Mara", Helpers: list{"Tobin"}}
	take := func(who, after string) hopes.AddHindrance {
		return hopes.AddHindrance{Who: who, Text: "Seen", After: after}
	}
	scenario.Run(t, party, []scenario.Case{{
		Name: "after a tie", Given: given{rolled(events.Tie)}, When: take("Mara", "last"),
		Then: then{"hindrance.taken who=Mara text=Seen after.event=9"}, Game: then{"Mara hindrances=Limping,Soaked,Hunted,Seen"},
	},
		{Name: "after a failure", Given: given{rolled(events.Failure)}, When: take("Mara", "e9"), Then: then{"hindrance.taken after.event=9"}},
		{Name: "not after a success", Given: given{rolled(events.Success)}, When: take("Mara", "last"), Refused: "e9 was a success"},
		{Name: "a helper shares the risk", Given: given{helpedTie, take("Mara", "last")},
			When: take("Tobin", "last"), Then: then{"hindrance.taken after.event=9"}},
		{Name: "a bystander does not", Given: given{helpedTie}, When: take("Wren", "e9"), Refused: "Wren had no part in e9"},
		{
			Name: "one each for a check", Given: given{helpedTie, take("Mara", "last")}, When: hopes.AddHindrance{Who: "Mara", Text: "Lost", After: "last"},
			Refused: "Mara has already taken a hindrance for e9",
		},
		{Name: "with no roll at all", When: take("Wren", ""), Then: then{`hindrance.taken after=""`}},
		{Name: "not the same one twice", When: hopes.AddHindrance{Who: "Mara", Text: "LIMPING"}, Refused: `the hindrance "LIMPING" twice`},
		{
			Name: "it is removed by saying how", When: hopes.ClearHindrance{Who: "Tobin", Text: "thumb", How: "A bandage"},
			Then: then{`hindrance.cleared text="Sliced thumb" how="A bandage"`}, Game: then{"Tobin hindrances=Soaked"},
		},
		{Name: "only one that is held", When: hopes.ClearHindrance{Who: "Wren", Text: "thumb"}, Refused: "there is nothing to clear"},
	})
}
