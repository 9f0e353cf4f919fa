package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func (a *app) playCommand() *cobra.Command {
	return &cobra.Command{
		Use: "play [FILE]", Short: "Run a file of moves, one a line, all or nothing (- is standard input)",
		Example: "  retell play evening.txt", Args: takes(0, 1),
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "-" {
				return a.play(c.Context(), "standard input", a.in)
			}
			file, err := os.Open(args[0])
			if err != nil {
				return fmt.Errorf("cannot read the script %s: %w: check its name", args[0], errors.Unwrap(err))
			}
			defer file.Close()
			return a.play(c.Context(), args[0], file)
		},
	}
}

// play runs a script, and prints its moves once they are all committed.
func (a *app) play(ctx context.Context, name string, source io.Reader) error {
	if err := a.openFile(); err != nil {
		return err
	}
	if a.seat != nil {
		return a.playAtHost(ctx, name, source)
	}
	made, err := a.runScript(ctx, name, source)
	if err != nil || made.To == 0 {
		return err
	}
	for move, err := range a.campaign.Log().Moves(made.From, made.To) {
		if err != nil {
			return err
		}
		if a.printMove(move); a.out.Err() != nil {
			break
		}
	}
	return nil
}

// runScript returns the span of the moves that it made.
func (a *app) runScript(ctx context.Context, name string, source io.Reader) (replay.Span, error) {
	campaign, err := a.open()
	if err != nil {
		return replay.Span{}, err
	}
	var made replay.Span
	err = campaign.Batch(ctx, func(batch *replay.Batch) error {
		for line, err := range script.Lines(source) {
			var moved []events.Move
			if err == nil {
				moved, err = playLine(ctx, batch, line.Words)
			}
			if err != nil {
				return fmt.Errorf("%s, line %d: %w (no move of the script was recorded)", name, line.Number, lineError{err})
			}
			if made.To = moved[len(moved)-1].End(); made.From == 0 {
				made.From = moved[0].Seq()
			}
		}
		return nil
	})
	return made, err
}

// lineError is a fault in a script's line. A misspelt move there is a refusal of the script, not
// wrong usage of the command line.
type lineError struct{ error }

func (e lineError) Unwrap() error {
	if _, usage := errors.AsType[*moves.UsageError](e.error); usage {
		return nil
	}
	return e.error
}

func playLine(ctx context.Context, batch *replay.Batch, words []string) ([]events.Move, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	command, err := parseLine(words)
	if err != nil {
		return nil, err
	}
	result, err := batch.Do(command)
	return result.Moves, err
}

func parseLine(words []string) (replay.Command, error) {
	command, err := moves.Parse(words)
	if note, ok := command.(rules.WriteNote); ok && note.Text == "-" {
		return nil, errors.New("`note -` reads standard input, which a script cannot: put the note's text on the line")
	}
	return command, err
}
