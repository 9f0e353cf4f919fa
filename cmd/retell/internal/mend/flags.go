package mend

import (
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
)

const needsQuotes = "words that belong together go in quotes"

func isFlag(word script.Word) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(word.Text, "-"), "=")
	return strings.HasPrefix(word.Text, "-") && strings.IndexFunc(name, unicode.IsLetter) == 0 && !strings.Contains(name, " ")
}

// readFlags gives each flag its value, and leaves the other words loose.
func (l *line) readFlags() bool {
	upToFlag := func(words []script.Word) (before, rest []script.Word) {
		if i := slices.IndexFunc(words, isFlag); i >= 0 {
			return words[:i], words[i:]
		}
		return words, nil
	}
	words, rest := upToFlag(l.rest)
	for l.leave(words); len(rest) > 0; l.leave(words) {
		var ok bool
		typed := rest[0]
		words, rest = upToFlag(rest[1:])
		if words, ok = l.readFlag(typed, words); !ok {
			return false
		}
	}
	return true
}

func (l *line) leave(words []script.Word) {
	for i, word := range words {
		if i == 0 || word.Quoted || words[i-1].Quoted {
			l.loose = append(l.loose, phrase{quoted: word.Quoted})
		}
		last := &l.loose[len(l.loose)-1]
		last.words = append(last.words, word.Text)
	}
}

// readFlag reads a flag with the words after it, and returns those that are not its own.
func (l *line) readFlag(typed script.Word, after []script.Word) (rest []script.Word, ok bool) {
	name, value, joined := strings.Cut(strings.TrimLeft(typed.Text, "-"), "=")
	name = strings.ToLower(name)
	if joined {
		after = slices.Insert(slices.Clone(after), 0, script.Word{Text: value, Quoted: typed.Quoted})
	}
	flag := l.flag(name)
	if helper := l.flag("helper"); name == "help" && helper != nil && len(after) > 0 {
		flag = helper
		l.say("whoever helps goes after --helper")
	}
	if flag == nil || len(name) > 1 && !strings.HasPrefix(typed.Text, "--") {
		if flag, after = l.flagMeant(name, after); flag == nil {
			return nil, false
		}
		l.say("there is no flag %s here", strings.TrimSuffix(typed.Text, "="+value))
	}
	switch {
	case isSwitch(flag) && joined:
		l.flags = append(l.flags, given{flag, value})
		return after[min(1, len(after)):], true
	case isSwitch(flag):
		l.flags = append(l.flags, given{flag: flag})
		return after, len(after) == 0 || !moves.OnlyNumbers(after[0].Text) // --hope 1 is no die
	case len(after) == 0:
		return nil, false
	}
	run := slices.IndexFunc(after, func(word script.Word) bool { return word.Quoted })
	if run < 0 {
		run = len(after)
	}
	taken, ok := l.readValue(flag, script.Texts(after[:max(run, 1)]))
	return after[taken:], ok
}

// flagMeant returns the flag that an unknown one stands for, with the words that then follow it.
func (l *line) flagMeant(name string, after []script.Word) (*pflag.Flag, []script.Word) {
	if other := moves.FlagInstead(help.Name(l.command), name); other != "" {
		return l.flag(other), after // none, if its value is written in another way
	}
	visible := l.flagsThat(func(flag *pflag.Flag) bool { return !flag.Hidden })
	for _, flag := range visible { // --desperate, --direct 12
		for _, choice := range l.choices(flag) {
			if value, scored := strings.CutSuffix(choice, "="); names.Same(value, name) {
				return flag, slices.Concat([]script.Word{{Text: value, Quoted: !scored}}, after)
			}
		}
	}
	all := names.Each(visible, func(flag *pflag.Flag) string { return flag.Name })
	near := moves.Meant(name, all)
	if len(near) == 0 { // --gm, -a
		near = slices.DeleteFunc(all, func(flag string) bool { return !strings.HasPrefix(flag, name) })
	}
	if len(near) > 1 && len(after) > 0 && moves.OnlyNumbers(after[0].Text) { // --vs 9
		near = slices.DeleteFunc(near, func(flag string) bool { return !strings.HasSuffix(flag, "dice") })
	}
	flag := l.flag(only(near))
	switch {
	case flag == nil || !isSwitch(flag) || len(after) == 0:
		return flag, after
	case flag.Name == "skilled" && l.isSkill(after[0].Text):
		return flag, after[1:]
	}
	return nil, nil // the word after it was meant as a value
}

func (l *line) isSkill(typed string) bool {
	return l.State != nil && slices.ContainsFunc(l.State.Characters, func(c *projections.Character) bool {
		return c.Hopes != nil && len(names.Match(typed, c.Hopes.Skills)) > 0
	})
}

// choices returns all that a flag can be given, if that is a short and closed list.
func (l *line) choices(flag *pflag.Flag) []string {
	if kind := placeholder(flag); kind == "APPROACH" || kind == "NAME=SCORE" {
		return l.known("--" + flag.Name)
	}
	return moves.Choices(flag)
}

func placeholder(flag *pflag.Flag) string {
	name, _ := pflag.UnquoteUsage(flag)
	return name
}

// readValue gives a flag its value from the words after it, and returns how many it took.
func (l *line) readValue(flag *pflag.Flag, run []string) (taken int, ok bool) {
	taken, values := 1, run[:1]
	switch kind, known := placeholder(flag), l.known("--"+flag.Name); {
	case kind == "FACES":
		for taken < len(run) && moves.OnlyNumbers(run[0]) && isFaces(run[taken]) {
			taken++
			values = []string{moves.Faces(run[:taken])}
			l.say("the faces of a pool are one word")
		}
	case kind == "NAME=SCORE":
		if len(run) > 1 && !strings.Contains(run[0], "=") && moves.OnlyNumbers(run[1]) {
			taken, values = 2, []string{run[0] + "=" + run[1]}
			l.say("a score is joined to its Approach with =")
		}
	case kind == "N" || kind == "±N":
	case len(known) > 0 && kind != "POINT":
		taken, values = l.readNames(flag, run, known)
	case len(run) > 1:
		if taken, ok = l.textLength(run); !ok {
			return 0, false
		}
		values = []string{strings.Join(run[:taken], " ")}
	}
	for _, value := range values {
		if g := (given{flag, value}); moves.IsList(flag) || !slices.Contains(l.flags, g) {
			l.flags = append(l.flags, g)
		}
	}
	return taken, true
}

func isFaces(word string) bool { return strings.Trim(word, "0123456789,") == "" }

// readNames reads the value of a flag that takes one of some names or choices.
func (l *line) readNames(flag *pflag.Flag, run, known []string) (taken int, values []string) {
	isKnown := func(typed string) bool { return len(names.Match(typed, known)) > 0 }
	if taken = nameLength(run, known); taken > 1 {
		l.say(needsQuotes)
		return taken, []string{strings.Join(run[:taken], " ")}
	}
	for taken < len(run) && strings.HasSuffix(run[taken-1], ",") {
		taken++
	}
	parts := names.Each(strings.Split(strings.Join(run[:taken], " "), ","), strings.TrimSpace)
	if len(parts) > 1 && moves.IsList(flag) && !slices.ContainsFunc(parts, func(part string) bool { return !isKnown(part) }) &&
		(taken > 1 || !isKnown(run[0])) {
		l.say("--%s takes one at a time, and may be repeated", flag.Name)
		return taken, parts
	}
	if choices := l.choices(flag); !isKnown(run[0]) && !moves.OnlyNumbers(run[0]) && len(moves.Meant(run[0], choices)) == 1 {
		l.say("--%s cannot be %s", flag.Name, names.Quoted(run[0]))
		return 1, moves.Meant(run[0], choices)
	}
	return 1, run[:1]
}

// textLength returns how many words of a run are a flag's text. That is sure only if the command has
// its arguments already.
func (l *line) textLength(run []string) (taken int, ok bool) {
	before := 0
	for _, phrase := range l.loose {
		before += len(phrase.words)
	}
	if before < len(l.slots()) {
		return 1, len(run) == 2
	}
	return l.textIn(run)
}
