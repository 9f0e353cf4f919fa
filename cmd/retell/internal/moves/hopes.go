package moves

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules/hopes"
)

func hopesMoves() []Spec {
	return grouped(Hopes, Spec{
		Name: "check", Args: "NAME [ACTION]", Short: "Roll a character's pool against the GM's",
		Example: `check Mara "slip past the gate" --skilled --risk desperate`,
		Bind:    bindCheck,
	}, Spec{
		Name: "hope spend", Args: "NAME [REASON]", Short: "Spend a hope outside a check", Example: `hope spend Mara "a back door"`,
		Bind: func(Flags) Build {
			c := &hopes.SpendHope{}
			return from(c, &c.Who, &c.Reason)
		},
	}, Spec{
		Name: "hindrance add", Args: "NAME TEXT", Short: "Write a hindrance on a sheet",
		Example: `hindrance add Tobin "Twisted ankle" --after last`,
		Bind: func(f Flags) Build {
			c := &hopes.AddHindrance{}
			f.after(&c.After)
			return from(c, &c.Who, &c.Text)
		},
	}, Spec{
		Name: "hindrance clear", Args: "NAME TEXT", Short: "Remove a hindrance",
		Example: `hindrance clear Tobin thumb --how "A clean bandage"`,
		Bind: func(f Flags) Build {
			c := &hopes.ClearHindrance{}
			f.Text(&c.How, "how", "how it was taken care of, as a `TEXT`")
			return from(c, &c.Who, &c.Text)
		},
	}, Spec{
		Name: "track add", Args: "NAME", Short: "Open a challenge or a countdown",
		Example: `track add "The tide turns" --kind countdown --boxes 5`,
		Bind: func(f Flags) Build {
			c := &hopes.AddTrack{}
			choice(f, &c.Kind, "kind", "its `KIND`: challenge or countdown")
			f.Number(&c.Boxes, "boxes", "its size `N`: 3, 5, 8 or 13")
			return f.needing(from(c, &c.Name), "kind", "boxes")
		},
	}, Spec{
		Name: "track edit", Args: "NAME", Short: "Rename or resize a track", Example: "track edit ledger --boxes 8",
		Bind: func(f Flags) Build {
			c := &hopes.EditTrack{}
			f.Text(&c.Name, "name", "the `NEW` name")
			f.amount(&c.Boxes, "boxes", "its size, as `N`, +N or -N: a GM ruling")
			return from(c, &c.Track)
		},
	}, Spec{
		Name: "track mark", Args: "NAME", Short: "Mark a track after a check, or by hand", Example: "track mark dream --after last",
		Bind: func(f Flags) Build {
			c := &hopes.MarkTrack{}
			f.after(&c.After)
			f.signed(&c.By, "by", "boxes to mark or erase, as `±N`: a GM ruling")
			f.Text(&c.Reason, "reason", reasonUsage)
			return from(c, &c.Track)
		},
	}, Spec{
		Name: "track close", Args: "NAME [OUTCOME]", Short: "Close a track, with what it meant",
		Example: `track close ledger "The ferry was sold."`,
		Bind: func(Flags) Build {
			c := &hopes.CloseTrack{}
			return from(c, &c.Track, &c.Meaning)
		},
	}, Spec{
		Name: "dream set", Args: "DREAM", Short: "Give the group its dream, nightmare and heart",
		Example: `dream set "Reopen the ferry" --nightmare "The island is sealed" --heart Mara`,
		Bind: func(f Flags) Build {
			c := &hopes.SetDream{}
			f.Text(&c.Nightmare, "nightmare", "the nightmare, as a `TEXT`")
			f.Text(&c.Heart, "heart", "the `NAME` of the character who is the heart")
			return from(c, &c.Dream)
		},
	}, Spec{
		Name: "shift", Args: "dream|nightmare NARRATION", Short: "Shift the story, when the dream or the nightmare is full",
		Example: `shift dream "The ferry runs again." --dream "Find who sold it" --nightmare "The crossing is taken" --heart Tobin`,
		Bind:    bindShift,
	})
}

func bindCheck(f Flags) Build {
	c := &hopes.Check{}
	choice(f, &c.Risk, "risk", "the `RISK`: daring, desperate or hopeless, for 1, 2 or 3 GM dice")
	f.toggle(&c.Skilled, "skilled", "a skill applies: one more die")
	f.toggle(&c.Hope, "hope", "spend a hope: one more die")
	f.List(&c.Helpers, "helper", "the `NAME` of a character who helps: one more die")
	f.List(&c.Hindrances, "hindrance", "a `HINDRANCE` that applies, which raises an unstated risk")
	f.Text(&c.Ability, "ability", "an `ABILITY` that applies")
	f.signed(&c.Impact, "impact", "add `±N` to the marks on a challenge or the dream")
	f.signed(&c.Cost, "cost", "add `±N` to the marks on a countdown or the nightmare")
	f.List(&c.Tracks, "track", "the `NAME` of a track that the check marks")
	f.dice(&c.Dice, &c.Draw, "dice", "the player's")
	var gmDraws bool
	f.dice(&c.GMDice, &gmDraws, "gm-dice", "the GM's")
	return drawingOther(from(c, &c.Who, &c.Action), &c.Draw, &gmDraws, &c.Dice)
}

func bindShift(f Flags) Build {
	c := &hopes.ShiftStory{}
	f.Text(&c.Dream, "dream", "the new dream, as a `TEXT`")
	f.Text(&c.Nightmare, "nightmare", "the new nightmare, as a `TEXT`")
	f.Text(&c.Heart, "heart", "the `NAME` of the new heart, after a dream shift")
	return f.needing(func(args Args) (replay.Command, error) {
		c.Track, c.Narration = events.TrackKind(args[0]), args[1]
		return *c, nil
	}, "dream", "nightmare")
}
