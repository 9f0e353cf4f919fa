// Package english knows just enough grammar to set what people type into a sentence.
//
// It never guesses boldly: what it cannot read with confidence, such as another language, it
// reports as unknown, and the recap quotes it as typed.
package english

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed verbs.txt
var verbList string

// form is how a verb is inflected.
type form int

const (
	base    form = iota // pick
	present             // picks
	gerund              // picking
	past                // picked
)

// verb is one spelling of a known verb.
type verb struct {
	form       form
	base, past string
}

var verbs = sync.OnceValue(func() map[string]verb {
	all := map[string]verb{}
	for line := range strings.Lines(verbList) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for entry := range strings.FieldsSeq(line) {
			forms := inflect(entry)
			for f, word := range forms {
				if known, ok := all[word]; !ok || form(f) < known.form {
					all[word] = verb{form(f), forms[base], forms[past]}
				}
			}
		}
	}
	return all
})

// inflect spells out one entry of the list, in the order of the forms.
func inflect(entry string) [4]string {
	word, irregular, _ := strings.Cut(entry, "/")
	word, doubles := strings.CutSuffix(word, "+")
	last, stem := word[len(word)-1], word[:len(word)-1]
	forms := [4]string{word, word + "s", word + "ing", word + "ed"}
	switch {
	case doubles || isShort(word):
		forms[gerund], forms[past] = word+string(last)+"ing", word+string(last)+"ed"
	case strings.HasSuffix(word, "ie"):
		forms[gerund], forms[past] = word[:len(word)-2]+"ying", word+"d"
	case endsInAny(word, "ee", "oe"):
		forms[past] = word + "d"
	case last == 'e':
		forms[gerund], forms[past] = stem+"ing", word+"d"
	case last == 'y' && !isVowel(stem[len(stem)-1]):
		forms[present], forms[past] = stem+"ies", stem+"ied"
	}
	if endsInAny(word, "s", "sh", "ch", "x", "do", "go") {
		forms[present] = word + "es"
	}
	if irregular != "" {
		forms[past] = irregular
	}
	return forms
}

// isShort reports whether word ends in one syllable like "slip", whose last letter doubles.
func isShort(word string) bool {
	word = word[strings.LastIndex(word, "-")+1:]
	return strings.IndexAny(word, "aeiou") == len(word)-2 && !strings.ContainsAny(word[len(word)-1:], "aeiouwxy")
}

func isVowel(letter byte) bool { return strings.IndexByte("aeiou", letter) >= 0 }

func endsInAny(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// wordSet is words with a space on either side of each.
type wordSet string

func (set wordSet) has(word string) bool {
	return word != "" && strings.Contains(string(set), " "+word+" ")
}

const (
	determiners wordSet = " the an his her their its my our your some every everything each another both all this that " +
		"these those "
	objects wordSet = " a him them it me us himself herself themselves myself everyone someone anyone something " +
		"what who where why how whether if "
	prepositions wordSet = " about across after against ahead along apart around at away aboard back before behind below " +
		"beneath between beyond by down for free from in inside into like near off on onto open out outside over past " +
		"through to toward towards under up upon with without "
	conjunctions wordSet = " and or then but "
	auxiliaries  wordSet = " is are was were am has have had can cannot could will would does do did isn't aren't won't " +
		"can't doesn't don't "
)

// bare returns a word in lower case, without the punctuation around it.
func bare(word string) string {
	return strings.ReplaceAll(strings.ToLower(strings.Trim(word, `.,;:!?"“”()…`)), "’", "'")
}
