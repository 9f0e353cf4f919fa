package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/projections/names"
)

// helpCommand also takes over --help, for every command under root.
func (a *app) helpCommand(root *cobra.Command) *cobra.Command {
	root.SetHelpFunc(func(c *cobra.Command, _ []string) { help.Of(c).Print(a.out) })
	c := &cobra.Command{
		Use: "help [COMMAND|TOPIC]", Short: "List the commands, or explain one of them or a topic",
		Example: "  retell help track mark\n  retell help points", Args: cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, args []string) error {
			page, err := helpPage(root, args)
			if err == nil {
				page.Print(a.out)
			}
			return err
		},
	}
	root.SetHelpCommand(c)
	return c
}

func helpPage(root *cobra.Command, words []string) (help.Page, error) {
	c, rest, _ := root.Find(words) // it fails for no command that has Args
	if len(rest) == 0 || !c.HasSubCommands() {
		return help.Of(c), nil
	}
	if c == root {
		typed, topics := strings.Join(words, "-"), help.Topics()
		if found := names.Match(typed, names.Each(topics, func(topic help.Page) string { return topic.Title })); len(found) == 1 {
			return topics[found[0]], nil
		}
		for _, group := range root.Groups() { // `help cosmic`
			if len(names.Match(typed, []string{group.Title})) == 1 {
				return help.OfGroup(root, group), nil
			}
		}
	}
	return help.Page{}, unknownCommand(c, rest[0])
}

// addWelcome makes `retell` alone say what to do next.
func (a *app) addWelcome(root *cobra.Command) {
	unknown := root.RunE
	version := root.Flags().Bool("version", false, "the same as `retell version`")
	root.RunE = func(c *cobra.Command, args []string) error {
		switch {
		case *version:
			return a.printVersion()
		case len(args) > 0:
			return unknown(c, args)
		}
		help.Page{Title: "retell", Summary: root.Short + ".", Sections: []help.Section{a.nextSteps()}}.Print(a.out)
		return nil
	}
}

func (a *app) nextSteps() help.Section {
	everything := help.Row{Typed: "retell help", Means: "list every command"}
	path, err := a.path()
	switch {
	case errors.Is(err, errNoCampaign):
		return help.Section{Heading: "There is no campaign in this folder yet.", Rows: []help.Row{
			{Typed: "retell demo", Means: "see a sample campaign at work"},
			{Typed: `retell init "My campaign"`, Means: "start your own"},
			{Typed: "retell join LINK", Means: "take a seat at someone else's table"},
			everything,
		}}
	case err != nil:
		return help.Section{Text: []string{"First, " + err.Error() + "."}, Rows: []help.Row{everything}}
	}
	return help.Section{Heading: "The campaign is " + path + ".", Rows: []help.Row{
		{Typed: "retell play", Means: "run an evening at the prompt"},
		{Typed: "retell status", Means: "see where things stand"},
		{Typed: "retell recap", Means: "tell the last session, ready to paste"},
		{Typed: "retell audit", Means: "settle a dispute about the last roll"},
		{Typed: "retell undo", Means: "take back the last move"},
		everything,
	}}
}
