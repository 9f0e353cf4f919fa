package names_test

import (
	"slices"
	"testing"

	"github.com/retell/retell/projections/names"
)

func TestSame(t *testing.T) {
	for _, pair := range [][2]string{
		{"Mara", "MARA"}, {"Zoë", "Zoe\u0308"}, {"Zoë", "zoe"}, {"D’Arc", "D'Arc"}, {"“Al”", `"al"`}, {"Straße", "STRASSE"},
		{"Søren Łęcki", "soren lecki"}, {"Æsa", "aesa"}, {"İlse", "ilse"}, {"ΟΔΥΣΣΕΎΣ", "οδυσσευς"}, {"Ｍａｒａ", "mara"},
		{"Zero–g", "zero-g"}, {" Old \t Wren\n", "old wren"}, {"Old\u00a0Wren", "old wren"}, {"Ma\u200bra", "mara"}, {"❤️", "❤"},
	} {
		if !names.Same(pair[0], pair[1]) {
			t.Errorf("%q and %q differ, as %q and %q", pair[0], pair[1], names.Key(pair[0]), names.Key(pair[1]))
		}
	}
	// In these scripts a mark is another sound, not an accent.
	for _, pair := range [][2]string{{"Mara", "Mar"}, {"Old Wren", "OldWren"}, {"かき", "がき"}, {"कल", "काल"}, {"🎲", "🐉"}} {
		if names.Same(pair[0], pair[1]) {
			t.Errorf("%q and %q are the same", pair[0], pair[1])
		}
	}
}

func TestMatch(t *testing.T) {
	all := []string{"Al", "Alice", "My shoulder is wrenched", "Zoë D’Arc 🎲", "Zero-g brawling", "Alice"}
	for typed, want := range map[string][]int{
		"al": {0}, "ALI": {1}, "a": {0, 1, 3}, "shoulder": {2}, "my should": {2}, "shoulder is": {2},
		"zoe": {3}, "d'arc": {3}, "arc": {3}, "🎲": {3}, "z": {3, 4}, "brawl": {4}, "darc": {3}, "zerog": {4},
		"lice": nil, "houlder": nil, "my wrenched": nil, "": nil, " ": nil,
	} {
		if got := names.Match(typed, all); !slices.Equal(got, want) {
			t.Errorf("%q matches %v, want %v", typed, got, want)
		}
	}
	if got := names.Whole("ali", all); got != nil {
		t.Errorf("the start of a word is the whole of %v", got)
	}
	if got := names.Whole("zoe d'arc 🎲", all); !slices.Equal(got, []int{3}) {
		t.Errorf("a whole name matches %v", got)
	}
}

func TestNearest(t *testing.T) {
	all := []string{"Mara", "Tobin", "The dock gang", "Robin"}
	for typed, want := range map[string][]string{"Tobn": {"Tobin", "Robin"}, "gagn": {"The dock gang", "Mara"}} {
		if got := names.Nearest(typed, all, 2); !slices.Equal(got, want) {
			t.Errorf("nearest to %q are %q, want %q", typed, got, want)
		}
	}
	if got, ok := names.Suggest("Marra", all); !ok || got != "Mara" {
		t.Errorf("Marra is a slip for %q, %v", got, ok)
	}
	if got, ok := names.Suggest("Xylophone", all); ok {
		t.Errorf("Xylophone is a slip for %q", got)
	}
}

func TestWord(t *testing.T) {
	for name, want := range map[string]string{
		"Mara": "Mara", "Zoë": "Zoë", "Zero-g": "Zero-g", "Old Wren": `"Old Wren"`, "D'Arc": `"D'Arc"`, "a;b": `"a;b"`, "": `""`,
		"two\nlines": `"two lines"`, "$HOME": `'$HOME'`, `Big "Al"`: `'Big "Al"'`, `Dogs' "Al"`: `'Dogsʼ "Al"'`, "--help": `"‐-help"`,
	} {
		if got := names.Word(name); got != want {
			t.Errorf("%q is typed as %s, want %s", name, got, want)
		}
	}
}

func TestLists(t *testing.T) {
	got := []string{
		names.And(nil), names.And([]string{"a"}), names.And([]string{"a", "b"}), names.Or([]string{"a", "b", "c"}),
		names.Count(1, "box", "boxes"), names.Count(0, "box", "boxes"),
	}
	if want := []string{"", "a", "a and b", "a, b or c", "1 box", "0 boxes"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzKey holds that a key is its own key, and that a name finds itself by it.
func FuzzKey(f *testing.F) {
	for _, name := range []string{"Mara", "Zoë D’Arc 🎲", "ǅ ﬁ ß", "ǿ", "a  b", "`", "\xff", "ℌ", "㎒", "ŉ", "Ϲ", "\xf4Ů"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		key := names.Key(name)
		if again := names.Key(key); again != key {
			t.Errorf("%+q has the key %+q, which has the key %+q", name, key, again)
		}
		if got := names.Whole(key, []string{name}); len(got) != 1 {
			t.Errorf("%+q is not found by its key %+q", name, key)
		}
	})
}
