// Package dates reads dates and times as people write them, and refuses those that could be misread.
//
// It is exported for retell's own packages.
package dates

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// ErrNotADate is the error for text that does not look like a date at all.
var ErrNotADate = errors.New("not a date")

// Period is the stretch of time that a date stands for: a day, a minute or a second.
type Period struct {
	First time.Time
	Last  time.Time // its final instant
}

// Parse reads a date, with or without a time of day, in now's time zone unless it states another:
// 2026-03-07, 7 March 2026, March 7th, 7.3.2026, 25/12/2026, yesterday, 2026-03-07 21:14, today 9:14pm.
// A date without a year is the latest such day up to now.
func Parse(text string, now time.Time) (Period, error) {
	text = strings.Join(strings.Fields(text), " ")
	plain := strings.NewReplacer("–", "-", "‑", "-", "‐", "-", "−", "-", "a.m.", "am", "p.m.", "pm").Replace(strings.ToLower(text))
	if period, ok := parseZoned(plain); ok {
		return period, nil
	}
	clock := regexp.MustCompile(`^(.*?)(?:t|,? at |,? |^)(\d{1,2})(?::(\d\d)(?::(\d\d))? ?([ap]m)?| ?([ap]m))$`).
		FindStringSubmatch(plain)
	if clock == nil {
		day, err := parseDay(text, plain, now)
		return Period{day, day.AddDate(0, 0, 1).Add(-1)}, err
	}
	if clock[1] == "" {
		clock[1] = "today"
	}
	day, err := parseDay(text, clock[1], now)
	if err != nil {
		return Period{}, err
	}
	hour, minute, second := digits(clock[2]), digits(clock[3]), digits(clock[4])
	half := clock[5] + clock[6]
	if hour > 23 || minute > 59 || second > 59 || half != "" && (hour < 1 || hour > 12) {
		return Period{}, fmt.Errorf("%q has no such time of day: write it as 2026-03-07 21:14", text)
	}
	if half != "" {
		hour = hour%12 + 12*strings.Count(half, "p")
	}
	first, length := time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, 0, now.Location()), time.Minute
	if clock[4] != "" {
		length = time.Second
	}
	return Period{first, first.Add(length - 1)}, checkClockChange(text, first, hour)
}

// parseZoned reads a date and time in the order of ISO 8601, with Z, UTC or an offset after it.
func parseZoned(plain string) (Period, bool) {
	iso := strings.NewReplacer(" utc", "Z", "z", "Z", " +", "+", " -", "-", " ", "T", "t", "T").Replace(plain)
	for clock, length := range map[string]time.Duration{"15:04": time.Minute, "15:04:05": time.Second} {
		for _, zone := range []string{"Z07:00", "Z0700"} {
			if first, err := time.Parse("2006-01-02T"+clock+zone, iso); err == nil {
				if strings.Contains(iso, ".") {
					length = 1
				}
				return Period{first, first.Add(length - 1)}, true
			}
		}
	}
	return Period{}, false
}

// checkClockChange refuses a time that the clocks skipped, or showed twice.
func checkClockChange(text string, t time.Time, hour int) error {
	if t.Hour() != hour {
		return fmt.Errorf("%q never came, because the clocks went forward: give a time before or after that hour", text)
	}
	const zoned = "2006-01-02T15:04Z07:00"
	for _, earlier := range []time.Time{t.Add(-time.Hour), t} {
		if later := earlier.Add(time.Hour); later.Format(time.DateTime) == earlier.Format(time.DateTime) {
			return fmt.Errorf("%q is ambiguous, because the clocks went back: write %s for the first time, or %s for the second",
				text, earlier.Format(zoned), later.Format(zoned))
		}
	}
	return nil
}

func digits(text string) int {
	n, _ := strconv.Atoi(text) // absent is 0
	return n
}

// parseDay reads lower, which is the day of the typed text in lower case.
func parseDay(text, lower string, now time.Time) (time.Time, error) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch lower {
	case "today":
		return today, nil
	case "yesterday":
		return today.AddDate(0, 0, -1), nil
	}
	if parts := regexp.MustCompile(`^(\d{1,4})([-/.]) ?(\d{1,2})[-/.] ?(\d{1,4})$`).FindStringSubmatch(lower); parts != nil {
		return numericDay(text, parts[1], parts[2], parts[3], parts[4], now.Location())
	}
	words := regexp.MustCompile(`^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(\d)(st|nd|rd|th)\b|\b(the|of)\b|[-,./]`).ReplaceAllString(lower, "$2 ")
	words = strings.Replace(strings.Join(strings.Fields(words), " ")+" ", "sept ", "sep ", 1)
	for _, layout := range []string{"2 January ", "2 Jan ", "January 2 ", "Jan 2 "} {
		if day, err := time.ParseInLocation(layout+"2006 ", words, now.Location()); err == nil {
			return day, nil
		}
		for year := now.Year(); year >= now.Year()-8; year-- { // far enough for 29 February
			if day, err := time.ParseInLocation(layout+"2006", words+strconv.Itoa(year), now.Location()); err == nil && !day.After(today) {
				return day, nil
			}
		}
	}
	return time.Time{}, fmt.Errorf("%q is %w: write it as 2026-03-07 or 7 March 2026", text, ErrNotADate)
}

func numericDay(text, first, separator, second, third string, zone *time.Location) (time.Time, error) {
	year, month, day := digits(third), digits(second), digits(first)
	switch {
	case len(first) == 4:
		year, day = day, year
	case len(third) != 4:
		return time.Time{}, fmt.Errorf("%q is ambiguous, with no year of four digits: write it as 2026-03-07 (year, month, day)", text)
	case separator == "." || day > 12 || day == month: // dots always put the day first
	case month > 12:
		day, month = month, day
	default:
		return time.Time{}, fmt.Errorf("%q is ambiguous: write %d-%02d-%02d for %[4]d %[5]v, or %[2]d-%02[4]d-%02[3]d for %[3]d %[6]v",
			text, year, month, day, time.Month(month), time.Month(day))
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, zone)
	if date.Day() != day || int(date.Month()) != month {
		return time.Time{}, fmt.Errorf("%q is no day of the calendar: write it as 2026-03-07 (year, month, day)", text)
	}
	return date, nil
}
