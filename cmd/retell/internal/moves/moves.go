// Package moves turns typed words into commands. One table of [Spec] values serves the command line,
// scripts, the prompt and the move after `amend --`, so a move is spelled the same in all of them.
package moves

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// Group is a heading in the help.
type Group string

// The groups of moves.
const (
	Table  Group = "At every table"
	Hopes  Group = "Hopes & Dreams"
	Cosmic Group = "COSMIC"
	Past   Group = "Changing the past"
)

// Unplayed returns the groups of the games that a campaign's rules leave out. A new game adds its name here.
func Unplayed(rules string) []Group {
	var groups []Group
	for name, group := range map[string]Group{"hopes": Hopes, "cosmic": Cosmic} {
		if game := (projections.State{Rules: rules}); !game.Plays(name) {
			groups = append(groups, group)
		}
	}
	return groups
}

// Spec is how one move is typed.
type Spec struct {
	Name    string // "hope spend"
	Args    string // "NAME [REASON]": a word in brackets may be left out
	Short   string
	Example string // without the word retell
	Group   Group
	DryRun  bool // it takes --dry-run
	// Bind declares the flags, and returns what builds the command once they are parsed.
	Bind func(f Flags) Build
}

// Build makes a command from a move's arguments.
type Build func(args Args) (replay.Command, error)

// Args is what was typed besides the flags. Each that the spec names is there, empty if it was left out.
type Args []string

var (
	all      []Spec
	listOnce sync.Once
)

// All returns every move, in the order of the help. A new game adds its list here.
func All() []Spec {
	listOnce.Do(func() { all = slices.Concat(tableMoves(), characterMoves(), hopesMoves(), cosmicMoves(), pastMoves()) })
	return all
}

// Named returns the move of a name, such as "hope spend".
func Named(name string) (Spec, bool) {
	i := slices.IndexFunc(All(), func(spec Spec) bool { return spec.Name == name })
	if i < 0 {
		return Spec{}, false
	}
	return All()[i], true
}

// from returns the builder of a command whose flags have been bound to c, and whose arguments go
// into the given fields of c, in order.
func from[C replay.Command](c *C, fields ...*string) Build {
	return func(args Args) (replay.Command, error) {
		for i, field := range fields {
			*field = args[i]
		}
		return *c, nil
	}
}

func grouped(group Group, specs ...Spec) []Spec {
	for i := range specs {
		specs[i].Group = group
	}
	return specs
}

// UsageError says that words do not spell a command. It gives the exit status 2.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// Usage returns a [*UsageError] with a formatted message.
func Usage(format string, args ...any) error {
	return &UsageError{Message: fmt.Sprintf(format, args...)}
}

// TooMany returns the [*UsageError] for words that a command has no place for.
func TooMany(strays []string, synopsis, example string) error {
	tooMany := names.Quoted(strays[0]) + " is one word too many for `" + synopsis + "`: "
	if takesNone := synopsis == strings.ToLower(synopsis); takesNone || OnlyNumbers(strays[0]) || strings.Contains(strays[0], " ") {
		return Usage("%sa value goes after its flag, and --help lists those; for example, `%s`", tooMany, example)
	}
	return Usage("%sput words that belong together in quotes, and a value after its flag; for example, `%s`", tooMany, example)
}

// Parse reads a move from its words, the first of which name it.
func Parse(words []string) (replay.Command, error) {
	spec, rest, err := find(words)
	if err != nil {
		return nil, err
	}
	set := spec.flagSet()
	build := spec.Bind(Flags{set})
	if spec.HoldsMove() {
		rest = Arrange(set, rest)
	}
	if err := set.Parse(KeepText(set, rest)); err != nil {
		return nil, explainInner(spec, set, err)
	}
	return spec.Make(build, set)
}

func (s Spec) flagSet() *pflag.FlagSet {
	set := pflag.NewFlagSet(s.Name, pflag.ContinueOnError)
	set.Usage, set.SortFlags = func() {}, false
	set.SetNormalizeFunc(AnyCase)
	return set
}

func find(words []string) (Spec, []string, error) {
	if len(words) == 0 {
		return Spec{}, nil, Usage("a move is missing: give one, such as `check Mara --skilled`")
	}
	var near []string
	for _, spec := range All() {
		first, second, two := strings.Cut(spec.Name, " ")
		switch {
		case !strings.EqualFold(first, words[0]):
		case !two:
			return spec, words[1:], nil
		case len(words) > 1 && strings.EqualFold(second, words[1]):
			return spec, words[2:], nil
		default:
			near = append(near, "`"+spec.Name+"`")
		}
	}
	if len(near) > 0 {
		return Spec{}, nil, Usage("say which: %s", names.Or(near))
	}
	if near = Near(words[0], names.Each(All(), func(spec Spec) string { return spec.Name })); len(near) > 0 {
		return Spec{}, nil, Usage("%s is not a move: did you mean `%s`?", names.Quoted(words[0]), strings.Join(near, "` or `"))
	}
	return Spec{}, nil, Usage("%s is not a move: `retell help` lists them, and story text goes after `note`", names.Quoted(words[0]))
}

// Make builds the command from flags that have been parsed.
func (s Spec) Make(build Build, set *pflag.FlagSet) (replay.Command, error) {
	args, wanted := set.Args(), strings.Fields(s.Args)
	if s.HoldsMove() {
		return build(args)
	}
	if err := s.checkSlips(args, wanted, set); err != nil {
		return nil, err
	}
	switch {
	case len(args) > 1 && s.Args == "KEY=VALUE":
		return nil, Usage("write one house rule, as KEY=VALUE with no spaces: `retell %s`", s.Example)
	case len(args) > len(wanted):
		return nil, TooMany(args[len(wanted):], strings.TrimSpace(s.Name+" "+s.Args), "retell "+s.Example)
	case len(args) < len(wanted) && !strings.HasPrefix(wanted[len(args)], "["):
		return nil, Usage("`%s %s` needs its %s, as in `retell %s`", s.Name, s.Args, wanted[len(args)], s.Example)
	}
	return build(append(slices.Clip(args), make([]string, len(wanted)-len(args))...))
}
