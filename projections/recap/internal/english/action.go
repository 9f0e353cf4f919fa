package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Action is what a character tries, ready for a sentence. The zero value says that the text did
// not read as a verb and its object.
type Action struct {
	Infinitive string // "pick the lock"
	Past       string // "picked the lock", if that is certain
	Effort     bool   // it names the trying, not the result: one can search, and still fail
}

// IsTry reports whether the action's own verb is "try", which cannot follow "tried to" or "managed to".
func (a Action) IsTry() bool { return strings.HasPrefix(a.Infinitive, "try ") }

const (
	subjects wordSet = " i we he she they i'll i'm "
	attempts wordSet = " try tries trying tried attempt attempts attempting attempted want wants need needs "
	efforts  wordSet = " look search listen check scan watch ask plead argue haggle bargain negotiate attack try " +
		"hunt pray beg appeal fight struggle rummage forage scout study examine inspect investigate question flirt reason "
	// After these, the first word was a noun all along: "attack roll", "show of force".
	nounTails wordSet = " of roll check test save damage attempt skill scene fight chase trick "
	// Only these are followed by another verb's -ing: "keep running", but "lock picking".
	continuing wordSet = " keep stop start avoid go resist finish escape "
	directions wordSet = " up out off over past through across into onto under around along behind toward towards "
	notVerbs   wordSet = " a not no just only still again now first last next also as vs versus when while of "
)

// ReadAction reads an action in any of the ways in which people type one: "pick the lock", "Picks
// the lock.", "picking the lock", "I try to pick the lock". The actor's "my" becomes their own pronoun.
func ReadAction(typed, actor string, pronouns Pronouns) Action {
	typed = strings.TrimRight(typed, ".! ")
	if typed == "" || strings.ContainsAny(typed, "?!:;") || strings.Contains(typed, ". ") {
		return Action{}
	}
	words, afterTo := dropLeadIn(strings.Fields(typed), actor)
	at := 0
	if _, known := verbs()[bare(words[0])]; !known && len(words) > 1 && strings.HasSuffix(words[0], "ly") {
		at = 1 // "quietly open the door"
	}
	v, ok := leadingVerb(words[at:], afterTo)
	if !ok || !pronouns.replaceFirstPerson(words[at+1:]) {
		return Action{}
	}
	words[0] = strings.ToLower(words[0])
	words[at] = v.base
	single := toBaseForms(words[at+1:], v.form)
	action := Action{Infinitive: strings.Join(words, " "), Effort: isEffort(words[at:])}
	if single && v.past != "" && len(words) > at+1 {
		words[at] = v.past
		action.Past = strings.Join(words, " ")
	}
	return action
}

// isEffort tells "fight the guard" and "shoot at the lamp" from "fight off the guard" and "shoot out the lamp".
func isEffort(words []string) bool {
	if len(words) == 1 {
		return efforts.has(words[0])
	}
	settled := wordSet(" out off down up free clear past ").has(words[1]) || slices.Contains(words, "way")
	return words[1] == "at" || efforts.has(words[0]) && !settled
}

// dropLeadIn removes "I", "Mara", "tries" and "to" from the start, and leaves at least one word.
func dropLeadIn(words []string, actor string) (rest []string, afterTo bool) {
	firstName, _, _ := strings.Cut(actor, " ")
	if len(words) > 1 && (subjects.has(bare(words[0])) || strings.EqualFold(words[0], firstName)) {
		words = words[1:]
	}
	if len(words) > 2 && attempts.has(bare(words[0])) && (words[1] == "to" || words[1] == "and") {
		return words[2:], true
	}
	if len(words) > 1 && bare(words[0]) == "to" && !isCapitalised(words[1]) {
		return words[1:], true
	}
	return words, false
}

// leadingVerb reads the first word as a verb, if what follows it agrees.
func leadingVerb(words []string, afterTo bool) (verb, bool) {
	word := strings.ToLower(words[0])
	v, known := verbs()[word]
	if len(words) == 1 { // "Charm" is a skill, and "hide" an action
		return v, known && v.form == base && (afterTo || !isCapitalised(words[0]))
	}
	next := bare(words[1])
	switch {
	case !known:
		hasObject := determiners.has(next) || len(words) > 2 && directions.has(next) && opensObject(words[2]) && !looksLikeNoun(word)
		return verb{base: word}, couldBeVerb(word) && (afterTo || next == "the" || hasObject && !isCapitalised(words[0]))
	case v.form != base: // "locked the door", but "locked door"
		return v, opensObject(words[1]) && next != "by"
	}
	isNoun := nounTails.has(next) || auxiliaries.has(next) || verbs()[next].form == gerund && !continuing.has(word)
	return v, afterTo || !isNoun
}

func couldBeVerb(word string) bool {
	plain := !strings.ContainsFunc(word, func(r rune) bool { return (r < 'a' || r > 'z') && r != '-' })
	inflected := endsInAny(word, "ing", "ed", "s") && !endsInAny(word, "ss")
	small := determiners + objects + prepositions + conjunctions + auxiliaries + notVerbs
	return plain && !inflected && !small.has(word)
}

func looksLikeNoun(word string) bool {
	return endsInAny(word, "tion", "sion", "ness", "ment", "ity", "acy", "ery", "ance", "ence")
}

func opensObject(word string) bool {
	return (determiners + objects + prepositions).has(bare(word)) || isCapitalised(word)
}

// toBaseForms treats the "swings" of "grabs the rope and swings across" like the first verb. It
// reports whether the first verb is the only one, and so can be put into the past alone.
func toBaseForms(words []string, first form) (single bool) {
	single = true
	for i := 1; i < len(words); i++ {
		if !conjunctions.has(bare(words[i-1])) && words[i-1] != "&" && !strings.HasSuffix(words[i-1], ",") {
			continue
		}
		if !opensObject(words[i]) {
			single = false
		}
		if v, ok := verbs()[words[i]]; ok && v.form == first && (i+1 == len(words) || opensObject(words[i+1])) {
			words[i] = v.base
		}
	}
	return single
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// Pronouns are the words that stand for a character. Any of them may be unknown, and so empty.
type Pronouns struct{ Subject, Object, Possessive, Reflexive string }

var pronounSets = []Pronouns{
	{"they", "them", "their", "themselves"},
	{"she", "her", "her", "herself"},
	{"he", "him", "his", "himself"},
	{"it", "it", "its", "itself"},
}

// ReadPronouns reads "she/her", "He, him", "they/she" or "xe/xem/xyr". Where several are offered,
// it takes the first.
func ReadPronouns(typed string) Pronouns {
	words := strings.FieldsFunc(strings.ToLower(typed), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, set := range pronounSets {
		if len(words) > 0 && (words[0] == set.Subject || words[0] == set.Object) {
			return set
		}
	}
	if len(words) == 3 && strings.Count(typed, "/") == 2 {
		return Pronouns{words[0], words[1], words[2], words[1] + "self"}
	}
	return Pronouns{}
}

// replaceFirstPerson turns "my" into "her". It fails on "I", whose verb would have to change too.
func (p Pronouns) replaceFirstPerson(words []string) bool {
	if p.Subject == "" {
		p = pronounSets[0]
	}
	for i, word := range words {
		switch word {
		case "my":
			words[i] = p.Possessive
		case "me":
			words[i] = p.Object
		case "myself":
			words[i] = p.Reflexive
		}
	}
	return !slices.ContainsFunc(words, func(word string) bool { return wordSet(" i i'm i've i'll i'd ").has(bare(word)) })
}
