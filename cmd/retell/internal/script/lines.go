package script

import (
	"bufio"
	"errors"
	"io"
	"iter"

	"github.com/retell/retell/schema"
)

// Line is one move of a script.
type Line struct {
	Number int // from 1, as an editor counts
	Words  []string
}

// Lines yields each line that holds a move. With an error, the line still has its number.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, schema.MaxEvent+len("\r\n"))
		number := 1
		for ; scanner.Scan(); number++ {
			words, err := Split(scanner.Text())
			if (err != nil || len(words) > 0) && !yield(Line{number, words}, err) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Line{Number: number}, errors.New("the line is past the limit of 256 KiB: put each move on a line of its own"))
		} else if err != nil {
			yield(Line{Number: number}, err)
		}
	}
}
