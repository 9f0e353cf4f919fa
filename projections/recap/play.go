package recap

import (
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/recap/internal/english"
)

// The moments that every game shares.

func weighPlay(fact events.Data) int {
	switch d := fact.(type) {
	case *events.NoteWritten:
		return weighNote(d)
	case *events.CharacterRetired:
		return key
	case *events.CharacterAdded:
		return frame // or the cast has a stranger in it
	case *events.OracleAnswered:
		if strings.Contains(d.Answer, ",") { // "yes, but…" says little without the note that follows
			return routine
		}
		return minor
	case *events.DiceRolled:
		if d.Label != "" {
			return slight
		}
	case *events.RulingMade:
		if d.Field == events.FieldStatus {
			return key
		}
		if d.Reason != "" {
			return slight
		}
	}
	return bookkeeping
}

// weighNote takes a few words for a jotting, and a whole sentence for part of the story.
func weighNote(note *events.NoteWritten) int {
	const jotting = 4
	switch {
	case note.Star:
		return key
	case english.IsTableTalk(note.Text):
		return bookkeeping
	case countWords(note.Text) <= jotting && !english.IsFinished(note.Text):
		return slight
	case english.IsFinished(note.Text):
		return major
	}
	return notable
}

func (n *narrator) tellPlay(fact events.Data, m *moment) Prose {
	switch d := fact.(type) {
	case *events.NoteWritten:
		return n.opening(d.Text)
	case *events.OracleAnswered:
		return n.oracle(d)
	case *events.DiceRolled:
		return n.freeRoll(d)
	case *events.CharacterAdded:
		if fact == m.facts[0] {
			return n.arrivals(m)
		}
	case *events.CharacterDescribed:
		if d.Was != "" {
			return say("{} became {}", words(d.Was), words(d.Who.Name))
		}
		return say("{} was described anew", n.name(d.Who))
	case *events.CharacterRetired:
		return explained(say("{} {}", n.subject(d.Who), turn("retired")), d.Text)
	case *events.RulingMade:
		return explained(say("by a GM ruling, {}", n.ruling(d)), d.Reason)
	case *events.HouseRuleSet:
		return say("a house rule was set: {}", words(d.Key+"="+d.Value))
	}
	return nil
}

func (n *narrator) oracle(d *events.OracleAnswered) Prose {
	question := n.opening(d.Question)
	if !english.IsFinished(d.Question) {
		question = question.with("?")
	}
	answer := english.Capitalise(d.Answer)
	if strings.Contains(answer, ",") {
		answer += "…"
	}
	return say("{} {}", question, plain(answer))
}

func (n *narrator) freeRoll(d *events.DiceRolled) Prose {
	clause := say("a roll of {} came to {}", words(d.Notation), number(d.Total))
	if d.Who != nil {
		clause = say("{} rolled {} on {}", n.name(*d.Who), number(d.Total), words(d.Notation))
	}
	if d.Label == "" {
		return clause
	}
	return say("for “{}”, {}", words(d.Label), clause)
}

func (n *narrator) arrivals(m *moment) Prose {
	var arrivals []Prose
	var about string
	for _, fact := range m.facts {
		switch d := fact.(type) {
		case *events.CharacterAdded:
			arrivals, about = append(arrivals, n.name(d.Who)), d.About
		case *events.HopesSheetOpened:
			if last := len(arrivals) - 1; d.Kit != "" {
				arrivals[last] = say("{} ({})", arrivals[last], words(d.Kit))
			}
		}
	}
	if len(arrivals) > 1 {
		about = ""
	}
	return explained(say("{} joined the story", list(arrivals)), about)
}

func (n *narrator) ruling(d *events.RulingMade) Prose {
	who, field := n.name(d.Who), fieldName(d.Field)
	switch {
	case d.Change == events.ChangeAdd:
		return say("{} gained the {} {}", who, field, phrase(d.Text))
	case d.Change == events.ChangeDrop:
		return say("{} lost the {} {}", who, field, phrase(d.Text))
	case d.Field == events.FieldStatus:
		status := map[string]string{"active": "back in play", "out": "Out", "retired": "retired"}[d.Text]
		return say("{} was {}", who, turn(status))
	case d.Field == events.FieldName:
		return say("{} became {}", words(d.Was), words(d.Text))
	case d.Field == events.FieldApproach:
		field = words(d.Text)
	case d.Text == "" && d.Was == "": // a number
	case d.Text == "":
		return say("{} gave up the {} {}", who, field, phrase(d.Was))
	default:
		return say("{} became {}", n.owned(d.Who, field), phrase(d.Text))
	}
	return say("{} went from {} to {}", n.owned(d.Who, field), number(d.From), number(d.To))
}
