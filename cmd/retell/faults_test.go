package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// TestKilledWriters kills each writer at a random moment of its life, which a round without a kill measures.
func TestKilledWriters(t *testing.T) {
	t.Parallel()
	folder, random := fresh(t), rand.New(rand.NewPCG(1, 0))
	var (
		acknowledged []string
		killed       int
		life         time.Duration
	)
	for round := 0; killed < 200; round++ {
		var stdout bytes.Buffer
		cmd := command(folder, "play", "-", "--json")
		cmd.Stdin, cmd.Stdout = strings.NewReader(fmt.Sprintf("note 'first of %d.'\ncheck Mara\nundo\nnote 'last of %[1]d.'\n", round)), &stdout
		start := time.Now()
		succeed(t, cmd.Start())
		if round%20 == 0 {
			succeed(t, cmd.Wait())
			life = time.Since(start)
		} else {
			kill := time.AfterFunc(time.Duration(float64(life)*(0.3+0.7*random.Float64())), func() { _ = cmd.Process.Kill() })
			if cmd.Wait() != nil {
				killed++
			}
			kill.Stop()
		}
		acknowledged = append(acknowledged, strings.Split(stdout.String(), "\n")...)
	}
	log := retell(t, folder, "log", "--all", "--json")
	for _, body := range acknowledged {
		if !strings.Contains(log, body) {
			t.Errorf("acknowledged, and not in the log: %s", body)
		}
	}
	if first, last := strings.Count(log, `"data":{"text":"first of`), strings.Count(log, `"data":{"text":"last of`); first != last || first == 0 {
		t.Errorf("%d scripts began, and %d ended", first, last)
	}
	retell(t, folder, "verify")
}

func TestSixteenProcessesAtOnce(t *testing.T) {
	t.Parallel()
	folder := fresh(t)
	retell(t, folder, "character", "edit", "Mara", "--hope", "1")
	var (
		writers sync.WaitGroup
		spends  [16]string
	)
	for i := range spends {
		writers.Go(func() {
			for turn := range 4 {
				if out, err := command(folder, "check", "Tobin", fmt.Sprintf("writer %d, turn %d", i, turn)).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			}
			out, _ := command(folder, "hope", "spend", "Mara").CombinedOutput() // all but one are refused
			spends[i] = string(out)
		})
	}
	writers.Wait()
	all := strings.Join(spends[:], "")
	if strings.Count(all, "spends a hope") != 1 || strings.Count(all, "has no hope") != 15 {
		t.Errorf("the last hope went thus:\n%s", all)
	}
	if checks := strings.Count(retell(t, folder, "log"), ", turn "); checks != 64 {
		t.Errorf("the log has %d of the 64 checks", checks)
	}
	retell(t, folder, "verify")
	if files, _ := filepath.Glob(filepath.Join(folder, "*")); len(files) != 1 {
		t.Errorf("after a clean exit there are %v", files)
	}
}

// TestADamagedFileGivesNoWrongAnswer wipes each page in turn, and cuts the file short there.
func TestADamagedFileGivesNoWrongAnswer(t *testing.T) {
	t.Parallel()
	const page = 4096
	folder := t.TempDir()
	retell(t, folder, "init", "grown", "--rules", "hopes")
	script, err := filepath.Abs(filepath.Join("testdata", "campaigns", "ashfall.txt"))
	succeed(t, err)
	retell(t, folder, "play", script)
	readings := map[string]string{"status --json": "", "recap --session all": ""}
	for reading := range readings {
		readings[reading] = retell(t, folder, strings.Fields(reading)...)
	}
	sound, err := os.ReadFile(grownIn(folder))
	succeed(t, err)
	for start := page; start < len(sound); start += page {
		wiped := bytes.Clone(sound)
		clear(wiped[start : start+page])
		for _, damaged := range [][]byte{wiped, sound[:start]} {
			succeed(t, os.WriteFile(grownIn(folder), damaged, 0o600))
			for reading, want := range readings {
				var stderr bytes.Buffer
				cmd := command(folder, strings.Fields(reading)...)
				cmd.Stderr = &stderr
				got, err := cmd.Output()
				if err == nil && string(got) != want || err != nil && !strings.Contains(stderr.String(), "`retell export") {
					t.Errorf("damaged at byte %d of %d, %s said %q and printed\n%s", start, len(damaged), reading, &stderr, got)
				}
			}
		}
	}
}
