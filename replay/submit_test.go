package replay_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func TestTheSameKeyReturnsTheFirstResult(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	old := e.do(note("a"))
	for name, command := range map[string]replay.Command{
		"a roll":       rules.RollDice{Notation: "10d100"},
		"a secret":     rules.RollDice{Notation: "10d100", Secret: true},
		"an amendment": correction(old, note("b")),
	} {
		request := replay.Request{Command: command, Key: name}
		first := e.submit(request)
		head := e.view().Head()
		e.reopen()
		again := e.submit(request)
		if !again.Repeated || e.view().Head() != head || len(again.Moves) != len(first.Moves) ||
			!bytes.Equal(again.Moves[0][0].Body, first.Moves[0][0].Body) || spell(t, again.Secret) != spell(t, first.Secret) {
			t.Errorf("%s sent again gave %+v, want %+v", name, again, first)
		}
		e.refuses(replay.Request{Command: note("another"), Key: name}, rules.Conflict, "another request")
	}
	e.verify()
}

func TestAKeyBelongsToItsSeat(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	e.submit(replay.Request{Command: note("a"), Key: "1"})
	if result := e.submit(replay.Request{Command: note("a"), Key: "1", Seat: e.seat(replay.AddSeat{Name: "Left"}).ID}); result.Repeated {
		t.Error("one seat was given another's result")
	}
}

func TestASecretLeavesNothingToGuessFrom(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	secret := rules.AskOracle{Question: "Is the clerk a spy?", Dice: []int{6, 6}, Secret: true}
	move := e.submit(replay.Request{Command: secret, Key: "1"}).Moves[0]
	args, err := replay.EncodeCommand(secret)
	e.check(err)
	guess := fmt.Sprintf("%x", sha256.Sum256(append([]byte("oracle\x00"), args...))) // how any other request is hashed
	for _, leak := range []string{"spy", "oracle", "face", guess} {
		if len(move) != 1 || strings.Contains(string(move[0].Body), leak) {
			t.Errorf("the log shows %q: %s", leak, move[0].Body)
		}
	}
	e.do(replay.Reveal{Event: move.Seq()})
	e.refuses(replay.Request{Command: replay.Reveal{Event: move.Seq()}}, rules.Illegal, "already")
	edits, err := e.view().EditsOf(move)
	e.check(err)
	if told, _ := edits.Told(move); told[0].Data.(*events.OracleAnswered).Answer != "yes, and" {
		t.Errorf("revealed, it is %+v", told[0].Data)
	}
	e.verify()
}

func TestABatchIsAllOrNothing(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	stop := errors.New("stop")
	err := e.Batch(t.Context(), func(batch *replay.Batch) error {
		_, err := batch.Do(character("Mara"))
		return errors.Join(err, stop)
	})
	if !errors.Is(err, stop) || e.view().Head() != 1 {
		t.Fatalf("the batch gave %v, and the log ends at %v", err, e.view().Head())
	}
	e.do(character("Mara")) // refused, if the process still held the first Mara
	e.verify()
}

func TestABatchDoesNotCommitHalfAnAmendment(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	added := e.do(character("Mara"))
	last := e.do(rules.RetireCharacter{Who: "Mara"})
	err := e.Batch(t.Context(), func(batch *replay.Batch) error {
		_, _ = batch.Do(replay.Amend{Event: added.Seq(), Remove: true}) // a careless caller goes on
		return nil
	})
	if err == nil || e.view().Head() != last.End() {
		t.Errorf("the batch gave %v, and the log ends at %v", err, e.view().Head())
	}
}

func TestCommandsThatOnlyRetellMakesAreRefused(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	for _, verb := range []string{"init", "seal", "commit", "import"} {
		command, err := replay.DecodeCommand(verb, nil)
		e.check(err)
		e.refuses(replay.Request{Command: command}, rules.Invalid, "no command that can be submitted")
	}
}

func TestWaitersAreWokenByAnyConnection(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	other, err := replay.Open(e.path)
	e.check(err)
	defer other.Close()
	var waiters sync.WaitGroup
	for _, campaign := range []*replay.Campaign{e.Campaign, other, other} {
		waiters.Go(func() {
			if head, err := campaign.Wait(t.Context(), 1); head != 2 || err != nil {
				t.Errorf("the wait ended with %v, %v", head, err)
			}
		})
	}
	e.do(note("a"))
	waiters.Wait()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := other.Wait(ended, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("a wait for nothing ended with %v", err)
	}
}

func (e *evening) seat(add replay.AddSeat) projections.Seat {
	e.t.Helper()
	seat, err := e.Authenticate(e.submit(replay.Request{Command: add}).Token)
	e.check(err)
	return seat
}
