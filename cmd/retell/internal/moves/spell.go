package moves

import (
	"reflect"
	"slices"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// spell returns a recorded command as it is typed, without its dice. Its ids become the names that
// they have in a state.
func (s Spec) spell(command reflect.Value, state *projections.State) string {
	words := []string{s.Name}
	for _, p := range s.parts() {
		for _, value := range p.values(command) {
			if !p.isDice() {
				words = append(words, p.spell(value, state))
			}
		}
	}
	return strings.Join(words, " ")
}

func (p part) spell(value string, state *projections.State) string {
	word := labelOf(value, state)
	if !OnlyNumbers(word) || strings.ContainsAny(word, " \u00a0") { // -1 is no flag where a value is due
		word = names.Word(word)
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

// LeftOut returns what an amended move had and its correction lacks, such as `--spec Hacking`, and
// the corrected move with all of that. The state is the game before both.
func LeftOut(was, now events.Move, state *projections.State) (lost []string, whole string) {
	spec, typed := specOf(now[0].Command.Name)
	old, _ := replay.DecodeCommand(was[0].Command.Name, was[0].Command.Args) // both were just decided
	command, _ := replay.DecodeCommand(now[0].Command.Name, now[0].Command.Args)
	corrected, ok := command.(rules.Command)
	if !ok || !typed || reflect.TypeOf(old) != reflect.TypeOf(corrected) {
		return nil, ""
	}
	had, restored := reflect.ValueOf(old), copyOf(corrected)
	for _, p := range spec.parts() {
		into, values := p.in(restored), p.values(restored)
		list, isList := reflect.TypeAssert[[]string](into)
		if p.isDice() || len(values) > 0 && !isList {
			continue
		}
		for _, value := range p.values(had) {
			if slices.Contains(values, value) {
				continue
			}
			spelled := p.spell(value, state)
			if p.flag == nil {
				spelled = "the " + strings.ToLower(strings.Trim(p.name, "[]")) + " " + names.Quoted(value)
			}
			lost, list = append(lost, spelled), append(list, value)
		}
		if isList {
			into.Set(reflect.ValueOf(list))
		} else {
			into.Set(p.in(had))
		}
	}
	return lost, spec.spell(restored, state)
}

// DiceFlags returns the flags that enter a command's pools, in the order of the pools.
func DiceFlags(verb string) []string {
	spec, typed := specOf(verb)
	if !typed {
		return nil
	}
	dice := slices.DeleteFunc(spec.parts(), func(p part) bool { return !p.isDice() })
	return names.Each(dice, func(p part) string { return p.name })
}
