package cli

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/help"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/screen"
)

// idle returns an app that is only asked about its commands.
func idle() *app { return &app{out: screen.New(&bytes.Buffer{}), err: screen.New(&bytes.Buffer{})} }

func requireWrongUsage(t *testing.T, says string, args ...string) {
	t.Helper()
	var out, errOut bytes.Buffer
	if status := Run(args, strings.NewReader(""), &out, &errOut); status != exitUsage || out.Len() > 0 || !strings.Contains(errOut.String(), says) {
		t.Errorf("retell %s: status %d, want %d and %q\n%s%s", strings.Join(args, " "), status, exitUsage, says, &out, &errOut)
	}
}

// The folder has no campaign, so each fault must be found before one is looked for.
func TestEveryWrongUsageExitsWithTwo(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("RETELL_CAMPAIGN", "")
	requireWrongUsage(t, "no flag --xyzzy", "--xyzzy")
	for _, c := range help.Commands(idle().root()) {
		name := slices.Clip(strings.Fields(help.Name(c)))
		requireWrongUsage(t, "no flag --xyzzy", append(name, "--xyzzy")...)
		if !strings.HasSuffix(c.Use, "...") {
			requireWrongUsage(t, "retell ", append(name, "e1", "b", "c", "d", "e")...)
		}
		if words := strings.Fields(c.Use); len(words) > 1 && words[1][0] != '[' {
			requireWrongUsage(t, "retell "+strings.TrimPrefix(help.Name(c), "odds "), name...)
		}
		if len(name) > 1 {
			requireWrongUsage(t, "say which", name[0])
		}
		c.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if flag.NoOptDefVal == "" {
				requireWrongUsage(t, "needs a value", append(name, "--"+flag.Name)...)
			}
		})
	}
}

func swapped(word string) string {
	middle := len(word) / 2
	return word[:middle] + word[middle+1:middle+2] + word[middle:middle+1] + word[middle+2:]
}

func TestTwoSwappedLettersSuggestTheRightWord(t *testing.T) {
	root := idle().root()
	for _, c := range root.Commands() {
		if typed := swapped(c.Name()); !strings.Contains(unknownCommand(root, typed).Error(), "`retell "+c.Name()) {
			t.Errorf("for %s: %v", c.Name(), unknownCommand(root, typed))
		}
	}
	for _, c := range help.Commands(root) {
		c.Flags().VisitAll(func(flag *pflag.Flag) {
			if len(flag.Name) < 3 || strings.HasPrefix(flag.Name, "nats-") { // --nats-key and --nats-nkey are one slip apart
				return
			}
			if near, _ := moves.NearFlag(c.Flags(), swapped(flag.Name)); near != flag.Name {
				t.Errorf("%s --%s suggests %q", c.CommandPath(), swapped(flag.Name), near)
			}
		})
	}
}
