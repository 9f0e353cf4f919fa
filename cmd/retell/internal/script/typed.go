package script

import (
	"strings"
	"unicode"

	"github.com/retell/retell/projections/names"
)

// Word is a word of a line, and whether whoever typed it showed with quotes where it starts and ends.
type Word struct {
	Text   string
	Quoted bool
}

// Typed is [Words] for a line that can be read, with what was in quotes.
func Typed(line string) []Word {
	words, _ := Split(line)
	typed := make([]Word, len(words))
	for i, word := range words {
		line = strings.TrimLeftFunc(line, isSpace)
		text, rest, _ := cutWord(line)
		typed[i], line = Word{word, len(line)-len(rest) != len(text)}, rest
	}
	return typed[len(words)-len(WithoutProgram(words)):]
}

// FromShell returns a command line's words. A shell leaves no trace of quotes, unless they held a space.
func FromShell(args []string) []Word {
	typed := make([]Word, len(args))
	for i, arg := range args {
		typed[i] = Word{arg, !wasUnquoted(arg)}
	}
	return typed
}

// ForShell spells words as a command that is safe to paste into a shell, a script or the prompt.
func ForShell(words []string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-+=,.:/_%", r)
	}
	return "retell " + strings.Join(names.Each(words, func(word string) string {
		if word == "" || strings.ContainsFunc(word, special) {
			return Text(word)
		}
		return word
	}), " ")
}

// Text is [names.Word] for text that is to be recorded, and so has to keep a leading dash. The space
// before that keeps it from being a flag, and the rules trim it.
func Text(text string) string {
	if strings.HasPrefix(text, "-") {
		text = " " + text
	}
	return names.Word(text)
}
