package bell_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/retell/retell/replay/internal/bell"
)

func newFile(t *testing.T, folder, name string) string {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantRing(t *testing.T, listener bell.Listener) {
	t.Helper()
	select {
	case <-listener.Rung:
	case <-time.After(time.Minute):
		t.Fatal("the ring was not heard")
	}
}

func TestEachOfManyFilesHasItsOwnBell(t *testing.T) {
	folder := t.TempDir()
	listeners := make([]bell.Listener, 300)
	for i := range listeners {
		listeners[i] = bell.Listen(newFile(t, folder, strconv.Itoa(i)))
		defer listeners[i].Close()
	}
	bell.Ring(filepath.Join(folder, "299"))
	wantRing(t, listeners[299])
	for i, listener := range listeners {
		if len(listener.Rung) > 0 {
			t.Errorf("file %d heard another's ring", i)
		}
	}
}

func TestAListenerOutlastsAnotherOfTheSameFile(t *testing.T) {
	path := newFile(t, t.TempDir(), "campaign")
	if err := os.Symlink(path, path+".link"); err != nil {
		t.Fatal(err)
	}
	first, second := bell.Listen(path), bell.Listen(path+".link")
	defer second.Close()
	first.Close()
	bell.Ring(path)
	wantRing(t, second)
}
