package recap

import (
	"cmp"
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// briefWords is about 40 seconds of reading aloud.
const briefWords = 90

// previously is the paragraph to read aloud: the story with no dice in it, and then what hangs over the group.
func (n *narrator) previously(d *draft, opens, ends bool) Prose {
	type line struct {
		at, rank int
		text     Prose
	}
	var lines []line
	for i, m := range d.moments {
		if text, rank := n.aloud(m); len(text) > 0 {
			lines = append(lines, line{i, rank, text})
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(b.rank-a.rank, b.at-a.at) })
	left := briefWords
	lines = slices.DeleteFunc(lines, func(l line) bool {
		length := l.text.length()
		if length > left && left < briefWords || l.rank < major && left-length < briefWords/2 {
			return true
		}
		left -= length
		return false
	})
	slices.SortFunc(lines, func(a, b line) int { return a.at - b.at })
	story := paragraph(each(lines, func(l line) Prose { return l.text })...)
	if len(story) == 0 {
		return nil
	}
	if opens {
		story = say("Previously, on {}… {}", words(n.game.Title), story)
	}
	if ends {
		story = paragraph(story, n.cliffhanger())
	}
	return story
}

// aloud words a moment for listeners, and ranks it. The table's own words come before the recap's.
func (n *narrator) aloud(m *moment) (Prose, int) {
	n.last = ""
	if note, ok := first[*events.NoteWritten](m); ok && m.weight >= notable {
		if note.Star {
			return n.opening(note.Text), key + minor
		}
		return n.opening(note.Text), m.weight
	}
	if retired, ok := first[*events.CharacterRetired](m); ok {
		return n.tellPlay(retired, m), key + major
	}
	if _, ok := first[*events.StoryShifted](m); ok {
		return paragraph(n.headline(m), n.meanings(m)), key + major
	}
	if trauma, ok := first[*events.TraumaTaken](m); ok {
		return say("{} was taken Out, and came away with a Trauma: {}", n.name(trauma.Who), phrase(trauma.Text)), key + notable
	}
	if _, ok := first[*events.LevelGained](m); ok {
		return n.headline(m), minor
	}
	if headline := n.headline(m); len(headline) > 0 {
		const standsAlone = 6 // words, in which a meaning needs no track's name before it
		if meanings := n.meanings(m); meanings.length() >= standsAlone && !hasFeat(m) {
			return meanings, key + minor
		}
		return paragraph(headline, n.meanings(m)), key + minor
	}
	if m.attempt != nil && m.attempt.action != "" {
		roll, _ := n.roll(m)
		return roll, min(m.weight, major-1)
	}
	return nil, 0
}

func hasFeat(m *moment) bool {
	closed, ok := first[*events.TrackClosed](m)
	return ok && closed.Kind == events.Challenge
}

// cliffhanger names the countdown that is nearest to running out, the dream, and who still stands in the way.
func (n *narrator) cliffhanger() Prose {
	var clock, dream, foes Prose
	var nearest *projections.Track
	for _, track := range n.game.Hopes.Tracks {
		if track.Kind == events.Countdown && !track.Full() &&
			(nearest == nil || track.Boxes-track.Marked < nearest.Boxes-nearest.Marked) {
			nearest = track
		}
	}
	if nearest != nil {
		clock = say("the clock is running on {}", n.track(nearest.Ref))
	}
	if n.game.Hopes.Dream != "" {
		dream = say("ahead lies the dream: {}", phrase(n.game.Hopes.Dream))
	}
	if standing := n.foes(); len(standing) > 0 {
		foes = say("the group has yet to deal with {}",
			list(latest(each(standing, func(npc *projections.NPC) Prose { return n.name(npc.Ref) }))))
	}
	return paragraph(clock, dream, foes)
}
