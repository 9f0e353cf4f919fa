package shared

import (
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/replay"
)

// PastMoves returns the moves that change the past, or how it is told.
func PastMoves() []syntax.Declaration {
	return grouped(GroupPast,
		syntax.Declare(undo), syntax.Declare(redo), syntax.Declare(rewind), syntax.Declare(bookmark),
		syntax.Declare(amend), syntax.Declare(strike), syntax.Declare(starMove), syntax.Declare(reword),
	)
}

// Point is an argument that names a point of the campaign.
func Point(into *string, required bool) syntax.Param {
	return syntax.Param{Word: "POINT", Required: required, Into: syntax.One(syntax.Point, into), From: Points, Help: "a point, such as e42 or session:3:start"}
}

func undo(c *replay.Undo) syntax.Move {
	return syntax.Move{
		Title: "Undo", Summary: "Take back the latest move", Example: "undo",
		Details: []string{"With an EVENT, it does so only if that is the one."},
		Params:  []syntax.Param{{Word: "EVENT", Into: syntax.AnEvent(&c.Event), Help: "an event of the move, which must be the latest"}},
	}
}

func redo(*replay.Redo) syntax.Move {
	return syntax.Move{Title: "Redo", Summary: "Bring back a move that was undone or rewound", Example: "redo"}
}

func rewind(c *replay.Rewind) syntax.Move {
	return syntax.Move{
		Title: "Rewind the game", Summary: "Make the game what it was at any point, and lose nothing",
		Example: "rewind session:1:start --dry-run", DryRun: true,
		Button: "Rewind here", Advice: "Nothing is deleted: the timeline that you leave can be returned to.",
		Params: []syntax.Param{Point(&c.To, true), Reason(&c.Reason)},
	}
}

func bookmark(c *replay.Bookmark) syntax.Move {
	return syntax.Move{
		Title: "Set a bookmark", Summary: "Name this point, or another", Example: "bookmark before-the-heist",
		Params: []syntax.Param{Name(&c.Name).With(syntax.Field{Hint: "Before the heist"}), Point(&c.At, false)},
	}
}

func amend(c *replay.Amend) syntax.Move {
	return syntax.Move{
		Title: "Amend a move", Summary: "Mend, remove or insert an old move, and keep those after it", Example: "amend e12 --skilled --dice 5,2 --dry-run", DryRun: true,
		Button: "Amend", Advice: "The later moves are decided again, with the dice that they rolled.",
		Params: []syntax.Param{
			event(&c.Event),
			{Word: "(FLAGS THAT CHANGE | -- THE CORRECTED MOVE | --remove)", Into: syntax.AHeldMove(&c.With), Help: "the move as it should have been"},
			Reason(&c.Reason).With(syntax.Field{Label: "Why the past is changed"}),
			dropLater(&c.Drop),
			{Flag: "remove", Into: syntax.ASwitch(&c.Remove), Help: "take the move out, with nothing in its place"},
			{Flag: "insert", Into: syntax.ASwitch(&c.Insert), Help: "the move after -- was forgotten: put it in straight after EVENT"},
		},
	}
}

func strike(c *replay.Strike) syntax.Move {
	return syntax.Move{
		Title: "Strike from recaps", Summary: "Keep a note, a roll or any other line out of recaps", Example: "strike e12",
		Params: []syntax.Param{event(&c.Event), {Flag: "restore", Into: syntax.ASwitch(&c.Restore), Help: "let it back in"}},
	}
}

func reword(c *replay.Reword) syntax.Move {
	return syntax.Move{
		Title: "Reword for recaps", Summary: "Mend a move's text in recaps", Example: `reword e12 "slip past the north gate"`,
		Button: "Reword", Advice: "The log and audits show both.",
		Params: []syntax.Param{
			event(&c.Event),
			{Word: "TEXT", Required: true, Into: syntax.One(syntax.Text, &c.Text), Label: "The new wording", Help: "the new wording",
				Field: syntax.Field{Long: true}},
		},
	}
}
