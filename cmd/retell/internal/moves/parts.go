package moves

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/retell/retell/rules"
)

// part is one argument or flag of a move, and the field of its command that it fills.
type part struct {
	name  string      // "[ACTION]" or "--skilled"
	flag  *pflag.Flag // nil for an argument
	index []int
}

func (p part) in(command reflect.Value) reflect.Value { return command.FieldByIndex(p.index) }

func (p part) isDice() bool { return p.flag != nil && strings.HasSuffix(p.name, "dice") }

// copyOf returns a command whose fields can be set.
func copyOf(command rules.Command) reflect.Value {
	value := reflect.New(reflect.TypeOf(command)).Elem()
	value.Set(reflect.ValueOf(command))
	return value
}

// buildPart builds a command from whichever flags were given, even if it needs others.
func buildPart(build Build, set *pflag.FlagSet, args Args) (reflect.Value, error) {
	set.VisitAll(func(flag *pflag.Flag) { flag.Changed = true })
	command, err := build(args)
	return reflect.ValueOf(command), err
}

// parts returns a game move's arguments, then its flags. A house rule's KEY=VALUE fills no one field,
// and is left out.
func (s Spec) parts() []part {
	set := s.flagSet()
	placeholders := strings.Fields(s.Args)
	sample, _ := buildPart(s.Bind(Flags{set}), set, placeholders) // each argument's field now holds its placeholder
	fields := fieldsOf(sample.Type(), "", nil)
	var all []part
	for _, placeholder := range placeholders {
		if i := slices.IndexFunc(fields, func(f field) bool { return sample.FieldByIndex(f.index).String() == placeholder }); i >= 0 {
			all = append(all, part{name: placeholder, index: fields[i].index})
		}
	}
	set.VisitAll(func(flag *pflag.Flag) {
		all = append(all, part{"--" + flag.Name, flag, fieldFor(flag.Name, fields)})
	})
	return all
}

// field is a field of a command, by its JSON key as a flag would spell it: "gm-dice", "vs-conditions".
type field struct {
	key   string
	index []int
}

func fieldsOf(command reflect.Type, prefix string, outer []int) []field {
	var all []field
	for f := range command.Fields() {
		key, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch index := slices.Concat(outer, f.Index); {
		case key == "opponent":
			all = append(all, fieldsOf(f.Type, "vs-", index)...)
		case f.Type.Kind() == reflect.Struct:
			all = append(all, fieldsOf(f.Type, prefix, index)...)
		default:
			all = append(all, field{prefix + strings.ReplaceAll(key, "_", "-"), index})
		}
	}
	return all
}

// fieldFor relies on a flag being named as its key is, or as the start of it: --spec for
// "specialization", --ability for "abilities". A test holds every flag of every move to that.
func fieldFor(flag string, fields []field) []int {
	i := slices.IndexFunc(fields, func(f field) bool { return f.key == flag })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f field) bool { return strings.HasPrefix(f.key, strings.TrimSuffix(flag, "y")) })
	}
	return fields[i].index
}

// values returns what a command holds for a part: a word for each time that it would be typed.
func (p part) values(command reflect.Value) []string {
	held := p.in(command)
	if held.IsZero() {
		return nil
	}
	switch value := held.Interface().(type) {
	case []string:
		return value
	case *string:
		return []string{*value}
	case []rules.Score:
		scores := make([]string, len(value))
		for i, score := range value {
			scores[i] = score.Approach + "=" + string(score.Value)
		}
		return scores
	case int:
		if strings.Contains(p.flag.Usage, "±") {
			return []string{fmt.Sprintf("%+d", value)}
		}
	}
	return []string{fmt.Sprint(held.Interface())}
}
