package recap

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/recap/internal/english"
)

// scenes words the chosen moments. With words to spare, it also counts the rolls that it passes over.
func (n *narrator) scenes(d *draft, spare bool, cast []events.Ref) []Scene {
	var scenes []Scene
	for rest := d.moments; len(rest) > 0; {
		in := rest[0].scene
		end := slices.IndexFunc(rest, func(m *moment) bool { return m.scene != in })
		if end < 0 {
			end = len(rest)
		}
		if beats := n.beats(rest[:end], spare, cast); len(beats) > 0 {
			heading := in.heading
			if heading == "" && len(scenes) > 0 {
				heading = "At the table" // or its beats would seem to come before play
			}
			scenes = append(scenes, Scene{heading, beats})
		}
		rest = rest[end:]
	}
	return scenes
}

func (n *narrator) beats(moments []*moment, spare bool, cast []events.Ref) []Beat {
	var beats []Beat
	var named, passed []*moment
	endRun := func() {
		if len(named) > 0 {
			beats = append(beats, beatOf(n.run(named, passed), slices.Concat(named, passed), cast))
		}
		named, passed = nil, nil
	}
	for _, m := range moments {
		switch inRun := m.isRoutine() && n.Depth != Full; {
		case inRun && m.chosen:
			if m.attempt.action != "" && countActions(named) == longestRun {
				endRun()
			}
			named = append(named, m)
		case inRun && spare:
			passed = append(passed, m)
		case m.chosen:
			endRun()
			if text := n.tell(m); len(text) > 0 {
				beats = append(beats, beatOf(text, []*moment{m}, cast))
				beats[len(beats)-1].Detail = n.detail(m, text)
			}
		}
	}
	endRun()
	return beats
}

func countActions(rolls []*moment) (count int) {
	for _, m := range rolls {
		if m.attempt.action != "" {
			count++
		}
	}
	return count
}

func beatOf(text Prose, moments []*moment, cast []events.Ref) Beat {
	beat := Beat{Text: text, Key: moments[0].isKey(), Run: len(moments) > 1}
	for _, m := range moments {
		beat.Events = append(beat.Events, m.events...)
	}
	if beat.Run {
		slices.Sort(beat.Events)
	}
	for _, who := range cast {
		if slices.ContainsFunc(moments, func(m *moment) bool { return m.concerns(who) }) {
			beat.Who = append(beat.Who, who.ID)
		}
	}
	return beat
}

// run words routine rolls. Those that were passed over, or had no action, it only counts.
func (n *narrator) run(chosen, passed []*moment) Prose {
	var named []*moment
	for _, m := range chosen {
		if m.attempt.action != "" || len(chosen) == 1 {
			named = append(named, m)
		} else {
			passed = append(passed, m)
		}
	}
	if len(named) > 0 {
		return paragraph(n.inPairs(named), otherRolls(passed))
	}
	var rollers []events.Ref
	for _, m := range passed {
		if !hasRef(rollers, m.attempt.who) {
			rollers = append(rollers, m.attempt.who)
		}
	}
	count := plain(english.Number(len(passed)))
	return sentence(say("{} made {} rolls, and {}", n.everyone(rollers), count, howTheyWent(passed)))
}

// inPairs words rolls two to a sentence: "Mara slipped past the gate, but Tobin could not follow."
func (n *narrator) inPairs(rolls []*moment) Prose {
	n.last = ""
	var clauses []Prose
	for pair := range slices.Chunk(rolls, 2) {
		a, b := pair[0].attempt, pair[len(pair)-1].attempt
		clause := say("{} {}", n.subject(a.who), n.inPassing(a))
		contrast := (a.result == lost) != (b.result == lost)
		switch same := a.who.ID == b.who.ID; {
		case a == b:
		case same && a.action == b.action && a.result == b.result:
			clause = say("{}, twice", clause)
		case same && contrast && a.result == won:
			clause = say("{} but {}", clause, n.inPassing(b))
		case same:
			clause = say("{}, then {}", clause, n.inPassing(b))
		case contrast:
			clause = n.vary([]string{"{}, but {} {}", "{}, while {} {}"}, clause, n.name(b.who), n.inPassing(b))
		default:
			clause = say("{}, and {} {}", clause, n.name(b.who), n.inPassing(b))
		}
		clauses = append(clauses, clause)
	}
	return paragraph(clauses...)
}

func (n *narrator) inPassing(a *attempt) Prose {
	switch d := n.deed(a.who, a.action, a.noun); a.result {
	case lost:
		return d.failed()
	case scraped:
		return n.vary([]string{"{}, at a price", "{}, at some cost"}, d.done())
	default:
		return d.done()
	}
}

func otherRolls(rolls []*moment) Prose {
	switch {
	case len(rolls) == 0:
		return nil
	case len(rolls) > 1:
		return say("of {} other rolls, {}", plain(english.Number(len(rolls))), howTheyWent(rolls))
	case rolls[0].attempt.result == lost:
		return plain("one other roll went badly")
	}
	return plain("one other roll went well")
}

func howTheyWent(rolls []*moment) Prose {
	good := 0
	for _, m := range rolls {
		if m.attempt.result != lost {
			good++
		}
	}
	switch {
	case good == 0:
		return plain("none went well")
	case good < len(rolls):
		return say("{} went well", plain(english.Number(good)))
	case good == 2:
		return plain("both went well")
	}
	return plain("all went well")
}
