package recap

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// The weights of moments. Each is told before any that is lighter, if there is room.
const (
	bookkeeping = 0   // only a full recap has it
	slight      = 10  // a free roll, a new track, a sheet put right
	routine     = 20  // a roll that left no mark
	minor       = 30  // an oracle's answer, a hindrance cleared
	notable     = 45  // a note; a roll that left a mark
	major       = 60  // a mark that is still there; a newcomer; a secret come to light
	key         = 100 // never left out
)

// What lifts a moment above its equals, so that the page is spread over the evening and the table.
const (
	firstInScene    = 30
	firstOfActor    = 20
	wordsPerPenalty = 5 // each so many words already given to a scene cost its moments one point
)

const (
	longestRun = 6  // rolls that are named in one line
	leastWords = 40 // for lesser moments, however many key ones there are
	maxMisses  = 8  // moments found too long before the page counts as full
)

func (d *draft) weigh(game *projections.State) {
	summedUp := !d.Chronicle && d.Who == "" // the cast and where things stand say some things already
	harms := map[string]bool{}
	for i, m := range d.moments {
		if m.attempt != nil {
			m.weight = m.attempt.weight()
		}
		for _, fact := range m.facts {
			m.weight = max(m.weight, weighPlay(fact), weighHopes(fact, game), weighCosmic(fact, game))
			if _, text := harmIn(fact); text != "" {
				harms[text] = true
			}
		}
		if m.secret {
			m.weight = max(m.weight, major)
		}
		if harms[mended(m.facts[0])] {
			m.weight = slight // hurt and mended in one evening
		}
		switch m.facts[0].(type) {
		case *events.CharacterAdded, *events.DreamSet:
			if summedUp && m.scene.heading == beforePlay {
				m.weight = bookkeeping
			}
		case *events.AdvanceTaken:
			if summedUp {
				m.weight = bookkeeping
			}
		}
		if note, ok := m.facts[0].(*events.NoteWritten); ok && note.Star && i > 0 {
			d.moments[i-1].leadsTo(m)
		}
	}
}

// leadsTo lifts the roll just before a starred note, which is likely how the group came to know it.
func (m *moment) leadsTo(note *moment) {
	if m.attempt != nil && m.attempt.action != "" && m.scene == note.scene {
		m.weight = max(m.weight, major+routine)
	}
}

// mended returns the hindrance or Condition that a fact clears, if any.
func mended(fact events.Data) string {
	switch d := fact.(type) {
	case *events.HindranceCleared:
		return d.Text
	case *events.ConditionCleared:
		return d.Text
	case *events.TraitUsed:
		return d.Clear
	}
	return ""
}

// choose marks the moments to tell in about so many words, and reports whether room is left.
// It measures with a narrator of its own, so as not to use up the story's turns of phrase.
func (d *draft) choose(n *narrator, budget int) (spare bool) {
	p := page{narrator: n, left: budget, told: map[events.ID]bool{}, runs: d.runs()}
	var rest []*moment
	for _, m := range d.moments {
		switch {
		case d.Depth == Full:
			m.chosen = true
		case m.isKey():
			p.take(m, p.cost(m))
		case m.weight > bookkeeping:
			rest = append(rest, m)
		}
	}
	p.left = max(p.left, leastWords)
	misses := 0
	for len(rest) > 0 && misses < maxMisses {
		i := p.best(rest)
		m := rest[i]
		rest = slices.Delete(rest, i, i+1)
		filler := misses > 0 && m.weight < notable // not worth the gap that a better moment left
		if run := p.runs[m]; filler || run != nil && *run == longestRun {
			continue
		}
		if cost := p.cost(m); cost <= p.left {
			p.take(m, cost)
		} else {
			misses++
		}
	}
	return misses == 0
}

// runs gives the routine rolls that follow one another a shared count of those that are chosen.
func (d *draft) runs() map[*moment]*int {
	runs := map[*moment]*int{}
	var run *int
	var in *scene
	for _, m := range d.moments {
		switch {
		case m.isRoutine():
			if run == nil || m.scene != in {
				run, in = new(0), m.scene
			}
			runs[m] = run
		case m.weight > bookkeeping:
			run = nil
		}
	}
	return runs
}

// page is the room that is left while moments are chosen.
type page struct {
	narrator *narrator
	left     int
	told     map[events.ID]bool
	runs     map[*moment]*int
}

func (p *page) cost(m *moment) int {
	const citation = 1
	cost := p.narrator.tell(m).length() + citation
	if m.scene.words == 0 {
		cost += countWords(m.scene.heading)
	}
	return cost
}

func (p *page) take(m *moment, cost int) {
	m.chosen = true
	m.scene.words += cost
	p.left -= cost
	if m.attempt != nil {
		p.told[m.attempt.who.ID] = true
	}
	if run := p.runs[m]; run != nil && m.attempt.action != "" {
		*run++
	}
}

func (p *page) best(moments []*moment) (index int) {
	highest := 0
	for i, m := range moments {
		score := m.weight - m.scene.words/wordsPerPenalty
		if m.scene.words == 0 && m.weight >= routine {
			score += firstInScene
		}
		if m.attempt != nil && !p.told[m.attempt.who.ID] {
			score += firstOfActor
		}
		if i == 0 || score >= highest { // of equals, the later is nearer to where the story now is
			index, highest = i, score
		}
	}
	return index
}
