package playtest

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/hopes"
)

var hopesHabits = []habit{
	{240, "hopes", (*Group).check},
	{60, "hopes", func(g *Group, s *projections.State) rules.Command {
		roll := latest(s)
		if !roll.Is(&events.CheckRolled{}) || roll.Outcome == events.Success || roll.Led(&events.HindranceTaken{}, roll.Roller) {
			return nil
		}
		return hopes.AddHindrance{Who: s.Character(roll.Roller).Name, Text: g.phrase("Soaked to the bone"), After: "last"}
	}},
	{25, "hopes", func(g *Group, s *projections.State) rules.Command {
		who := pick(g, s.InPlay())
		if len(who.Hopes.Hindrances) == 0 {
			return nil
		}
		return hopes.ClearHindrance{Who: who.Name, Text: who.Hopes.Hindrances[0], How: "a night by the stove"}
	}},
	{10, "hopes", func(g *Group, s *projections.State) rules.Command {
		who := pick(g, s.InPlay())
		return when(who.Hopes.Hope > 0, hopes.SpendHope{Who: who.Name, Reason: "a back door"})
	}},
	{40, "hopes", func(g *Group, s *projections.State) rules.Command {
		return when(len(s.Hopes.Tracks) < 5, hopes.AddTrack{
			Name: g.phrase("The " + pick(g, things)),
			Kind: pick(g, []events.TrackKind{events.Challenge, events.Countdown}), Boxes: pick(g, []int{3, 5, 8, 13}),
		})
	}},
	{3, "hopes", func(g *Group, s *projections.State) rules.Command {
		track := pick(g, s.Hopes.Tracks)
		return when(!track.Full(), hopes.MarkTrack{Track: track.Name, By: 1, Reason: "time passes"})
	}},
}

// latest returns the open session's last roll, or a blank.
func latest(s *projections.State) *projections.Roll {
	if len(s.Rolls) == 0 {
		return &projections.Roll{}
	}
	return s.Rolls[len(s.Rolls)-1]
}

func (g *Group) check(s *projections.State) rules.Command {
	who := g.active(s)
	if who == nil {
		return nil
	}
	risk, pool := g.IntN(3), 1
	c := hopes.Check{Who: who.Name, Action: g.action(), Risk: []events.Risk{events.Daring, events.Desperate, events.Hopeless}[risk]}
	if c.Skilled = g.IntN(2) == 0; c.Skilled {
		pool++
	}
	if c.Hope = who.Hopes.Hope > 0 && g.IntN(2) == 0; c.Hope {
		pool++
	}
	if helper := g.active(s); helper != nil && helper != who && g.IntN(4) == 0 {
		c.Helpers, pool = []string{helper.Name}, pool+1
	}
	for _, track := range s.Hopes.Tracks {
		oneIn := 5
		if track.IsStory() {
			oneIn = 30
		}
		if !track.Full() && g.IntN(oneIn) == 0 {
			c.Tracks = append(c.Tracks, track.Name)
		}
	}
	c.Dice, c.GMDice = g.dice(pool, 6), g.dice(risk+1, 6)
	return c
}

func (g *Group) setDream(s *projections.State) rules.Command {
	return hopes.SetDream{Dream: g.action(), Nightmare: g.sentence(), Heart: s.InPlay()[0].Name}
}

func (g *Group) settle(s *projections.State, owed projections.Owed) rules.Command {
	who, track := s.Character(owed.ID), s.Hopes.Track(owed.ID)
	switch {
	case owed.Kind == projections.OwedClose:
		return hopes.CloseTrack{Track: owed.Who, Meaning: g.sentence()}
	case owed.Kind == projections.OwedShift && track.Waiting:
		return rules.EndScene{}
	case owed.Kind == projections.OwedShift:
		shift := hopes.ShiftStory{Track: track.Kind, Narration: g.sentence(), Dream: g.action(), Nightmare: g.sentence()}
		if track.Kind == events.Dream {
			shift.Heart = pick(g, s.NextHearts()).Name
		}
		return shift
	case owed.Kind == projections.OwedTrauma:
		return cosmic.ChooseTrauma{Who: owed.Who, Condition: pick(g, who.Cosmic.Conditions)}
	case owed.Kind == projections.OwedRetire:
		return rules.RetireCharacter{Who: owed.Who, Text: g.sentence()}
	case who.Hopes != nil && who.Hopes.AdvancesOwed > 0:
		return rules.Advance{Who: owed.Who, Ability: g.phrase("False papers"), Skill: g.phrase("Sailing")}
	}
	return rules.Advance{Who: owed.Who, Trait: g.phrase("A salvaged arm")}
}
