package moves

import (
	"strings"
	"time"

	"github.com/retell/retell/projections/dates"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// HouseRule reads KEY=VALUE.
func HouseRule(typed string) (rules.SetHouseRule, error) {
	key, value, ok := strings.Cut(typed, "=")
	if !ok {
		return rules.SetHouseRule{}, Usage("%s is not a house rule: write it as KEY=VALUE with no spaces, such as dice=entered",
			names.Quoted(typed))
	}
	return rules.SetHouseRule{Key: key, Value: value}, nil
}

func tableMoves() []Spec {
	return grouped(Table, Spec{
		Name: "session start", Args: "[TITLE]", Short: "Start the next session", Example: `session start "The Drowned Market"`,
		Bind: bindSessionStart,
	}, Spec{
		Name: "session end", Short: "End the session, and its scene", Example: "session end --absent Tobin",
		Bind: func(f Flags) Build {
			c := &rules.EndSession{}
			f.List(&c.Absent, "absent", "the `NAME` of a character who was not there")
			return from(c)
		},
	}, Spec{
		Name: "scene start", Args: "[TITLE]", Short: "Start a scene, and end the open one", Example: `scene start "The rooftops"`,
		Bind: func(Flags) Build {
			c := &rules.StartScene{}
			return from(c, &c.Title)
		},
	}, Spec{
		Name: "scene end", Short: "End the scene", Example: "scene end",
		Bind: func(Flags) Build { return from(&rules.EndScene{}) },
	}, Spec{
		Name: "note", Args: "TEXT", Short: "Write down a line of the story (- reads it from standard input)",
		Example: `note "The ferry was sold." --star`,
		Bind: func(f Flags) Build {
			c := &rules.WriteNote{}
			f.toggle(&c.Star, "star", "never leave it out of a recap")
			f.secret(&c.Secret)
			return from(c, &c.Text)
		},
	}, Spec{
		Name: "oracle", Args: "QUESTION", Short: "Answer a yes/no question with 2d6", Example: `oracle "Is the clerk awake?"`,
		Bind: func(f Flags) Build {
			c := &rules.AskOracle{}
			f.dice(&c.Dice, &c.Draw, "dice", "the")
			f.secret(&c.Secret)
			return from(c, &c.Question)
		},
	}, Spec{
		Name: "roll", Args: "NOTATION [LABEL]", Short: "Roll any dice: 2d6+1, d%, 2d20kl1, 4d6kh3", Example: `roll 2d6+1 "days of rain"`,
		Bind: func(f Flags) Build {
			c := &rules.RollDice{}
			f.Text(&c.Who, "who", "the `NAME` of the character who rolls")
			f.dice(&c.Dice, &c.Draw, "dice", "the")
			f.secret(&c.Secret)
			return from(c, &c.Notation, &c.Label)
		},
	}, Spec{
		Name: "reveal", Args: "EVENT", Short: "Show a secret to everyone, with proof that it was fixed when sealed", Example: "reveal e12",
		Bind: func(Flags) Build {
			c := &replay.Reveal{}
			return withEvent(&c.Event, from(c))
		},
	}, Spec{
		Name: "set", Args: "KEY=VALUE", Short: "Set a house rule from here on", Example: "set dice=any",
		Bind: func(Flags) Build {
			return func(args Args) (replay.Command, error) { return HouseRule(args[0]) }
		},
	})
}

func (f Flags) secret(into *bool) {
	f.toggle(into, "secret", "seal it: only the GM reads it, until it is revealed")
}

func bindSessionStart(f Flags) Build {
	c := &rules.StartSession{}
	f.Number(&c.Number, "number", "its number `N`, for a campaign under way")
	f.one("date", "the `DAY` on which it was played, for notes typed later", func(typed string) error {
		day, err := dates.Parse(typed, time.Now())
		c.Date = day.First.Format(time.DateOnly)
		return err
	})
	return from(c, &c.Title)
}
