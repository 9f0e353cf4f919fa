package complete

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// campaign is where names come from. Nothing here reads the log through, so the length of a campaign
// costs nothing.
type campaign struct {
	view  replay.View
	state *projections.State
	who   string // the character or NPC whom the command names, as typed
}

type source func(campaign) []string

// sources says which names fit where. A key is a flag or a placeholder, with or without a command
// before it. A nil source is for a new name, which is not to be completed.
func sources() map[string]source {
	conditions := phrases(events.FieldCondition)
	drawbacks := phrases(events.FieldCondition, events.FieldTrauma, events.FieldScar)
	specializations := phrases(events.FieldSpecialization)
	table := map[string]source{
		"NAME": characters, "OPPONENT": cast, "--who": cast, "sheet NAME": cast, "audit EVENT|NAME": cast, "condition take NAME": cast, "condition clear NAME": cast,
		"why NAME": func(c campaign) []string { return append(cast(c), tracks(c)...) },
		"--track":  tracks, "track edit NAME": tracks, "track mark NAME": tracks, "track close NAME": tracks,
		"npc edit NAME": npcs, "npc break NAME": npcs,
		"seat assign NAME": seats, "seat revoke NAME": seats, "seat link NAME": seats,

		"check --hindrance": phrases(events.FieldHindrance), "hindrance clear TEXT": phrases(events.FieldHindrance),
		"check --ability": phrases(events.FieldAbility), "trait --trait": phrases(events.FieldTrait),
		"task --spec": specializations, "oppose --spec": specializations, "--vs-spec": specializations,
		"task --condition": drawbacks, "oppose --condition": drawbacks, "--vs-condition": drawbacks,
		"condition clear TEXT": conditions, "trauma CONDITION": conditions, "--clear": conditions,
		"--treat": phrases(events.FieldTrauma), "npc break RESISTANCE": phrases(events.FieldResistance), "--drop": phrases(),
		"APPROACH": approaches, "NAME=SCORE": func(c campaign) []string { return assigned(approaches(c)) },

		"POINT": points, "--session": sessions, "KEY=VALUE": houseRules,
		"--after": func(campaign) []string { return []string{"last"} },
		"--type":  func(campaign) []string { return events.Types() },
	}
	for _, fresh := range []string{"character add NAME", "track add NAME", "npc add NAME", "seat add NAME", "bookmark NAME", "--player"} {
		table[fresh] = nil
	}
	return table
}

func characters(c campaign) []string {
	return names.Each(c.state.InPlay(), func(who *projections.Character) string { return who.Name })
}

func npcs(c campaign) []string {
	return names.Each(c.state.Cosmic.NPCs, func(npc *projections.NPC) string { return npc.Name })
}

func cast(c campaign) []string { return names.Of(c.state.Cast()) }

func tracks(c campaign) []string {
	return names.Each(c.state.Hopes.Tracks, func(track *projections.Track) string { return track.Name })
}

// phrases returns the source of some lists, or of all, on the sheet of whoever is named.
func phrases(fields ...events.Field) source {
	return func(c campaign) []string {
		var (
			lists []projections.List
			found []string
		)
		for _, i := range names.Match(c.who, cast(c)) {
			id := c.state.Cast()[i].ID
			if npc := c.state.Cosmic.NPC(id); npc != nil {
				lists = append(lists, npc.Lists()...)
			} else {
				lists = append(lists, c.state.Character(id).Lists()...)
			}
		}
		for _, list := range lists {
			if len(fields) == 0 || slices.Contains(fields, list.Field) {
				found = append(found, *list.Items...)
			}
		}
		return found
	}
}

func approaches(c campaign) []string {
	for _, rule := range replay.HouseRules(c.state) {
		if rule.Key == "approaches" {
			return strings.Split(rule.In(c.state), ",")
		}
	}
	return nil
}

func houseRules(c campaign) []string {
	return assigned(names.Each(replay.HouseRules(c.state), func(rule rules.HouseRule) string { return rule.Key }))
}

func assigned(keys []string) []string {
	return names.Each(keys, func(key string) string { return key + "=" })
}

func seats(c campaign) []string {
	all, _ := c.view.Seats() // what cannot be read is not offered
	return names.Each(all.Live(), func(seat projections.Seat) string { return seat.Name })
}

// latestSessions is how many sessions are offered.
const latestSessions = 10

func sessions(c campaign) []string {
	var numbers []string
	for n := max(1, c.state.Session.Number-latestSessions+1); n <= c.state.Session.Number; n++ {
		if _, err := c.view.Session(n); err == nil {
			numbers = append(numbers, fmt.Sprint(n))
		}
	}
	return numbers
}

func points(c campaign) []string {
	bookmarks, _ := c.view.Bookmarks() // what cannot be read is not offered
	all := names.Each(bookmarks, func(mark *events.BookmarkSet) string { return mark.Name })
	for _, n := range sessions(c) {
		all = append(all, "session:"+n, "session:"+n+":start")
	}
	for n := 1; n <= c.state.Session.Scene.Number; n++ {
		scene := fmt.Sprintf("scene:%d.%d", c.state.Session.Number, n)
		all = append(all, scene, scene+":start")
	}
	return all
}
