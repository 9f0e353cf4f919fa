package recap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/projections/recap/internal/english"
)

// mostRows is how many tracks or NPCs a page lists. Past it, it lists those that the recap touched.
const mostRows = 6

func (f *Fold) standing(n *narrator) *Standing {
	s := &Standing{Owed: n.owed()}
	f.listTracks(s)
	for _, c := range f.game.Characters {
		was := cmp.Or(f.before.Character(c.ID), f.joined[c.ID])
		if f.options.Who == c.ID || f.options.Who == "" && (was.Status != projections.Retired || c.Status != projections.Retired) {
			s.Characters = append(s.Characters, n.standingOf(was, c))
		}
	}
	foes := n.foes()
	if f.options.Depth != Full && len(foes) > mostRows {
		s.Threads = append(s.Threads, leftOut(len(foes)-mostRows, "other NPC still stands", "other NPCs still stand"))
		foes = foes[len(foes)-mostRows:]
	}
	s.Threads = append(each(foes, n.thread), s.Threads...)
	for _, plot := range f.charts {
		if chart, moved := plot.chart(); moved {
			s.Charts = append(s.Charts, chart)
		}
	}
	return s
}

func (f *Fold) listTracks(s *Standing) {
	crowded, idle := len(f.game.Hopes.Tracks) > mostRows && f.options.Depth != Full, 0
	for _, track := range f.game.Hopes.Tracks {
		row := TrackStanding{
			Ref: track.Ref, Kind: track.Kind, Text: oneLine(f.game.Hopes.Text(track.Kind)), Boxes: track.Boxes,
			Marked: Change{To: track.Marked}, Shifted: f.shifted[track.ID],
		}
		if was := f.before.Hopes.Track(track.ID); was != nil {
			row.Marked.From = was.Marked
		}
		if crowded && !track.IsStory() && row.Marked.From == row.Marked.To {
			idle++
			continue
		}
		s.Tracks = append(s.Tracks, row)
	}
	slices.SortStableFunc(s.Tracks, func(a, b TrackStanding) int {
		order := []events.TrackKind{events.Dream, events.Nightmare, events.Challenge, events.Countdown}
		return slices.Index(order, a.Kind) - slices.Index(order, b.Kind)
	})
	if idle > 0 {
		s.Threads = append(s.Threads, leftOut(idle, "other track is open, and did not move", "other tracks are open, and did not move"))
	}
}

func leftOut(count int, one, many string) Prose {
	return sentence(plain(names.Count(count, one, many)))
}

// foes returns the NPCs with a Resistance left, those that the chapter touched last.
func (n *narrator) foes() []*projections.NPC {
	var idle, touched []*projections.NPC
	for _, npc := range n.game.Cosmic.NPCs {
		switch _, met := n.names[npc.ID]; {
		case npc.Overcome || len(npc.Resistances) == 0:
		case met:
			touched = append(touched, npc)
		default:
			idle = append(idle, npc)
		}
	}
	return append(idle, touched...)
}

func (n *narrator) thread(npc *projections.NPC) Prose {
	who := n.name(npc.Ref)
	if len(npc.Conditions) > 0 {
		who = say("{} ({})", who, phrases(npc.Conditions))
	}
	return sentence(say("{} can still count on {}", who, phrases(npc.Resistances)))
}

func (n *narrator) owed() []Prose {
	var owed []Prose
	var advancing []events.Ref
	for _, debt := range n.game.Owed() {
		who := events.Ref{ID: debt.ID, Name: debt.Who}
		c, track := n.game.Character(debt.ID), n.game.Hopes.Track(debt.ID)
		switch {
		case c != nil && n.Who != "" && n.Who != c.ID:
		case debt.Kind == projections.OwedShift:
			owed = append(owed, say("the {} is full, so the story is about to shift", plain(string(track.Kind))))
		case debt.Kind == projections.OwedClose:
			owed = append(owed, say("{} is full, and what that means is still to be told", n.track(who)))
		case debt.Kind == projections.OwedTrauma:
			owed = append(owed, say("{} must choose a Trauma", n.name(who)))
		case debt.Kind == projections.OwedRetire:
			owed = append(owed, say("{} must retire", n.name(who)))
		case !hasRef(advancing, who):
			advancing = append(advancing, who)
		}
	}
	return each(append(owed, n.advances(advancing)...), sentence)
}

func (n *narrator) advances(owed []events.Ref) []Prose {
	var skills, traits []events.Ref
	for _, who := range owed {
		c := n.game.Character(who.ID)
		if c.Hopes != nil && c.Hopes.AdvancesOwed > 0 {
			skills = append(skills, who)
		}
		if c.Cosmic != nil && c.Cosmic.TraitsOwed > 0 {
			traits = append(traits, who)
		}
	}
	clauses := []Prose{
		n.all(skills, "has a new ability and skill to choose", "each have a new ability and skill to choose"),
		n.all(traits, "has a new Unique Trait to choose", "each have a new Unique Trait to choose"),
	}
	return slices.DeleteFunc(clauses, func(clause Prose) bool { return len(clause) == 0 })
}

func (n *narrator) standingOf(was, c *projections.Character) CharacterStanding {
	s := CharacterStanding{Ref: c.Ref, Status: c.Status}
	var parts []Prose
	level := "is at level {} with {} XP"
	if c.Status == projections.Out && c.Cosmic == nil {
		parts = append(parts, plain("is Out"))
	} else if c.Status == projections.Out {
		level = "is Out (level {}, {} XP)"
	}
	if c.Cosmic != nil {
		s.Level, s.XP = &Change{was.Cosmic.Level, c.Cosmic.Level}, &Change{was.Cosmic.XP, c.Cosmic.XP}
		parts = append(parts, say(level, number(s.Level.To), number(s.XP.To)))
	}
	rest := slices.Concat(gains(was, c), burdens(c))
	if c.Hopes != nil {
		s.Hope = &Change{was.Hopes.Hope, c.Hopes.Hope}
		if *s.Hope != (Change{}) || len(parts)+len(rest) == 0 {
			parts = append(parts, hopeHeld(*s.Hope))
		}
	}
	parts = append(parts, rest...)
	if c.Status == projections.Retired {
		parts = []Prose{plain("has retired")}
	}
	who, beforeLast := n.name(c.Ref), " and "
	if n.game.Hopes.Heart == c.ID && c.Status != projections.Retired {
		who = say("{}, the heart,", who)
	}
	if len(parts) > 2 || strings.Contains(parts[0].String(), " and ") {
		beforeLast = ", and "
	}
	s.Text = sentence(say("{} {}", who, join(parts, ", ", beforeLast)))
	return s
}

func hopeHeld(hope Change) Prose {
	switch {
	case hope.To > 0:
		return say("has {} hope", number(hope.To))
	case hope.From > 0:
		return plain("has no hope left")
	}
	return plain("has no hope to spend")
}

func gains(was, c *projections.Character) []Prose {
	var gained []string
	had := was.Lists()
	for i, now := range c.Lists() {
		switch now.Field {
		case events.FieldSkill, events.FieldAbility, events.FieldSpecialization, events.FieldTrait:
			for _, item := range *now.Items {
				if !slices.Contains(*had[i].Items, item) {
					gained = append(gained, item)
				}
			}
		default:
		}
	}
	items := each(gained, phrase)
	if c.Cosmic != nil {
		for i, before := range was.Cosmic.Approaches {
			if now := c.Cosmic.Approaches[i]; now.Score > before.Score {
				items = append(items, say("+{} {}", number(now.Score-before.Score), words(now.Name)))
			}
		}
	}
	if len(items) == 0 {
		return nil
	}
	return []Prose{say("has gained {}", list(items))}
}

// burdens words what a character carries: "is Soaked to the bone", "carries the hindrance Sliced thumb".
func burdens(c *projections.Character) []Prose {
	var states []string
	var carried, parts []Prose
	for _, held := range c.Lists() {
		passing := held.Field == events.FieldHindrance || held.Field == events.FieldCondition
		if !passing && held.Field != events.FieldTrauma && held.Field != events.FieldScar {
			continue
		}
		var others []string
		for _, item := range *held.Items {
			if passing && english.IsState(item) {
				states = append(states, item)
			} else {
				others = append(others, item)
			}
		}
		if len(others) == 1 {
			carried = append(carried, say("the {} {}", fieldName(held.Field), phrases(others)))
		} else if len(others) > 1 {
			carried = append(carried, say("the {}s {}", fieldName(held.Field), phrases(others)))
		}
	}
	if len(states) > 0 {
		parts = append(parts, say("is {}", phrases(states)))
	}
	if len(carried) > 0 {
		parts = append(parts, say("carries {}", list(carried)))
	}
	return parts
}

func (s *Standing) length() int {
	const heading, rowNumbers = 3, 4
	if s == nil {
		return 0
	}
	length := heading
	for _, track := range s.Tracks {
		length += countWords(cmp.Or(track.Text, track.Name)) + rowNumbers
	}
	for _, c := range s.Characters {
		length += c.Text.length()
	}
	for _, line := range slices.Concat(s.Owed, s.Threads) {
		length += line.length()
	}
	return length
}
