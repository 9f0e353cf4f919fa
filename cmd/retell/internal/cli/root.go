package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/projections/names"
)

// The headings of the help, besides those of the moves.
const (
	groupStart   = "Getting started"
	groupRead    = "Reading the campaign"
	groupDispute = "Settling a dispute"
	groupFiles   = "Files"
	groupLive    = "The live table"
	groupProgram = "retell itself"
)

func init() { cobra.EnableCaseInsensitive, cobra.EnableCommandSorting = true, false }

func (a *app) root() *cobra.Command {
	root := family("retell", "A campaign log for tabletop games: settle a roll, get a recap, rewind")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(a.out)
	root.SetErr(a.out)
	root.SetGlobalNormalizationFunc(moves.AnyCase)
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return moves.ExplainFlag(strings.TrimPrefix(c.CommandPath(), "retell"), c.Flags(), err)
	})
	root.PersistentFlags().StringVarP(&a.file, "campaign", "c",
		a.file, "the campaign's `FILE`; else RETELL_CAMPAIGN, else the only one in this folder")
	root.PersistentFlags().BoolVar(&a.json, "json", a.json, "print JSON, for programs")

	addGroup(root, groupStart,
		a.demoCommand(),
		a.initCommand(),
		a.playCommand(),
	)
	a.addMoves(root)
	addGroup(root, groupRead,
		a.statusCommand(),
		a.sheetCommand(),
		a.tracksCommand(),
		a.oddsCommand(),
		a.logCommand(),
		a.diffCommand(),
		a.timelinesCommand(),
		a.recapCommand(),
	)
	addGroup(root, groupDispute,
		a.auditCommand(),
		a.whyCommand(),
		a.statsCommand(),
		a.verifyCommand(),
		a.checkpointCommand(),
		a.receiptCommand(),
	)
	addGroup(root, groupFiles,
		a.vaultCommand(),
		a.backupCommand(),
		a.exportCommand(),
		a.importCommand(),
		a.forkCommand(),
		a.rebuildCommand(),
	)
	addGroup(root, groupLive,
		a.serveCommand(),
		a.seatCommand(),
		a.joinCommand(),
		a.watchCommand(),
		a.mirrorCommand(),
	)
	addGroup(root, groupProgram,
		a.helpCommand(root),
		a.completionCommand(),
		a.versionCommand(),
	)
	a.addWelcome(root)
	if a.plays != "" {
		hideOtherGames(root, a.plays)
	}
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	if !root.ContainsGroup(title) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
	}
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// family returns a command that only holds others, and names the nearest to one that it lacks.
func family(name, short string, members ...*cobra.Command) *cobra.Command {
	c := &cobra.Command{
		Use: name, Short: short, Args: cobra.ArbitraryArgs,
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(c, args[0])
			}
			return moves.Usage("say which: `%s` goes on with %s",
				c.CommandPath(), names.Or(names.Each(c.Commands(), (*cobra.Command).Name)))
		},
	}
	c.Flags().SetInterspersed(false) // after a mistyped command, its flags are not the fault
	c.AddCommand(members...)
	return c
}

// takes checks a command's number of arguments.
func takes(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		example, _, _ := strings.Cut(strings.TrimSpace(c.Example), "\n")
		switch {
		case len(args) < least:
			return moves.Usage("`%s` needs more, as in `%s`", help.Synopsis(c), example)
		case len(args) > most:
			return moves.TooMany(args[most:], help.Synopsis(c), example)
		}
		return nil
	}
}
