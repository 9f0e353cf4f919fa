// Package script reads files of moves, one a line, as people type and save them.
package script

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split returns the words of a line. Nothing in them is expanded.
//
// Words split on white space. Double quotes, straight or curly, group words, and \" is a quote inside
// them. Single quotes group only at the start of a word, so D'Arc needs no escape. A # starts a comment
// at the start of the line, or unquoted between spaces.
func Split(line string) ([]string, error) {
	var words []string
	for {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		if rest, hash := strings.CutPrefix(line, "#"); line == "" || hash && (len(words) == 0 || endsWord(rest)) {
			return words, nil
		}
		word, rest, err := cutWord(line)
		if err != nil {
			return nil, err
		}
		words, line = append(words, word), rest
	}
}

func endsWord(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return rest == "" || unicode.IsSpace(r)
}

const (
	doubleQuotes = `"“”„`
	singleQuotes = `'‘’`
)

func cutWord(line string) (word, rest string, err error) {
	if first, size := utf8.DecodeRuneInString(line); strings.ContainsRune(singleQuotes, first) {
		return cutSingle(line[size:])
	}
	for !endsWord(line) {
		stop := strings.IndexFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(doubleQuotes, r) })
		if stop < 0 {
			return word + line, "", nil
		}
		if word, line = word+line[:stop], line[stop:]; endsWord(line) {
			break
		}
		opening, size := utf8.DecodeRuneInString(line)
		var quoted string
		if quoted, line, err = cutDouble(opening, line[size:]); err != nil {
			return "", "", err
		}
		word += quoted
	}
	return word, line, nil
}

// cutSingle closes at a single quote that ends a word, so 'the ferry's engine' is whole.
func cutSingle(line string) (word, rest string, err error) {
	for i, r := range line {
		if strings.ContainsRune(singleQuotes, r) && endsWord(line[i+utf8.RuneLen(r):]) {
			return line[:i], line[i+utf8.RuneLen(r):], nil
		}
	}
	return "", "", errors.New(`a single quote starts a word and is never closed: close it, or put the text in "double quotes"`)
}

// cutDouble keeps a pair of curly quotes inside the text: they are speech, not the end of the word.
func cutDouble(opening rune, line string) (text, rest string, err error) {
	var b strings.Builder
	inner := 0
	for i := 0; i < len(line); {
		r, size := utf8.DecodeRuneInString(line[i:])
		next, nextSize := utf8.DecodeRuneInString(line[i+size:])
		switch closes := endsWord(line[i+size:]); {
		case r == '\\' && strings.ContainsRune(doubleQuotes, next):
			i, size = i+size, nextSize
		case r == '"', inner == 0 && closes && (r == '”' || r == '“') && (opening != '"' || !strings.Contains(line[i:], `"`)):
			return b.String(), line[i+size:], nil
		case r == '“' || r == '„':
			inner++
		case r == '”' && inner > 0:
			inner--
		}
		b.WriteString(line[i : i+size])
		i += size
	}
	return "", "", errors.New(`a double quote is never closed: close it, or write \" for a quote inside the text`)
}
