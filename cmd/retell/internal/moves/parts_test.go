package moves

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
)

// gameMoves returns each move of the game with the command that its example gives.
func gameMoves(t *testing.T) map[string]rules.Command {
	t.Helper()
	all := map[string]rules.Command{}
	for _, spec := range All() {
		if spec.Group == Past {
			continue
		}
		if command, ok := parseLine(t, spec.Example).(rules.Command); ok {
			all[spec.Name] = command
		}
	}
	return all
}

func parseLine(t *testing.T, line string) any {
	t.Helper()
	words, err := script.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	command, err := Parse(words)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return command
}

func TestEachFlagIsMatchedWithTheFieldThatItFills(t *testing.T) {
	for name, example := range gameMoves(t) {
		spec, ok := Named(rules.Spoken(example.Verb()))
		if !ok || spec.Name != name {
			t.Fatalf("the verb %s does not lead to `%s`", example.Verb(), name)
		}
		for _, p := range spec.parts() {
			if p.flag == nil {
				continue
			}
			var (
				set   *pflag.FlagSet
				build Build
			)
			if !slices.ContainsFunc([]string{"true", "3", "+3", "Direct=3", "2026-03-07"}, func(value string) bool {
				set = spec.flagSet()
				build = spec.Bind(Flags{set})
				return set.Set(p.flag.Name, value) == nil
			}) {
				t.Fatalf("%s %s takes none of the sample values", name, p.name)
			}
			command, err := buildPart(build, set, make(Args, len(strings.Fields(spec.Args))))
			if err != nil || p.in(command).IsZero() {
				t.Errorf("%s %s does not fill its field: %+v (%v)", name, p.name, command, err)
			}
		}
	}
}

func TestASpelledMoveReadsBackTheSame(t *testing.T) {
	all := gameMoves(t)
	delete(all, "set") // it has no flags, so it is never spelled
	all["signs"], _ = parseLine(t, `check Mara "a \"fine\" try" --impact -1 --cost +2 --hope --helper A --helper "B C"`).(rules.Command)
	all["scores"], _ = parseLine(t, `character edit Mara --approach Direct=+1 --hope -1 --about ""`).(rules.Command)
	all["sides"], _ = parseLine(t, `oppose A B --approach Direct --vs-approach Device --vs-condition Cold`).(rules.Command)
	for _, command := range all {
		spec, _ := Named(rules.Spoken(command.Verb()))
		line := spec.spell(reflect.ValueOf(command), &projections.State{})
		if again := parseLine(t, line); !reflect.DeepEqual(again, command) {
			t.Errorf("%s reads as %+v, want %+v", line, again, command)
		}
	}
}
