package moves

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// Event reads "e42" or "42".
func Event(typed string) (events.Seq, error) {
	seq, ok := events.ParseSeq(typed)
	if !ok || seq == 0 {
		return 0, Usage("%s is not an event: write it as e42 or 42, as `retell log` shows it", names.Quoted(typed))
	}
	return seq, nil
}

// withEvent reads a move's first argument as an event, and builds it from the rest.
func withEvent(into *events.Seq, build Build) Build {
	return func(args Args) (_ replay.Command, err error) {
		if *into, err = Event(args[0]); err != nil {
			return nil, err
		}
		return build(args[1:])
	}
}

func pastMoves() []Spec {
	return grouped(Past, Spec{
		Name: "undo", Args: "[EVENT]", Short: "Take back the latest move (with EVENT, only if that is the one)", Example: "undo",
		Bind: func(Flags) Build {
			return func(args Args) (replay.Command, error) {
				if args[0] == "" {
					return replay.Undo{}, nil
				}
				seq, err := Event(args[0])
				return replay.Undo{Event: seq}, err
			}
		},
	}, Spec{
		Name: "redo", Short: "Bring back a move that was undone or rewound", Example: "redo",
		Bind: func(Flags) Build { return from(&replay.Redo{}) },
	}, Spec{
		Name: "rewind", Args: "POINT", Short: "Make the game what it was at any point, and lose nothing", Example: "rewind session:1:start --dry-run", DryRun: true,
		Bind: func(f Flags) Build {
			c := &replay.Rewind{}
			f.Text(&c.Reason, "reason", reasonUsage)
			return from(c, &c.To)
		},
	}, Spec{
		Name: "bookmark", Args: "NAME [POINT]", Short: "Name this point, or another", Example: "bookmark before-the-heist",
		Bind: func(Flags) Build {
			c := &replay.Bookmark{}
			return from(c, &c.Name, &c.At)
		},
	}, Spec{
		Name: amendName, Args: "EVENT (FLAGS THAT CHANGE | -- THE CORRECTED MOVE | --remove)", Short: "Mend an old move, and keep those after it",
		Example: `amend e12 --skilled --dice 5,2 --dry-run`, DryRun: true,
		Bind: bindAmend,
	}, Spec{
		Name: "strike", Args: "EVENT", Short: "Keep a note, an oracle or a roll out of recaps", Example: "strike e12",
		Bind: func(f Flags) Build {
			c := &replay.Strike{}
			f.toggle(&c.Restore, "restore", "let it back in")
			return withEvent(&c.Event, from(c))
		},
	}, Spec{
		Name: "reword", Args: "EVENT TEXT", Short: "Mend a move's text in recaps", Example: `reword e12 "slip past the north gate"`,
		Bind: func(Flags) Build {
			c := &replay.Reword{}
			return withEvent(&c.Event, from(c, &c.Text))
		},
	})
}
