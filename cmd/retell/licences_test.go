package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheLicencesPageListsEveryLinkedModule(t *testing.T) {
	t.Parallel()
	var linked, listed []string
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", ".")
		list.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=1")
		out, err := list.Output()
		succeed(t, err)
		linked = append(linked, strings.Fields(string(out))...)
	}
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "licences.md"))
	succeed(t, err)
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+)` \\| \\w").FindAllStringSubmatch(string(page), -1) {
		listed = append(listed, row[1])
	}
	slices.Sort(linked)
	slices.Sort(listed)
	if difference := cmp.Diff(listed, slices.Compact(linked)); difference != "" {
		t.Errorf("docs/licences.md lists (-) other modules than are linked (+):\n%s", difference)
	}
}
