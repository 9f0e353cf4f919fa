package proof_test

import (
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
)

// The seed and the nonce of the example in docs/format.md. The faces and the commitment here were
// worked out from that page's formula, with Python's hashlib.
const (
	exampleSeed       = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
	exampleNonce      = "202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f"
	exampleCommitment = "419e19b33e6238cabdc814ce09a2a3ef003953bbe046052077efec51fbb1d2ef"
)

func TestCutDiceAreHeldToTheirSeed(t *testing.T) {
	d6 := func(face int, source events.Source) events.Die {
		return events.Die{Sides: 6, Face: face, Source: source}
	}
	for want, spoil := range map[string]func(*events.Cut, *events.CheckRolled){
		"":                    func(*events.Cut, *events.CheckRolled) {},
		"had committed to":    func(cut *events.Cut, _ *events.CheckRolled) { cut.Seed = exampleNonce },
		"does not follow":     func(cut *events.Cut, _ *events.CheckRolled) { cut.Nonce = exampleSeed },
		"hexadecimal":         func(cut *events.Cut, _ *events.CheckRolled) { cut.Next = strings.ToUpper(cut.Next) },
		"drawn die 3 shows 1": func(_ *events.Cut, check *events.CheckRolled) { check.GMDice[0].Face = 1 },
		"drawn die 1 shows 2": func(_ *events.Cut, check *events.CheckRolled) { check.Dice[0].Source = events.HostDie },
		"draws no die":        func(_ *events.Cut, check *events.CheckRolled) { check.Dice, check.GMDice = check.Dice[1:2], nil },
	} {
		cut := &events.Cut{Seed: exampleSeed, Nonce: exampleNonce, Next: exampleCommitment}
		check := &events.CheckRolled{
			Dice:   []events.Die{d6(2, events.CutDie), d6(1, events.Entered), d6(5, events.CutDie)},
			GMDice: []events.Die{d6(6, events.CutDie)},
		}
		spoil(cut, check)
		err := proof.CheckCut(events.Move{{Seq: 9, Header: events.Header{Cut: cut}, Data: check}}, exampleCommitment)
		if want != "" {
			requireUnsound(t, err, want)
		} else if err != nil {
			t.Error(err)
		}
	}
}
