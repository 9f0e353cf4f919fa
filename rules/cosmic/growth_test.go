package cosmic_test

import (
	"slices"
	"testing"

	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/internal/scenario"
)

func TestUniqueTrait(t *testing.T) {
	use := func(trait string, d20 ...int) cosmic.UseTrait {
		return cosmic.UseTrait{Who: "Ilse", Trait: trait, Avoid: "lift it", Dice: d20}
	}
	won, lost, chains := use("", 2), use("", 3), houseRule("trait-chains", "true")
	second := edit("Ilse", rules.Fields{Traits: list{"Friends"}})
	scenario.Run(t, crew, []scenario.Case{
		{Name: "it avoids a roll", When: lost, Then: then{`trait.used trait=Exo-arm avoid="lift it" dice=3 level=3`}},
		{
			Name: "or clears a Condition", When: cosmic.UseTrait{Who: "Ilse", Clear: "ears"},
			Then: then{`trait.used clear="Ringing ears" roll=""`, "condition.cleared"}, Game: then{`Ilse conditions="Wrenched shoulder"`},
		},
		{Name: "not both", When: cosmic.UseTrait{Who: "Ilse", Avoid: "run", Clear: "ears"}, Refused: "give --avoid ACTION or --clear CONDITION"},
		{Name: "nor neither", When: cosmic.UseTrait{Who: "Ilse"}, Refused: "give --avoid ACTION or --clear CONDITION"},
		{Name: "the action says something", When: cosmic.UseTrait{Who: "Ilse", Avoid: " "}, Refused: "the action is empty"},
		{Name: "clearing is no roll", Given: given{cosmic.UseTrait{Who: "Ilse", Clear: "ears"}},
			When: cosmic.BreakResistance{Who: "Gang", Resistance: "Guns", After: "e8"}, Refused: "e8 is not among"},
		{Name: "an avoided roll is a hit, and no miss", Given: given{lost}, When: hurt("e8", 20), Refused: "e8 was not a miss"},
		{Name: "and is never last", Given: given{task(plain, 20), lost}, When: hurt("last", 20), Game: then{"Ilse xp=1"}},
		{Name: "a d20 equal to the level wins nothing", When: lost, Then: then{"trait.used again=false"}, Game: then{`Ilse traits_ready=""`}},
		{Name: "so it is once a session", Given: given{lost}, When: use(""), Refused: `Ilse has no use of "Exo-arm" left in this session`},
		{Name: "and is back in the next", Given: given{lost, rules.EndSession{}}, When: lost, Then: then{"session.started", "trait.used dice=3"}},
		{Name: "below the level wins one more use", When: won, Then: then{"trait.used again=true"}, Game: then{"Ilse traits_ready=Exo-arm"}},
		{Name: "which rolls for no third", Given: given{won}, When: use(""), Then: then{`trait.used dice="" again=false`}, Game: then{`Ilse traits_ready=""`}},
		{Name: "and takes no die", Given: given{won}, When: won, Refused: "leave out --dice"},
		{Name: "unless trait-chains", Given: given{chains, won, won}, When: won, Then: then{"trait.used dice=2 again=true"}},
		{Name: "a chain ends at a d20 that fails", Given: given{chains, won, lost}, When: won, Refused: "has no use"},
		{Name: "of several, one is named", Given: given{second}, When: won, Refused: "add --trait with Exo-arm or Friends"},
		{Name: "each has its own uses", Given: given{second, use("exo", 20)}, When: won, Then: then{"trait.used trait=Friends dice=2"}},
		{Name: "and lends none", Given: given{second, use("exo", 20)}, When: use("exo"), Refused: "has no use"},
		{Name: "with none", When: cosmic.UseTrait{Who: "Okoro", Avoid: "run"}, Refused: "Okoro has no Unique Trait: add one"},
	})
}

func TestLevelUp(t *testing.T) {
	xp := func(amount rules.Amount) rules.EditCharacter { return edit("Ilse", rules.Fields{XP: amount}) }
	learn := func(d20 int) cosmic.LevelUp {
		return cosmic.LevelUp{Who: "Ilse", Specialization: "Law", Dice: faces(d20)}
	}
	raise, treat := cosmic.LevelUp{Who: "Ilse", Raise: "discreet"}, cosmic.LevelUp{Who: "Ilse", Treat: "vert"}
	level4 := edit("Ilse", rules.Fields{Level: "4", XP: "8"})
	scenario.Run(t, slices.Concat(crew, given{xp("6")}), []scenario.Case{
		{
			Name: "twice the level in XP buys a level and a Specialization", When: learn(20),
			Then: then{"level.gained level=4 xp_spent=6"}, Game: then{"Ilse level=4 xp=0 specializations=Brawling,Law"},
		},
		{Name: "one less does not", Given: given{xp("5")}, When: raise, Refused: "Ilse has 5 XP, and needs 6 to leave level 3"},
		{Name: "XP goes to 0 however much there was", Given: given{xp("20")}, When: learn(20), Game: then{"Ilse level=4 xp=0"}},
		{Name: "or +1 to an Approach", When: raise, Then: then{"level.gained raised=Discrete score=8"},
			Game: then{"Ilse approaches.Discrete=8 approaches.Direct=10"}},
		{Name: "up to 20", Given: given{edit("Ilse", rules.Fields{Approaches: scores("1", "19", "1")})},
			When: raise, Game: then{"Ilse approaches.Discrete=20"}},
		{Name: "and no further", Given: given{edit("Ilse", rules.Fields{Approaches: scores("1", "20", "1")})}, When: raise, Refused: "already 20"},
		{Name: "or a Trauma treated, which stays as a Scar", When: treat, Game: then{`Ilse traumas="" scars=Burns,Vertigo`}},
		{Name: "in other words", When: cosmic.LevelUp{Who: "Ilse", Treat: "vert", Scar: "Wary"}, Game: then{`Ilse traumas="" scars=Burns,Wary`}},
		{Name: "a Scar is of a Trauma", When: cosmic.LevelUp{Who: "Ilse", Raise: "Direct", Scar: "Wary"}, Refused: "give it with --treat"},
		{Name: "one gain", When: cosmic.LevelUp{Who: "Ilse", Raise: "Direct", Treat: "vert"}, Refused: "a level brings one gain"},
		{Name: "not none", When: cosmic.LevelUp{Who: "Ilse"}, Refused: "a level brings one gain"},
		{Name: "a d20 below half the new level owes a trait",
			When: learn(1), Then: then{"level.gained trait_owed=true"}, Game: then{"game owed.kind=advance owed.who=Ilse"}},
		{Name: "equal to half does not", When: learn(2), Then: then{"level.gained trait_owed=false"}, Game: then{`game owed=""`}},
		{Name: "half is rounded down", Given: given{level4}, When: learn(2), Then: then{"level.gained level=5 trait_owed=false"}},
		{
			Name: "an advance settles the trait", Given: given{learn(1)}, When: rules.Advance{Who: "Ilse", Trait: "Wings"},
			Then: then{"trait.gained"}, Game: then{"Ilse traits=Exo-arm,Wings", `game owed=""`},
		},
		{Name: "only one that is owed", Given: given{learn(2)}, When: rules.Advance{Who: "Ilse", Trait: "Wings"}, Refused: "Ilse is owed no Unique Trait"},
		{Name: "once a session", Given: given{learn(20), xp("20")}, When: raise, Refused: "has already levelled up in this session"},
		{Name: "and again in the next", Given: given{learn(20), xp("20"), rules.EndSession{}},
			When: raise, Then: then{"session.started", "level.gained level=5"}},
		{Name: "not while Out with a Trauma to choose", Given: given{goOut}, When: raise, Refused: "the next step is `retell trauma Ilse"},
		{Name: "but once it is chosen", Given: given{goOut, choose}, When: treat, Game: then{"Ilse level=4 status=out"}},
		{Name: "unless they must retire", Given: doom, When: treat, Refused: "Ilse must retire, and cannot level up"},
		{Name: "or have", Given: given{rules.RetireCharacter{Who: "Ilse"}}, When: raise, Refused: "Ilse is retired"},
	})
}

func TestSessionEnd(t *testing.T) {
	end, ready := rules.EndSession{}, edit("Okoro", rules.Fields{XP: "2"})
	scenario.Run(t, crew, []scenario.Case{
		{Name: "each gains 1 XP",
			When: end, Then: then{"session.ended", "xp.gained who=Ilse from=0 to=1 for=session", "xp.gained who=Okoro"}, Game: then{"Okoro xp=1"}},
		{Name: "those who are Out too", Given: given{goOut}, When: end, Game: then{"Ilse xp=1"}},
		{Name: "not the absent", When: rules.EndSession{Absent: list{"oko", "Okoro"}}, Then: then{"session.ended absent=Okoro", "xp.gained who=Ilse"}},
		{Name: "not the retired", Given: given{rules.RetireCharacter{Who: "Okoro"}}, When: end, Then: then{"session.ended", "xp.gained who=Ilse"}},
		{Name: "not who levelled up", Given: given{ready, cosmic.LevelUp{Who: "Okoro", Raise: "Direct"}},
			When: end, Then: then{"session.ended", "xp.gained who=Ilse"}},
		{
			Name: "it names who could have", Given: given{ready}, When: end,
			Then: then{"session.ended", "xp.gained who=Ilse", "levelup.missed who=Okoro level=1 xp=2", "xp.gained who=Okoro to=3"},
		},
		{Name: "without counting the session's own XP",
			Given: given{edit("Okoro", rules.Fields{XP: "1"})}, When: end, Then: then{"session.ended", "xp.gained", "xp.gained to=2"}},
	})
}
