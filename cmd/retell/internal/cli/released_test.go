package cli

import (
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
)

var record = flag.Bool("record", false, "add what is new to testdata/released.txt")

const moduleRoot = "../../../.."

// TestNothingReleasedGoesAway holds the first promise to programs. Recording only ever adds lines.
func TestNothingReleasedGoesAway(t *testing.T) {
	path := filepath.Join("testdata", "released.txt")
	listed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(listed), func(r rune) bool { return r == '\n' })
	a := &app{out: screen.New(io.Discard), err: screen.New(io.Discard)}
	current := slices.Concat(goNames(t), commandNames(a.root()), routes(t), prefixed("event ", events.Types()), prefixed("verb ", replay.Verbs()))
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

func commandNames(c *cobra.Command) []string {
	names := []string{"command " + c.CommandPath()}
	c.LocalFlags().VisitAll(func(f *pflag.Flag) {
		names = append(names, strings.TrimSuffix(names[0]+" --"+f.Name+" -"+f.Shorthand, " -"))
	})
	for _, member := range c.Commands() {
		names = append(names, commandNames(member)...)
	}
	return names
}

func routes(t *testing.T) (names []string) {
	var api struct {
		Paths map[string]map[string]json.RawMessage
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
	return names
}

// goNames lists what the packages outside internal folders export.
func goNames(t *testing.T) (names []string) {
	err := filepath.WalkDir(moduleRoot, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != moduleRoot && (entry.Name()[0] == '.' || slices.Contains([]string{"cmd", "internal", "testdata"}, entry.Name())):
			return fs.SkipDir
		case filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		folder := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), moduleRoot+"/")
		for _, declaration := range file.Decls {
			names = append(names, prefixed("go "+folder+".", declared(declaration))...)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func declared(node ast.Node) (names []string) {
	switch d := node.(type) {
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			names = append(names, declared(spec)...)
		}
	case *ast.FuncDecl:
		owner := ""
		if d.Recv != nil {
			owner = strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*") + "."
		}
		if d.Name.IsExported() && ast.IsExported(owner+d.Name.Name) {
			names = append(names, owner+d.Name.Name+" "+spellType(d.Type))
		}
	case *ast.ValueSpec:
		for _, name := range d.Names {
			if name.IsExported() {
				names = append(names, name.Name)
			}
		}
	case *ast.TypeSpec:
		if d.Name.IsExported() {
			names = prefixed(d.Name.Name, members(d.Type))
		}
	}
	return names
}

func members(of ast.Expr) []string {
	var fields *ast.FieldList
	switch t := of.(type) {
	case *ast.StructType:
		fields = t.Fields
	case *ast.InterfaceType:
		fields = t.Methods
	default:
		return []string{" " + spellType(of)}
	}
	names := []string{""}
	for _, field := range fields.List {
		spelled := spellType(field.Type)
		if field.Tag != nil {
			key, _, _ := strings.Cut(strings.Trim(field.Tag.Value, "`\""), ",")
			spelled += " " + strings.ReplaceAll(key, `"`, "")
		}
		if embedded := spelled[strings.LastIndexAny(spelled, "*.")+1:]; field.Names == nil && ast.IsExported(embedded) {
			names = append(names, " embeds "+spelled)
		}
		for _, name := range field.Names {
			if name.IsExported() {
				names = append(names, "."+name.Name+" "+spelled)
			}
		}
	}
	return names
}

// spellType leaves out the names of parameters, which are no part of the promise.
func spellType(of ast.Expr) string {
	ast.Inspect(of, func(node ast.Node) bool {
		if list, ok := node.(*ast.FieldList); ok {
			var unnamed []*ast.Field
			for _, field := range list.List {
				unnamed = append(unnamed, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(1, len(field.Names)))...)
			}
			list.List = unnamed
		}
		return true
	})
	return types.ExprString(of)
}
