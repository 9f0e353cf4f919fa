package moves

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// Flags declares a move's flags. In a usage text, a `WORD` in back quotes names the value.
type Flags struct{ set *pflag.FlagSet }

// On returns the flags of a set.
func On(set *pflag.FlagSet) Flags { return Flags{set} }

// Describe returns a flag's placeholder, and its usage as a sentence: "the name of a character".
func Describe(flag *pflag.Flag) (placeholder, usage string) {
	placeholder, usage = pflag.UnquoteUsage(flag)
	abbreviated := slices.Contains([]string{"N", "ID", "URL", "ADDR", "DIR"}, placeholder)
	if !abbreviated && !strings.ContainsFunc(placeholder, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		usage = strings.Replace(flag.Usage, "`"+placeholder+"`", strings.ToLower(placeholder), 1)
	}
	return placeholder, usage
}

// Choices returns the values that a flag's usage lists, as in one such as "the `RISK`: daring, desperate or hopeless, for…".
func Choices(flag *pflag.Flag) []string {
	_, list, _ := strings.Cut(flag.Usage, "`: ")
	others, rest, ok := strings.Cut(list, " or ")
	last, _, _ := strings.Cut(rest, " ")
	choices := append(strings.Split(others, ", "), strings.TrimRight(last, ",;"))
	if !ok || slices.ContainsFunc(choices, func(choice string) bool { return strings.ContainsAny(choice, " ,") }) {
		return nil
	}
	return choices
}

// AnyCase makes a flag set read --Skilled as --skilled.
func AnyCase(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	return pflag.NormalizedName(strings.ToLower(name))
}

// value is a flag that refuses to be given twice, unless it is a list: the second would else
// silently replace the first.
type value struct {
	all     []string // as typed
	list    bool
	phrases bool // each is a new phrase for a sheet
	needed  bool
	read    func(string) error
}

// IsList reports whether a move's flag may be repeated.
func IsList(flag *pflag.Flag) bool {
	v, ok := flag.Value.(*value)
	return ok && v.list
}

// IsNeeded reports whether a move can never do without a flag.
func IsNeeded(flag *pflag.Flag) bool {
	v, ok := flag.Value.(*value)
	return ok && v.needed
}

func (v *value) String() string { return strings.Join(v.all, " ") }
func (*value) Type() string     { return "text" }

func (v *value) Set(typed string) error {
	switch {
	case len(v.all) > 0 && !v.list:
		return errors.New("it was already given, and takes one value")
	case strings.HasPrefix(typed, "--") && len(typed) > 2 && unicode.IsLetter(rune(typed[2])):
		return errors.New("that is the next flag, so this one's value is missing")
	}
	v.all = append(v.all, typed)
	return v.read(typed)
}

func (f Flags) one(name, usage string, read func(string) error) {
	f.set.Var(&value{read: read}, name, usage)
}

func (f Flags) each(name, usage string, read func(string) error) {
	f.set.Var(&value{read: read, list: true}, name, usage+" (may be repeated)")
}

// Text declares a flag that takes words.
func (f Flags) Text(into *string, name, usage string) { choice(f, into, name, usage) }

func choice[S ~string](f Flags, into *S, name, usage string) {
	f.one(name, usage, func(typed string) error {
		*into = S(typed)
		return nil
	})
}

// optional tells a flag that is given empty from one that is not given.
func (f Flags) optional(into **string, name, usage string) {
	f.one(name, usage, func(typed string) error {
		*into = &typed
		return nil
	})
}

// List declares a flag that may be repeated.
func (f Flags) List(into *[]string, name, usage string) {
	f.each(name, usage, func(typed string) error {
		*into = append(*into, typed)
		return nil
	})
}

// phrases declares a list of new phrases for a sheet.
func (f Flags) phrases(into *[]string, name, usage string) {
	f.List(into, name, usage)
	f.value(name).phrases = true
}

func (f Flags) value(name string) *value {
	v, _ := f.set.Lookup(name).Value.(*value) // as is each flag that takes one
	return v
}

func (f Flags) toggle(into *bool, name, usage string) { f.set.BoolVar(into, name, false, usage) }

func plainSign(typed string) string {
	return strings.Map(func(r rune) rune {
		if r == '−' || r == '–' {
			return '-'
		}
		return r
	}, strings.TrimSpace(typed))
}

func readNumber(typed string) (n int, signed bool, err error) {
	typed = plainSign(typed)
	wide, err := strconv.ParseInt(typed, 10, 32)
	if errors.Is(err, strconv.ErrRange) {
		return 0, false, errors.New("that is past the limit of 1,000,000")
	}
	if err != nil {
		return 0, false, errors.New("give a whole number, in digits")
	}
	return int(wide), typed[0] == '+' || typed[0] == '-', nil
}

// Number declares a flag that takes a number from 1 up, with no sign.
func (f Flags) Number(into *int, name, usage string) {
	f.one(name, usage, func(typed string) (err error) {
		var signed bool
		if *into, signed, err = readNumber(typed); err == nil && (signed || *into == 0) {
			return errors.New("give a number from 1 up, with no sign")
		}
		return err
	})
}

func (f Flags) signed(into *int, name, usage string) {
	f.one(name, usage, func(typed string) (err error) {
		var signed bool
		if *into, signed, err = readNumber(typed); err == nil && !signed {
			return errors.New("it needs its sign, +" + typed + " or -" + typed)
		}
		return err
	})
}

func (f Flags) amount(into *rules.Amount, name, usage string) {
	f.one(name, usage, func(typed string) error {
		_, _, err := readNumber(typed)
		*into = rules.Amount(plainSign(typed))
		return err
	})
}

func splitFaces(typed string) []string {
	return strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Faces spells words that hold a pool's faces as one.
func Faces(words []string) string { return strings.Join(splitFaces(strings.Join(words, " ")), ",") }

// dice declares a pool's flag, which takes its faces or the word "roll".
func (f Flags) dice(faces *[]int, draw *bool, name, whose string) {
	f.one(name, whose+" real dice, as `FACES` such as 2,5,6; or \"roll\" to have them drawn", func(typed string) error {
		if strings.EqualFold(typed, "roll") {
			*draw = true
			return nil
		}
		notFaces := errors.New("give the faces in digits, with commas between, such as 2,5,6")
		for _, word := range splitFaces(typed) {
			face, _, err := readNumber(word)
			if err != nil {
				return notFaces
			}
			*faces = append(*faces, face)
		}
		if len(*faces) == 0 {
			return notFaces
		}
		return nil
	})
}

func (f Flags) after(into *string) {
	f.Text(into, "after", "the `ROLL` that it follows: last, or an event such as e17")
}

// needing makes a build fail unless each of these flags was given.
func (f Flags) needing(build Build, flags ...string) Build {
	for _, name := range flags {
		f.value(name).needed = true
	}
	return func(args Args) (replay.Command, error) {
		for _, name := range flags {
			if flag := f.set.Lookup(name); !flag.Changed {
				return nil, ExplainMissing(flag)
			}
		}
		return build(args)
	}
}

// drawingOther lets "roll" on the other side's flag draw only if the roller's dice are entered.
// Else `--gm-dice roll` would hide a forgotten --dice under dice=entered.
func drawingOther(build Build, draw, otherDraws *bool, entered *[]int) Build {
	return func(args Args) (replay.Command, error) {
		*draw = *draw || *otherDraws && len(*entered) > 0
		return build(args)
	}
}
