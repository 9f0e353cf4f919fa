package replay

import (
	"bytes"
	"crypto/rand"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/proof"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay/internal/private"
	"github.com/retell/retell/rules"
)

// seal is the command that the log shows for a secret.
type seal struct {
	Hash string `json:"hash"`
}

func (seal) Verb() string { return "seal" }

func (c seal) Decide(m *rules.Move) (rules.Command, error) {
	if _, ok := proof.ParseValue(c.Hash); !ok {
		return nil, rules.Invalid.Refuse("a seal is 64 hexadecimal digits")
	}
	m.Emit(&events.SecretSealed{Hash: c.Hash})
	return c, nil
}

func isSecret(command Command) bool {
	switch typed := command.(type) {
	case Amend:
		return typed.With != nil && isSecret(typed.With.Command)
	case rules.Command:
		return rules.NeedsOf(typed).Secret
	}
	return false
}

// sealIfSecret decides a secret command, puts it in the private table, and returns its seal.
// It returns any other command as it is.
func (b *Batch) sealIfSecret(command rules.Command, kept [][]events.Die) (rules.Command, error) {
	if !isSecret(command) {
		return command, nil
	}
	supply := b.supply(host)
	supply.Kept = kept
	decision, err := book().Decide(b.table.state, command, supply)
	if err != nil {
		return nil, err
	}
	sealed, err := sealBytes(rand.Text(), decision)
	if err != nil {
		return nil, err
	}
	b.result.Secret = decision.Events[0]
	hash := events.HashSecret(sealed)
	return seal{hash}, private.Secret.Put(b.tx, hash, sealed)
}

func sealBytes(salt string, decision rules.Decision) ([]byte, error) {
	args, err := EncodeCommand(decision.Command)
	if err != nil {
		return nil, err
	}
	command := events.Command{Name: decision.Command.Verb(), Rules: rules.Revision, Args: args}
	return events.SealSecret(events.Secret{Salt: salt, Command: command, Data: decision.Events[0]})
}

func (b *Batch) openSecret(hash string) (secret events.Secret, found bool, err error) {
	sealed, err := b.secret(hash)
	if err != nil || sealed == nil {
		return secret, false, err
	}
	secret, err = events.OpenSecret(sealed)
	return secret, true, err
}

// Reveal shows a secret to everyone. Its hash proves that it was fixed when it was sealed.
type Reveal struct {
	Event events.Seq `json:"event"`
}

func (Reveal) Verb() string { return "reveal" }

func (c Reveal) resolve(v View, t *table) (Command, error) {
	move, edits, err := v.editsOf(t, c.Event, "revealed")
	if err != nil {
		return nil, err
	}
	if edits.Opened(move)[0].Data != move[0].Data {
		return nil, rules.Illegal.Refuse("%v has already been revealed: `retell log` shows it", c.Event)
	}
	return c, nil
}

func (c Reveal) decide(t *table, by projections.Seat) error {
	move, err := t.gameMove(c.Event, "revealed")
	if err != nil {
		return err
	}
	sealing, ok := move[0].Data.(*events.SecretSealed)
	if !ok {
		return rules.Illegal.Refuse("%v is no secret: `retell reveal` alone lists those that are", c.Event)
	}
	sealed, err := t.tape.secret(sealing.Hash)
	switch {
	case err != nil:
		return err
	case sealed == nil:
		return rules.Illegal.Refuse("this file does not hold the secret of %v: "+
			"it came from an export made without --secrets, so import one made with it", c.Event)
	}
	if err := checkSecret(move.Seq(), sealing, sealed); err != nil {
		return err
	}
	return t.addOne(by, c, &events.SecretRevealed{Move: move.First(), Hash: sealing.Hash, Secret: string(sealed)})
}

func checkSecret(seq events.Seq, sealing *events.SecretSealed, sealed []byte) error {
	if events.HashSecret(sealed) != sealing.Hash || !followsRules(sealed) {
		return proof.Unsound(seq, "its secret is not the one that was sealed, or breaks the rules")
	}
	return nil
}

// followsRules decides a secret again from its own dice. No secret depends on the game, beyond the
// name of who rolled.
func followsRules(sealed []byte) bool {
	secret, err := events.OpenSecret(sealed)
	if err != nil {
		return false
	}
	command, err := recordedCommand(&secret.Command)
	gameCommand, ok := command.(rules.Command)
	pools := events.PoolsOf(secret.Data)
	if err != nil || !ok || !isSecret(command) || !possible(pools) {
		return false
	}
	state := &projections.State{}
	for _, who := range events.Subjects(secret.Data) {
		state.Characters = append(state.Characters, &projections.Character{Ref: who, Status: projections.Active})
	}
	decision, err := book().Decide(state, gameCommand, rules.Supply{Kept: pools, Exact: true, Recorded: true})
	if err != nil {
		return false
	}
	again, err := sealBytes(secret.Salt, decision)
	return err == nil && bytes.Equal(again, sealed)
}

// Unseal lets edits tell a move's secret, if it is one and the file holds it. It is for the GM's eyes.
func (v View) Unseal(edits *projections.Edits, move events.Move) error {
	sealing, ok := move[0].Data.(*events.SecretSealed)
	if !ok {
		return nil
	}
	sealed, err := private.Secret.Get(v.index.Reader, sealing.Hash)
	if err != nil || sealed == nil {
		return err
	}
	return edits.Unseal(sealed)
}
