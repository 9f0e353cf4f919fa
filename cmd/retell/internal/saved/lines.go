package saved

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// ErrLongLine is the error for a line that is past the limit given to [Lines].
var ErrLongLine = errors.New("the line is too long")

const saveAsUTF8 = ": save the file as UTF-8"

var (
	errMixed   = errors.New("the text mixes two encodings, so its accents could be misread" + saveAsUTF8)
	errZero    = errors.New("the text holds a zero byte, so it is damaged or partly in UTF-16" + saveAsUTF8)
	errForeign = errors.New("the text is not in UTF-8, UTF-16 or Windows-1252, so its letters could be misread" + saveAsUTF8)
)

// Lines yields each line of typed text in UTF-8, without its line break, and ends at the first error.
// It reads all that [Text] does, and Windows-1252. No line may have more than limit bytes.
func Lines(r io.Reader, limit int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		scanner := bufio.NewScanner(Text(r))
		scanner.Buffer(nil, limit+len("\n"))
		var file guess
		for scanner.Scan() {
			if scanner.Err() != nil { // the line was cut short
				break
			}
			// Files that were joined end to end have a mark at the start of each.
			line, err := file.decode(bytes.TrimPrefix(scanner.Bytes(), []byte(byteOrderMark)))
			if !yield(line, err) || err != nil {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield("", ErrLongLine)
		} else if err != nil {
			yield("", err)
		}
	}
}

// guess is what the lines so far have shown of a file's encoding.
type guess struct{ utf8, windows bool }

func (g *guess) decode(line []byte) (string, error) {
	switch {
	case isASCII(line):
		return string(line), nil
	case bytes.IndexByte(line, 0) >= 0: // as when PowerShell's >> adds UTF-16 to a file
		return "", errZero
	case utf8.Valid(line) && !g.windows:
		g.utf8 = true
		return string(line), nil
	case g.utf8 || holdsUTF8(line):
		return "", errMixed
	}
	g.windows = true
	return fromWindows(line)
}

func isASCII(line []byte) bool {
	for _, c := range line {
		if c == 0 || c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// holdsUTF8 looks for the Latin letters, punctuation and emoji of UTF-8. Other pairs of bytes that
// are valid UTF-8 do occur in Windows-1252, as in “CAFÉ”.
func holdsUTF8(line []byte) bool {
	return bytes.ContainsFunc(line, func(r rune) bool {
		return r >= 0xa0 && r <= 0x17f || r >= 0x2000 && r <= 0x27ff || r >= 0x1f000 && r <= 0x1faff
	})
}

// fromWindows refuses what Windows-1252 would turn into nonsense: a byte that it lacks, or a run of
// accented letters, which is a word of Cyrillic, Greek or Japanese in a code page of its own.
func fromWindows(line []byte) (string, error) {
	const longestRun = 3
	var b strings.Builder
	run := 0
	for _, c := range line {
		if run++; c < 0xc0 {
			run = 0
		}
		r := charmap.Windows1252.DecodeByte(c)
		if r == utf8.RuneError || run > longestRun {
			return "", errForeign
		}
		b.WriteRune(r)
	}
	return b.String(), nil
}
