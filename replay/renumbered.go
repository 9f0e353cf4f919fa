package replay

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/rules"
)

// formerNumbers holds what people call the moves that an amendment has made so far. Their own
// numbers mean nothing to anyone until it is recorded, and a refused one never is.
type formerNumbers map[string]string

func (f formerNumbers) add(made events.Move, known string) {
	for i := range made {
		f[made[i].Seq.String()] = known
	}
}

var phraseOrEvent = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\be\d+\b`) })

// in rewrites the numbers in a refusal, outside the phrases that it quotes.
func (f formerNumbers) in(message string) string {
	return phraseOrEvent().ReplaceAllStringFunc(message, func(word string) string {
		if known, ok := f[word]; ok {
			return known
		}
		return word
	})
}

// explainAfter replaces the refusal of a command whose --after names a roll by a number that an
// amendment has changed. The rules know only the roll's present one. Any other error stays as it is.
func (t *table) explainAfter(command rules.Command, err error) error {
	var named struct {
		After string `json:"after"`
	}
	refusal, refused := errors.AsType[*rules.Refusal](err)
	args, _ := EncodeCommand(command) // what cannot be read names no roll
	_ = json.Unmarshal(args, &named)
	seq, numbered := events.ParseSeq(named.After)
	if !refused || !numbered || refusal.Code != rules.Unknown || !strings.HasPrefix(refusal.Message, seq.String()+" ") {
		return err
	}
	move, moveErr := moveAt(t.log, seq, t.head)
	if moveErr != nil {
		return moveErr
	}
	// A copy keeps the ids that its original minted.
	now := t.state.LatestRoll(func(roll *projections.Roll) bool { return slices.Contains(move[0].Command.IDs, roll.ID) })
	if now == nil {
		return err
	}
	return rules.Unknown.Refuse("%v is now %v, because an amendment gives its moves other numbers: write --after %[2]v", seq, now.Event)
}
