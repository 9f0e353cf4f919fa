// Package forms turns the moves' declarations into the page's menus and forms, for one seat and one
// state of the game. It names no move: what a seat may do and what a move rolls are asked of the rules.
package forms

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/games/shared"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/wire"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// Table is a campaign as one seat finds it.
type Table struct {
	syntax.Campaign
	Seat projections.Seat
}

var declared = sync.OnceValue(func() syntax.Moves { return slices.Concat(games.Moves(), shared.SeatMoves()) })

// blank is a declaration with its move, which nothing ever fills.
type blank struct {
	syntax.Declaration
	move    *syntax.Move
	command replay.Command
	subject string // the key of that parameter
}

// blanks has the games' moves first, and on each shelf the players' first.
var blanks = sync.OnceValue(func() (all []blank) {
	shelves := map[string]int{}
	for _, d := range declared() {
		move := d.New()
		if d.Shelf = cmp.Or(d.Shelf, d.Group); shelves[d.Shelf] == 0 {
			shelves[d.Shelf] = len(shelves) + 1
		}
		b := blank{Declaration: d, move: move, command: move.Command()}
		if i := slices.IndexFunc(move.Params, func(p syntax.Param) bool { return p.Subject }); i >= 0 {
			b.subject = move.Key(move.Params[i].Into.Field)
		}
		all = append(all, b)
	}
	slices.SortStableFunc(all, func(a, b blank) int {
		return cmp.Or(first(a.Game != "", b.Game != ""), shelves[a.Shelf]-shelves[b.Shelf], first(a.forPlayers(), b.forPlayers()))
	})
	return all
})

// Titles has what the page calls each move that a refusal may speak of.
var Titles = sync.OnceValue(func() map[rules.Term]string {
	titles := map[rules.Term]string{}
	for _, b := range blanks() {
		titles[rules.MoveCalled(b.command.Verb())] = "“" + b.move.Title + "”"
	}
	return titles
})

// first compares so that true comes before false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (b blank) forPlayers() bool {
	command, ofGame := b.command.(rules.Command)
	return ofGame && rules.NeedsOf(command).Player
}

func (t Table) plays(game string) bool { return game == "" || t.State.Plays(game) }

func (t Table) may(command replay.Command) bool { return replay.Admit(t.Seat, t.State, command) == nil }

// Moves lists all that the campaign has.
func (t Table) Moves() (all []wire.Offering) {
	for _, b := range blanks() {
		if t.plays(b.Game) {
			all = append(all, wire.Offering{
				Command: b.command.Verb(), Title: b.move.Title, Subject: b.subject, Number: b.move.Number, Steps: b.move.Steps, Column: b.move.Column,
				Mine: t.may(b.command), Roll: t.isRoll(b), Due: b.move.Due != nil && b.move.Due(t.Campaign),
			})
		}
	}
	return all
}

// usualFirst gives the moves that most evenings use a shelf of their own, above the others.
func (t Table) usualFirst() (all []blank) {
	rest := slices.Clone(blanks())
	for _, name := range games.Usual(t.State) {
		i := slices.IndexFunc(rest, func(b blank) bool { return b.Name == name })
		rest[i].Shelf = "Most evenings"
		all = append(all, rest[i])
		rest = slices.Delete(rest, i, i+1)
	}
	return append(all, rest...)
}

// Menu lists the game's moves whose forms can be filled in. With an id, it keeps those about that.
func (t Table) Menu(about events.ID) (menu wire.Menu) {
	for _, b := range t.usualFirst() {
		if _, ofGame := b.command.(rules.Command); !ofGame || !t.plays(b.Game) {
			continue
		}
		var draft wire.Draft
		if about != "" {
			draft.Values = map[string][]string{b.subject: {string(about)}}
		}
		if f := t.fill(b.command, draft); f.form.Blocked != "" || about != "" && f.About.ID != about {
			continue
		}
		if last := len(menu.Shelves) - 1; last < 0 || menu.Shelves[last].Title != b.Shelf {
			menu.Shelves = append(menu.Shelves, wire.Shelf{Title: b.Shelf})
		}
		shelf := &menu.Shelves[len(menu.Shelves)-1]
		shelf.Commands = append(shelf.Commands, b.command.Verb())
	}
	return menu
}

// Form returns the form of a draft, whose arguments are in opened. The refusal is why a roll's dice cannot be told.
func (t Table) Form(opened replay.Command, draft wire.Draft) (form wire.Form, refusal error) {
	if d, found := declared().Named(rules.Spoken(opened.Verb())); !found || !t.plays(d.Game) {
		return wire.Form{Blocked: "This campaign has no such move."}, nil
	}
	if draft.Proposed && t.may(replay.Dispute{}) { // it is the GM who would make it
		t.Seat.Role = events.GM
	}
	f := t.fill(opened, draft)
	f.guardSecret()
	if f.form.Blocked != "" || f.stopped {
		return f.form, nil
	}
	for _, game := range games.All() {
		if game.Notices != nil && t.plays(game.Name) {
			for _, notice := range game.Notices(f.Campaign, f.move.Command()) {
				f.notice(notice)
			}
		}
	}
	refusal = f.forecast()
	return f.form, refusal
}

// Games lists what a new campaign can play.
func Games() (all wire.Games) {
	add := func(name, title string) {
		game := wire.GameChoice{Rules: name, Title: title}
		played := slices.DeleteFunc(slices.Clone(games.All()), func(g shared.Game) bool { return !(&projections.State{Rules: name}).Plays(g.Name) })
		for _, setting := range shared.Settings(played) {
			if at := setting.AtStart; at != nil {
				game.Fields = append(game.Fields, wire.Field{
					Key: setting.Key, Label: cmp.Or(at.Label, setting.Title), Kind: string(syntax.Text), Hint: at.Hint, Advice: at.Advice,
					Choices: offered(setting.Choices), Value: strings.Fields(at.Default), Required: setting.Choices != nil,
				})
			}
		}
		all.Games = append(all.Games, game)
	}
	for _, game := range games.All() {
		add(game.Name, game.Title)
	}
	add("both", "Both")
	return all
}
