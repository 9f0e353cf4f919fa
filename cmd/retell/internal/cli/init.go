package cli

import (
	"bufio"
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/retell/retell/cmd/retell/internal/escape"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func (a *app) initCommand() *cobra.Command {
	var (
		start      rules.StartCampaign
		houseRules []string
	)
	c := &cobra.Command{
		Use: "init TITLE", Short: "Start a campaign, in a new file", Example: "  retell init Ashfall --rules hopes", Args: takes(1, 1),
		RunE: func(c *cobra.Command, args []string) error {
			for _, typed := range houseRules {
				rule, err := moves.HouseRule(typed)
				if err != nil {
					return err
				}
				start.HouseRules = append(start.HouseRules, rule)
			}
			if start.Title = args[0]; start.Rules == "" && a.interactive() {
				var err error
				if start.Rules, err = a.askGame(); err != nil {
					return err
				}
			}
			start.Rules = cmp.Or(gameNamed(start.Rules), start.Rules)
			path := cmp.Or(a.namedFile(), escape.FileName(start.Title)+campaignEnding)
			campaign, err := replay.Create(c.Context(), path, start, a.clock())
			if err != nil {
				return err
			}
			a.campaign = campaign
			return a.printStart(path)
		},
	}
	flags := moves.On(c.Flags())
	flags.Text(&start.Rules, "rules", "the `GAME`: hopes, cosmic or both (the default)")
	flags.List(&houseRules, "set", "a house rule, as `KEY=VALUE`")
	return c
}

// interactive reports whether a person is there to be asked.
func (a *app) interactive() bool {
	file, ok := a.in.source.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && a.out.Terminal && !a.json
}

// askGame asks until it has an answer. No answer is the default.
func (a *app) askGame() (string, error) {
	answers := bufio.NewScanner(a.in)
	for {
		_, _ = a.out.WriteString("Which game?  1 Hopes & Dreams   2 COSMIC   3 both  [3] ") // Flush reports it
		_ = a.out.Flush()
		if answers.Scan(); answers.Err() != nil {
			return "", answers.Err()
		}
		answer := cmp.Or(strings.TrimSpace(answers.Text()), "3")
		if game := cmp.Or(map[string]string{"1": "hopes", "2": "cosmic", "3": "both"}[answer], gameNamed(answer)); game != "" {
			return game, nil
		}
	}
}

// gameNamed reads a game's title, or its start. It returns "" for anything else.
func gameNamed(typed string) string {
	if found := names.Match(typed, []string{"Hopes & Dreams, Hopes and Dreams", "COSMIC", "both"}); len(found) == 1 {
		return []string{"hopes", "cosmic", "both"}[found[0]]
	}
	return ""
}

func (a *app) printStart(path string) error {
	first, err := a.campaign.Log().Move(1)
	if err != nil {
		return err
	}
	if a.printMove(first); a.json {
		return nil
	}
	chosen := ""
	if others, _ := campaignsIn("."); a.file != "" || len(others) > 1 {
		chosen = " -c " + names.Word(path)
	}
	a.out.Line(screen.Indent(5), screen.Plain.Of("It is kept in "+path+". Next: "), screen.Typed.Of("retell character add NAME"+chosen))
	a.out.Line(screen.Indent(5), screen.Plain.Of("Or type that, and the whole evening, at a prompt: "),
		screen.Typed.Of("retell play"+chosen))
	return nil
}
