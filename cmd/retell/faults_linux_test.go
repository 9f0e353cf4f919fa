package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestAFailingDisk fails each write of a move in turn, and then each sync.
func TestAFailingDisk(t *testing.T) {
	t.Parallel()
	shim := filepath.Join(t.TempDir(), "faults.so")
	if out, err := exec.Command("gcc", "-shared", "-fPIC", "-o", shim, filepath.Join("testdata", "faults.c"), "-ldl").CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, out)
	}
	folder := fresh(t)
	var lost, saved int
	for call, remedy := range map[string]string{"write": "room", "sync": "still connected"} {
		for at, failed := 1, true; failed; at++ {
			action := fmt.Sprintf("<%s %d>", call, at)
			move := []string{"check", "Mara", action, "--key", action}
			var stdout, stderr bytes.Buffer
			cmd := command(folder, move...)
			cmd.Env = append(cmd.Env, "LD_PRELOAD="+shim, "FAULT_CALL="+call, fmt.Sprint("FAULT_AT=", at))
			cmd.Stdout, cmd.Stderr = &stdout, &stderr
			failed = cmd.Run() != nil
			recorded := strings.Contains(retell(t, folder, "log"), action)
			switch said := stderr.String(); {
			case !failed && !recorded:
				t.Fatalf("%s was acknowledged and is not in the log", action)
			case !failed:
			case cmd.ProcessState.ExitCode() != 1 || stdout.Len() > 0 || !strings.Contains(said, remedy):
				t.Fatalf("%s exited with %v, printed %q and said %q", action, cmd.ProcessState, &stdout, said)
			case recorded && !strings.Contains(said, "may or may not have been saved"):
				t.Fatalf("%s was saved, and retell said only %q", action, said)
			case recorded:
				saved++
			default:
				lost++
			}
			retell(t, folder, move...)
			if times := strings.Count(retell(t, folder, "log"), action); times != 1 {
				t.Fatalf("sent again with its key, %s is in the log %d times", action, times)
			}
		}
	}
	if retell(t, folder, "verify"); lost == 0 || saved == 0 {
		t.Errorf("%d failed moves were not saved and %d were: both kinds must be tried", lost, saved)
	}
}
