// Package dates reads dates and times as people write them, and refuses those that could be misread.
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
	if exact, err := time.Parse(time.RFC3339Nano, strings.ToUpper(text)); err == nil {
		if strings.Contains(text, ".") {
			return Period{exact, exact}, nil
		}
		return Period{exact, exact.Add(time.Second - 1)}, nil
	}
	clock := regexp.MustCompile(`^(.*?)(?:t|,? at |,? |^)(\d{1,2})(?::(\d\d)(?::(\d\d))? ?([ap]m)?| ?([ap]m))$`).
		FindStringSubmatch(strings.ToLower(text))
	if clock == nil {
		day, err := parseDay(text, now)
		return Period{day, day.AddDate(0, 0, 1).Add(-1)}, err
	}
	if clock[1] == "" {
		clock[1] = "today"
	}
	day, err := parseDay(clock[1], now)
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
	return Period{first, first.Add(length - 1)}, nil
}

func digits(text string) int {
	n, _ := strconv.Atoi(text) // absent is 0
	return n
}

func parseDay(text string, now time.Time) (time.Time, error) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	lower := strings.ToLower(text)
	switch lower {
	case "today":
		return today, nil
	case "yesterday":
		return today.AddDate(0, 0, -1), nil
	}
	if parts := regexp.MustCompile(`^(\d{1,4})([-/.]) ?(\d{1,2})[-/.] ?(\d{1,4})$`).FindStringSubmatch(lower); parts != nil {
		return numericDay(text, parts[1], parts[2], parts[3], parts[4], now.Location())
	}
	words := regexp.MustCompile(`^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(\d)(st|nd|rd|th)\b| of\b|[,.]`).ReplaceAllString(lower, "$2")
	words = strings.Replace(strings.ReplaceAll(words, "-", " ")+" ", "sept ", "sep ", 1)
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
