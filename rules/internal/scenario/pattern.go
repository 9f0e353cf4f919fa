package scenario

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/projections/names"
)

var pair = regexp.MustCompile(`^ ([\w.]+)=(?:"([^"]*)"|(\S+))`)

func subjectOf(pattern string) string {
	subject, _, _ := strings.Cut(pattern, " ")
	return subject
}

// match compares the pairs of a pattern with the JSON of a value.
func match(t *testing.T, pattern string, value any) {
	t.Helper()
	var tree any
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &tree)
	}
	if err != nil {
		t.Fatal(err)
	}
	for rest := pattern[len(subjectOf(pattern)):]; rest != ""; {
		found := pair.FindStringSubmatch(rest)
		if found == nil {
			t.Fatalf("the pattern %s is not well formed at: %s", pattern, rest)
		}
		if got, want := spell(tree, strings.Split(found[1], ".")), found[2]+found[3]; got != want {
			t.Errorf("%s: %s is %q, want %q\nin %s", subjectOf(pattern), found[1], got, want, encoded)
		}
		rest = rest[len(found[0]):]
	}
}

// spell writes what lies at the end of a path as a pattern would.
func spell(tree any, path []string) string {
	switch node := tree.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(node, 'f', -1, 64)
	case []any:
		return strings.Join(names.Each(node, func(item any) string { return spell(item, path) }), ",")
	case map[string]any:
		switch {
		case len(path) > 0:
			return spell(node[path[0]], path[1:])
		case node["dropped"] != nil:
			return "(" + spell(node["face"], nil) + ")"
		case node["face"] != nil:
			return spell(node["face"], nil)
		case node["name"] != nil:
			return spell(node["name"], nil)
		}
	}
	return fmt.Sprint(tree)
}
