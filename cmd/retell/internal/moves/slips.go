package moves

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/rules"
)

// onlyNumbers reports whether a word is faces or a modifier that has strayed from where it belongs.
func onlyNumbers(word string) bool {
	return strings.TrimSpace(word) != "" && strings.Trim(word, "0123456789+-−, ") == ""
}

// checkSlips refuses an action or a label that is only a number: `--dice 5 2`, `roll 2d6 +1`.
func (s Spec) checkSlips(args, wanted []string, set *pflag.FlagSet) error {
	dice := set.Lookup("dice")
	var strays []string
	for i, arg := range args {
		if dice != nil && onlyNumbers(arg) && (i >= len(wanted) || wanted[i] == "[ACTION]" || wanted[i] == "[LABEL]") {
			strays = append(strays, arg)
		}
	}
	if len(strays) == 0 {
		return nil
	}
	slip := names.Quoted(strays[0]) + " is only a number, so it looks like a slip"
	if s.Name == "roll" && strings.ContainsAny(strays[0], "+-−") {
		return rules.Invalid.Refuse("%s: write the notation as one word, `retell roll %s`", slip, args[0]+strings.Join(strays, ""))
	}
	faces := strings.Join(append([]string{dice.Value.String()}, strays...), " ")
	return rules.Invalid.Refuse("%s: write the faces of a pool as one word, `--dice %s`", slip, strings.Join(splitFaces(faces), ","))
}

// ExplainFlag turns an error in parsing a command's flags into a [*UsageError] with a remedy.
func ExplainFlag(command string, set *pflag.FlagSet, err error) error {
	help := "`" + strings.Join(strings.Fields("retell "+command+" --help"), " ") + "`"
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return Usage("--%s cannot be %s: %v", invalid.GetFlag().Name, names.Quoted(invalid.GetValue()), invalid.Unwrap())
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		_, usage := pflag.UnquoteUsage(missing.GetFlag())
		return Usage("--%s needs a value after it: %s", missing.GetFlag().Name, usage)
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return Usage("%v: %s shows how it is typed", err, help)
	}
	if short := unknown.GetSpecifiedShortnames(); onlyNumbers(short) {
		return rules.Invalid.Refuse(`"-%s" is only a number, so it looks like a slip: join it to its notation or its flag, as in 2d6-%[1]s or --by -%[1]s`, short)
	}
	typed := "--" + unknown.GetSpecifiedName()
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		typed = "-" + short
	}
	var all []string
	set.VisitAll(func(flag *pflag.Flag) { all = append(all, flag.Name) })
	if near, ok := names.Suggest(strings.TrimLeft(typed, "-"), all); ok {
		return Usage("there is no flag %s here: did you mean --%s?", typed, near)
	}
	return Usage("there is no flag %s here: %s lists them, and text that starts with a dash goes after --", typed, help)
}

// ExplainMissing returns the [*UsageError] for a flag that a command cannot do without.
func ExplainMissing(flag *pflag.Flag) error {
	value, usage := pflag.UnquoteUsage(flag)
	return Usage("this needs --%s %s: %s", flag.Name, value, usage)
}
