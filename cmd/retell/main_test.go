package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// binary is the program as users build it, but for the data of a debugger. Every test here runs it as a process.
var binary string

func TestMain(m *testing.M) {
	// These tests mostly wait, for a process or a page, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", strconv.Itoa(max(4, runtime.GOMAXPROCS(0)))) // -parallel, which is parsed later, still wins
	status, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

func buildAndRun(m *testing.M) (int, error) {
	folder, err := os.MkdirTemp("", "retell-test-")
	if err != nil {
		return 0, err
	}
	binary = filepath.Join(folder, "retell")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if out, err := exec.Command("go", "build", "-ldflags=-w", "-o", binary, ".").CombinedOutput(); err != nil {
		return 0, errors.Join(fmt.Errorf("go build: %w\n%s", err, out), os.RemoveAll(folder))
	}
	return m.Run(), os.RemoveAll(folder)
}

// command returns the program, set to run in a folder, with none of the user's own settings.
func command(folder string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "RETELL_CAMPAIGN=", "RETELL_DISCORD_WEBHOOK=", "TZ=UTC")
	return cmd
}

// retell runs the program in a folder, requires that it succeeds, and returns its standard output.
func retell(t testing.TB, folder string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := command(folder, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("retell %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out)
}
