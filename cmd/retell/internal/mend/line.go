package mend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/projections/names"
)

// line is one reading of what was typed, as it is put in order.
type line struct {
	Table
	command  *cobra.Command
	spelling string        // of the command, if another word stood for it
	rest     []script.Word // what follows the command's name
	wanted   []*pflag.Flag // what the word that stood for the command asks for, as `xp` does --xp

	loose []phrase // the words that belong to no flag, until they are placed
	args  []string
	flags []given

	why     []string
	guessed bool // something was done that only the rules can confirm
}

// phrase is words that may belong together: one in quotes, or a run of them without.
type phrase struct {
	words  []string
	quoted bool
}

// given is a flag on the line. A switch has no value, unless it was joined on with =.
type given struct {
	flag  *pflag.Flag
	value string
}

func (g given) words() []string {
	switch name := "--" + g.flag.Name; {
	case !isSwitch(g.flag):
		return []string{name, g.value}
	case g.value != "":
		return []string{name + "=" + g.value}
	default:
		return []string{name}
	}
}

func isSwitch(flag *pflag.Flag) bool { return flag.NoOptDefVal != "" }

func (l *line) name() []string { return slices.Clip(strings.Fields(help.Name(l.command))) }

func (l *line) words() []string {
	words := append(l.name(), l.args...)
	for _, given := range l.flags {
		words = append(words, given.words()...)
	}
	return words
}

// slots returns the placeholders of the command's arguments: NAME, [ACTION].
func (l *line) slots() []string { return strings.Fields(l.command.Use)[1:] }

// points returns the arguments and the flags' values that stand for a point.
func (l *line) points() (all []string) {
	for i, arg := range l.args {
		if strings.Trim(l.slots()[i], "[]") == "POINT" {
			all = append(all, arg)
		}
	}
	for _, given := range l.flags {
		if placeholder(given.flag) == "POINT" {
			all = append(all, given.value)
		}
	}
	return all
}

// isVerbatim reports whether only the command's name can be mended, since anything may follow it.
func (l *line) isVerbatim() bool {
	return strings.Contains(l.command.Use, "...") || strings.Contains(l.command.Use, "--") || l.command.Name() == "help" ||
		slices.Contains(script.Texts(l.rest), "--")
}

func (l *line) say(format string, args ...any) {
	if clause := fmt.Sprintf(format, args...); !slices.Contains(l.why, clause) {
		l.why = append(l.why, clause)
	}
}

func (l *line) guess(format string, args ...any) {
	l.guessed = true
	l.say(format, args...)
}

// flagsThat returns the command's flags that pass a test.
func (l *line) flagsThat(fit func(*pflag.Flag) bool) []*pflag.Flag {
	var found []*pflag.Flag
	visit := func(flag *pflag.Flag) {
		if fit(flag) {
			found = append(found, flag)
		}
	}
	l.command.LocalFlags().VisitAll(visit)
	l.command.InheritedFlags().VisitAll(visit)
	return found
}

func (l *line) flag(name string) *pflag.Flag {
	return only(l.flagsThat(func(flag *pflag.Flag) bool { return flag.Name == name || name != "" && flag.Shorthand == name }))
}

func (l *line) has(flag *pflag.Flag) bool {
	return slices.ContainsFunc(l.flags, func(g given) bool { return g.flag == flag })
}

// known returns what can follow the arguments so far and some more words.
func (l *line) known(more ...string) []string {
	args := l.args
	if len(args) == 0 && len(more) > 0 && len(l.loose) > 0 { // whose sheet a flag's phrase is on
		args = l.loose[0].words[:1]
	}
	return slices.DeleteFunc(l.Known(slices.Concat(l.name(), args, more)), func(word string) bool { return strings.HasPrefix(word, "--") })
}

// only returns the one item of a list, or else the zero value.
func only[T any](all []T) (item T) {
	if len(all) == 1 {
		return all[0]
	}
	return item
}

// nameLength returns how many of the first words spell one of the names, or some whole words of it.
// It is at least 1.
func nameLength(words, all []string) int {
	for n := len(words); n > 1; n-- {
		typed := " " + names.Key(strings.Join(words[:n], " ")) + " "
		if slices.ContainsFunc(all, func(name string) bool { return strings.Contains(" "+names.Key(name)+" ", typed) }) {
			return n
		}
	}
	return 1
}
