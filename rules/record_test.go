package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/retell/retell/events"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/hopes"
	"github.com/retell/retell/rules/internal/scenario"
)

// Mara is id1, Tobin id2, and the check id3.
func TestACommandIsRecordedResolved(t *testing.T) {
	table := scenario.NewTable(t, slices.Concat(both, given{check})...)
	for _, c := range []struct{ typed, recorded rules.Command }{
		{hopes.AddHindrance{Who: "mar", Text: "Seen", After: "last"}, hopes.AddHindrance{Who: "id1", Text: "Seen", After: "id3"}},
		{
			hopes.Check{Who: "tob", Risk: "des", Helpers: list{"mara"}, Hindrances: list{"soak"}},
			hopes.Check{Who: "id2", Risk: events.Desperate, Helpers: list{"id1"}, Hindrances: list{"Soaked"}},
		},
		{
			cosmic.Task{Side: cosmic.Side{Who: "mara", Approach: "discreet", Conditions: list{"sha"}}},
			cosmic.Task{Side: cosmic.Side{Who: "id1", Approach: "Discrete", Conditions: list{"Shaken"}}},
		},
		{rules.EditCharacter{Who: "mara", Drop: list{"sailing"}}, rules.EditCharacter{Who: "id1", Drop: list{"skill:Sailing"}}},
	} {
		decision, err := table.Decide(c.typed)
		if diff := cmp.Diff(c.recorded, decision.Command); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", c.typed.Verb(), err, diff)
		}
	}
}

// An audit or an amendment must never let a record come to mean another character, phrase or pool.
func TestARecordIsReadStrictly(t *testing.T) {
	table := scenario.NewTable(t, slices.Concat(both, given{check})...)
	d6 := []events.Die{{Sides: 6, Face: 4, Source: events.HostDie}}
	for want, c := range map[string]struct {
		command rules.Command
		kept    [][]events.Die
	}{
		"its character is no longer on the table": {command: hopes.SpendHope{Who: "Mara"}},
		"type it in full":                         {command: hopes.ClearHindrance{Who: "id1", Text: "Soak"}},
		"no longer one of the open session":       {command: hopes.AddHindrance{Who: "id1", Text: "Seen", After: "id9"}},
		"now, and it was rolled with 1 die":       {hopes.Check{Who: "id1", Skilled: true}, [][]events.Die{d6, d6}},
		"its pool has changed size":               {hopes.SpendHope{Who: "id1"}, [][]events.Die{d6}},
	} {
		_, err := scenario.Book.Decide(table.State, c.command, rules.Supply{Kept: c.kept, Exact: true, Recorded: true})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want a refusal with: %s", c.command, err, want)
		}
	}
}

func TestACorrectionKeepsTheFacesThatStillFit(t *testing.T) {
	table := scenario.NewTable(t, slices.Concat(both, given{houseRule("dice", "entered")})...)
	entered := func(face int) events.Die { return events.Die{Sides: 6, Face: face, Source: events.Entered} }
	decision, err := scenario.Book.Decide(table.State, rules.RollDice{Notation: "d6+d8+d6"}, rules.Supply{
		Kept: [][]events.Die{{entered(5), entered(6)}},
		Draw: func(_, _, sides int) (events.Die, error) {
			return events.Die{Sides: sides, Face: 1, Source: events.HostDie}, nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := [][]events.Die{{entered(5), {Sides: 8, Face: 1, Source: events.HostDie}, {Sides: 6, Face: 1, Source: events.HostDie}}}
	if diff := cmp.Diff(want, events.PoolsOf(decision.Events[0])); diff != "" {
		t.Error(diff)
	}
}
