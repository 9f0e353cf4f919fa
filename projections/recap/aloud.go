package recap

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/recap/internal/english"
)

// line is a sentence or two for listeners, who have no headings to go by and cannot look back.
type line struct {
	moment *moment
	text   Prose
	rank   int
	needs  *line // without which it would have no context
	feat   bool  // the group's, to be joined with its neighbours
	ending bool  // part of where the story was left
}

// The ranks of lines. Below them all, a line has the weight of its moment.
const (
	aloudDetail  = key + iota // a countdown that ran out, a starred answer, what a feat meant
	aloudPremise              // the note that opened the session, a character taken Out
	aloudFeat                 // a challenge resolved, an NPC overcome, a newcomer
	aloudStar
	aloudEnding
	aloudTurn // a story shift, a retirement, a secret revealed
)

// lines words all that could be read aloud, in order.
func (n *narrator) lines(d *draft) []*line {
	var lines []*line
	turned, rolled := 0, false
	for _, m := range d.moments {
		if m.secrecy == revealedLater {
			continue
		}
		n.last = ""
		turning := n.turningLines(m)
		if lines = append(lines, turning...); len(turning) > 0 {
			turned = len(lines)
		} else if text, rank := n.aloud(m); len(text) > 0 {
			if m.framing && !rolled && m.attempt == nil {
				rank = max(rank, aloudPremise)
			}
			lines = append(lines, &line{moment: m, text: text, rank: rank})
		}
		rolled = rolled || m.attempt != nil
	}
	markEnding(lines[turned:])
	return lines
}

// markEnding finds where the story was left, among the lines since the last turning point: in the
// last scene, the last two things that the table said, and the weightier of the last two rolls.
func markEnding(lines []*line) {
	var said, rolls []*line
	for _, l := range slices.Backward(lines) {
		switch m := l.moment; {
		case has[*events.LevelGained](m), has[*events.CharacterAdded](m), !m.wasKnown():
		case len(said)+len(rolls) > 0 && m.scene != slices.Concat(said, rolls)[0].moment.scene:
		case m.attempt != nil && len(rolls) < 2:
			rolls = append(rolls, l)
		case m.attempt == nil && len(said) < 2:
			said = append(said, l)
		}
	}
	if len(rolls) == 2 && rolls[1].moment.weight > rolls[0].moment.weight {
		rolls = rolls[1:]
	}
	for _, l := range append(said, rolls[:min(1, len(rolls))]...) {
		l.ending, l.rank = true, max(l.rank, aloudEnding)
	}
}

// turningLines words the turning points of a moment, each once.
func (n *narrator) turningLines(m *moment) []*line {
	var lines []*line
	add := func(text Prose, rank int) *line {
		lines = append(lines, &line{moment: m, text: text, rank: rank})
		return lines[len(lines)-1]
	}
	h := n.headlines(m)
	if deeds := h.deeds(); len(deeds) > 0 {
		feat := add(say("they {}", deeds), aloudFeat)
		if feat.feat = !m.beatsOpponent(); !feat.feat {
			feat.text = say("{} {}", n.name(m.attempt.who), deeds)
		}
		if closed := m.closing(events.Challenge); closed != nil && closed.Meaning != "" && !english.Echoes(closed.Meaning, closed.Track.Name) {
			add(n.opening(closed.Meaning), aloudDetail).needs = feat
		}
	}
	if len(h.losses) > 0 {
		loss := ranOut(h.losses...)
		if closed := m.closing(events.Countdown); closed != nil {
			loss = explained(loss, closed.Meaning)
		}
		add(loss, aloudDetail)
	}
	for _, fact := range m.facts {
		switch d := fact.(type) {
		case *events.StoryShifted:
			if d.Narration == "" {
				add(cameTrue(d, plain), aloudTurn)
			} else {
				add(narrated(d, plain), aloudTurn)
			}
		case *events.CharacterRetired:
			add(n.tellPlay(d, m), aloudTurn)
		case *events.CharacterWentOut:
			add(n.takenOut(d.Who, m))
		}
	}
	return lines
}

// takenOut ranks a character's fall by whether they are still down.
func (n *narrator) takenOut(who events.Ref, m *moment) (Prose, int) {
	text := say("{} was taken Out", n.name(who))
	c := n.game.Character(who.ID)
	if trauma, ok := first[*events.TraumaTaken](m); ok && c != nil && c.Cosmic != nil && slices.Contains(c.Cosmic.Traumas, trauma.Text) {
		text = say("{}, with a Trauma: {}", text, phrase(trauma.Text))
	}
	if c != nil && c.Status == projections.Out {
		return text, aloudTurn
	}
	return text, aloudPremise
}

// aloud words and ranks a moment that is no turning point, if it is part of the story.
func (n *narrator) aloud(m *moment) (Prose, int) {
	if m.attempt != nil && m.attempt.action != "" {
		roll, _ := n.roll(m)
		return roll, min(m.weight, major-1)
	}
	switch d := m.facts[0].(type) {
	case *events.NoteWritten, *events.OracleAnswered:
		return n.said(m)
	case *events.TrackMarked:
		if m.weight >= lasting {
			return n.opening(d.Reason), notable
		}
	case *events.CharacterAdded:
		if m.weight > bookkeeping && m.scene.heading != beforePlay {
			return n.arrivals(m), aloudFeat
		}
	case *events.TraumaTaken:
		return n.tell(m), aloudDetail
	case *events.LevelGained:
		return n.headline(m), minor
	}
	return nil, 0
}

// said ranks a note or an oracle. A note that answers a question keeps the question before it.
func (n *narrator) said(m *moment) (Prose, int) {
	switch {
	case m.secrecy == revealed:
		return say("a secret came to light: {}", n.happened(m)), aloudTurn
	case m.weight < notable:
		return nil, 0
	case !m.isKey():
		return n.tell(m), m.weight
	case has[*events.OracleAnswered](m):
		return n.tell(m), aloudDetail
	}
	return n.tell(m), aloudStar
}

// closing returns how a moment closed a track of some kind, or nil.
func (m *moment) closing(kind events.TrackKind) *events.TrackClosed {
	for _, fact := range m.facts {
		if closed, ok := fact.(*events.TrackClosed); ok && closed.Kind == kind {
			return closed
		}
	}
	return nil
}
