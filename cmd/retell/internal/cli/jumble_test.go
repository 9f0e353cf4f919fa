package cli

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/syntax"
)

// Every slip goes through the guessing of what was meant, and no guess may end the evening or make a move.
func TestAJumbledLineIsAMoveOrARefusal(t *testing.T) {
	lines := 200
	if os.Getenv("RETELL_LONG") != "" {
		lines = 30_000
	}
	words := strings.Fields(`maren pip juno sable lens dream device Direct=12 desperate countdown last secret vs e2 e9 scene 1.1 ` +
		`2d6 3 +1 -1 4,2 , a,b = "" "," 🎲 -- -x --dice --gm --skills --help=x --= --after=`)
	random, specs := rand.New(rand.NewPCG(1, 2)), games.Moves()
	for _, at := range []table{hopesTable(t), cosmicTable(t)} {
		root, offers := at.root(), 0
		for range lines {
			line := strings.Fields(specs[random.IntN(len(specs))].Name)
			c, _ := root.Find(line)
			var flags []string
			for _, p := range c.Where(func(p *syntax.Param) bool { return p.Flag != "" && !p.Global }) {
				flags = append(flags, "--"+p.Flag)
			}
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
