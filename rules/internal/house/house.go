// Package house reads the values of the games' house rules: numbers and switches.
package house

import (
	"strconv"
	"strings"

	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/rules"
)

// Number returns the value of a rule that [ParseNumber] reads.
func Number(h rules.HouseRule, state *projections.State) int {
	n, _ := strconv.Atoi(h.In(state)) // it was parsed before it was recorded
	return n
}

// On returns the value of a rule that [ParseSwitch] reads.
func On(h rules.HouseRule, state *projections.State) bool { return h.In(state) == "true" }

// ParseNumber returns a parser of whole numbers from least to most.
func ParseNumber(least, most int) func(key, value string) (string, error) {
	return func(key, value string) (string, error) {
		n, err := strconv.ParseUint(value, 10, 31)
		if err != nil {
			return "", rules.Invalid.Refuse("%s cannot be %s: give a number from %d to %d, without a sign", key, names.Quoted(value), least, most)
		}
		return strconv.Itoa(int(n)), rules.Within(key, int(n), least, most)
	}
}

// ParseSwitch reads true or false, also as yes and no or on and off.
func ParseSwitch(key, value string) (string, error) {
	switch strings.ToLower(value) {
	case "true", "yes", "on":
		return "true", nil
	case "false", "no", "off":
		return "false", nil
	}
	return "", rules.Invalid.Refuse("%s cannot be %s: choose true or false", key, names.Quoted(value))
}
