package dates

import (
	"errors"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // the zone must not depend on the machine
)

// now is in a zone whose clocks went forward on 29 March 2026, and back on 26 October 2025.
func now(t testing.TB) time.Time {
	t.Helper()
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	return time.Date(2026, 4, 10, 22, 30, 0, 0, berlin)
}

func TestDatesAsPeopleWriteThem(t *testing.T) {
	const day = 24 * time.Hour
	for _, test := range []struct {
		first  string
		length time.Duration
		typed  []string
	}{
		{"2026-03-07T00:00:00+01:00", day, []string{
			"2026-03-07", "2026/3/7", "2026.03.07", "2026–03–07", "7.3.2026", "07. 03. 2026", "7 March 2026", "7 MAR 2026", "07-Mar-2026", "7/Mar/2026",
			"March 7, 2026", "march 7,2026", "Mar. 7th", "the 7th of March", "Saturday, 7 March 2026", "Sat 7 Mar", " 7\u00a0March ",
		}},
		{"2025-12-25T00:00:00+01:00", day, []string{"25/12/2025", "12/25/2025", "25-12-2025", "25 December"}},
		{"2025-09-01T00:00:00+02:00", day, []string{"1 Sept", "September 1st"}},
		{"2025-08-21T00:00:00+02:00", day, []string{"21st August"}},
		{"2026-04-04T00:00:00+02:00", day, []string{"04/04/2026"}},
		{"2024-02-29T00:00:00+01:00", day, []string{"29 February"}},
		{"2026-04-09T00:00:00+02:00", day, []string{"Yesterday"}},
		{"2026-03-29T00:00:00+01:00", day - time.Hour, []string{"2026-03-29"}},
		{"2026-03-07T21:14:00+01:00", time.Minute, []string{
			"2026-03-07 21:14", "2026-03-07T21:14", "7 March 21:14", "March 7, 2026 at 9:14 PM", "7.3.2026, 9:14 p.m.",
			"2026-03-07T20:14Z", "2026-03-07 20:14 UTC", "2026-03-07 15:14 -0500",
		}},
		{"2026-03-07T21:14:09+01:00", time.Second, []string{"2026-03-07 21:14:09", "2026-03-07T20:14:09Z", "2026-03-07 21:14:09 +01:00"}},
		{"2026-03-07T20:14:09.12Z", 1, []string{"2026-03-07T20:14:09.120Z"}},
		{"2026-04-10T21:00:00+02:00", time.Minute, []string{"9pm", "21:00", "today 9:00pm"}},
		{"2026-04-10T00:05:00+02:00", time.Minute, []string{"12:05am"}},
		{"2026-04-10T12:05:00+02:00", time.Minute, []string{"12:05pm"}},
	} {
		first, err := time.Parse(time.RFC3339, test.first)
		if err != nil {
			t.Fatal(err)
		}
		for _, typed := range test.typed {
			if got, err := Parse(typed, now(t)); err != nil || !got.First.Equal(first) || !got.Last.Equal(first.Add(test.length-1)) {
				t.Errorf("%q: got %v, %v; want %v from %v", typed, got, err, test.length, first)
			}
		}
	}
}

func TestWhatCouldBeMisreadIsRefused(t *testing.T) {
	for typed, want := range map[string]string{
		"03/04/2026":       "write 2026-04-03 for 3 April, or 2026-03-04 for 4 March",
		"03-04-2026 21:00": "ambiguous",
		"7/3/26":           "no year of four digits",
		"2026-02-30":       "no day of the calendar",
		"2026-13-01":       "no day of the calendar",
		"2026-03-07 24:10": "no such time",
		"13pm":             "no such time",
		"2026-03-29 02:30": "the clocks went forward",
		"2025-10-26 02:30": "2025-10-26T02:30+02:00 for the first time, or 2025-10-26T02:30+01:00",
	} {
		if _, err := Parse(typed, now(t)); err == nil || errors.Is(err, ErrNotADate) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
	for _, name := range []string{"", "before-the-heist", "march", "sunday", "may the 4th be", "act 2", "42"} {
		if _, err := Parse(name, now(t)); !errors.Is(err, ErrNotADate) {
			t.Errorf("%q: got %v, but it could be a bookmark", name, err)
		}
	}
}

// FuzzParse checks that whatever is read as a date is a short period, whose start reads back the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2026-03-07 21:14", "March 7th at 9pm", "25/12/2025", "2026-03-07T20:14:09.120Z", "yesterday"} {
		f.Add(seed)
	}
	today := now(f).UTC()
	f.Fuzz(func(t *testing.T, typed string) {
		period, err := Parse(typed, today)
		if err != nil {
			return
		}
		if length := period.Last.Sub(period.First); length < 0 || length >= 24*time.Hour {
			t.Fatalf("%q lasts %v", typed, length)
		}
		if again, err := Parse(period.First.Format(time.RFC3339Nano), today); err != nil || !again.First.Equal(period.First) {
			t.Fatalf("%q starts at %v, which reads as %v, %v", typed, period.First, again.First, err)
		}
	})
}
