package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/retell/retell/"

// layers is the order of the top-level folders. Each imports only itself and those after it.
var layers = []string{"cmd", "replay", "rules", "projections", "events", "schema"}

// worldly is what a package that only decides or folds has no use for.
var worldly = []string{"os", "net", "syscall", "database/sql", "crypto/rand", "math/rand", module + "events/store", module + "events/bus"}

func layerOf(path string) int {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
	return slices.Index(layers, folder)
}

func TestTheOrderOfImports(t *testing.T) {
	t.Parallel()
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	succeed(t, err)
	seen := map[int]bool{}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		own, layer := paths[0], layerOf(paths[0])
		if seen[layer] = true; layer < 0 {
			t.Fatalf("%s is in none of the six folders", own)
		}
		pure := (layers[layer] == "rules" || layers[layer] == "projections") && !slices.Contains(paths, "testing")
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) < layer {
				t.Errorf("%s imports %s, which is above it", own, imported)
			}
			if pure && slices.ContainsFunc(worldly, func(path string) bool { return strings.HasPrefix(imported+"/", path+"/") }) {
				t.Errorf("%s imports %s, and is to do no I/O and draw no dice", own, imported)
			}
		}
	}
	if len(seen) != len(layers) {
		t.Errorf("only %d of the folders were listed", len(seen))
	}
}
