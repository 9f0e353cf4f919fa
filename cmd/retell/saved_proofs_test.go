package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestProofsWorkAsPeopleSaveThem(t *testing.T) {
	folder := t.TempDir()
	retell(t, folder, "init", "Zoë’s game 🎲", "--rules", "hopes")
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(crlf(text)) // any UTF-8 can be
			return encoded
		}
	}
	for _, test := range []struct{ write, read string }{
		{"export", "verify saved"}, {"checkpoint", "verify --against saved"}, {"receipt e1", "verify saved"},
	} {
		clean := retell(t, folder, strings.Fields(test.write)...)
		read := func(text string) string {
			if err := os.WriteFile(filepath.Join(folder, "saved"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			return retell(t, folder, strings.Fields(test.read+" --json")...)
		}
		want := read(clean)
		for name, save := range map[string]func(string) string{
			"by Notepad": func(text string) string { return "\ufeff" + crlf(strings.TrimSpace(text)) },
			"in a fence": func(text string) string { return "```\n" + text + "```\n\n" },
			"as UTF-16":  utf16(unicode.LittleEndian, unicode.UseBOM), "as bare UTF-16": utf16(unicode.BigEndian, unicode.IgnoreBOM),
		} {
			if got := read(save(clean)); got != want {
				t.Errorf("%s, saved %s, gives %s, want %s", test.write, name, got, want)
			}
		}
	}
}
