package cli

import (
	"encoding/json"
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
)

var record = flag.Bool("record", false, "add what is new to testdata/released.txt")

const moduleRoot = "../../../.."

// TestNothingReleasedGoesAway holds what programs rely on besides Go names, which .ci/promises/api holds.
// Recording only ever adds lines.
func TestNothingReleasedGoesAway(t *testing.T) {
	path := filepath.Join("testdata", "released.txt")
	listed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(listed), func(r rune) bool { return r == '\n' })
	a := &app{out: screen.New(io.Discard), err: screen.New(io.Discard)}
	current := slices.Concat(jsonKeys(t), commandNames(a.root()), apiNames(t), prefixed("event ", events.Types()), prefixed("verb ", replay.Verbs()))
	for _, name := range released {
		if !slices.Contains(current, name) {
			t.Errorf("this was released, and is gone or changed: %s", name)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(released, current))))
	if *record {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if len(all) > len(released) {
		t.Errorf("%d names are new: if they are to be kept for good, run this test with -record", len(all)-len(released))
	}
}

func prefixed(prefix string, names []string) []string {
	for i := range names {
		names[i] = prefix + names[i]
	}
	return names
}

// commandNames gives the flags that every command takes once, as the root's.
func commandNames(c *syntax.Command) []string {
	names := []string{"command " + c.Line()}
	for _, p := range c.Flags() {
		if !p.Global || c.Name == "" {
			names = append(names, strings.TrimSuffix(names[0]+" --"+p.Flag+" -"+p.Short, " -"))
		}
	}
	for _, member := range c.Members {
		names = append(names, commandNames(member)...)
	}
	return names
}

// apiNames lists the routes, and the keys of each schema, after which a generated client names its types.
func apiNames(t *testing.T) (names []string) {
	var api struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct {
			Schemas map[string]struct{ Properties map[string]json.RawMessage }
		}
	}
	described, err := os.ReadFile(filepath.Join(moduleRoot, "schema", "openapi.json"))
	if err == nil {
		err = json.Unmarshal(described, &api)
	}
	if err != nil {
		t.Fatal(err)
	}
	for path, methods := range api.Paths {
		for method := range methods {
			if method != "parameters" {
				names = append(names, "route "+strings.ToUpper(method)+" "+path)
			}
		}
	}
	for name, schema := range api.Components.Schemas {
		for key := range schema.Properties {
			names = append(names, "api "+name+" "+key)
		}
	}
	return names
}

// jsonKeys lists the JSON keys of the exported structs, which apidiff does not look at.
func jsonKeys(t *testing.T) (names []string) {
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}",
		"./events/...", "./projections/...", "./rules/...", "./replay")
	list.Dir, list.Stderr = moduleRoot, os.Stderr
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		path, compiled, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.Contains(path, "/internal/") {
			continue
		}
		open := func(string) (io.ReadCloser, error) { return os.Open(compiled) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if declared, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && declared.Exported() {
				names = append(names, prefixed("key "+pkg.Name()+"."+name+" ", keysOf(declared.Type()))...)
			}
		}
	}
	return names
}

func keysOf(declared types.Type) (keys []string) {
	if pointer, ok := declared.(*types.Pointer); ok {
		declared = pointer.Elem()
	}
	fields, ok := declared.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		switch key, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ","); {
		case key == "" && fields.Field(i).Embedded():
			keys = append(keys, keysOf(fields.Field(i).Type())...)
		case key != "" && key != "-":
			keys = append(keys, key)
		}
	}
	return keys
}
