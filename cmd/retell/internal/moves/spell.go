package moves

import (
	"reflect"
	"slices"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// spell returns a recorded command as it is typed, without its dice. Its ids become the names that
// they have in a state.
func (s Spec) spell(command reflect.Value, state *projections.State) string {
	return strings.Join(append([]string{s.Name}, spellParts(s.parts(), command, state)...), " ")
}

func spellParts(parts []part, command reflect.Value, state *projections.State) (words []string) {
	for _, p := range parts {
		for _, value := range p.values(command) {
			if !p.isDice() {
				words = append(words, p.spell(value, state))
			}
		}
	}
	return words
}

func (p part) spell(value string, state *projections.State) string {
	word := labelOf(value, state)
	if !OnlyNumbers(word) || strings.ContainsAny(word, " \u00a0") { // -1 is no flag where a value is due
		word = script.KeepingDash(word)
	}
	switch {
	case p.flag == nil:
		return word
	case p.flag.NoOptDefVal != "":
		return p.name
	}
	return p.name + " " + word
}

// labelOf returns what people call the thing that has an id. Any other text stays as it is.
func labelOf(value string, state *projections.State) string {
	id, cast := events.ID(value), state.Cast()
	if i := slices.IndexFunc(cast, func(who events.Ref) bool { return who.ID == id }); i >= 0 {
		return cast[i].Name
	}
	if track := state.Hopes.Track(id); track != nil {
		return track.Name
	}
	if roll := state.LatestRoll(func(roll *projections.Roll) bool { return roll.ID == id }); roll != nil {
		return roll.Event.String()
	}
	return value
}

// LeftOut returns what an amended move had and its correction lacks, such as `--spec Hacking`, and the
// words after `amend EVENT --` that put it back, if the rules would allow that. The state is the game before both.
func LeftOut(was, now events.Move, state *projections.State) (lost []string, back string) {
	spec, typed := Named(rules.Spoken(now[0].Command.Name))
	old, _ := replay.DecodeCommand(was[0].Command.Name, was[0].Command.Args) // both were just decided
	command, _ := replay.DecodeCommand(now[0].Command.Name, now[0].Command.Args)
	corrected, ok := command.(rules.Command)
	if !ok || !typed || reflect.TypeOf(old) != reflect.TypeOf(corrected) {
		return nil, ""
	}
	had, restored := reflect.ValueOf(old), copyOf(corrected)
	var lacking []part
	for _, p := range spec.parts() {
		if p.isDice() {
			p.in(restored).SetZero() // the pool may change size
		} else if missing := p.restore(restored, had); len(missing) > 0 {
			lacking = append(lacking, p)
			lost = append(lost, names.Each(missing, func(value string) string { return p.describe(value, state) })...)
		}
	}
	whole, _ := reflect.TypeAssert[rules.Command](restored) // it has the type of corrected
	if _, err := replay.Preview(state, whole); err != nil || len(lost) == 0 {
		return lost, "" // as --raise leaves out --spec
	}
	if lacking[0].flag == nil { // the arguments come first, and only a whole move gives one
		return lost, spec.spell(restored, state)
	}
	return lost, strings.Join(spellParts(lacking, restored, state), " ") // so no other text is typed again
}

// restore gives a command what another had for this part and it lacks, and returns that.
func (p part) restore(command, had reflect.Value) (missing []string) {
	into, values := p.in(command), p.values(command)
	missing = slices.DeleteFunc(slices.Clone(p.values(had)), func(value string) bool { return slices.Contains(values, value) })
	switch list, isList := reflect.TypeAssert[[]string](into); {
	case isList:
		into.Set(reflect.ValueOf(slices.Concat(list, missing)))
	case len(values) == 0:
		into.Set(p.in(had))
	default:
		return nil // it has another value in its place
	}
	return missing
}

func (p part) describe(value string, state *projections.State) string {
	if p.flag == nil {
		return "the " + strings.ToLower(strings.Trim(p.name, "[]")) + " " + names.Quoted(value)
	}
	return p.spell(value, state)
}

// DiceFlags returns the flags that enter a command's pools, in the order of the pools.
func DiceFlags(verb string) []string {
	spec, typed := Named(rules.Spoken(verb))
	if !typed {
		return nil
	}
	dice := slices.DeleteFunc(spec.parts(), func(p part) bool { return !p.isDice() })
	return names.Each(dice, func(p part) string { return p.name })
}
