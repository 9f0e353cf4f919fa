package web

import (
	"cmp"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/report/changes"
	"github.com/retell/retell/cmd/retell/internal/report/explain"
	"github.com/retell/retell/cmd/retell/internal/report/recall"
	"github.com/retell/retell/cmd/retell/internal/wire"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/schema"
)

func move(c *call) error {
	var asked wire.Move
	if err := c.decode(&asked); err != nil {
		return err
	}
	command, err := commandOf(asked.Command)
	if err == nil && asked.Cautious {
		err = c.keepSecret(command)
	}
	if err != nil {
		return err
	}
	result, err := c.room.File.Submit(c.r.Context(), replay.Request{
		Command: command, Seat: c.seat.ID, Key: asked.Key, Commitment: asked.Commitment, Nonce: asked.Nonce, DryRun: asked.DryRun,
	})
	if err != nil {
		return err
	}
	if asked.DryRun {
		result.Token = "" // it was never stored
	}
	moved, err := c.describe(result)
	if err == nil && asked.DryRun && !result.Undrawn {
		moved.Dispute, err = c.disputeIn(result.Moves[0])
	}
	if err != nil {
		return err
	}
	return c.send(moved)
}

// keepSecret refuses a GM's public line of an entry that is secret so far. To any other seat, that would tell the secret.
func (c *call) keepSecret(command replay.Command) error {
	if replay.AdmitToSecrets(c.seat.Role) != nil || !recall.WritesInPublic(command) {
		return nil
	}
	v, err := c.room.File.View()
	if err != nil {
		return err
	}
	if name := recall.Unsealed(v, command); name != "" {
		return rules.Conflict.Because("%s is a secret so far, and everyone could read this line", names.Quoted(name)).
			Advise("mark it secret, or send it again to make it public").At("secret")
	}
	return nil
}

func commandOf(asked wire.Command) (replay.Command, error) {
	if asked.Command == "" || len(asked.Command) > schema.MaxName {
		return nil, rules.Invalid.Refuse(`the request names no command: send one like {"command":"note","args":{"text":"hello"}}`)
	}
	return replay.DecodeCommand(asked.Command, asked.Args)
}

func (c *call) describe(result replay.Result) (wire.Moved, error) {
	signed, err := c.room.File.Log().Checkpoint()
	if err != nil {
		return wire.Moved{}, err
	}
	moved := wire.Moved{
		Repeated: result.Repeated, Undrawn: result.Undrawn, Checkpoint: signed.Note,
		Invitation: wire.Invite(c.base, c.room.Identity, result),
	}
	if moved.Invitation != nil {
		moved.Invitation.QR = qrRows(moved.Invitation.Link)
	}
	if result.Undrawn {
		return moved, nil
	}
	moved.Changes = changes.Between(result.Before, result.After)
	seats := projections.Seats{c.seat}
	if len(result.Moves) > 1 { // an amendment's copies keep their authors
		if seats, err = c.allSeats(); err != nil {
			return wire.Moved{}, err
		}
		lost, err := c.remarks(result)
		if err != nil {
			return wire.Moved{}, err
		}
		moved.Changes = append(lost, moved.Changes...)
	}
	for _, move := range result.Moves {
		for i := range move {
			moved.Events = append(moved.Events, string(move[i].Body))
		}
		if move, err = c.asShown(move); err != nil {
			return wire.Moved{}, err
		}
		entry := entryOf(move, &projections.Edits{}, seats)
		if entry.Secret && result.Secret != nil && len(result.Moves) == 1 {
			entry.Card = card.Of(card.Opened(move, result.Secret))
		}
		moved.Cards = append(moved.Cards, entry)
	}
	for _, dropped := range result.Dropped {
		if dropped.Move, err = c.asShown(dropped.Move); err != nil {
			return wire.Moved{}, err
		}
		was := card.Of(dropped.Move)
		moved.Dropped = append(moved.Dropped, wire.Dropped{Event: was.Event, Summary: was.Summary(), Reason: dropped.Reason})
	}
	if result.Secret != nil {
		moved.Secret = &wire.Secret{Type: result.Secret.Type()}
		moved.Secret.Data, err = json.Marshal(result.Secret)
	}
	return moved, err
}

// remarks says what an amendment does that no sheet shows.
func (c *call) remarks(result replay.Result) ([]changes.Change, error) {
	v, err := c.room.File.View()
	if err != nil {
		return nil, err
	}
	lost, lostErr := explain.LostDice(v, result)
	kept, err := explain.Unmended(v, result)
	return append(lost, kept...), cmp.Or(lostErr, err)
}

// asShown numbers the moves that a move names as the feed does. Most name none, and need no view.
func (c *call) asShown(move events.Move) (events.Move, error) {
	if !card.NamesMoves(move) {
		return move, nil
	}
	v, err := c.room.File.View()
	if err != nil {
		return nil, err
	}
	return v.AsShown(move)
}
