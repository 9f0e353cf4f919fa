package names

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/retell/retell/events"
)

// Word spells a name as one word of a command, so that it matches the name and is safe to paste
// into a shell or a script.
func Word(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name)
	if rest, dashed := strings.CutPrefix(name, "-"); dashed {
		name = "‐" + rest // a hyphen that no parser takes for a flag
	}
	plain := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }
	switch {
	case name != "" && !strings.ContainsFunc(name, func(r rune) bool { return !plain(r) }):
		return name
	case !strings.ContainsAny(name, "\"“”„$`\\!"):
		return `"` + name + `"`
	default:
		// No shell or script takes this apostrophe for a closing quote.
		return "'" + strings.NewReplacer("'", "ʼ", "‘", "ʼ", "’", "ʼ").Replace(name) + "'"
	}
}

// Quoted puts a name in quotes for a sentence.
func Quoted(name string) string { return `"` + name + `"` }

// Of returns the name of each ref.
func Of(refs []events.Ref) []string {
	return Each(refs, func(ref events.Ref) string { return ref.Name })
}

// Field spells a field as its book does.
func Field(field events.Field) string {
	switch field {
	case events.FieldXP:
		return "XP"
	case events.FieldTrait:
		return "Unique Trait"
	case events.FieldSpecialization, events.FieldCondition, events.FieldTrauma, events.FieldScar, events.FieldResistance:
		return strings.ToUpper(string(field[:1])) + string(field[1:])
	}
	return string(field)
}

// And joins items as "a, b and c".
func And(items []string) string { return join(items, " and ") }

// Or joins items as "a, b or c".
func Or(items []string) string { return join(items, " or ") }

func join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + last + items[len(items)-1]
}

// Each returns the items, each as spell spells it.
func Each[T any](items []T, spell func(T) string) []string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return spelled
}

// Count spells a number with its noun: "1 box", "3 boxes".
func Count[N ~int | ~int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.FormatInt(int64(n), 10) + " " + many
}
