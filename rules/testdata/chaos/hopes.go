package chaos

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
)

var hopesWhims = []whim{
	{20, (*Gremlin).check},
	{2, func(g *Gremlin) rules.Command {
		return hopes.SpendHope{Who: g.anyName(), Reason: maybe(g, 2, g.phrase())}
	}},
	{4, func(g *Gremlin) rules.Command {
		return hopes.AddHindrance{Who: g.anyName(), Text: g.phrase(), After: g.after()}
	}},
	{2, func(g *Gremlin) rules.Command {
		who := g.character(func(c *projections.Character) bool { return len(c.Hopes.Hindrances) > 0 })
		return hopes.ClearHindrance{Who: g.name(who.Ref), Text: g.typed(who.Hopes.Hindrances...), How: maybe(g, 2, g.phrase())}
	}},
	{2, func(g *Gremlin) rules.Command {
		kind := pick(g, events.Challenge, events.Challenge, events.Countdown, events.Countdown, events.Dream)
		return hopes.AddTrack{Name: g.phrase(), Kind: kind, Boxes: pick(g, 3, 3, 5, 8, 13, 4)}
	}},
	{2, func(g *Gremlin) rules.Command {
		return hopes.EditTrack{Track: g.track(), Name: maybe(g, 3, g.phrase()), Boxes: maybe(g, 2, g.amount(1, 6))}
	}},
	{4, func(g *Gremlin) rules.Command { return hopes.MarkTrack{Track: g.track(), After: g.after()} }},
	{4, func(g *Gremlin) rules.Command {
		return hopes.MarkTrack{Track: g.track(), By: g.between(-3, 9), Reason: maybe(g, 2, g.phrase())}
	}},
	{2, func(g *Gremlin) rules.Command {
		return hopes.CloseTrack{Track: g.track(), Meaning: maybe(g, 2, g.phrase())}
	}},
	{2, func(g *Gremlin) rules.Command {
		return hopes.SetDream{Dream: g.phrase(), Nightmare: g.phrase(), Heart: g.anyName()}
	}},
	{1, func(g *Gremlin) rules.Command { return hopes.SetDream{Dream: g.phrase()} }},
	{5, func(g *Gremlin) rules.Command {
		c := hopes.ShiftStory{Track: pick(g, events.Dream, events.Nightmare),
			Narration: g.phrase(), Dream: g.phrase(), Nightmare: g.phrase()}
		if (c.Track == events.Dream) != g.oneIn(8) {
			c.Heart = g.anyName()
		}
		return c
	}},
}

func (g *Gremlin) track() string {
	if track := pick(g, g.state.Hopes.Tracks...); track != nil {
		return g.name(track.Ref)
	}
	return pick(g, "dream", g.phrase())
}

func (g *Gremlin) check() rules.Command {
	who := g.active()
	c := hopes.Check{
		Who: g.name(who.Ref), Action: maybe(g, 2, g.phrase()), Skilled: g.oneIn(2), Hope: g.oneIn(5), Draw: g.oneIn(2),
		Helpers: some(g, 2, g.anyName), Tracks: some(g, min(len(g.state.Hopes.Tracks), 3), g.track),
		Hindrances: some(g, len(who.Hopes.Hindrances), func() string { return g.typed(who.Hopes.Hindrances...) }),
		Ability:    maybe(g, 3, pick(g, who.Hopes.Abilities...)),
		Impact:     maybe(g, 4, g.between(-4, 4)), Cost: maybe(g, 4, g.between(-4, 4)),
	}
	size, gmSize := 1+len(c.Helpers), min(1+len(c.Hindrances), 3)
	for _, extra := range []bool{c.Skilled, c.Hope} {
		if extra {
			size++
		}
	}
	if g.oneIn(2) {
		gmSize = g.between(1, 3)
		c.Risk = []events.Risk{events.Daring, "DESP", events.Hopeless}[gmSize-1]
	}
	c.Dice, c.GMDice = g.dice(size, 6), g.dice(gmSize, 6)
	return c
}
