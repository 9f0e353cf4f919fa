package chaos

import (
	"slices"

	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
)

var cosmicWhims = []whim{
	{10, func(g *Gremlin) rules.Command {
		return cosmic.Task{Side: g.characterSide(), Action: maybe(g, 2, g.phrase()), Draw: g.oneIn(2)}
	}},
	{12, func(g *Gremlin) rules.Command {
		return cosmic.Oppose{
			Side: pick(g, g.characterSide, g.characterSide, g.npcSide)(), Opponent: pick(g, g.npcSide, g.npcSide, g.characterSide)(),
			Action: maybe(g, 2, g.phrase()), Draw: g.oneIn(2),
		}
	}},
	{8, func(g *Gremlin) rules.Command {
		return cosmic.TakeCondition{Who: g.anyName(), Text: g.phrase(), After: g.after(), Dice: g.dice(1, 20), Draw: g.oneIn(2)}
	}},
	{2, func(g *Gremlin) rules.Command {
		return cosmic.TakeCondition{Who: g.name(g.npc().Ref), Text: g.phrase(), After: g.after()}
	}},
	{2, func(g *Gremlin) rules.Command {
		who := g.character(func(c *projections.Character) bool { return len(c.Cosmic.Conditions) > 0 })
		return cosmic.ClearCondition{Who: g.name(who.Ref), Text: g.typed(who.Cosmic.Conditions...), Reason: maybe(g, 2, g.phrase())}
	}},
	{1, func(g *Gremlin) rules.Command {
		npc := g.npc()
		return cosmic.ClearCondition{Who: g.name(npc.Ref), Text: g.typed(npc.Conditions...)}
	}},
	{4, func(g *Gremlin) rules.Command {
		who := g.character(func(c *projections.Character) bool { return c.Cosmic.TraumaOwed })
		return cosmic.ChooseTrauma{Who: g.name(who.Ref), Condition: g.typed(who.Cosmic.Conditions...), As: maybe(g, 2, g.phrase())}
	}},
	{3, func(*Gremlin) rules.Command { return cosmic.TakeRespite{} }},
	{4, (*Gremlin).useTrait},
	{4, (*Gremlin).levelUp},
	{2, func(g *Gremlin) rules.Command {
		return cosmic.AddNPC{
			Name: g.phrase(), Score: g.between(0, 21), Specializations: some(g, 2, g.phrase),
			Resistances: append(some(g, 2, g.phrase), "Nerve"),
		}
	}},
	{2, func(g *Gremlin) rules.Command {
		npc := g.npc()
		return cosmic.EditNPC{
			Who: g.name(npc.Ref), Name: maybe(g, 4, g.phrase()), Score: maybe(g, 3, g.amount(1, 20)), Reason: maybe(g, 3, g.phrase()),
			Specializations: some(g, 1, g.phrase), Resistances: some(g, 2, g.phrase), Drop: g.drop(npc.Lists()),
		}
	}},
	{3, func(g *Gremlin) rules.Command {
		npc := g.npc()
		return cosmic.BreakResistance{Who: g.name(npc.Ref), Resistance: g.typed(npc.Resistances...), After: g.after()}
	}},
}

func (g *Gremlin) npc() *projections.NPC {
	if npc := pick(g, g.state.Cosmic.NPCs...); npc != nil {
		return npc
	}
	return &projections.NPC{}
}

func (g *Gremlin) approach(who projections.Character) string {
	return g.typed(pick(g, who.Cosmic.Approaches...).Name)
}

func (g *Gremlin) characterSide() cosmic.Side {
	who := g.active()
	side := g.side(who.Cosmic.Specializations, slices.Concat(who.Cosmic.Conditions, who.Cosmic.Traumas, who.Cosmic.Scars))
	side.Who, side.Approach = g.name(who.Ref), g.approach(who)
	return side
}

func (g *Gremlin) npcSide() cosmic.Side {
	npc := g.npc()
	side := g.side(npc.Specializations, npc.Conditions)
	side.Who, side.Approach = g.name(npc.Ref), maybe(g, 20, "Direct")
	return side
}

func (g *Gremlin) side(specializations, burdens []string) cosmic.Side {
	side := cosmic.Side{
		Specialization: maybe(g, 3, pick(g, specializations...)), Edge: maybe(g, 6, g.phrase()),
		Conditions: some(g, len(burdens), func() string { return g.typed(burdens...) }), Drawback: maybe(g, 6, g.phrase()),
	}
	count := 2
	if (side.Specialization+side.Edge != "") == (len(side.Conditions) > 0 || side.Drawback != "") {
		count = 1
	}
	side.Dice = g.dice(count, 20)
	return side
}

func (g *Gremlin) useTrait() rules.Command {
	who := g.character(func(c *projections.Character) bool { return len(c.Cosmic.Traits) > 0 })
	c := cosmic.UseTrait{Who: g.name(who.Ref), Trait: maybe(g, 2, g.typed(who.Cosmic.Traits...)), Dice: g.dice(1, 20), Draw: g.oneIn(2)}
	if c.Clear = maybe(g, 2, pick(g, who.Cosmic.Conditions...)); c.Clear == "" || g.slips() {
		c.Avoid = g.phrase()
	}
	return c
}

func (g *Gremlin) levelUp() rules.Command {
	who := g.character(func(c *projections.Character) bool { return c.Cosmic.XP >= 2*c.Cosmic.Level })
	c := cosmic.LevelUp{Who: g.name(who.Ref), Dice: g.dice(1, 20), Draw: g.oneIn(2)}
	switch {
	case len(who.Cosmic.Traumas) > 0 || g.slips():
		c.Treat, c.Scar = g.typed(who.Cosmic.Traumas...), maybe(g, 2, g.phrase())
	case g.oneIn(2):
		c.Raise = g.approach(who)
	default:
		c.Specialization = g.phrase()
	}
	return c
}
