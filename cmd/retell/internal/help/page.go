// Package help makes the pages of `retell help` from the commands themselves, and holds the topics
// that belong to no one command.
package help

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/moves"
)

// Page is the help for a command, a family of them or a topic.
type Page struct {
	Title    string
	Summary  string
	Sections []Section
}

// Section is part of a page. Each of its fields may be empty.
type Section struct {
	Heading  string
	Text     []string // paragraphs
	Rows     []Row
	Examples []string // command lines
}

// Row is something to type, and what it means.
type Row struct{ Typed, Means string }

// Commands returns the commands under c that do something, in the order of the help.
func Commands(c *cobra.Command) []*cobra.Command {
	if !c.HasSubCommands() {
		return []*cobra.Command{c}
	}
	var all []*cobra.Command
	for _, member := range c.Commands() {
		if !member.Hidden {
			all = append(all, Commands(member)...)
		}
	}
	return all
}

// Name returns a command's words after "retell": "track mark".
func Name(c *cobra.Command) string { return strings.TrimPrefix(c.CommandPath(), "retell ") }

// Synopsis returns a command's name with its arguments: "track mark NAME".
func Synopsis(c *cobra.Command) string { return Name(c) + strings.TrimPrefix(c.Use, c.Name()) }

// Examples returns a command's examples, one a line.
func Examples(c *cobra.Command) []string {
	var examples []string
	for line := range strings.Lines(c.Example) {
		examples = append(examples, strings.TrimSpace(line))
	}
	return examples
}

// Of returns a command's page.
func Of(c *cobra.Command) Page {
	switch {
	case !c.HasParent():
		return overview(c)
	case c.HasSubCommands():
		return Page{Title: c.CommandPath(), Sections: []Section{
			{Rows: listed(c, Synopsis)},
			{Text: []string{"`retell help " + Name(c.Commands()[0]) + "` shows a command's flags, with an example."}},
		}}
	}
	summary, more, _ := strings.Cut(cmp.Or(c.Long, c.Short+"."), "\n")
	page := Page{Title: "retell " + Synopsis(c), Summary: summary}
	if more != "" {
		page.Sections = append(page.Sections, Section{Text: strings.Split(strings.TrimSpace(more), "\n")})
	}
	page.Sections = append(page.Sections, Section{Examples: Examples(c)})
	if flags := flagRows(c.LocalFlags()); len(flags) > 0 {
		page.Sections = append(page.Sections, Section{Heading: "Flags", Rows: flags})
	}
	return page
}

func overview(root *cobra.Command) Page {
	page := Page{Title: "retell COMMAND", Summary: root.Short + "."}
	for _, group := range root.Groups() {
		if rows := groupRows(root, group, false); len(rows) > 0 {
			page.Sections = append(page.Sections, Section{Heading: group.Title, Rows: rows})
		}
	}
	topics := Section{Heading: "Topics, for `retell help TOPIC`"}
	for _, topic := range Topics() {
		topics.Rows = append(topics.Rows, Row{topic.Title, strings.TrimSuffix(topic.Summary, ".")})
	}
	page.Sections = append(page.Sections, topics,
		Section{Heading: "Flags of every command", Rows: flagRows(root.PersistentFlags())},
		Section{Text: []string{"`retell help COMMAND` shows a command's flags, with an example."}})
	return page
}

// OfGroup returns the page of one heading, even if the overview leaves it out.
func OfGroup(root *cobra.Command, group *cobra.Group) Page {
	return Page{Title: group.Title, Sections: []Section{{Rows: groupRows(root, group, true)}}}
}

func groupRows(root *cobra.Command, group *cobra.Group, hiddenToo bool) []Row {
	var rows []Row
	for _, c := range root.Commands() {
		if c.GroupID == group.ID && (hiddenToo || !c.Hidden) {
			rows = append(rows, listed(c, Name)...)
		}
	}
	return rows
}

func listed(c *cobra.Command, spell func(*cobra.Command) string) []Row {
	var rows []Row
	for _, member := range Commands(c) {
		rows = append(rows, Row{spell(member), member.Short})
	}
	return rows
}

func flagRows(set *pflag.FlagSet) []Row {
	var rows []Row
	set.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden || flag.Name == "help" {
			return
		}
		value, usage := moves.Describe(flag)
		typed := strings.TrimSpace("--" + flag.Name + " " + value)
		if flag.Shorthand != "" {
			typed = "-" + flag.Shorthand + ", " + typed
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) && flag.Name != "campaign" && flag.Name != "json" {
			usage += " (" + flag.DefValue + " if not given)"
		}
		rows = append(rows, Row{typed, usage})
	})
	return rows
}
