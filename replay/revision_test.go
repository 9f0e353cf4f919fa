package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

var d66 = rules.RollDice{Notation: "d66", Dice: []int{3, 5}}

// formatOf opens a file as any reading does, and verifies it.
func formatOf(t *testing.T, path string) (format int) {
	t.Helper()
	campaign, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	_, err = campaign.Verify(t.Context(), nil)
	if err = errors.Join(err, campaign.Log().QueryRow("PRAGMA user_version").Scan(&format), campaign.Close()); err != nil {
		t.Fatal(err)
	}
	return format
}

// source hands over the events after one, as a host does to a mirror or a joined seat.
func (e *evening) source(after events.Seq) replay.Source {
	return func(add func([]byte) error) (proof.Checkpoint, error) {
		for _, body := range e.bodies()[after:] {
			e.check(add(body))
		}
		return e.Log().Checkpoint()
	}
}

// copies makes each kind of copy, and returns their formats.
func (e *evening) copies(t *testing.T) map[string]int {
	t.Helper()
	folder, formats := t.TempDir(), map[string]int{}
	archive, err := replay.ReadLog(e.Log())
	e.check(err)
	_, err = archive.Backup(t.Context(), filepath.Join(folder, "backup"))
	e.check(err)
	_, err = archive.Fork(t.Context(), filepath.Join(folder, "fork"), 1)
	e.check(err)
	for name, secrets := range map[string]bool{"import": true, "public import": false} {
		var exported bytes.Buffer
		_, err = e.Export(t.Context(), &exported, replay.ExportOptions{Secrets: secrets})
		e.check(err)
		archive, err = replay.ReadExport(&exported)
		e.check(err)
		_, err = archive.Import(t.Context(), filepath.Join(folder, name))
		e.check(err)
	}
	identity, err := e.view().Identity()
	e.check(err)
	e.check(replay.CreateCopy(t.Context(), filepath.Join(folder, "mirror"), identity.Key, e.source(0), nil))
	for _, name := range []string{"backup", "fork", "import", "public import", "mirror"} {
		formats[name] = formatOf(t, filepath.Join(folder, name))
	}
	return formats
}

func (e *evening) wantFormats(t *testing.T, withSecrets, public int) {
	t.Helper()
	got := e.copies(t)
	got["campaign"] = formatOf(t, e.path)
	want := map[string]int{
		"campaign": withSecrets, "backup": withSecrets, "fork": withSecrets, "import": withSecrets, "public import": public, "mirror": public,
	}
	if spell(t, got) != spell(t, want) {
		t.Errorf("the formats are %v, want %v", got, want)
	}
}

func TestOnlyAMoveThatNeedsFormatTwoRaisesIt(t *testing.T) {
	t.Parallel()
	e := startEventful(t).evening
	e.do(rules.RollDice{Notation: "d% + d10 + -1", Dice: []int{40, 7, 0}})
	e.refuses(replay.Request{Command: rules.RollDice{Notation: "d66", Dice: []int{19}}}, rules.Invalid, "a d66 cannot show 19")
	e.submit(replay.Request{Command: d66, DryRun: true})
	abandoned := errors.New("abandoned")
	if err := e.Batch(t.Context(), func(b *replay.Batch) error {
		_, err := b.Do(d66)
		e.check(err)
		return abandoned
	}); !errors.Is(err, abandoned) {
		t.Fatal(err)
	}
	e.check(e.Rebuild(t.Context(), nil))
	e.wantFormats(t, 1, 1)

	mirror, head := filepath.Join(t.TempDir(), "mirror"), e.view().Head()
	identity, err := e.view().Identity()
	e.check(err)
	e.check(replay.CreateCopy(t.Context(), mirror, identity.Key, e.source(0), nil))
	if roll, after := e.do(d66), e.do(note("old")); roll[0].Command.Rules != 2 || after[0].Command.Rules != 1 {
		t.Errorf("the moves are\n%s\n%s", roll[0].Body, after[0].Body)
	}
	e.wantFormats(t, 2, 2)
	follower, err := replay.Open(mirror)
	e.check(err)
	e.check(errors.Join(follower.Extend(t.Context(), e.source(head)), follower.Close()))
	if format := formatOf(t, mirror); format != 2 {
		t.Errorf("a mirror that followed it is in format %d", format)
	}
}

func TestASecretKeepsItsRevisionUntilItIsRevealed(t *testing.T) {
	t.Parallel()
	e, secret := startEvening(t), d66
	secret.Secret = true
	sealed := e.do(secret)
	e.wantFormats(t, 2, 1)
	if revealed := e.do(replay.Reveal{Event: sealed.Seq()}); sealed[0].Command.Rules != 1 || revealed[0].Command.Rules != 2 {
		t.Errorf("the moves are\n%s\n%s", sealed[0].Body, revealed[0].Body)
	}
	e.wantFormats(t, 2, 2)
}

// withOldD66 goes on in a campaign whose last move is a d66 of revision 1: one die, which showed 19.
func (e *evening) withOldD66(t *testing.T) events.Move {
	t.Helper()
	roll := e.do(rules.RollDice{Notation: "d77", Dice: []int{19}})
	path := signedAgain(t, e.saved(), e.rewritten(roll, `("d|"sides":)77`, "${1}66"))
	e.check(e.Close())
	var err error
	e.Campaign, err = replay.Open(path, e.clock())
	e.check(err)
	e.path = path
	return roll
}

func TestAmendingAcrossBothRevisions(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	first := e.do(note("wrong"))
	e.withOldD66(t)
	e.wantFormats(t, 1, 1)
	e.do(d66)

	want := func(move events.Move, revision int, dice string, total int) {
		t.Helper()
		if roll := move[0].Data.(*events.DiceRolled); move[0].Command.Rules != revision || faces(move) != dice || roll.Total != total {
			t.Errorf("want %s for %d under revision %d, got %s", dice, total, revision, move[0].Body)
		}
	}
	moves := e.submit(replay.Request{Command: correction(first, note("right"))}).Moves
	want(moves[2], 1, "[19e |]", 19)
	want(moves[3], 2, "[3e 5e |]", 35)
	moves = e.submit(replay.Request{Command: correction(moves[2], rules.RollDice{Notation: "d66", Label: "loot"})}).Moves
	want(moves[1], 1, "[19e |]", 19)
	moves = e.submit(replay.Request{Command: correction(moves[1], rules.RollDice{Notation: "d66", Dice: []int{1, 4}})}).Moves
	want(moves[1], 2, "[1e 4e |]", 14)
	want(moves[2], 2, "[3e 5e |]", 35)
	e.wantFormats(t, 2, 2)
}

func TestAForgedRevisionIsRefused(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	first, plain, roll := e.do(note("wrong")), e.do(note("plain")), e.do(d66)
	bookmark := e.do(replay.Bookmark{Name: "dawn"})
	revealed := e.do(replay.Reveal{Event: e.do(rules.RollDice{Notation: "d666", Secret: true}).Seq()})
	amendment := e.submit(replay.Request{Command: correction(first, note("right"))}).Moves
	file := e.saved()
	for name, test := range map[string]struct {
		move     events.Move
		revision string
	}{
		"a note as 2": {plain, "2"}, "a d66 as 1": {roll, "1"}, "a table move as 2": {bookmark, "2"}, "a reveal as 1": {revealed, "1"},
		"an amendment as 2": {amendment[0], "2"}, "a correction as 2": {amendment[1], "2"},
		"a copy as 2": {amendment[2], "2"}, "a d66's copy as 1": {amendment[3], "1"}, "a copy as 0": {amendment[2], "0"},
	} {
		path := signedAgain(t, file, e.rewritten(test.move, `"rules":\d`, `"rules":`+test.revision))
		if verified, audited := verdicts(t, path, 1); !blames(verified, test.move.Seq(), "") || !blames(audited, test.move.Seq(), "") {
			t.Errorf("%s: verify gives %v, and an audit %v", name, verified, audited)
		}
	}
	later := signedAgain(t, file, e.rewritten(roll, `"rules":2`, `"rules":99`))
	verified, audited := verdicts(t, later, 1)
	for _, err := range []error{verified, audited, importOf(t, later)} {
		if isFault(err) || !strings.Contains(fmt.Sprint(err), "install a newer retell") {
			t.Errorf("a later revision gives %v", err)
		}
	}
}
