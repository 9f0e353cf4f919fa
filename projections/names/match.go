// Package names matches what a hurried person types against the names and phrases of a campaign.
//
// Case, accents, Unicode form, curly quotes and spacing never matter. An exact match wins; else the
// start of any word will do.
//
// It is exported for retell's own packages.
package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// plainForms are the letters and marks that Unicode does not decompose, as people type them.
var plainForms = map[rune]string{
	'’': "'", '‘': "'", 'ʼ': "'", '`': "'", '“': `"`, '”': `"`, '„': `"`, '–': "-", '—': "-", '‐': "-",
	'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'ħ': "h", 'ı': "i", 'æ': "ae", 'œ': "oe", 'þ': "th",
}

// Key returns the form in which two spellings of one name are equal.
func Key(name string) string {
	if isPlain(name) {
		return strings.ToLower(name)
	}
	var key strings.Builder
	name = norm.NFKD.String(strings.ToValidUTF8(name, "\ufffd")) // first too, since it can yield letters to fold
	for _, r := range norm.NFKD.String(cases.Fold().String(name)) {
		switch plain, ok := plainForms[r]; {
		case ok:
			key.WriteString(plain)
		case unicode.IsSpace(r) || unicode.IsControl(r):
			key.WriteByte(' ')
		case !isAccent(r):
			key.WriteRune(unicode.ToLower(r))
		}
	}
	return strings.Join(strings.Fields(key.String()), " ")
}

// isAccent leaves alone the marks that are vowels or sounds of their own in other scripts.
func isAccent(r rune) bool {
	return r >= 0x300 && r <= 0x36f || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

func isPlain(name string) bool {
	for i := range len(name) {
		c := name[i]
		if c < ' ' || c >= utf8.RuneSelf-1 || c == '`' || c == ' ' && (i == 0 || i == len(name)-1 || name[i-1] == ' ') {
			return false
		}
	}
	return true
}

// Same reports whether a and b are two spellings of one name.
func Same(a, b string) bool { return a == b || Key(a) == Key(b) }

// Has reports whether the list holds the name, in any spelling.
func Has(list []string, name string) bool {
	key := Key(name)
	return slices.ContainsFunc(list, func(item string) bool { return Key(item) == key })
}

// Whole returns the indexes of the names that typed spells out in full.
func Whole(typed string, all []string) []int {
	if i := slices.Index(all, typed); i >= 0 {
		return []int{i}
	}
	key := Key(typed)
	return matching(all, func(name string) bool { return name == key })
}

// Match returns the indexes of the names that typed stands for: those that it spells out in full,
// or else those with a word that it starts, or else would start without apostrophes and hyphens.
func Match(typed string, all []string) []int {
	if whole := Whole(typed, all); len(whole) > 0 {
		return whole
	}
	key := Key(typed)
	if key == "" {
		return nil
	}
	if found := matching(all, func(name string) bool { return startsWord(name, key) }); len(found) > 0 {
		return found
	}
	return matching(all, func(name string) bool { return startsWord(runTogether(name), key) })
}

func runTogether(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "'", ""), "-", "")
}

// matching counts a phrase that is in the list twice as one match.
func matching(all []string, fits func(key string) bool) []int {
	var found []int
	for i, name := range all {
		if fits(Key(name)) && !slices.ContainsFunc(found, func(j int) bool { return Same(all[j], name) }) {
			found = append(found, i)
		}
	}
	return found
}

func startsWord(name, start string) bool {
	inWord := false
	for i, r := range name {
		if !inWord && strings.HasPrefix(name[i:], start) {
			return true
		}
		inWord = unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
	}
	return false
}
