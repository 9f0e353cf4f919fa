package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func encoded(t *testing.T, in encoding.Encoding, text string) string {
	t.Helper()
	file, err := in.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAScriptPlaysTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile(filepath.Join("testdata", "campaigns", "ashfall.txt"))
	if err != nil {
		t.Fatal(err)
	}
	clean := string(file)
	replaced := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(clean, with) }
	edited := strings.ReplaceAll(replaced(`"([^"]*)"`, "“$1”"), " --", "\u00a0–")
	play := func(script string) string {
		folder := t.TempDir()
		const name = "soirée #1, 100% ?.txt"
		path := filepath.Join(folder, name)
		if os.PathSeparator != '/' { // Windows has no ? in a name
			path = strings.ReplaceAll(path, "?", "")
		}
		if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
		retell(t, folder, "init", "Ashfall", "--rules", "hopes")
		return retell(t, folder, "play", path)
	}
	want := play(clean)
	if !strings.Contains(want, "Zoë D’Arc") {
		t.Fatalf("the clean script gave:\n%s", want)
	}
	for name, script := range map[string]string{
		"by Notepad":    encoded(t, unicode.UTF8BOM, strings.TrimSpace(clean)),
		"by PowerShell": encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), clean),
		"by Word":       encoded(t, charmap.Windows1252, edited),
		"from a shell":  replaced(`(?m)^(\w+) `, "$$ retell $1\t"),
		"in capitals":   regexp.MustCompile(`(?m)^\w+|--(risk|kind) \w+|--[\w-]+`).ReplaceAllStringFunc(clean, strings.ToUpper),
	} {
		if got := play(script); got != want {
			t.Errorf("saved %s, it gave:\n%s", name, got)
		}
	}
}

func TestANoteFromStandardInputIsReadAsItWasSaved(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	retell(t, folder, "init", "Ashfall")
	for _, in := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), charmap.Windows1252} {
		cmd := command(folder, "note", "-", "--json")
		cmd.Stdin = strings.NewReader(encoded(t, in, "Zoë said “run”\n# --star\n"))
		if out, err := cmd.Output(); err != nil || !strings.Contains(string(out), `"text":"Zoë said “run”\n# --star"`) {
			t.Errorf("in %v: %v\n%s", in, err, out)
		}
	}
}
