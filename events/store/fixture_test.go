package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bodyOf returns an event of a log whose moves have three events each.
func bodyOf(seq events.Seq) []byte {
	move, command := seq-(seq-1)%3, ""
	if seq == move {
		command = `,"command":{"name":"note","rules":1,"args":{}}`
	}
	return fmt.Appendf(nil, `{"seq":%d,"id":"01ARZ3NDEKTSV4RRFFQ69G5FAV","move":%d,"end":%d,"time":"2026-03-07T20:14:09.120Z",`+
		`"by":"host","type":"note.written","v":1,"data":{"text":"D&D <Zoë>"}%s}`, seq, move, move+2, command)
}

func newSigner() (*proof.Signer, string) {
	private, public, err := proof.GenerateKey("01ARZ3NDEKTSV4RRFFQ69G5FAV")
	return must(proof.NewSigner(must(private, err))), public
}

// grow appends up to the event last, in one transaction.
func grow(t testing.TB, log *Log, last events.Seq) error {
	signer, _ := newSigner()
	return log.Write(t.Context(), func(tx *Tx) error {
		head, err := tx.Head()
		for ; head < last && err == nil; head++ {
			err = tx.Append(bodyOf(head + 1))
		}
		if err == nil {
			_, err = tx.Sign(signer)
		}
		return err
	})
}

// fileOf returns the path of a closed log.
func fileOf(t testing.TB, size events.Seq) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.retell")
	check(t, Create(path, func(log *Log) error { return grow(t, log, size) }))
	return path
}

func open(t testing.TB, path string) *Log {
	t.Helper()
	log, err := Open(path)
	check(t, err)
	t.Cleanup(func() { check(t, log.Close()) })
	return log
}

// behindItsBack runs SQL as any other program could.
func behindItsBack(path, statements string) error {
	db := must(sql.Open("sqlite3", path))
	_, err := db.Exec(statements)
	return errors.Join(err, db.Close())
}

const dropTriggers = "DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete; DROP TRIGGER events_append_only;"

func filesIn(folder string) (found []string) {
	for _, entry := range must(os.ReadDir(folder)) {
		found = append(found, entry.Name())
	}
	return found
}

func requireUnsound(t testing.TB, err error, event events.Seq, words string) {
	t.Helper()
	if fault, ok := errors.AsType[*proof.UnsoundError](err); !ok || fault.Event != event || !strings.Contains(fault.Reason, words) {
		t.Errorf("got %v, want it to blame %v and to say %q", err, event, words)
	}
}
