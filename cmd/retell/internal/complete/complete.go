// Package complete says what can come next on a command line: commands, flags, their choices, and the
// names in the campaign. Shells and the prompt both ask it.
package complete

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// Offer is what can come next.
type Offer struct {
	Words []string // whole words, unquoted; one that ends in = goes on with no space
	Files bool     // the name of a file or folder can
}

// Open returns the campaign in a file that was given with -c, or the usual one for "".
type Open func(file string) (replay.View, error)

// Next returns what can follow words, and fits the partial word in hand. It opens the campaign only
// if names are wanted, and offers none if that fails.
func Next(root *cobra.Command, words []string, partial string, open Open) Offer {
	l := &line{command: root, open: open}
	l.read(words)
	if flag, value, joined := strings.Cut(partial, "="); joined && l.pending == nil && strings.HasPrefix(flag, "--") {
		return Next(root, append(slices.Clip(words), flag), value, open) // shells put the flag back themselves
	}
	var offer Offer
	switch {
	case l.pending != nil:
		offer = l.values(l.pending)
	case l.amending():
		return l.corrections(partial)
	case strings.HasPrefix(partial, "-"):
		offer.Words = l.flags()
	case l.command.HasSubCommands():
		offer.Words = l.members()
	default:
		if offer = l.argument(); len(offer.Words) == 0 && !offer.Files && partial == "" && l.command.Name() != "help" {
			offer.Words = l.flags()
		}
	}
	offer.Words = fitting(partial, offer.Words)
	return offer
}

// fitting returns the words that start with partial, or else those with a word that does.
func fitting(partial string, all []string) []string {
	var found []string
	key := names.Key(partial)
	for _, word := range all {
		if strings.HasPrefix(names.Key(word), key) && !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	if len(found) > 0 {
		return found
	}
	return names.Each(names.Match(partial, all), func(i int) string { return all[i] })
}

// line is a command line as far as it is typed.
type line struct {
	command *cobra.Command
	args    []string
	given   []*pflag.Flag
	pending *pflag.Flag // the flag whose value comes next
	file    string
	inHelp  bool // the command is only being named, after `help`
	open    Open
	// After the event of an amendment: whether -- has come, and the words of the corrected move.
	dashes     bool
	correction []string
}

func (l *line) read(words []string) {
	for _, word := range words {
		switch flag := l.pending; {
		case flag != nil:
			if l.pending = nil; flag.Name == "campaign" {
				l.file = word
			}
		case l.amending() && word == "--":
			l.dashes = true
		case l.amending() && (l.dashes || len(l.correction) > 0 || !slices.Contains(l.flags(), word) && word != "-c"):
			l.correction = append(l.correction, word)
		case len(word) > 1 && word[0] == '-':
			name, value, joined := strings.Cut(word, "=")
			if l.readFlag(name); joined && l.pending != nil {
				l.read([]string{value})
			}
		case l.command.HasSubCommands():
			l.descend(word)
		default:
			l.args = append(l.args, word)
		}
	}
}

func (l *line) descend(word string) {
	if strings.EqualFold(word, "help") && !l.command.HasParent() {
		l.inHelp = true
		return
	}
	member, _, _ := l.command.Find([]string{word}) // it fails for no command that has Args
	if member == l.command {
		member = &cobra.Command{} // nothing follows a word that is no command
	}
	l.command = member
}

func (l *line) readFlag(typed string) {
	l.eachFlag(func(flag *pflag.Flag) {
		if strings.EqualFold(typed, "--"+flag.Name) || typed == "-"+flag.Shorthand {
			if l.given = append(l.given, flag); flag.NoOptDefVal == "" {
				l.pending = flag
			}
		}
	})
}

func (l *line) eachFlag(visit func(*pflag.Flag)) {
	l.command.LocalFlags().VisitAll(visit)
	l.command.InheritedFlags().VisitAll(visit)
}

func (l *line) flags() []string {
	var all []string
	l.eachFlag(func(flag *pflag.Flag) {
		if !flag.Hidden && !l.inHelp && (!slices.Contains(l.given, flag) || strings.Contains(flag.Usage, "repeated")) {
			all = append(all, "--"+flag.Name)
		}
	})
	return all
}

func (l *line) members() []string {
	var all []string
	for _, member := range l.command.Commands() {
		if !member.Hidden {
			all = append(all, member.Name())
		}
	}
	if l.inHelp && !l.command.HasParent() {
		all = append(all, names.Each(help.Topics(), func(topic help.Page) string { return topic.Title })...)
	}
	return all
}

// argument offers the next argument, by its placeholder in the command's synopsis.
func (l *line) argument() Offer {
	placeholders := strings.Fields(strings.TrimPrefix(l.command.Use, l.command.Name()))
	at := len(l.args)
	if strings.HasSuffix(l.command.Use, "...") {
		at = min(at, len(placeholders)-1)
	}
	if at >= len(placeholders) || l.inHelp {
		return Offer{}
	}
	placeholder := strings.Trim(placeholders[at], "[].")
	if placeholder == strings.ToLower(placeholder) && strings.Contains(placeholder, "|") {
		return Offer{Words: strings.Split(placeholder, "|")}
	}
	return l.offer(placeholder, placeholder)
}

// values offers a flag's value: the choices that its usage lists, or else names.
func (l *line) values(flag *pflag.Flag) Offer {
	if listed := moves.Choices(flag); len(listed) > 0 {
		return Offer{Words: listed}
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	return l.offer("--"+flag.Name, placeholder)
}

// offer looks a slot up in the table of sources: for this command, then for any, then by its placeholder.
func (l *line) offer(slot, placeholder string) Offer {
	if strings.Contains(placeholder, "FILE") || strings.Contains(placeholder, "DIR") || placeholder == "CHECKPOINT" {
		return Offer{Files: true}
	}
	name, table := strings.TrimPrefix(help.Name(l.command), "odds "), sources()
	keys := []string{name + " " + slot, slot, placeholder}
	i := slices.IndexFunc(keys, func(key string) bool { _, ok := table[key]; return ok })
	if i < 0 || table[keys[i]] == nil {
		return Offer{}
	}
	view, err := l.open(l.file)
	if err != nil {
		return Offer{}
	}
	state, err := view.State()
	if err != nil {
		return Offer{}
	}
	typed := append(slices.Clip(l.args), "", "")
	who := typed[0]
	if strings.HasPrefix(slot, "--vs-") {
		who = cmp.Or(typed[1], who)
	}
	return Offer{Words: table[keys[i]](campaign{view, state, who})}
}
