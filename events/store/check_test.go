package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/retell/retell/events"
)

func TestTheFirstBadEventIsNamed(t *testing.T) {
	sound := must(os.ReadFile(fileOf(t, 135)))
	for _, seq := range []events.Seq{1, 2, 64, 65, 128, 129, 134} {
		for _, statement := range []string{
			"UPDATE events SET body = replace(body, 'D&D', 'D+D') WHERE seq >= %d",
			"DELETE FROM events WHERE seq = %d",
			"DELETE FROM events WHERE seq >= %d",
			"UPDATE events SET seq = -1 WHERE seq = %d; UPDATE events SET seq = %[1]d WHERE seq = 135; UPDATE events SET seq = 135 WHERE seq = -1",
		} {
			path := filepath.Join(t.TempDir(), "x.retell")
			check(t, os.WriteFile(path, sound, 0o600))
			check(t, behindItsBack(path, dropTriggers+fmt.Sprintf(statement, seq)))
			log := open(t, path)
			_, err := log.CheckTree(t.Context())
			requireUnsound(t, err, seq, "")
			intact, err := log.Intact(t.Context())
			if requireUnsound(t, err, seq, ""); intact != seq-1 {
				t.Errorf("%s: %d events are intact, want %d", statement, intact, seq-1)
			}
		}
	}
}

func TestStoredHashesAreOnlyACache(t *testing.T) {
	for _, statement := range []string{
		"DELETE FROM tree", "UPDATE tree SET hash = zeroblob(32) WHERE prints IS NULL", "UPDATE tree SET hash = x'00'",
		"UPDATE tree SET prints = zeroblob(256)", "UPDATE checkpoint SET peaks = x''", "UPDATE checkpoint SET prints = x'00'",
	} {
		path := fileOf(t, 135)
		check(t, behindItsBack(path, statement))
		log := open(t, path)
		if _, err := log.CheckTree(t.Context()); !errors.Is(err, ErrStaleHashes) {
			t.Errorf("%s gave %v", statement, err)
		}
		check(t, log.Write(t.Context(), func(tx *Tx) error {
			_, err := tx.RebuildTree(t.Context())
			return err
		}))
		check(t, grow(t, log, 200))
		_, err := log.CheckTree(t.Context())
		check(t, err)
	}
}

// Every event that lies wholly before the damage is read, and none after it.
func TestADamagedFileIsReadUpToTheDamage(t *testing.T) {
	const page = 4096
	sound := must(os.ReadFile(fileOf(t, 300)))
	for _, seq := range []events.Seq{100, 200, 300} {
		start := bytes.LastIndex(sound, bodyOf(seq)) / page * page
		first := seq // on that page
		for bytes.Contains(sound[start:start+page], bodyOf(first-1)) {
			first--
		}
		zeroed := bytes.Clone(sound)
		clear(zeroed[start : start+page])
		for name, damaged := range map[string][]byte{"cut short": sound[:start], "with a page of zeros": zeroed} {
			path := filepath.Join(t.TempDir(), "x.retell")
			check(t, os.WriteFile(path, damaged, 0o600))
			check(t, ReadDamaged(path, func(log Reader) error {
				intact, err := log.Intact(t.Context())
				if requireUnsound(t, err, 0, path+" is damaged"); intact != first-1 {
					t.Errorf("%s at %v: %d events are intact", name, first, intact)
				}
				_, err = log.Containing("D&D", 1, intact)
				return err
			}))
			if !bytes.Equal(must(os.ReadFile(path)), damaged) {
				t.Errorf("%s: the file was changed", name)
			}
		}
	}
}
