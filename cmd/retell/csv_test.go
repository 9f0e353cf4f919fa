package main

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// rowsOf reads the log's CSV, and returns each row by its headings.
func rowsOf(t *testing.T, folder string, flags ...string) (rows []map[string]string) {
	t.Helper()
	text, marked := strings.CutPrefix(retell(t, folder, append([]string{"log", "--format", "csv"}, flags...)...), "\ufeff")
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked || strings.Count(text, "\r\n") != len(records) {
		t.Fatalf("want a byte-order mark and a line for each row, and got %v:\n%s", err, text)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, heading := range records[0] {
			row[heading] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestNoExportLosesAPartOfARoll(t *testing.T) {
	folder := t.TempDir()
	retell(t, folder, "init", "Ashfall", "--rules", "hopes")
	retell(t, folder, "character", "add", "Zoë D’Arc", "--hope", "1")
	retell(t, folder, "check", "zoe", "rally the dockers, twice", "--hope", "--risk", "desperate", "--dice", "4,1", "--gm-dice", "2,4")

	row := rowsOf(t, folder, "--type", "check")[0]
	for heading, want := range map[string]string{
		"session": "1", "by": "GM", "type": "check.rolled", "who": "Zoë D’Arc", "text": "rally the dockers, twice",
		"dice": "[4] 1", "other_dice": "2 [4]", "source": "entered", "outcome": "tie", "on_timeline": "yes",
	} {
		if row[heading] != want {
			t.Errorf("%s is %q, want %q", heading, row[heading], want)
		}
	}
	if !strings.Contains(row["details"], "spends a hope: 1 → 0") {
		t.Errorf("the details are %q", row["details"])
	}
	for _, args := range [][]string{{"recap", "--full", "--format", "md"}, {"audit", "--format", "md"}} {
		markdown := strings.ToLower(strings.ReplaceAll(retell(t, folder, args...), `\`, ""))
		for _, want := range []string{"rally the dockers, twice", `\b4\W+1\b`, `\b2\W+4\b`, "1 → 0", "tie", "entered"} {
			if !regexp.MustCompile(want).MatchString(markdown) {
				t.Errorf("the %s lacks %q:\n%s", args[0], want, markdown)
			}
		}
	}
}

func TestCSVHoldsNoFormulaAndNoSecret(t *testing.T) {
	folder := t.TempDir()
	retell(t, folder, "init", "Ashfall", "--rules", "hopes")
	retell(t, folder, "note", "=1+1\ne9,\"forged\"")
	retell(t, folder, "roll", "1d6", "the spy", "--dice", "5", "--secret")
	retell(t, folder, "note", "a slip")
	retell(t, folder, "undo")
	column := func(heading string, flags ...string) (cells []string) {
		for _, row := range rowsOf(t, folder, flags...)[1:] {
			cells = append(cells, row[heading])
		}
		return cells
	}
	const note = `'=1+1 ↵ e9,"forged"`
	for _, test := range []struct{ got, want []string }{
		{column("text"), []string{note, ""}},
		{column("dice"), []string{"", ""}},
		{column("text", "--secrets"), []string{note, "the spy"}},
		{column("dice", "--secrets"), []string{"", "[5]"}},
		{column("on_timeline", "--all"), []string{"yes", "yes", "no", "yes"}},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
