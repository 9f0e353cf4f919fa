package main

import (
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs each scenario in testdata/scripts. $CAMPAIGNS is testdata/campaigns.
func TestScripts(t *testing.T) {
	campaigns, err := filepath.Abs(filepath.Join("testdata", "campaigns"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "scripts"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("CAMPAIGNS", campaigns)
			env.Setenv("TZ", "UTC")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"retell": func(ts *testscript.TestScript, _ bool, args []string) {
				exits(ts, false, append([]string{"0"}, args...))
			},
			"exits": exits, "field": field, "sql": runSQL, "clock": moveAtTime,
		},
	})
}

// exits STATUS ARGS... runs retell, and requires that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("retell", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// field PATH JSON requires a value in the JSON on standard output, such as `field game.tracks.0.marked 3`.
// Several lines of JSON are read as a list. With !, it requires that the path leads nowhere.
func field(ts *testscript.TestScript, negated bool, args []string) {
	text := strings.TrimSpace(ts.ReadFile("stdout"))
	if strings.Contains(text, "\n") {
		text = "[" + strings.ReplaceAll(text, "\n", ",") + "]"
	}
	value := json.RawMessage(text)
	for step := range strings.SplitSeq(args[0], ".") {
		var (
			list   []json.RawMessage
			object map[string]json.RawMessage
		)
		if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(value, &list) == nil && i < len(list) {
			value = list[i]
		} else {
			_ = json.Unmarshal(value, &object) // anything else has no members
			value = object[step]
		}
	}
	if negated && value != nil || !negated && string(value) != args[1] {
		ts.Fatalf("%s is %s", args[0], value)
	}
}

// sql FILE STATEMENTS changes a campaign's file behind retell's back. With !, SQLite must refuse.
func runSQL(ts *testscript.TestScript, negated bool, args []string) {
	db, err := sql.Open("sqlite3", ts.MkAbs(args[0]))
	ts.Check(err)
	_, err = db.Exec(args[1])
	if ts.Check(db.Close()); (err != nil) != negated {
		ts.Fatalf("SQLite answered: %v", err)
	}
}
