package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
)

// HouseRule is something that a table may settle for itself.
type HouseRule struct {
	Key     string
	Default string
	Doc     string
	// Parse returns a typed value in its one recorded spelling.
	Parse func(key, value string) (string, error)
	// Changed, if set, emits what a new value does to the game at once.
	Changed func(m *Move, value string)
}

// In returns the rule's value in a game.
func (h HouseRule) In(state *projections.State) string {
	if value, ok := state.HouseRules[h.Key]; ok {
		return value
	}
	return h.Default
}

// Number returns the value of a rule that [ParseNumber] reads.
func (h HouseRule) Number(state *projections.State) int {
	n, _ := strconv.Atoi(h.In(state)) // it was parsed before it was recorded
	return n
}

// On returns the value of a rule that [ParseSwitch] reads.
func (h HouseRule) On(state *projections.State) bool { return h.In(state) == "true" }

// ParseNumber returns a parser of whole numbers from least to most.
func ParseNumber(least, most int) func(key, value string) (string, error) {
	return func(key, value string) (string, error) {
		n, err := strconv.ParseUint(value, 10, 31)
		if err != nil {
			return "", Invalid.Refuse("%s cannot be %s: give a number from %d to %d, without a sign", key, names.Quoted(value), least, most)
		}
		return strconv.Itoa(int(n)), Within(key, int(n), least, most)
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
	return "", Invalid.Refuse("%s cannot be %s: choose true or false", key, names.Quoted(value))
}

var diceRule = HouseRule{
	Key: "dice", Default: "any", Doc: "whether pools are entered, drawn, or any of the two",
	Parse: func(key, value string) (string, error) {
		err := Choose(key, &value, "any", "entered", "drawn")
		return value, err
	},
}

// EntersDice reports whether the table rolls real dice as a rule.
func EntersDice(state *projections.State) bool { return diceRule.In(state) == "entered" }

// HouseRules returns those of a campaign's games.
func (b *Book) HouseRules(state *projections.State) []HouseRule {
	all := []HouseRule{diceRule}
	for _, game := range b.games {
		if state.Plays(game.Name) {
			all = append(all, game.HouseRules...)
		}
	}
	return all
}

// SetHouseRule puts a house rule in force from here on.
type SetHouseRule struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func (SetHouseRule) Verb() string { return "set" }

func (c SetHouseRule) Decide(m *Move) (Command, error) {
	err := c.set(m)
	return c, err
}

func (c *SetHouseRule) set(m *Move) error {
	c.Key = strings.ReplaceAll(names.Key(c.Key), "_", "-")
	rule, err := m.houseRule(c.Key)
	if err != nil {
		return err
	}
	if err := NeedText("the value of "+c.Key, &c.Value); err != nil {
		return err
	}
	if c.Value, err = rule.Parse(c.Key, c.Value); err != nil {
		return err
	}
	m.Emit(&events.HouseRuleSet{Key: c.Key, Value: c.Value, Was: rule.In(m.State)})
	if rule.Changed != nil {
		rule.Changed(m, c.Value)
	}
	return nil
}

func (m *Move) houseRule(key string) (HouseRule, error) {
	named := func(rule HouseRule) bool { return rule.Key == key }
	all := m.book.HouseRules(m.State)
	if i := slices.IndexFunc(all, named); i >= 0 {
		return all[i], nil
	}
	for _, game := range m.book.games {
		if slices.ContainsFunc(game.HouseRules, named) {
			return HouseRule{}, m.otherGame(key+" is a house rule", &game)
		}
	}
	keys := names.Each(all, func(rule HouseRule) string { return rule.Key })
	return HouseRule{}, Unknown.Refuse("there is no house rule %s: choose %s",
		names.Quoted(key), names.Or(names.Nearest(key, keys, len(keys))))
}
