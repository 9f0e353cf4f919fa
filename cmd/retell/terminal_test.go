//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// patience is how long a test waits for what should come at once.
const patience = time.Minute

// terminal is the program running on a real pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	keys   *os.File
	output chan string
	unread string
}

func onTerminal(t *testing.T, cmd *exec.Cmd, columns uint16, env ...string) *terminal {
	t.Helper()
	cmd.Env = append(append(cmd.Env, "TERM=xterm", "NO_COLOR=", "HOME="+cmd.Dir, "XDG_CACHE_HOME="+cmd.Dir), env...)
	keys, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: columns})
	if err != nil {
		t.Fatal(err)
	}
	term := &terminal{t: t, cmd: cmd, keys: keys, output: make(chan string, 1<<12)}
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it has usually ended
		_ = keys.Close()
	})
	go func() {
		defer close(term.output)
		for buffer := make([]byte, 4096); ; {
			n, err := keys.Read(buffer)
			if term.output <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	return term
}

// expect waits for text, and returns what came before it.
func (term *terminal) expect(text string) string {
	term.t.Helper()
	for !strings.Contains(term.unread, text) {
		if !term.readMore() {
			term.t.Fatalf("it ended without %q, after:\n%q", text, term.unread)
		}
	}
	before, after, _ := strings.Cut(term.unread, text)
	term.unread = after
	return before
}

func (term *terminal) readMore() bool {
	term.t.Helper()
	select {
	case more, open := <-term.output:
		term.unread += more
		return open
	case <-time.After(patience):
		term.t.Fatalf("nothing more came after:\n%q", term.unread)
		return false
	}
}

func (term *terminal) press(keys string) {
	term.t.Helper()
	if _, err := term.keys.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
}

// end waits for the program to end with a status, and returns the rest of what it wrote.
func (term *terminal) end(status int) string {
	term.t.Helper()
	for term.readMore() {
	}
	if err := term.cmd.Wait(); term.cmd.ProcessState.ExitCode() != status {
		term.t.Fatalf("it ended with %v, want status %d, after:\n%q", err, status, term.unread)
	}
	return term.unread
}
