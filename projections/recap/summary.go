package recap

import (
	"slices"
	"strconv"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/recap/internal/english"
)

// headlines are a chapter's turning points, sorted by how a summary words them.
type headlines struct {
	shifts  []Prose
	feats   []Prose // what the group did: "found the ledger"
	settled []Prose // the challenges whose names are no deeds
	beaten  []Prose // the NPCs overcome
	losses  []Prose // the countdowns that ran out
	out     []events.Ref
	retired []events.Ref
	risen   []events.Ref
	level   int // the last that was reached
}

const (
	mostNamed  = 3  // items of one kind in a summary
	shortStory = 12 // moments worth telling, up to which a summary takes over the table's words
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
		named := n.Depth != Full && len(n.headlines(turning...).shifts) <= mostNamed
		for _, m := range turning {
			m.summedUp = named
		}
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

func (n *narrator) headlines(moments ...*moment) *headlines {
	h := &headlines{}
	counted := map[events.ID]bool{}
	for _, m := range moments {
		for _, fact := range m.facts {
			h.add(n, fact, counted)
		}
	}
	return h
}

// deeds is all that the group did, with no verb twice.
func (h *headlines) deeds() Prose {
	deeds := slices.Clone(latest(h.feats))
	if len(h.settled) > 0 {
		deeds = append(deeds, say("resolved {}", list(latest(h.settled))))
	}
	if len(h.beaten) > 0 {
		deeds = append(deeds, say("overcame {}", list(latest(h.beaten))))
	}
	return list(deeds)
}

func (n *narrator) headline(moments ...*moment) Prose {
	h := n.headlines(moments...)
	var feats, losses Prose
	if deeds := h.deeds(); len(deeds) > 0 {
		feats = say("the group {}", deeds)
	}
	if len(h.losses) > 0 {
		losses = ranOut(latest(h.losses)...)
	}
	return paragraph(join([]Prose{feats, losses}, "", ", but "), paragraph(latest(h.shifts)...), h.fates(n), h.levels(n))
}

func (h *headlines) fates(n *narrator) Prose {
	if slices.Equal(h.out, h.retired) {
		return n.all(h.out, "was taken Out and retired", "were taken Out and retired")
	}
	return join([]Prose{n.all(h.out, "was taken Out", "were taken Out"), n.all(h.retired, "retired", "retired")}, "", ", and ")
}

func (h *headlines) levels(n *narrator) Prose {
	return n.all(h.risen, "reached level "+strconv.Itoa(h.level), "each gained a level")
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
		h.shifts = append(h.shifts, cameTrue(d, plain))
	case *events.TrackFilled:
		full = d.OnTrack
	case *events.TrackClosed:
		if d.Marked >= d.Boxes {
			full = d.OnTrack
		}
	case *events.NPCOvercome:
		h.beaten = append(h.beaten, n.name(d.Who))
	case *events.CharacterWentOut:
		once(&h.out, d.Who)
	case *events.CharacterRetired:
		once(&h.retired, d.Who)
	case *events.LevelGained:
		once(&h.risen, d.Who)
		h.level = d.Level
	}
	switch {
	case counted[full.Track.ID]:
	case full.Kind == events.Challenge:
		h.addFeat(n.track(full.Track))
	case full.Kind == events.Countdown:
		h.losses = append(h.losses, n.track(full.Track))
	}
	counted[full.Track.ID] = true
}

// addFeat turns the challenge "Find the ledger" into "found the ledger".
func (h *headlines) addFeat(name Prose) {
	if action := english.ReadAction(name[0].Text, "", english.Pronouns{}); action.Past != "" && !english.IsTitle(name[0].Text) {
		h.feats = append(h.feats, words(action.Past))
	} else {
		h.settled = append(h.settled, name)
	}
}

// all says that these characters did something, in the words for one or for several.
func (n *narrator) all(who []events.Ref, one, several string) Prose {
	switch len(who) {
	case 0:
		return nil
	case 1:
		return say("{} {}", n.name(who[0]), plain(one))
	}
	return say("{} {}", n.everyone(who), plain(several))
}

func hasRef(all []events.Ref, who events.Ref) bool {
	return slices.ContainsFunc(all, func(ref events.Ref) bool { return ref.ID == who.ID })
}

func latest(items []Prose) []Prose { return items[max(0, len(items)-mostNamed):] }
