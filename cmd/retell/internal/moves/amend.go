package moves

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/replay"
)

const amendName = "amend"

// HoldsMove reports whether another move's words follow its own. They go through [Arrange] first.
func (s Spec) HoldsMove() bool { return s.Name == amendName }

// Arrange puts the words of an amendment in order for set, which has its flags: its own words, then
// --, then those of the corrected move. People leave the -- out, and put --dry-run last.
func Arrange(set *pflag.FlagSet, words []string) []string {
	var (
		own, corrected, strays []string
		hasEvent, named        bool
	)
	before, after := cutAtDashes(words)
	for i := 0; i < len(before); i++ {
		word := before[i]
		switch flag := lookup(set, word); {
		case flag != nil && (!named || !slices.Contains(sharedFlags, flag.Name)):
			if own = append(own, word); takesValue(set, word) && i+1 < len(before) {
				i++
				own = append(own, before[i])
			}
		case !hasEvent && len(strays) == 0 && !isFlagOfAMove(word):
			own, hasEvent = append(own, word), true
		case named || len(strays) == 0 && !isFlag(word):
			corrected, named = append(corrected, word), true
		default:
			strays = append(strays, word)
		}
	}
	if named && after != nil { // these dashes are the corrected move's own, before its text
		corrected = append(corrected, "--")
	}
	flags, text := cutAtDashes(after)
	for _, word := range flags {
		if flag := lookup(set, word); flag != nil && flag.Name == "dry-run" && !named {
			own = append(own, word)
		} else {
			corrected = append(corrected, word)
		}
	}
	if corrected = append(corrected, strays...); text != nil {
		corrected = slices.Concat(corrected, []string{"--"}, text)
	}
	if len(corrected) == 0 {
		return own
	}
	return slices.Concat(own, []string{"--"}, corrected)
}

// sharedFlags are an amendment's, and some moves' too. After a move's name or the --, the move has first claim.
var sharedFlags = []string{"reason", "drop"}

// cutAtDashes returns the words on either side of the first --. Those after it are nil if there is none.
func cutAtDashes(words []string) (before, after []string) {
	if i := slices.Index(words, "--"); i >= 0 {
		return words[:i], words[i+1:]
	}
	return words, nil
}

func isFlag(word string) bool {
	_, dashed := script.FlagFromDash(word)
	return dashed || strings.HasPrefix(word, "-")
}

func isFlagOfAMove(word string) bool {
	return isFlag(word) && slices.ContainsFunc(All(), func(spec Spec) bool {
		set := spec.flagSet()
		spec.Bind(Flags{set})
		return lookup(set, word) != nil
	})
}

// lookup returns the flag that a word names, or nil.
func lookup(set *pflag.FlagSet, word string) *pflag.Flag {
	name, _, _ := strings.Cut(word, "=")
	if long, ok := strings.CutPrefix(name, "--"); ok {
		return set.Lookup(long)
	}
	if len(name) == 2 && name[0] == '-' {
		return set.ShorthandLookup(name[1:])
	}
	return nil
}

func (f Flags) amendment(c *replay.Amend) {
	f.Text(&c.Reason, "reason", reasonUsage)
	f.set.BoolVar(&c.Drop, "drop", c.Drop, "leave out the later moves that no longer stand")
	f.set.BoolVar(&c.Remove, "remove", c.Remove, "take the move out, with nothing in its place")
}

func bindAmend(f Flags) Build {
	c := &replay.Amend{}
	f.amendment(c)
	return func(args Args) (_ replay.Command, err error) {
		if len(args) == 0 || f.set.ArgsLenAtDash() == 0 {
			return nil, Usage("say which move first, by the number that `retell log` shows: `retell amend e12 --dice 6`")
		}
		if c.Event, err = Event(args[0]); err != nil {
			return nil, err
		}
		corrected := script.WithoutProgram(args[1:])
		switch {
		case len(corrected) == 0 && c.Remove:
			return *c, nil
		case len(corrected) == 0 || c.Remove:
			return nil, sayWhatBecomes(*c)
		case isFlag(corrected[0]) || OnlyNumbers(corrected[0]) || strings.Contains(corrected[0], " "): // no move is named so
			return Revision{*c, corrected}, nil
		}
		spec, rest, err := find(corrected)
		if err != nil {
			return nil, Usage("%v (to change only a part, give its flag: `retell amend %v --dice 6`)", err, c.Event)
		}
		set := spec.flagSet()
		build := spec.Bind(Flags{set})
		if err := parseCorrection(spec, set, c, rest); err != nil {
			return nil, err
		}
		command, err := spec.Make(build, set)
		if err != nil {
			return nil, err
		}
		return correctedBy(*c, command)
	}
}

// parseCorrection parses the corrected move's flags, and among them those of the amendment that the
// move has no use for.
func parseCorrection(spec Spec, set *pflag.FlagSet, c *replay.Amend, words []string) error {
	own := spec.flagSet()
	Flags{own}.amendment(c)
	set.AddFlagSet(own)
	if err := set.Parse(KeepText(set, words)); err != nil {
		return explainInner(spec, set, err)
	}
	return nil
}

func correctedBy(c replay.Amend, command replay.Command) (replay.Command, error) {
	if c.Remove {
		return nil, sayWhatBecomes(c)
	}
	c.With = &replay.Correction{Command: command}
	return c, nil
}

func sayWhatBecomes(c replay.Amend) error {
	return Usage("say what becomes of %v, in one way: only the flags that change, as in `retell amend %[1]v --dice 6`; "+
		"all of it, `retell amend %[1]v -- THE CORRECTED MOVE`; or `retell amend %[1]v --remove`", c.Event)
}
