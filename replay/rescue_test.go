package replay_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
)

func (e *evening) rescued(path string) (replay.Copied, string) {
	e.t.Helper()
	var export strings.Builder
	copied, err := replay.Rescue(e.t.Context(), path, &export, replay.ExportOptions{Secrets: true})
	e.check(err)
	if sound := string(bytes.Join(e.bodies()[:copied.Events], []byte("\n"))) + "\n{\""; copied.Checkpoint.Note != "" && !strings.HasPrefix(export.String(), sound) {
		e.t.Fatalf("the rescue signs events that were never recorded:\n%s", &export)
	}
	return copied, export.String()
}

func TestARescueStopsAtTheMoveBeforeTheDamage(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	file := e.saved()
	from, to := e.amendment[0].Seq(), e.amendment[len(e.amendment)-1].End()
	for seq := events.Seq(2); seq <= e.view().Head(); seq++ {
		move, err := e.view().Move(seq)
		e.check(err)
		want := move.Seq() - 1
		if from <= seq && seq <= to {
			want = from - 1
		}
		copied, export := e.rescued(tampered(t, file, fmt.Sprintf(`UPDATE events SET body = replace(body, '"time":"2', '"time":"1') WHERE seq = %d`, seq)))
		if copied.Events != want || !strings.HasPrefix(copied.Damage, seq.String()+" ") {
			t.Errorf("with %v altered, it stops at %v, want %v, and says %q", seq, copied.Events, want, copied.Damage)
		}
		if seq%4 == 0 {
			e.imported(export).do(note("onward"))
		}
	}
}

func TestNoCacheIsNeededForARescue(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	path := tampered(t, e.saved(), "DROP TABLE marks; DROP TABLE tree; UPDATE checkpoint SET prints = zeroblob(400), peaks = x''")
	if copied, export := e.rescued(path); copied.Damage != "" || export != e.exported(true) {
		t.Errorf("it says %q, and writes\n%s", copied.Damage, export)
	}
}

func TestARescueOfEveryEventStillSaysWhatWasWrong(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	for statement, want := range map[string]struct {
		damage  string
		secrets int
	}{
		"DELETE FROM checkpoint": {"no signed checkpoint", 2},
		"UPDATE checkpoint SET note = replace(note, '— retell/0', '— retell/1')":      {"signature", 2},
		"INSERT INTO events SELECT max(seq) + 1, '{}' FROM events":                    {"without a signature", 2},
		"UPDATE private SET value = 'x' WHERE kind = 'secret' AND value LIKE '%spy%'": {"secrets were lost", 1},
	} {
		copied, export := e.rescued(tampered(t, e.saved(), statement))
		if copied.Events != e.view().Head() || copied.Secrets != want.secrets || !strings.Contains(copied.Damage, want.damage) {
			t.Errorf("%s: saved %v and %d secrets, and says %q", statement, copied.Events, copied.Secrets, copied.Damage)
		}
		e.imported(export)
	}
}

func TestARescueSignsNoOtherHistory(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	const alter = `UPDATE events SET body = replace(body, '"id":"0', '"id":"1') WHERE seq = 1;`
	if _, err := replay.Rescue(t.Context(), tampered(t, e.saved(), alter), nil, replay.ExportOptions{}); !blames(err, 0, "not even the first move") {
		t.Errorf("with e1 altered, it gives %v", err)
	}
	for _, statement := range []string{
		alter + "UPDATE checkpoint SET prints = x''",
		"DELETE FROM events WHERE seq > 20; DELETE FROM private; VACUUM",
	} {
		copied, export := e.rescued(tampered(t, e.saved(), statement))
		if _, err := importText(t.Context(), export, filepath.Join(t.TempDir(), "x.retell")); copied.Checkpoint.Note != "" || !blames(err, 0, "could not sign") {
			t.Errorf("%s: it signs %q, and its import gives %v", statement, copied.Checkpoint.Note, err)
		}
	}
}

// In a long campaign the private table has many pages, and a cut takes those that lead to the key.
func TestARescueFindsAKeyThatSQLiteCannotReach(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	copied, export := e.rescued(tampered(t, e.saved(), "DELETE FROM events WHERE seq > 20; ALTER TABLE private RENAME TO lost"))
	if e.imported(export); copied.Checkpoint.Check(e.key()) != nil {
		t.Errorf("it is signed as\n%s", copied.Checkpoint.Note)
	}
}

func TestAFileCutShortAtAnyPageIsRescued(t *testing.T) {
	t.Parallel()
	e := startEventful(t)
	e.check(e.Batch(t.Context(), func(b *replay.Batch) (err error) {
		for i := 0; i < 100 && err == nil; i++ {
			_, err = b.Do(note("time passes"))
		}
		return err
	}))
	file, bodies := e.saved(), e.bodies()
	longest := 0
	for size := len(file) - 1000; size > 0; size -= 4096 {
		whole := 0 // how many events lie on pages that are left whole
		for whole < len(bodies) && bytes.Contains(file[:size/4096*4096], bodies[whole]) {
			whole++
		}
		path := filepath.Join(t.TempDir(), "cut.retell")
		e.check(os.WriteFile(path, file[:size], 0o600))
		if whole <= int(e.amendment[len(e.amendment)-1].End()) { // other tests stop inside a move
			if _, err := replay.Rescue(t.Context(), path, &bytes.Buffer{}, replay.ExportOptions{}); err != nil && !isFault(err) {
				t.Errorf("cut at %d: %v", size, err)
			}
			continue
		}
		copied, export := e.rescued(path)
		if longest = max(longest, int(copied.Events)); int(copied.Events) < whole || copied.Damage == "" {
			t.Errorf("cut at %d: saved %v of %d, and says %q", size, copied.Events, whole, copied.Damage)
		}
		e.imported(export)
	}
	if longest < 100 {
		t.Errorf("no cut left more than %d events", longest)
	}
}
