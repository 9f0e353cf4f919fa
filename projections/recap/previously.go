package recap

import (
	"cmp"
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// briefWords is about 45 seconds of reading aloud.
const briefWords = 110

// previously is the paragraph to read aloud: the turning points, what hangs over the group, and
// then where the story was left.
func (n *narrator) previously(d *draft, cast []events.Ref, opens, ends bool) Prose {
	var threads Prose
	if ends {
		threads = n.threads(d)
	}
	lines := fitting(n.lines(d), briefWords-threads.length())
	if len(lines) == 0 {
		return nil
	}
	at := slices.IndexFunc(lines, func(l *line) bool { return l.ending })
	if at <= 0 || !ends {
		at = len(lines)
	}
	story := []Prose{n.recite(lines[:at], d.party(cast, lines)), threads}
	if at < len(lines) {
		story = append(story, say("where we left off: {}", n.recite(lines[at:], nil)))
	}
	if opens {
		return say("Previously, on {}… {}", words(n.game.Title), paragraph(story...))
	}
	return paragraph(story...)
}

// fitting keeps the highest lines that fit in so many words. Lesser ones only fill out a thin paragraph.
func fitting(lines []*line, budget int) []*line {
	ranked := slices.Clone(lines)
	slices.Reverse(ranked) // of equals, the later is nearer to where the story now is
	slices.SortStableFunc(ranked, func(a, b *line) int { return cmp.Compare(b.rank, a.rank) })
	kept, left := map[*line]bool{}, budget
	for _, l := range ranked {
		length := l.text.length()
		spare := 0
		if l.rank < aloudDetail {
			spare = budget / 2
		} else if l.rank == aloudDetail {
			spare = budget / 4
		}
		if (left-length >= spare || len(kept) == 0) && (l.needs == nil || kept[l.needs]) {
			kept[l], left = true, left-length
		}
	}
	return slices.DeleteFunc(lines, func(l *line) bool { return !kept[l] })
}

// recite joins lines. Feats in a row share a sentence, and the first of them names the party.
func (n *narrator) recite(lines []*line, party []events.Ref) Prose {
	var clauses []Prose
	for len(lines) > 0 {
		var feats []*moment
		for ; len(lines) > 0 && lines[0].feat && len(feats) < mostNamed; lines = lines[1:] {
			feats = append(feats, lines[0].moment)
		}
		if len(feats) == 0 {
			clauses, lines = append(clauses, lines[0].text), lines[1:]
			continue
		}
		who := plain("the group")
		if len(party) > 0 {
			who, party = n.everyone(party), nil
		}
		clauses = append(clauses, say("{} {}", who, n.headlines(feats...).deeds()))
	}
	return paragraph(clauses...)
}

// party returns the cast as it was at the first feat that is told, unless it is too many to name.
func (d *draft) party(cast []events.Ref, lines []*line) []events.Ref {
	const most = 5
	feat := slices.IndexFunc(lines, func(l *line) bool { return l.feat })
	if d.Who != "" || feat < 0 {
		return nil
	}
	party, done := slices.Clone(cast), false
	for _, m := range d.moments {
		done = done || m == lines[feat].moment
		for _, fact := range m.facts {
			var absent events.ID
			if joined, ok := fact.(*events.CharacterAdded); ok && done {
				absent = joined.Who.ID
			} else if retired, ok := fact.(*events.CharacterRetired); ok && !done {
				absent = retired.Who.ID
			}
			party = slices.DeleteFunc(party, func(who events.Ref) bool { return who.ID == absent })
		}
	}
	if len(party) > most {
		return nil
	}
	return party
}

// threads names the dream, the countdown that is nearest to running out, and who still stands in the way.
func (n *narrator) threads(d *draft) Prose {
	var dream, clock, foes Prose
	hopes := n.game.Hopes
	if slices.ContainsFunc(d.moments, has[*events.StoryShifted]) {
		dream = say("now the dream is {}, and the nightmare is {}", phrase(hopes.Dream), phrase(hopes.Nightmare))
	} else if hopes.Dream != "" {
		dream = say("ahead lies the dream: {}", phrase(hopes.Dream))
	}
	var nearest *projections.Track
	for _, track := range hopes.Tracks {
		if track.Kind == events.Countdown && !track.Full() &&
			(nearest == nil || track.Boxes-track.Marked < nearest.Boxes-nearest.Marked) {
			nearest = track
		}
	}
	if nearest != nil {
		clock = say("the clock is running on {}", n.track(nearest.Ref))
	}
	if standing := n.foes(); len(standing) > 0 {
		foes = say("the group has yet to deal with {}",
			list(latest(each(standing, func(npc *projections.NPC) Prose { return n.name(npc.Ref) }))))
	}
	return paragraph(dream, clock, foes)
}
