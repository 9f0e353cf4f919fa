// Package card describes one move as it is read aloud across a table: the dice, the outcome, what
// changed, and what to do next. The terminal, the web table and Discord all show these cards.
//
// A card holds users' text as it was typed. Whoever shows it escapes it.
package card

import (
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/step"
	"github.com/retell/retell/replay"
)

// Card is one move.
type Card struct {
	Event   events.Seq `json:"event"` // the number that people see
	Title   string     `json:"title"`
	Outcome string     `json:"outcome,omitzero"` // of a roll, in a word or two
	Meaning string     `json:"meaning,omitzero"` // of that outcome
	Lines   []Line     `json:"lines"`
	Next    []Step     `json:"next"` // what the rules allow after it
}

// Aside is the mood of a remark about the record, not the game.
const Aside events.Mood = "aside"

// Line is one thing that a move did. Its text says all of it; the rest is for drawing it.
type Line struct {
	Text      string      `json:"text"`
	Mood      events.Mood `json:"mood,omitzero"`
	Pools     []Pool      `json:"pools,omitempty"`
	Track     *Track      `json:"track,omitzero"`
	Concludes bool        `json:"concludes,omitzero"` // it tells the card's outcome and meaning
}

// Pool is one side's dice.
type Pool struct {
	Label string       `json:"label"`
	Dice  []events.Die `json:"dice"`
}

// Track is a track as a move left it.
type Track struct {
	Name   string           `json:"name"`
	Kind   events.TrackKind `json:"kind"`
	Boxes  int              `json:"boxes"`
	From   int              `json:"from"`
	Marked int              `json:"marked"`
	Note   string           `json:"note"` // such as "+2"
}

// Step is something that may be done next.
type Step struct {
	Text    string    `json:"text"`
	Command string    `json:"command"`       // the line to type
	Step    step.Step `json:"step,omitzero"` // the same as a value
}

// Of describes a move.
func Of(move events.Move) Card {
	main := move.Main()
	c := &writer{Card: Card{Event: main.Seq}}
	c.describe(main)
	for i := range move {
		if &move[i] != main {
			c.describe(&move[i])
		}
	}
	c.alignTracks()
	if move.IsRuling() {
		c.Title += " (GM ruling)"
	}
	if origin := move[0].Origin; origin != nil && origin.Corrected {
		c.aside("Amended: this stands in place of the move at %v.", origin.Move)
	}
	if move.IsInsertion() {
		c.aside("Inserted afterwards, by an amendment.")
	}
	return c.Card
}

// In is [Of] with the numbers that people see.
func In(v replay.View, move events.Move) (Card, error) {
	move, err := v.AsShown(move)
	if err != nil {
		return Card{}, err
	}
	return Of(move), nil
}

// Edited describes a move as the log shows it: with its secret if that can be told, and with a
// remark on each strike or rewording.
func Edited(move events.Move, edits *projections.Edits) Card {
	opened := edits.Opened(move)
	var c writer
	if opened[0].Data == move[0].Data {
		c.Card = Of(move)
	} else {
		c.Card = Of(Opened(move, opened[0].Data))
		c.aside("Sealed as a secret when it was made.")
	}
	if text, ok := edits.Wording(opened); ok {
		c.aside("Reworded for recaps: %s", text)
	}
	if starred := edits.Starred(move); starred && !events.HasStar(opened.Main().Data) {
		c.aside("Starred for recaps.")
	} else if !starred && events.HasStar(opened.Main().Data) {
		c.aside("Its star was taken off.")
	}
	if edits.Struck(move) {
		c.aside("Struck from recaps.")
	}
	return c.Card
}

// NamesMoves reports whether a move's card may name other moves, which the log knows by other numbers
// than people do. Such a move goes through replay's View.AsShown first.
func NamesMoves(move events.Move) bool {
	origin := move[0].Origin
	_, followsRoll := move[0].Data.(*events.OutcomeTold)
	return move.IsTable() || followsRoll || origin != nil && origin.Corrected
}

// Opened returns a sealing move with its secret in place of the seal.
func Opened(move events.Move, secret events.Data) events.Move {
	if told, ok := secret.(*events.OutcomeTold); ok { // a seal hides its roll from AsShown, so the card names none
		secret = &events.OutcomeTold{Text: told.Text, Ask: told.Ask, Star: told.Star}
	}
	move = slices.Clone(move)
	move[0].Data = secret
	return move
}

// Summary returns the card on one line: its title and its outcome.
func (c Card) Summary() string {
	if c.Outcome == "" {
		return c.Title
	}
	return c.Title + " — " + c.Outcome
}
