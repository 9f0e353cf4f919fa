package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/complete"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print the script with which a shell completes commands and the campaign's names",
		Long: "Print the script with which a shell completes commands and the campaign's names. Load it from the shell's start-up file.\n" +
			"In bash, with the bash-completion package: `source <(retell completion bash)`\n" +
			"In zsh, after compinit: `source <(retell completion zsh)`\n" +
			"In fish: `retell completion fish | source`\n" +
			"In PowerShell: `retell completion powershell | Out-String | Invoke-Expression`",
		Example: "  retell completion bash", Args: takes(1, 1),
		RunE: func(c *cobra.Command, args []string) error {
			switch strings.ToLower(args[0]) {
			case "bash":
				return c.Root().GenBashCompletionV2(a.out, false)
			case "zsh":
				return c.Root().GenZshCompletionNoDesc(a.out)
			case "fish":
				return c.Root().GenFishCompletion(a.out, false)
			case "powershell":
				return c.Root().GenPowerShellCompletion(a.out)
			}
			return moves.Usage("there is no completion for %s: choose bash, zsh, fish or powershell", names.Quoted(args[0]))
		},
	}
}

// isCompletionRequest reports whether a shell's script is asking what can come next.
func isCompletionRequest(args []string) bool {
	return len(args) > 1 && (args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd)
}

// answerShell answers as cobra's scripts expect: a choice a line, then a directive.
func (a *app) answerShell(words []string) {
	offer := a.complete(words[:len(words)-1], strings.TrimLeft(words[len(words)-1], `"'`))
	directive := cobra.ShellCompDirectiveNoFileComp
	if offer.Files {
		directive = cobra.ShellCompDirectiveDefault
	}
	for _, word := range offer.Words {
		if a.out.Say(word); strings.HasSuffix(word, "=") {
			directive |= cobra.ShellCompDirectiveNoSpace
		}
	}
	a.out.Say(fmt.Sprintf(":%d", directive))
}

// complete returns what can follow words and start as partial does, for a shell or the prompt.
func (a *app) complete(words []string, partial string) complete.Offer {
	return complete.Next(a.root(), words, partial, func(file string) (replay.View, error) {
		if file != "" {
			a.file = file
		}
		return a.view("")
	})
}
