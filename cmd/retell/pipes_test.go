//go:build unix

package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

func TestAClosedPipeIsNoFailure(t *testing.T) {
	t.Parallel()
	folder := smallTable(t)
	for _, args := range [][]string{{"note", "Dawn"}, {"log"}, {"status", "--json"}, {"export"}, {"recap"}, {"help"}} {
		reader, writer, err := os.Pipe()
		if err != nil || reader.Close() != nil {
			t.Fatal(err)
		}
		var stderr bytes.Buffer
		cmd := command(folder, args...)
		cmd.Stdout, cmd.Stderr = writer, &stderr
		if err := cmd.Run(); err != nil || writer.Close() != nil || strings.Contains(stderr.String(), "retell:") {
			t.Errorf("retell %v: %v\n%s", args, err, &stderr)
		}
		requireClosed(t, folder)
	}
	if !strings.Contains(retell(t, folder, "log"), "Dawn") {
		t.Error("the move was lost with its output")
	}
}

func TestASlowScriptKeepsNobodyWaitingAndStopsAtCtrlC(t *testing.T) {
	t.Parallel()
	folder := smallTable(t)
	slow := command(folder, "play", "-")
	script, err := slow.StdinPipe()
	if err != nil || slow.Start() != nil {
		t.Fatal(err)
	}
	// No pipe holds this much, so once it is written the script is being read.
	if _, err := script.Write([]byte("note Slow\n" + strings.Repeat("# …\n", 1<<18))); err != nil {
		t.Fatal(err)
	}
	retell(t, folder, "note", "Quick")
	if err := slow.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := slow.Wait(); slow.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v", err)
	}
	requireClosed(t, folder)
	if log := retell(t, folder, "log"); strings.Contains(log, "Slow") || !strings.Contains(log, "Quick") {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestCtrlCStopsACommandThatWaitsForTheKeyboard(t *testing.T) {
	t.Parallel()
	folder := smallTable(t)
	gm := onTerminal(t, command(folder, "note", "-"), 200)
	gm.expect("Type the note")
	gm.press(keyCtrlC)
	if said := gm.end(1); !strings.Contains(said, "stopped") {
		t.Errorf("it said %q", said)
	}
}
