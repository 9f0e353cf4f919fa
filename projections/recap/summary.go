package recap

import (
	"cmp"
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/recap/internal/english"
)

// headlines are a chapter's turning points, sorted by how a summary words them.
type headlines struct {
	shifts  []Prose
	feats   []Prose // what the group did: "found the ledger"
	losses  []Prose // the countdowns that ran out
	out     []events.Ref
	retired []events.Ref
	risen   []events.Ref
}

const (
	mostNamed  = 3  // items of one kind in a summary
	shortStory = 12 // moments worth telling, up to which a summary takes over the table's words
	briefWords = 90
)

// inShort sums up the turning points. In a short chapter it takes over what the table said that
// they meant, so that a small page does not say everything twice.
func (n *narrator) inShort(d *draft) Prose {
	var turning []*moment
	told := 0
	for _, m := range d.moments {
		if m.isKey() && len(n.headline(m)) > 0 {
			turning = append(turning, m)
		}
		if m.weight >= routine {
			told++
		}
	}
	if told > shortStory || len(turning) > 2 || n.Depth == Full {
		return n.headline(turning...)
	}
	var clauses []Prose
	for _, m := range turning {
		m.quoted = true
		clauses = append(clauses, n.headline(m), n.meanings(m))
	}
	return paragraph(clauses...)
}

// meanings is what the table said that a moment's story shift or closed tracks meant.
func (n *narrator) meanings(m *moment) Prose {
	var said []Prose
	for _, fact := range m.facts {
		switch fact.(type) {
		case *events.TrackClosed, *events.StoryShifted:
			said = append(said, n.opening(*events.Wording(fact)))
		}
	}
	return paragraph(said...)
}

func (n *narrator) headline(moments ...*moment) Prose {
	var h headlines
	counted := map[events.ID]bool{}
	for _, m := range moments {
		for _, fact := range m.facts {
			h.add(n, fact, counted)
		}
	}
	h.out = slices.DeleteFunc(h.out, func(who events.Ref) bool { return hasRef(h.retired, who) })
	var feats, losses Prose
	if len(h.feats) > 0 {
		feats = say("the group {}", list(latest(h.feats)))
	}
	if len(h.losses) > 0 {
		losses = say("time ran out on {}", list(latest(h.losses)))
	}
	fates := list([]Prose{n.all(h.out, "went Out"), n.all(h.retired, "retired")})
	return paragraph(
		join([]Prose{feats, losses}, "", ", but "), paragraph(latest(h.shifts)...), fates, n.all(h.risen, "gained a level"),
	)
}

func (h *headlines) add(n *narrator, fact events.Data, counted map[events.ID]bool) {
	once := func(all *[]events.Ref, who events.Ref) {
		if !hasRef(*all, who) {
			*all = append(*all, who)
		}
	}
	var full events.OnTrack
	switch d := fact.(type) {
	case *events.StoryShifted:
		h.shifts = append(h.shifts, cameTrue(d))
	case *events.TrackFilled:
		full = d.OnTrack
	case *events.TrackClosed:
		if d.Marked >= d.Boxes {
			full = d.OnTrack
		}
	case *events.NPCOvercome:
		h.feats = append(h.feats, say("overcame {}", n.name(d.Who)))
	case *events.CharacterWentOut:
		once(&h.out, d.Who)
	case *events.CharacterRetired:
		once(&h.retired, d.Who)
	case *events.LevelGained:
		once(&h.risen, d.Who)
	}
	switch {
	case counted[full.Track.ID]:
	case full.Kind == events.Challenge:
		h.feats = append(h.feats, n.feat(full.Track))
	case full.Kind == events.Countdown:
		h.losses = append(h.losses, n.track(full.Track))
	}
	counted[full.Track.ID] = true
}

// feat turns the challenge "Find the ledger" into "found the ledger".
func (n *narrator) feat(challenge events.Ref) Prose {
	name := n.track(challenge)
	if action := english.ReadAction(name[0].Text, "", english.Pronouns{}); action.Past != "" && !english.IsTitle(name[0].Text) {
		return words(action.Past)
	}
	return say("resolved {}", name)
}

func (n *narrator) all(who []events.Ref, did string) Prose {
	if len(who) == 0 {
		return nil
	}
	return say("{} {}", n.everyone(who), plain(did))
}

func hasRef(all []events.Ref, who events.Ref) bool {
	return slices.ContainsFunc(all, func(ref events.Ref) bool { return ref.ID == who.ID })
}

func latest(items []Prose) []Prose { return items[max(0, len(items)-mostNamed):] }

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
		if length > left && left < briefWords || l.rank < key && left-length < briefWords/2 {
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
	if note, ok := first[*events.NoteWritten](m); ok && m.weight >= notable && !m.secret {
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
		return say("{} went down, and bears the mark: {}", n.name(trauma.Who), phrase(trauma.Text)), key + notable
	}
	if _, ok := first[*events.LevelGained](m); ok {
		return n.headline(m), minor
	}
	if headline := n.headline(m); len(headline) > 0 {
		return paragraph(headline, n.meanings(m)), key + minor
	}
	if m.attempt != nil && m.attempt.action != "" {
		roll, _ := n.roll(m)
		return roll, min(m.weight, key-1)
	}
	return nil, 0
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
		foes = say("the group has yet to deal with {}", list(latest(each(standing, func(npc *projections.NPC) Prose { return n.name(npc.Ref) }))))
	}
	return paragraph(clock, dream, foes)
}
