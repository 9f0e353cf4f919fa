package replay_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

func (e *evening) exported(secrets bool) string {
	e.t.Helper()
	var text strings.Builder
	_, err := e.Export(e.t.Context(), &text, replay.ExportOptions{Secrets: secrets})
	e.check(err)
	return text.String()
}

func (e *evening) archive() replay.Archive {
	e.t.Helper()
	archive, err := replay.ReadLog(e.Log())
	e.check(err)
	return archive
}

// copied opens the file that write makes.
func (e *evening) copied(write func(path string) (replay.Copied, error)) *evening {
	e.t.Helper()
	next := &evening{t: e.t, path: filepath.Join(e.t.TempDir(), "copy.retell"), now: e.now}
	_, err := write(next.path)
	e.check(err)
	next.Campaign, err = replay.Open(next.path, next.clock())
	e.check(err)
	e.t.Cleanup(func() { e.check(next.Close()) })
	next.verify()
	return next
}

func importText(ctx context.Context, export, path string) (replay.Copied, error) {
	archive, err := replay.ReadExport(strings.NewReader(export))
	if err != nil {
		return replay.Copied{}, err
	}
	return archive.Import(ctx, path)
}

func (e *evening) imported(export string) *evening {
	e.t.Helper()
	return e.copied(func(path string) (replay.Copied, error) { return importText(e.t.Context(), export, path) })
}

func (e *evening) backedUp() *evening {
	e.t.Helper()
	return e.copied(func(path string) (replay.Copied, error) { return e.archive().Backup(e.t.Context(), path) })
}

// importOf returns what importing a campaign's file comes to.
func importOf(t testing.TB, path string) error {
	log, err := store.Open(path)
	if err != nil {
		return err
	}
	defer log.Close()
	archive, err := replay.ReadLog(log.Reader)
	if err == nil {
		_, err = archive.Import(t.Context(), filepath.Join(t.TempDir(), "imported.retell"))
	}
	return err
}

func TestExportImportAndExportKeepEveryByte(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	e.do(note("Zoe\u0308 🎲 \"D&D\" <b>\\u0026 \u2028\t\x1b[31m\r\n\ufeff"))
	bodies := string(bytes.Join(e.bodies(), []byte("\n"))) + "\n"
	first := e.exported(true)
	second := e.imported(first)
	third := second.imported(second.exported(true))
	for _, export := range []string{first, second.exported(false), third.exported(true)} {
		if !strings.HasPrefix(export, bodies) {
			t.Fatalf("an export does not start with the stored bodies:\n%s", export)
		}
	}
	if head := e.view().Head(); third.view().Head() != head+2 || spell(t, third.state()) != spell(t, e.state()) {
		t.Errorf("two imports took the log from %v to %v, or changed the game", head, third.view().Head())
	}
	third.do(replay.Reveal{Event: e.kept.Seq()})
	e.imported(e.exported(false)).refuses(replay.Request{Command: replay.Reveal{Event: e.kept.Seq()}}, rules.Illegal, "without --secrets")
	if again := e.backedUp().exported(true); again != first {
		t.Errorf("a backup exports as\n%s\nwant\n%s", again, first)
	}
}

func TestAnImportHasAKeyOfItsOwnAndNoSeats(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	was, err := e.view().Identity()
	e.check(err)
	checkpoint, err := e.view().Checkpoint()
	e.check(err)
	next := e.copied(func(path string) (replay.Copied, error) { return e.backedUp().archive().Import(t.Context(), path) })
	last, err := next.Log().Event(next.view().Head())
	e.check(err)
	if d, ok := last.Data.(*events.CampaignContinued); !ok || d.Key == was.Key || d.Campaign == was.Campaign || d.Checkpoint != checkpoint.Note {
		t.Errorf("the import ends with %s", last.Body)
	}
	next.refuses(replay.Request{Command: note("still here"), Seat: e.cut[0].By}, rules.Forbidden, "ended")
	if _, err := next.Authenticate(e.token); err == nil {
		t.Error("an old link still opens the campaign")
	}
	next.do(note("onward"))
	next.verify()
}

func TestNoCopyHoldsAKeyATokenOrASetting(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	e.check(e.SetSetting(t.Context(), "address", "http://192.0.2.7:8080"))
	var signingKey string
	e.check(e.Log().QueryRow("SELECT value FROM private WHERE kind = 'key'").Scan(&signingKey))
	tokenHash := sha256.Sum256([]byte(e.token))
	private := []string{signingKey[len(signingKey)-40:], hex.EncodeToString(tokenHash[:]), "192.0.2.7"}
	const secret = "the clerk is a spy"

	identity, err := e.view().Identity()
	e.check(err)
	mirror := e.copied(func(path string) (replay.Copied, error) {
		return replay.Copied{}, replay.CreateCopy(t.Context(), path, identity.Key, func(add func([]byte) error) (proof.Checkpoint, error) {
			for _, body := range e.bodies() {
				e.check(add(body))
			}
			return e.Log().Checkpoint()
		}, nil)
	})
	for name, test := range map[string]struct {
		bytes           string
		private, secret bool
	}{
		"the campaign itself": {string(e.saved()), true, true},
		"an export":           {e.exported(false), false, false},
		"one with secrets":    {e.exported(true), false, true},
		"a backup":            {string(e.backedUp().saved()), false, true},
		"a mirror":            {string(mirror.saved()), false, false},
		"an import":           {string(e.imported(e.exported(true)).saved()), false, true},
	} {
		for _, value := range private {
			if strings.Contains(test.bytes, value) != test.private {
				t.Errorf("whether %s holds %s is not %v", name, value, test.private)
			}
		}
		if strings.Contains(test.bytes, secret) != test.secret || strings.Contains(test.bytes, e.token) {
			t.Errorf("%s holds the token, or whether it holds the secret is not %v", name, test.secret)
		}
	}
	if _, err := e.backedUp().Do(t.Context(), note("two histories")); !errors.Is(err, replay.ErrCopy) {
		t.Errorf("a move in a backup gives %v", err)
	}
}

func TestAForkIsTheGameAtItsPoint(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	before := e.exported(true)
	for _, to := range []events.Seq{1, e.success.Seq(), e.undo.Seq() - 1, e.view().Tip()} {
		fork := e.copied(func(path string) (replay.Copied, error) { return e.archive().Fork(t.Context(), path, to) })
		if spell(t, fork.state()) != spell(t, e.stateAt(to.String())) {
			t.Errorf("the fork at %v is another game", to)
		}
		fork.do(note("another way"))
	}
	if e.exported(true) != before {
		t.Error("forking changed the campaign")
	}
}

func TestCopiesAreSoundWhileOthersWrite(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	other, err := replay.Open(e.path)
	e.check(err)
	defer other.Close()
	archive, written := e.archive(), 0
	write := func(_, _ events.Seq) { // in the middle of each copy
		_, err := other.Do(t.Context(), rules.WriteNote{Text: "meanwhile", Secret: true})
		e.check(err)
		written++
	}
	head := e.view().Head()
	archive.Progress = write
	if backup := e.copied(func(path string) (replay.Copied, error) { return archive.Backup(t.Context(), path) }); backup.view().Head() != head || written == 0 {
		t.Errorf("the backup holds %v of %v, with %d moves meanwhile", backup.view().Head(), head, written)
	}
	var export strings.Builder
	copied, err := e.Export(t.Context(), &export, replay.ExportOptions{Secrets: true, Progress: write})
	e.check(err)
	if e.imported(export.String()); copied.Events >= e.view().Head() {
		t.Errorf("the export holds %v, and nothing was written meanwhile", copied.Events)
	}
}

func TestABadExportIsRefusedByItsLineAndLeavesNoFile(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	lines := strings.SplitAfter(e.exported(true), "\n")
	lines = lines[:len(lines)-1]
	folder, last := t.TempDir(), len(lines)
	refused := func(what string, line int, cause string, altered ...[]string) {
		t.Helper()
		_, err := importText(t.Context(), strings.Join(slices.Concat(altered...), ""), filepath.Join(folder, "x.retell"))
		if !isFault(err) || !strings.HasPrefix(err.Error(), fmt.Sprintf("line %d: ", line)) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want line %d and %q", what, err, line, cause)
		}
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Fatalf("%s left %s", what, left[0].Name())
		}
	}
	replaced := func(i int, old, with string) []string {
		altered := slices.Clone(lines)
		altered[i] = strings.Replace(lines[i], old, with, 1)
		return altered
	}
	head := int(e.view().Head())
	for i := range head {
		refused("an altered id", i+1, "altered", replaced(i, `"id":"0`, `"id":"1`))
	}
	for _, i := range []int{1, 7, head - 2} {
		refused("the end cut off", i, "cut short", lines[:i])
		refused("a line cut in two", i+1, "cut short", lines[:i], []string{lines[i][:40]})
		refused("a line left out", i+1, "missing", lines[:i], lines[i+1:])
		refused("a line repeated", i+1, "repeated", lines[:i], lines[i-1:])
		refused("two lines swapped", i+1, "out of order", lines[:i], lines[i+1:i+2], lines[i:i+1], lines[i+2:])
	}
	refused("the last event left out", last-1, "lines are missing", lines[:head-1], lines[head:])
	refused("empty lines, then a change", 10, "e8", []string{"\n"}, lines[:3], []string{" \n"}, replaced(7, `"time":"2`, `"time":"1`)[3:])
	refused("a name replaced everywhere", last, "altered", []string{strings.ReplaceAll(strings.Join(lines, ""), "Mara", "Mora")})
	refused("every outcome replaced", int(e.success.Main().Seq), "decided again",
		[]string{strings.ReplaceAll(strings.Join(lines, ""), `"outcome":"`, `"outcome":"x`)})
	refused("JSON written again", 1, "just as retell wrote it", replaced(0, `{"seq":1,`, `{"seq": 1, `))
	refused("an altered secret", head+1, "not the secret", replaced(head, "spy", "ally"))
	refused("a secret left out", last-1, "had 2 secrets", lines[:head], lines[head+1:])
	refused("an altered signature", last, "signature", replaced(last-1, "— retell/0", "— retell/1"))
	refused("an altered locator", last, "locator", replaced(last-1, `"locator":"`, `"locator":"0`))
	refused("no checkpoint", last-1, "cut short", lines[:last-1])
	refused("two exports in one file", last+1, "more after", lines, lines)
	refused("an event past the limit", 2, "256 KiB", replaced(1, "Mara", strings.Repeat("a", 3<<20)))
}
