package wire

import (
	"time"

	"github.com/retell/retell/cmd/retell/internal/games/shared"
	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/report/explain"
	"github.com/retell/retell/cmd/retell/internal/report/odds"
	"github.com/retell/retell/cmd/retell/internal/report/recall"
	"github.com/retell/retell/cmd/retell/internal/report/turns"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
)

// Status is where things stand, with all that a seat needs for its next move.
type Status struct {
	replay.Status
	Disputes   []explain.Dispute              `json:"disputes"` // the open ones
	Seat       projections.Seat               `json:"seat"`
	Commitment string                         `json:"commitment,omitzero"` // a player's, for their next cut dice
	Checkpoint string                         `json:"checkpoint"`          // of head or later
	HouseRules []HouseRule                    `json:"house_rules"`
	Rolls      []*projections.Roll            `json:"rolls"` // the open session's latest, oldest first
	Offers     []shared.Offer                 `json:"offers"`
	Turns      []turns.Turn                   `json:"turns"`            // what waits for a roll, with what waits for this seat first
	Sheets     []projections.Member           `json:"sheets,omitempty"` // if asked for: the characters, then the NPCs, as lists of fields
	Moves      []Offering                     `json:"moves"`
	Outcomes   map[events.Outcome]events.Mood `json:"outcomes"` // all that the games' rolls can come to
}

// HouseRule is one that the campaign's games have, set or not.
type HouseRule struct {
	Key     string `json:"key"`
	Value   string `json:"value"`
	Default string `json:"default"`
	Doc     string `json:"doc"`
}

// Entry is one move of the feed.
type Entry struct {
	card.Card
	Command                 // as it was recorded, so with ids
	Move      events.Seq    `json:"move"`
	End       events.Seq    `json:"end"`
	Type      string        `json:"type"` // of its main event
	Time      time.Time     `json:"time"` // when it was first made
	By        events.Ref    `json:"by"`
	About     []events.Ref  `json:"about"`
	Table     bool          `json:"table,omitzero"`    // it is about the table, and no rewind takes it back
	Original  events.Seq    `json:"original,omitzero"` // the event that it first was, if an amendment made it again
	Rewound   bool          `json:"rewound,omitzero"`  // it is not on the timeline
	Struck    bool          `json:"struck,omitzero"`
	Amends    bool          `json:"amends,omitzero"`    // it is a ruling that an amendment carried out
	Rulings   []string      `json:"rulings,omitempty"`  // how each dispute about it was settled
	Strikable bool          `json:"strikable,omitzero"` // it can be kept out of recaps
	Secret    bool          `json:"secret,omitzero"`    // it is sealed, and not yet revealed
	Wording   *string       `json:"wording,omitzero"`   // its story text as recaps have it, if it can be reworded
	Asks      string        `json:"asks,omitzero"`      // what a `then` would answer, if one can follow it
	Then      *Then         `json:"then,omitzero"`      // if it is one
	Spans     []recall.Span `json:"spans,omitempty"`    // the names in its title
}

// Then is what came of a roll, as that roll's card shows it.
type Then struct {
	Roll  events.Seq    `json:"roll"` // an event of its move
	Text  string        `json:"text"`
	Spans []recall.Span `json:"spans,omitempty"` // the names in it
}

// Feed is a page of moves, the latest first.
type Feed struct {
	Moves  []Entry    `json:"moves"`
	Head   events.Seq `json:"head"`
	Before events.Seq `json:"before,omitzero"` // asks for the next page, if there is one
}

// Forecast is what a move would roll.
type Forecast struct {
	Pools []Pool       `json:"pools"`         // the roller's first; none if the move rolls nothing
	Odds  *odds.Report `json:"odds,omitzero"` // of a check, a task or an opposed roll
}

// Pool is the dice of one side.
type Pool struct {
	Label string `json:"label"`
	Sides []int  `json:"sides"` // of each die
}

// Points is a page of the timeline's sessions, in order, and the bookmarks.
type Points struct {
	Sessions  []Session  `json:"sessions"`
	Before    int        `json:"before,omitzero"` // asks for the earlier sessions, if there are any
	Bookmarks []Bookmark `json:"bookmarks"`
}

// Stretch is a session or a scene.
type Stretch struct {
	Number int        `json:"number"`
	Title  string     `json:"title"`
	Time   time.Time  `json:"time"`
	Start  events.Seq `json:"start"` // the move that opened it
	End    events.Seq `json:"end"`   // its last move so far
}

// Session is one with its scenes.
type Session struct {
	Stretch
	Open   bool      `json:"open"`
	Scenes []Stretch `json:"scenes"`
}

// Bookmark is a named move, on any timeline.
type Bookmark struct {
	Name string     `json:"name"`
	Move events.Seq `json:"move"`
}

// Seats lists those that have not ended.
type Seats struct {
	Seats projections.Seats `json:"seats"`
}
