package cosmic_test

import (
	"testing"

	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/internal/scenario"
)

type (
	given = scenario.Given
	then  = scenario.Then
	list  = []string
)

func faces(each ...int) []int { return each }

func scores(direct, discrete, device rules.Amount) []rules.Score {
	return []rules.Score{{Approach: "Direct", Value: direct}, {Approach: "Discrete", Value: discrete}, {Approach: "Device", Value: device}}
}

func edit(who string, sheet rules.Fields) rules.EditCharacter {
	return rules.EditCharacter{Who: who, Sheet: sheet}
}

func houseRule(key, value string) rules.SetHouseRule {
	return rules.SetHouseRule{Key: key, Value: value}
}

// crew is two characters and an NPC in an open session. The next event is e8.
var crew = given{
	rules.StartCampaign{Title: "Relay Nine", Rules: "cosmic"},
	rules.AddCharacter{Name: "Ilse", Sheet: rules.Fields{
		Approaches: scores("10", "7", "14"), Level: "3", Specializations: list{"Brawling"}, Traits: list{"Exo-arm"},
		Conditions: list{"Wrenched shoulder", "Ringing ears"}, Traumas: list{"Vertigo"}, Scars: list{"Burns"},
	}},
	rules.AddCharacter{Name: "Okoro", Sheet: rules.Fields{Approaches: scores("7", "12", "14"), Specializations: list{"Hacking"}}},
	cosmic.AddNPC{Name: "Gang", Score: 11, Specializations: list{"Ambush"}, Resistances: list{"Guns", "Bribes"}},
	rules.StartSession{},
}

// task returns one of Ilse's at a score of 10.
func task(side cosmic.Side, dice ...int) cosmic.Task {
	side.Who, side.Approach, side.Dice = "Ilse", "Direct", dice
	return cosmic.Task{Side: side}
}

// versus returns a roll of Ilse's, at 10, against the gang, at 11.
func versus(mine cosmic.Side, dice []int, theirs cosmic.Side, theirDice ...int) cosmic.Oppose {
	theirs.Who, theirs.Dice = "Gang", theirDice
	return cosmic.Oppose{Side: task(mine, dice...).Side, Opponent: theirs}
}

var (
	plain    = cosmic.Side{}
	benefit  = cosmic.Side{Edge: "cover"}
	drawback = cosmic.Side{Drawback: "darkness"}
)

func TestTask(t *testing.T) {
	scenario.Run(t, crew, []scenario.Case{
		{Name: "below is a hit", When: task(plain, 9), Then: then{"task.rolled outcome=hit who=Ilse approach=Direct score=10 lean=plain result=9"}},
		{Name: "equal is extraordinary", When: task(plain, 10), Then: then{"task.rolled outcome=extraordinary"}},
		{Name: "above is a miss", When: task(plain, 11), Then: then{"task.rolled outcome=miss"}},
		{Name: "a benefit keeps the lower", When: task(benefit, 15, 4), Then: then{"task.rolled outcome=hit dice=(15),4 result=4"}},
		{Name: "of two misses too", When: task(benefit, 15, 12), Then: then{"task.rolled outcome=miss dice=(15),12"}},
		{Name: "but either die equal is extraordinary", When: task(benefit, 3, 10), Then: then{"task.rolled outcome=extraordinary dice=(3),10"}},
		{Name: "a drawback keeps the worse", When: task(drawback, 4, 15), Then: then{"task.rolled outcome=miss dice=(4),15 result=15"}},
		{Name: "a hit is worse than extraordinary", When: task(drawback, 3, 10), Then: then{"task.rolled outcome=hit dice=3,(10)"}},
		{Name: "both equal is extraordinary", When: task(drawback, 10, 10), Then: then{"task.rolled outcome=extraordinary"}},
		{Name: "a miss is worse than extraordinary", When: task(drawback, 10, 15), Then: then{"task.rolled outcome=miss"}},
		{Name: "the d20 is drawn if it is not entered", When: task(plain), Draws: faces(20), Then: then{"task.rolled dice=20 dice.sides=20 dice.source=host"}},
		{Name: "two dice with no lean", When: task(plain, 3, 4), Refused: "Ilse's pool is 1d20 (no benefit and no drawback)"},
		{Name: "one die with a lean", When: task(benefit, 3), Refused: "Ilse's pool is 2d20 (with a benefit)"},
		{Name: "a 21", When: task(plain, 21), Refused: "a d20 cannot show 21"},
		{Name: "no Approach", When: cosmic.Task{Side: cosmic.Side{Who: "Ilse"}}, Refused: "add --approach with Direct, Discrete or Device"},
		{Name: "Discreet", When: cosmic.Task{Side: cosmic.Side{Who: "Ilse", Approach: "discreet"}}, Then: then{"task.rolled approach=Discrete score=7"}},
		{Name: "an NPC rolls none", When: cosmic.Task{Side: cosmic.Side{Who: "Gang"}}, Refused: `there is no character "Gang"`},
	})
}

func TestBenefitsAndDrawbacks(t *testing.T) {
	naming := func(conditions ...string) cosmic.Task { return task(cosmic.Side{Conditions: conditions}) }
	scenario.Run(t, crew, []scenario.Case{
		{Name: "a Specialization", When: task(cosmic.Side{Specialization: "brawl"}, 3, 10),
			Then: then{"task.rolled lean=benefit benefits=Brawling outcome=extraordinary"}},
		{Name: "a Condition", When: task(cosmic.Side{Conditions: list{"shoulder"}}, 4, 15),
			Then: then{`task.rolled lean=drawback drawbacks="Wrenched shoulder" outcome=miss`}},
		{Name: "a Trauma", When: naming("vertigo"), Then: then{"task.rolled lean=drawback drawbacks=Vertigo"}},
		{Name: "a Scar", When: naming("burns"), Then: then{"task.rolled lean=drawback drawbacks=Burns"}},
		{Name: "more drawbacks add no third die", When: naming("burns", "vertigo", "Burns"), Then: then{"task.rolled dice=1,(1) drawbacks=Burns,Vertigo"}},
		{Name: "nor more benefits", When: task(cosmic.Side{Specialization: "Brawling", Edge: "cover"}),
			Then: then{"task.rolled dice=1,(1) benefits=Brawling,cover"}},
		{
			Name: "any of both cancel all", When: task(cosmic.Side{Specialization: "Brawling", Conditions: list{"shoulder", "ears"}, Drawback: "darkness"}),
			Then: then{"task.rolled lean=plain dice=1"},
		},
		{Name: "and the pool says so", When: task(cosmic.Side{Edge: "cover", Drawback: "darkness"}, 3, 4), Refused: "1d20 (benefits and drawbacks cancel)"},
		{Name: "another's Specialization", When: task(cosmic.Side{Specialization: "Hacking"}),
			Refused: `Ilse has no Specialization "Hacking": did you mean "Brawling"?`},
		{Name: "a Condition that is not held", When: naming("Limping"), Refused: `Ilse has no Condition, Trauma or Scar "Limping"`},
		{Name: "past the limit", When: naming(make(list, 201)...), Refused: "the limit of 200 Conditions"},
	})
}

func TestOpposedRoll(t *testing.T) {
	okoro := cosmic.Side{Who: "Okoro", Approach: "Discrete", Dice: faces(2)}
	scenario.Run(t, crew, []scenario.Case{
		{Name: "higher is a hit", When: versus(plain, faces(12), plain, 3),
			Then: then{"opposed.rolled outcome=hit challenger.result=12 opponent.result=11 opponent.npc=true"}},
		{Name: "equal is a draw", When: versus(plain, faces(11), plain, 3), Then: then{"opposed.rolled outcome=draw"}},
		{Name: "lower is a miss", When: versus(plain, faces(17), plain, 18), Then: then{"opposed.rolled outcome=miss opponent.result=18"}},
		{Name: "each side has at least its score", When: versus(plain, faces(9), plain, 1), Then: then{"opposed.rolled outcome=miss challenger.result=10"}},
		{Name: "a die equal to the score is not extraordinary", When: versus(benefit, faces(10, 10), plain, 1), Then: then{"opposed.rolled outcome=miss"}},
		{Name: "a benefit keeps the higher", When: versus(benefit, faces(4, 16), plain, 15), Then: then{"opposed.rolled outcome=hit challenger.dice=(4),16"}},
		{
			Name: "a drawback keeps the lower, before the score applies", When: versus(drawback, faces(4, 16), plain, 1),
			Then: then{"opposed.rolled challenger.dice=4,(16) challenger.result=10"},
		},
		{
			Name: "an NPC's Specialization is its benefit", When: versus(plain, faces(15), cosmic.Side{Specialization: "amb"}, 2, 16),
			Then: then{"opposed.rolled outcome=miss opponent.lean=benefit challenger.lean=plain"},
		},
		{
			Name: "and its Condition its drawback", Given: given{cosmic.TakeCondition{Who: "Gang", Text: "Rattled"}},
			When: versus(plain, faces(15), cosmic.Side{Conditions: list{"rattled"}}, 2, 16), Then: then{"opposed.rolled outcome=hit opponent.lean=drawback"},
		},
		{
			Name: "against a character", When: cosmic.Oppose{Side: task(plain, 12).Side, Opponent: okoro},
			Then: then{`opposed.rolled outcome=draw opponent.approach=Discrete opponent.score=12 opponent.npc=""`},
		},
		{Name: "an NPC can be the challenger", When: cosmic.Oppose{Side: cosmic.Side{Who: "Gang"}, Opponent: okoro}, Then: then{"opposed.rolled outcome=miss"}},
		{Name: "the challenger's dice are drawn first", When: versus(plain, nil, plain),
			Draws: faces(5, 6), Then: then{"opposed.rolled challenger.dice=5 opponent.dice=6"}},
		{Name: "a character opposes with an Approach", When: cosmic.Oppose{Side: okoro, Opponent: cosmic.Side{Who: "Ilse"}}, Refused: "add --vs-approach"},
		{Name: "an NPC has none", When: versus(plain, nil, cosmic.Side{Approach: "Direct"}), Refused: "leave out --vs-approach"},
		{Name: "nobody is on both sides", When: cosmic.Oppose{Side: okoro, Opponent: okoro}, Refused: "Okoro is on both sides"},
		{Name: "the opponent's wrong count", When: versus(plain, nil, benefit, 4), Refused: "Gang's pool is 2d20 (with a benefit), and --vs-dice gives 1 face"},
	})
}

func TestAfterAHitOnAnNPC(t *testing.T) {
	hit, draw, miss := versus(plain, faces(12), plain, 1), versus(plain, faces(11), plain, 1), versus(plain, faces(1), plain, 1)
	breaks := func(resistance, after string) cosmic.BreakResistance {
		return cosmic.BreakResistance{Who: "Gang", Resistance: resistance, After: after}
	}
	rattle := cosmic.TakeCondition{Who: "Gang", Text: "Rattled", After: "last"}
	overcome := given{breaks("Guns", ""), breaks("Bribes", "")}
	scenario.Run(t, crew, []scenario.Case{
		{
			Name: "one Resistance breaks", Given: given{hit}, When: breaks("gun", "last"),
			Then: then{`resistance.broken text=Guns left=1 after.event=8 ruling=""`}, Game: then{"Gang resistances=Bribes overcome=false"},
		},
		{Name: "it takes a Condition, with no Out roll or XP", Given: given{hit}, When: rattle,
			Then: then{`condition.taken npc=true ruling=""`}, Game: then{"Gang conditions=Rattled"}},
		{Name: "or both", Given: given{hit, rattle}, When: breaks("Guns", "last"), Game: then{"Gang conditions=Rattled resistances=Bribes"}},
		{Name: "also if the hit overcame it", Given: given{breaks("Guns", ""), hit, breaks("Bribes", "last")},
			When: rattle, Game: then{"Gang conditions=Rattled overcome=true"}},
		{Name: "not two Resistances", Given: given{hit, breaks("Guns", "last")}, When: breaks("Bribes", "last"), Refused: "has already broken a Resistance"},
		{Name: "not two Conditions",
			Given: given{hit, rattle}, When: cosmic.TakeCondition{Who: "Gang", Text: "Slow", After: "e8"}, Refused: "has already given it a Condition"},
		{Name: "not after a draw", Given: given{draw}, When: breaks("Guns", "last"), Refused: "e8 was not a hit on Gang"},
		{Name: "not after a miss", Given: given{miss}, When: rattle, Refused: "e8 was not a hit on Gang"},
		{Name: "not after a task", Given: given{task(plain, 3)}, When: breaks("Guns", "e8"), Refused: "e8 was not a hit on Gang"},
		{Name: "last is the latest roll against it", Given: given{hit, task(plain, 20)},
			When: breaks("Guns", "last"), Then: then{"resistance.broken after.event=8"}},
		{
			Name: "its own miss is a hit on it", Given: given{cosmic.Oppose{Side: cosmic.Side{Who: "Gang"}, Opponent: task(plain, 12).Side}},
			When: breaks("Guns", "last"), Then: then{"resistance.broken"},
		},
		{Name: "so is an avoided roll", Given: given{cosmic.UseTrait{Who: "Ilse", Avoid: "push past"}},
			When: breaks("Guns", "e8"), Then: then{`resistance.broken ruling=""`}},
		{Name: "with no roll it is a ruling", When: breaks("Guns", ""), Then: then{"resistance.broken ruling=true"}},
		{Name: "a Condition too", When: cosmic.TakeCondition{Who: "Gang", Text: "Slow"}, Then: then{"condition.taken ruling=true"}},
		{Name: "it has no Out roll to enter", When: cosmic.TakeCondition{Who: "Gang", Text: "Slow", Dice: faces(1)}, Refused: "makes no Out roll"},
		{Name: "the last Resistance overcomes it", Given: overcome[:1], When: overcome[1],
			Then: then{"resistance.broken left=0", "npc.overcome"}, Game: then{"Gang overcome=true"}},
		{Name: "then it rolls no more", Given: overcome, When: hit, Refused: "the group has overcome Gang: to undo that"},
		{Name: "and takes no other Condition", Given: overcome, When: cosmic.TakeCondition{Who: "Gang", Text: "Slow"}, Refused: "has overcome Gang"},
		{Name: "a new Resistance brings it back",
			Given: overcome, When: cosmic.EditNPC{Who: "Gang", Resistances: list{"Rage"}}, Game: then{"Gang overcome=false"}},
		{Name: "no other edit does", Given: overcome, When: cosmic.EditNPC{Who: "Gang", Specializations: list{"Rage"}}, Game: then{"Gang overcome=true"}},
		{Name: "and no edit overcomes it", When: cosmic.EditNPC{Who: "Gang", Drop: list{"Guns", "Bribes"}}, Game: then{"Gang overcome=false"}},
		{Name: "else it leaves as the next session starts",
			Given: append(overcome, rules.EndSession{}), When: rules.StartSession{}, Game: then{`game npcs=""`}},
		{Name: "one that stands stays", Given: given{rules.EndSession{}}, When: rules.StartSession{}, Game: then{"game npcs=Gang"}},
	})
}
