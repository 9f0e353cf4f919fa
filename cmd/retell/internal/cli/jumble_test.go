package cli

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/moves"
)

// Every slip goes through the guessing of what was meant, and no guess may end the evening or make a move.
func TestAJumbledLineIsAMoveOrARefusal(t *testing.T) {
	lines := 400
	if os.Getenv("RETELL_LONG") != "" {
		lines = 30_000
	}
	words := strings.Fields(`maren pip juno sable lens dream device Direct=12 desperate countdown last secret vs e2 e9 scene 1.1 ` +
		`2d6 3 +1 -1 4,2 , a,b = "" "," 🎲 -- -x --dice --gm --skills --help=x --= --after=`)
	random, specs := rand.New(rand.NewPCG(1, 2)), moves.All()
	for _, at := range []table{hopesTable(t), cosmicTable(t)} {
		root, offers := at.root(), 0
		for range lines {
			line := strings.Fields(specs[random.IntN(len(specs))].Name)
			c, _, _ := root.Find(line)
			var flags []string
			c.LocalFlags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
			line = line[:1+random.IntN(len(line))]
			for range random.IntN(7) {
				among := [][]string{words, words, flags}[random.IntN(3)]
				line = append(line, among[random.IntN(len(among))])
			}
			before := at.head()
			draft, said := at.enter(strings.Join(line, " "), "")
			if draft != "" {
				offers++
			}
			if strings.HasPrefix(said, "retell: ") && at.head() != before {
				t.Fatalf("%q was refused, and recorded:\n%s", line, said)
			}
		}
		if offers < 5 {
			t.Errorf("with only %d lines offered, this shows little", offers)
		}
	}
}

func (at table) head() string {
	v, err := at.view("")
	if err != nil {
		at.t.Fatal(err)
	}
	return v.Head().String()
}
