// Package hopes holds the rules of Hopes & Dreams, by René-Pier Deshaies-Gélinas (Fari RPGs, CC BY 4.0).
package hopes

import (
	"strconv"

	"github.com/retell/retell/events"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/internal/house"
	"github.com/retell/retell/schema"
)

// Game returns the rules, for a [rules.Book].
func Game() rules.Game {
	return rules.Game{
		Name: "hopes", Title: "Hopes & Dreams",
		Commands: []rules.Command{
			Check{}, SpendHope{}, AddHindrance{}, ClearHindrance{}, AddTrack{}, EditTrack{}, MarkTrack{},
			CloseTrack{}, SetDream{}, ShiftStory{},
		},
		HouseRules: []rules.HouseRule{startingHope, boxesRule(events.Dream), boxesRule(events.Nightmare)},
		Given:      given, OpenSheet: openSheet, EditSheet: editSheet, Advance: advance,
	}
}

var startingHope = rules.HouseRule{
	Key: "starting-hope", Default: "0", Doc: "the hope of a new character", Parse: house.ParseNumber(0, schema.MaxNumber),
}

// boxesRule sizes the dream or the nightmare, also one that is under way.
func boxesRule(kind events.TrackKind) rules.HouseRule {
	return rules.HouseRule{
		Key: string(kind) + "-boxes", Default: "8", Doc: "the size of the " + string(kind) + " track",
		Parse: house.ParseNumber(1, schema.MaxBoxes),
		Changed: func(m *rules.Move, value string) {
			boxes, _ := strconv.Atoi(value) // Parse has read it
			if track := m.State.Hopes.StoryTrack(kind); track != nil && track.Boxes != boxes {
				reshape(m, track, track.Name, boxes, false)
			}
		},
	}
}
