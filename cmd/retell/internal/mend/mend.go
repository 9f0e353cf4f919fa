// Package mend works out what a refused command was meant to be. It changes nothing, and offers
// nothing where it is unsure: whoever is in a hurry takes an offer unread.
package mend

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// Table is what a line was typed at.
type Table struct {
	Root  *cobra.Command     // hidden commands and flags are never offered
	State *projections.State // nil if there is no campaign
	// Known returns the names or choices that can follow words.
	Known func(words []string) []string
	// CheckPoint returns why some text is no point of the campaign.
	CheckPoint func(text string) error
}

// Offer is a line to try next.
type Offer struct {
	Words []string
	Why   []string // a clause for each kind of slip that was mended
	// Lacks says why the line is not finished, if it ends in a flag whose value is still to be typed.
	Lacks error
}

// Line returns the mended form of a line that was refused with err, if there is a sure one.
func (t Table) Line(typed []script.Word, err error) (Offer, bool) {
	var unfinished []Offer
	for _, l := range t.readings(typed) {
		offer, ok := l.mend(err)
		switch {
		case ok && offer.Lacks == nil:
			return offer, true
		case ok:
			unfinished = append(unfinished, offer)
		}
	}
	if len(unfinished) == 0 {
		return Offer{}, false
	}
	return unfinished[0], true
}

func (l *line) mend(refusal error) (Offer, bool) {
	if l.isVerbatim() {
		return Offer{Words: slices.Concat(l.name(), script.Texts(l.rest)), Why: l.why}, len(l.why) > 0
	}
	if !l.readFlags() || !l.placeWords() {
		return Offer{}, false
	}
	if len(l.why) > 0 {
		refusal = l.rehearse()
	}
	offer := Offer{Words: l.words(), Why: l.why}
	if flag := l.lacking(refusal); flag != "" {
		offer.Words, offer.Lacks = append(offer.Words, flag), refusal
		return offer, true
	}
	// A slip of spelling is worth mending even if the rules then refuse the move. A guess is not.
	return offer, len(l.why) > 0 && (refusal == nil || !l.guessed)
}

// rehearse returns why the line would be refused, as far as that can be told without running it.
func (l *line) rehearse() error {
	for _, flag := range l.wanted {
		if !l.has(flag) {
			return moves.Usage("this needs the change, with its sign: add --%s +1 or the like", flag.Name)
		}
	}
	for _, point := range l.points() {
		if err := l.CheckPoint(point); err != nil {
			return err
		}
	}
	name := l.name()
	if name[0] == "odds" {
		name = name[1:]
	}
	if _, isMove := moves.Named(strings.Join(name, " ")); !isMove {
		return l.command.ValidateArgs(l.args)
	}
	words := append(name, l.args...)
	for _, given := range l.flags {
		if !slices.Contains([]string{"campaign", "json", "key", "dry-run", "at", "secrets"}, given.flag.Name) {
			words = append(words, given.words()...)
		}
	}
	command, err := moves.Parse(words)
	if move, ofTheGame := command.(rules.Command); ofTheGame && err == nil && l.State != nil {
		_, err = replay.Preview(l.State, move)
	}
	return err
}

var flagName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`--[a-z-]+`) })

// lacking returns the flag that a refusal asks for, if it leaves no choice of flags. A refusal gives
// the cause, a colon, and the next step.
func (l *line) lacking(refusal error) string {
	if !IsSlip(refusal) {
		return ""
	}
	message := refusal.Error()
	step := message[strings.LastIndex(message, ": ")+1:]
	if !strings.HasPrefix(step, " add --") && !strings.HasPrefix(step, " give ") {
		return ""
	}
	asked := slices.Compact(flagName().FindAllString(step, -1))
	if len(asked) > 1 && !strings.HasPrefix(step, " give both ") {
		return ""
	}
	for _, name := range asked {
		if flag := l.flag(name[2:]); flag != nil && !l.has(flag) && !isSwitch(flag) {
			return name
		}
	}
	return ""
}

// IsSlip reports whether an error may lie in how a line was typed.
func IsSlip(err error) bool {
	_, usage := errors.AsType[*moves.UsageError](err)
	_, refused := errors.AsType[*rules.Refusal](err)
	return usage || refused
}
