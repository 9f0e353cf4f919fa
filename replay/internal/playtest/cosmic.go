package playtest

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
)

var cosmicHabits = []habit{
	{140, "cosmic", func(g *Group, s *projections.State) rules.Command {
		who := g.active(s)
		if who == nil {
			return nil
		}
		return cosmic.Task{Side: g.side(who), Action: g.action()}
	}},
	{60, "cosmic", func(g *Group, s *projections.State) rules.Command {
		who, npcs := g.active(s), standing(s)
		if who == nil || len(npcs) == 0 {
			return nil
		}
		return cosmic.Oppose{Side: g.side(who), Opponent: cosmic.Side{Who: pick(g, npcs).Name, Dice: g.dice(1, 20)}, Action: g.action()}
	}},
	{10, "cosmic", func(g *Group, s *projections.State) rules.Command {
		return when(len(standing(s)) < 2, cosmic.AddNPC{Name: g.phrase("The dock gang"),
			Score: 8 + g.IntN(6), Resistances: []string{"Hired guns", "A bought inspector"}})
	}},
	{200, "cosmic", func(_ *Group, s *projections.State) rules.Command {
		roll := latest(s)
		npc := s.Cosmic.NPC(roll.Opponent)
		if npc == nil || npc.Overcome || roll.Outcome != events.Hit || len(roll.Followed) > 0 {
			return nil
		}
		return cosmic.BreakResistance{Who: npc.Name, Resistance: npc.Resistances[0], After: "last"}
	}},
	{150, "cosmic", func(g *Group, s *projections.State) rules.Command {
		roll := latest(s)
		if roll.Outcome != events.Miss || len(roll.Followed) > 0 {
			return nil
		}
		return cosmic.TakeCondition{Who: s.Character(roll.Roller).Name, Text: g.phrase("My ears ring"), After: "last", Dice: g.dice(1, 20)}
	}},
	{25, "cosmic", func(g *Group, s *projections.State) rules.Command {
		who := g.active(s)
		if who == nil || len(who.Cosmic.Conditions) == 0 {
			return nil
		}
		return cosmic.ClearCondition{Who: who.Name, Text: who.Cosmic.Conditions[0], Reason: "a night's sleep"}
	}},
	{40, "cosmic", func(_ *Group, s *projections.State) rules.Command {
		return when(slices.ContainsFunc(s.Characters, func(c *projections.Character) bool { return c.Status == projections.Out }),
			cosmic.TakeRespite{})
	}},
	{10, "cosmic", func(g *Group, s *projections.State) rules.Command {
		who := g.active(s)
		if who == nil || len(who.Cosmic.TraitUses) > 0 {
			return nil
		}
		return cosmic.UseTrait{Who: who.Name, Trait: who.Cosmic.Traits[0], Avoid: g.action(), Dice: g.dice(1, 20)}
	}},
	{30, "cosmic", (*Group).levelUp},
}

func standing(s *projections.State) []*projections.NPC {
	return slices.DeleteFunc(slices.Clone(s.Cosmic.NPCs), func(npc *projections.NPC) bool { return npc.Overcome })
}

func (g *Group) side(who *projections.Character) cosmic.Side {
	sheet := who.Cosmic
	side := cosmic.Side{Who: who.Name, Approach: pick(g, sheet.Approaches).Name}
	if g.IntN(3) == 0 {
		side.Specialization = pick(g, sheet.Specializations)
	}
	if len(sheet.Conditions) > 0 && g.IntN(3) == 0 {
		side.Conditions = []string{pick(g, sheet.Conditions)}
	}
	count := 2
	if (side.Specialization == "") == (side.Conditions == nil) { // there is neither, or they cancel
		count = 1
	}
	side.Dice = g.dice(count, 20)
	return side
}

func (g *Group) levelUp(s *projections.State) rules.Command {
	who := g.active(s)
	if who == nil || who.Cosmic.LevelledUp || who.Cosmic.XP < 2*who.Cosmic.Level {
		return nil
	}
	c := cosmic.LevelUp{Who: who.Name, Dice: g.dice(1, 20)}
	if traumas := who.Cosmic.Traumas; len(traumas) > 0 {
		c.Treat = traumas[0]
	} else {
		c.Specialization = g.phrase("Station law")
	}
	return c
}
