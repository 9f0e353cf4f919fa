package replay_test

import (
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
)

// amended returns the corrected move.
func (e *evening) amended(move events.Move, command replay.Command) events.Move {
	e.t.Helper()
	return e.submit(replay.Request{Command: correction(move, command)}).Moves[1]
}

func TestARefusedAmendmentGivesNoSecondDraw(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"))
	refusals := 0
	for range 30 { // the new die wins half of the time
		failed := e.do(hopes.Check{Who: "Mara", Dice: []int{1}, GMDice: []int{3}})
		e.do(hopes.AddHindrance{Who: "Mara", Text: "Bruised at " + failed.Seq().String(), After: "last"})
		amend := correction(failed, hopes.Check{Who: "Mara", Skilled: true})
		if _, refusal := e.try(replay.Request{Command: amend}); refusal == nil {
			continue
		}
		refusals++
		e.refuses(replay.Request{Command: amend}, rules.Conflict, "would no longer stand")
		amend.Drop = true
		if corrected := e.submit(replay.Request{Command: amend}).Moves[1]; corrected.Pools()[0][1].Face <= 3 {
			t.Fatalf("it was refused for a die that wins, and then has %s", faces(corrected))
		}
	}
	if refusals == 0 || refusals == 30 {
		t.Errorf("%d of 30 amendments were refused, as if every move had the same die", refusals)
	}
}

func TestAnUndoneAmendmentGivesNoSecondDraw(t *testing.T) {
	t.Parallel()
	for _, secret := range []bool{false, true} {
		e := startEvening(t)
		first, roll := e.do(note("a")), e.do(rules.RollDice{Notation: "d1000", Secret: secret})
		larger := func(move events.Move) []events.Die {
			result := e.submit(replay.Request{Command: correction(move, rules.RollDice{Notation: "6d1000", Secret: secret})})
			if e.do(replay.Undo{}); secret {
				return events.PoolsOf(result.Secret)[0]
			}
			return result.Moves[1].Pools()[0]
		}
		dice := larger(roll)
		if dice[1] == dice[2] && dice[2] == dice[3] && dice[3] == dice[4] {
			t.Errorf("each place has the same die: %v", dice)
		}
		e.reopen()
		copied := e.submit(replay.Request{Command: correction(first, note("b"))}).Moves[2]
		if again := larger(copied); spell(t, again) != spell(t, dice) {
			t.Errorf("secret: %v. The amendment drew %v, and then %v", secret, dice, again)
		}
		dry := e.submit(replay.Request{Command: correction(copied, rules.RollDice{Notation: "6d1000", Secret: secret}), DryRun: true})
		if !dry.Undrawn {
			t.Errorf("secret: %v. A dry run shows %+v", secret, dry)
		}
		e.verify()
	}
}

func TestADieThatWasTakenAwayComesBackAsItWas(t *testing.T) {
	t.Parallel()
	pool := rules.RollDice{Notation: "3d1000"}
	for source, test := range map[events.Source]struct {
		roll     func(*evening) events.Move
		revision int
	}{
		events.HostDie: {func(e *evening) events.Move { return e.do(pool) }, 1},
		events.Entered: {func(e *evening) events.Move { return e.do(rules.RollDice{Notation: "3d1000", Dice: []int{7, 8, 9}}) }, 2},
		events.CutDie: {func(e *evening) events.Move {
			seat := e.do(replay.AddSeat{Name: "Left"})[0].Data.(*events.SeatAdded).Seat.ID
			return e.submit(replay.Request{Command: pool, Seat: seat, Commitment: e.commitment(seat), Nonce: proof.NewValue().String()}).Moves[0]
		}, 2},
	} {
		t.Run(string(source), func(t *testing.T) {
			e := startEvening(t)
			roll := test.roll(e)
			back := e.amended(e.amended(e.amended(roll, rules.RollDice{Notation: "1d1000"}), note("no roll at all")), pool)
			if faces(back) != faces(roll) || back[0].Command.Rules != test.revision || formatOf(t, e.path) != test.revision {
				t.Errorf("it was %s, and is %s", faces(roll), back[0].Body)
			}
			stats, err := e.view().Stats(t.Context(), replay.StatsQuery{})
			if e.check(err); len(stats.Dice) != 1 || stats.Dice[0].Count != 3 {
				t.Errorf("three dice are counted as %s", spell(t, stats.Dice))
			}
			if source == events.Entered {
				forged := signedAgain(t, e.saved(), e.rewritten(back, `"face":9(.*)"total":24`, `"face":10${1}"total":25`))
				if verified, _ := verdicts(t, forged, 1); !blames(verified, back.Seq(), "") {
					t.Errorf("another face that claims to be the entered one gives %v", verified)
				}
			}
		})
	}
}

func TestASlotKeepsItsLatestFace(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	secret := func(notation string, dice ...int) rules.RollDice {
		return rules.RollDice{Notation: notation, Dice: dice, Secret: true}
	}
	smaller := e.amended(e.amended(e.do(secret("2d1000", 1, 2)), secret("2d1000", 1, 500)), secret("1d1000"))
	if back := e.submit(replay.Request{Command: correction(smaller, secret("2d1000"))}); back.Secret.(*events.DiceRolled).Total != 501 {
		t.Errorf("it came back as %+v", back.Secret)
	} else {
		e.do(replay.Reveal{Event: back.Moves[1].Seq()})
	}
	e.verify()
}

func TestStatisticsUseThePresentName(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Cole"), hopes.Check{Who: "Cole"}, rules.EditCharacter{Who: "Cole", Name: "Dunn"})
	for _, who := range []string{"Dunn", ""} {
		stats, err := e.view().Stats(t.Context(), replay.StatsQuery{Who: who})
		if e.check(err); stats.Rollers[0].Name != "Dunn" {
			t.Errorf("asked for %q, the rollers are %s", who, spell(t, stats.Rollers))
		}
	}
}
