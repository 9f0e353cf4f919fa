package mend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/projections/names"
)

// Instead returns the commands that do what newcomers mean by a word or two, the likeliest first.
// Capitals stand for what is still to be typed.
func Instead(typed string) []string {
	const (
		challenge = "track add NAME --kind challenge|npc add NAME"
		countdown = "track add NAME --kind countdown"
		hope      = "character edit NAME --hope +1"
	)
	commands := map[string]string{
		"new": "init", "create": "init", "history": "log", "show": "sheet", "summary": "recap", "save": "backup",
		"restore": "import", "delete": "undo", "remove": "undo", "fix": "amend", "player": "character add",
		"previously": "recap --brief", "previously on": "recap --brief", "secret": "note TEXT --secret", "dispute": "audit",
		"rest": "respite", "ask": "oracle", "xp": "character edit NAME --xp ±N",
		"challenge": challenge, "challenge add": challenge, "countdown": countdown, "countdown add": countdown, "clock": countdown,
		"character list": "status", "character show": "sheet NAME", "npc list": "status", "npc show": "sheet NAME",
		"track list": "tracks", "track show": "tracks", "hope add": hope, "hope gain": hope, "hope give": hope,
	}[strings.ToLower(typed)]
	return strings.FieldsFunc(commands, func(r rune) bool { return r == '|' })
}

// usual is what a family's name stands for when a name or a title follows it.
var usual = map[string][]string{
	"session": {"session start"}, "scene": {"scene start"}, "character": {"character add"}, "npc": {"npc add"},
	"track": {"track add"}, "dream": {"dream set"}, "hindrance": {"hindrance add"}, "condition": {"condition take"},
	"hope": {"character edit NAME --hope ±N"},
}

// kin are words that people use for one another after a family's name.
var kin = [][]string{
	{"add", "take", "start", "set", "new", "create", "begin", "open", "next"},
	{"clear", "remove", "drop", "heal"},
	{"end", "close", "stop", "finish", "over"},
}

// mostWords is more than anyone types on a line. What is pasted is left alone.
const mostWords = 200

// readings returns the commands that a line may stand for, the likeliest first.
func (t Table) readings(typed []script.Word) []*line {
	var global []script.Word
	for len(typed) > 2 && (typed[0].Text == "-c" || typed[0].Text == "--campaign") {
		global, typed = typed[:2], typed[2:]
	}
	if len(typed) == 0 || len(typed) > mostWords {
		return nil
	}
	lines := t.named(typed)
	for _, l := range lines {
		said := strings.Join(script.Texts(typed[:len(typed)-len(l.rest)]), " ")
		l.rest = slices.Concat(l.rest, global)
		if name := help.Name(l.command); !strings.EqualFold(said, name) {
			l.say("the command is `%s`", cmp.Or(l.spelling, name))
		}
	}
	return lines
}

func (t Table) named(typed []script.Word) []*line {
	first, second := strings.ToLower(typed[0].Text), ""
	if len(typed) > 1 && !typed[1].Quoted {
		second = strings.ToLower(typed[1].Text)
	}
	if pair := Instead(first + " " + second); len(pair) > 0 {
		return t.spelled(pair, typed[2:])
	}
	if c := member(t.Root, first); c != nil {
		return t.within(c, typed[1:])
	}
	if c := member(t.Root, first+second); c != nil { // level up
		return t.within(c, typed[2:])
	}
	if family := member(t.Root, second); family != nil && relative(family, first) != nil { // end session
		return t.within(relative(family, first), typed[2:])
	}
	if others := Instead(first); len(others) > 0 {
		return t.spelled(others, typed[1:])
	}
	alone := slices.DeleteFunc(help.Commands(t.Root), func(c *cobra.Command) bool { return c.Name() != first })
	if len(alone) > 0 { // retire Mara
		return t.within(only(alone), typed[1:])
	}
	switch c := member(t.Root, second); {
	case moves.IsNotation(first):
		return guesses(t.spelled([]string{"roll"}, typed))
	case c != nil && !c.HasSubCommands() && t.startsWithCast(typed): // Mara check
		return guesses(t.within(c, slices.Concat(typed[:1], typed[2:])))
	}
	return t.within(member(t.Root, only(moves.Meant(first, memberNames(t.Root)))), typed[1:])
}

// within reads the words after a command's name, or after a family's.
func (t Table) within(c *cobra.Command, rest []script.Word) []*line {
	switch {
	case c == nil:
		return nil
	case c.Name() == "roll" && t.startsWithCast(rest) && !slices.ContainsFunc(script.Texts(rest), moves.IsNotation):
		return t.rolls("", rest)
	case !c.HasSubCommands():
		return []*line{{Table: t, command: c, rest: rest}}
	case len(rest) == 0:
		return nil
	}
	next := rest[0]
	if named := relative(c, next.Text); named != nil && !next.Quoted {
		return t.within(named, rest[1:])
	}
	isCast := t.startsWithCast(rest)
	if near := moves.Meant(next.Text, memberNames(c)); len(near) > 0 && !next.Quoted && !isCast {
		return t.within(member(c, only(near)), rest[1:])
	}
	if isCast && c.Name() == "odds" {
		return t.rolls("odds ", rest)
	}
	isTitle := next.Quoted || next.Text != strings.ToLower(next.Text) || slices.Contains([]string{"the", "a", "an"}, next.Text)
	if isCast || isTitle { // else it may be a verb that is not known
		return guesses(t.spelled(usual[c.Name()], rest))
	}
	return nil
}

// rolls reads words that start with a character's name as each roll that they could be, after a lead.
func (t Table) rolls(lead string, words []script.Word) []*line {
	kinds := []string{lead + "task", lead + "check"}
	if next := words[nameLength(script.Texts(words), names.Of(t.State.Cast())):]; len(next) > 0 && (isVersus(next[0].Text) || t.startsWithCast(next)) {
		kinds = []string{lead + "oppose"}
	}
	return guesses(t.spelled(kinds, words))
}

func guesses(lines []*line) []*line {
	for _, l := range lines {
		l.guessed = true
	}
	return lines
}

func (t Table) startsWithCast(words []script.Word) bool {
	return t.State != nil && len(words) > 0 && len(names.Match(words[0].Text, names.Of(t.State.Cast()))) == 1
}

// spelled returns a line for each of some commands, as [Instead] writes them, that this table has.
func (t Table) spelled(commands []string, rest []script.Word) []*line {
	var lines []*line
	for _, command := range commands {
		name, flag, _ := strings.Cut(command, " --")
		c, _, _ := t.Root.Find(strings.Fields(name)) // it fails for no command that has Args
		l := &line{Table: t, command: c, spelling: command, rest: rest}
		flag, value, _ := strings.Cut(flag, " ")
		switch found := l.flag(flag); {
		case c.Hidden || c.Parent().Hidden || found != nil && found.Hidden:
			continue
		case value == "±N":
			l.wanted = append(l.wanted, found)
		case found != nil:
			l.flags = append(l.flags, given{found, value})
		}
		lines = append(lines, l)
	}
	return lines
}

func shown(family *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(family.Commands()), func(c *cobra.Command) bool { return c.Hidden })
}

func memberNames(family *cobra.Command) []string {
	return names.Each(shown(family), (*cobra.Command).Name)
}

func member(family *cobra.Command, name string) *cobra.Command {
	return only(slices.DeleteFunc(shown(family), func(c *cobra.Command) bool { return c.Name() != name }))
}

// relative returns the member of a family that a word names, or that a word of its kin does.
func relative(family *cobra.Command, word string) *cobra.Command {
	if c := member(family, strings.ToLower(word)); c != nil {
		return c
	}
	return only(slices.DeleteFunc(shown(family), func(c *cobra.Command) bool {
		return !slices.ContainsFunc(kin, func(words []string) bool { return slices.Contains(words, word) && slices.Contains(words, c.Name()) })
	}))
}
