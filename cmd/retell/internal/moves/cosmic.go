package moves

import "github.com/retell/retell/rules/cosmic"

func cosmicMoves() []Spec {
	return grouped(Cosmic, Spec{
		Name: "task", Args: "NAME [ACTION]", Short: "Roll a d20 against an Approach",
		Example: `task Mara "trace the jammer" --approach Device --spec Hacking`,
		Bind: func(f Flags) Build {
			c := &cosmic.Task{}
			f.side(&c.Side, &c.Draw, "", "the roller's")
			return from(c, &c.Who, &c.Action)
		},
	}, Spec{
		Name: "oppose", Args: "NAME OPPONENT [ACTION]", Short: "Roll against a character, an NPC or a challenge",
		Example: `oppose Mara "The dock gang" "hold the airlock" --approach Direct`,
		Bind: func(f Flags) Build {
			c := &cosmic.Oppose{}
			f.side(&c.Side, &c.Draw, "", "the challenger's")
			var opponentDraws bool
			f.side(&c.Opponent, &opponentDraws, "vs-", "the opponent's")
			return drawingOther(from(c, &c.Who, &c.Opponent.Who, &c.Action), &c.Draw, &opponentDraws, &c.Dice)
		},
	}, Spec{
		Name: "condition take", Args: "NAME TEXT", Short: "Take a Condition: after a miss it earns 1 XP",
		Example: `condition take Mara "My ears ring" --after last`,
		Bind: func(f Flags) Build {
			c := &cosmic.TakeCondition{}
			f.after(&c.After)
			f.dice(&c.Dice, &c.Draw, "dice", "the Out roll's")
			return from(c, &c.Who, &c.Text)
		},
	}, Spec{
		Name: "condition clear", Args: "NAME TEXT", Short: "Remove a Condition",
		Example: `condition clear Mara shoulder --reason "A night's sleep"`,
		Bind: func(f Flags) Build {
			c := &cosmic.ClearCondition{}
			f.Text(&c.Reason, "reason", reasonUsage)
			return from(c, &c.Who, &c.Text)
		},
	}, Spec{
		Name: "trauma", Args: "NAME CONDITION", Short: "Choose which Condition becomes a Trauma, once Out",
		Example: `trauma Mara shoulder --as "My arm never lifts again"`,
		Bind: func(f Flags) Build {
			c := &cosmic.ChooseTrauma{}
			f.Text(&c.As, "as", "the Trauma's own words, as a `TEXT`")
			return from(c, &c.Who, &c.Condition)
		},
	}, Spec{
		Name: "respite", Short: "Rest the group, which brings back those who are Out", Example: "respite",
		Bind: func(Flags) Build { return from(&cosmic.TakeRespite{}) },
	}, Spec{
		Name: "trait", Args: "NAME", Short: "Use a Unique Trait to avoid a roll or clear a Condition",
		Example: `trait Mara --avoid "get aboard without a pass"`,
		Bind: func(f Flags) Build {
			c := &cosmic.UseTrait{}
			f.Text(&c.Trait, "trait", "which `TRAIT`, if several are ready")
			f.Text(&c.Avoid, "avoid", "the `ACTION` that needs no roll, and counts as a hit")
			f.Text(&c.Clear, "clear", "the `CONDITION` that it clears")
			f.dice(&c.Dice, &c.Draw, "dice", "for another use, the")
			return from(c, &c.Who)
		},
	}, Spec{
		Name: "levelup", Args: "NAME", Short: "Gain a level, before the session ends", Example: "levelup Mara --raise Direct",
		Bind: func(f Flags) Build {
			c := &cosmic.LevelUp{}
			f.Text(&c.Specialization, "spec", "a new `SPECIALIZATION`")
			f.Text(&c.Raise, "raise", "the `APPROACH` that gains 1")
			f.Text(&c.Treat, "treat", "the `TRAUMA` that becomes a Scar")
			f.Text(&c.Scar, "scar", "the Scar's own words, as a `TEXT`")
			f.dice(&c.Dice, &c.Draw, "dice", "for a new trait, the")
			return from(c, &c.Who)
		},
	}, Spec{
		Name: "npc add", Args: "NAME", Short: "Bring an NPC or a challenge to the table",
		Example: `npc add "The inspector" --score 12 --resistance "The rule book"`,
		Bind: func(f Flags) Build {
			c := &cosmic.AddNPC{}
			f.Number(&c.Score, "score", "its one score `N`, from 1 to 20")
			f.npc(&c.Specializations, &c.Resistances)
			return f.needing(from(c, &c.Name), "score")
		},
	}, Spec{
		Name: "npc edit", Args: "NAME", Short: "Change an NPC by hand, as a GM ruling", Example: "npc edit gang --score +1",
		Bind: func(f Flags) Build {
			c := &cosmic.EditNPC{}
			f.Text(&c.Name, "name", "the `NEW` name")
			f.amount(&c.Score, "score", "its score, as `N`, +N or -N")
			f.npc(&c.Specializations, &c.Resistances)
			f.List(&c.Drop, "drop", dropUsage)
			f.Text(&c.Reason, "reason", reasonUsage)
			return from(c, &c.Who)
		},
	}, Spec{
		Name: "npc break", Args: "NAME RESISTANCE", Short: "Break a Resistance, after a hit",
		Example: `npc break gang "Hired guns" --after last`,
		Bind: func(f Flags) Build {
			c := &cosmic.BreakResistance{}
			f.after(&c.After)
			return from(c, &c.Who, &c.Resistance)
		},
	})
}

func (f Flags) side(into *cosmic.Side, draw *bool, prefix, whose string) {
	f.Text(&into.Approach, prefix+"approach", whose+" `APPROACH`")
	f.Text(&into.Specialization, prefix+"spec", whose+" `SPECIALIZATION` that applies: a benefit")
	f.Text(&into.Edge, prefix+"edge", whose+" other benefit, as a `TEXT`")
	f.List(&into.Conditions, prefix+"condition", whose+" `CONDITION`, Trauma or Scar that applies: a drawback")
	f.Text(&into.Drawback, prefix+"drawback", whose+" other drawback, as a `TEXT`")
	f.dice(&into.Dice, draw, prefix+"dice", whose)
}

func (f Flags) npc(specializations, resistances *[]string) {
	f.phrases(specializations, "spec", "a `SPECIALIZATION`")
	f.phrases(resistances, "resistance", "a `RESISTANCE`")
}
