package replay_test

import (
	"errors"
	"testing"

	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
	"github.com/retell/retell/rules"
)

// FuzzCommand sends whatever decodes to a real campaign. It is made or refused, and the log verifies.
func FuzzCommand(f *testing.F) {
	group, played := playtest.NewGroup(1), startEvening(f)
	var opening []replay.Command
	for i := range 150 {
		command := group.Next(played.state())
		if _, refusal := played.try(replay.Request{Command: command}); refusal == nil && i < 12 {
			opening = append(opening, command)
		}
		if i%6 == 0 {
			f.Add(command.Verb(), must(replay.EncodeCommand(command)))
		}
	}
	f.Add("amend", []byte(`{"event":2,"drop":true,"with":{"command":"note","args":{"text":"a","secret":true}}}`))
	f.Add("character.edit", []byte(`{"who":"1","status":"out","about":"","sheet":{"level":"-2","traumas":["a"]}}`))
	f.Add("seat.add", []byte(`{"name":"a","role":"gm","characters":["1"]}`))
	f.Add("bookmark", []byte(`{"name":"a","at":"e3"}`))
	f.Fuzz(func(t *testing.T, verb string, args []byte) {
		command, err := replay.DecodeCommand(verb, args)
		if _, refused := errors.AsType[*rules.Refusal](err); refused {
			return
		}
		e := startEvening(t)
		e.check(err)
		e.check(e.Batch(t.Context(), func(batch *replay.Batch) error {
			for _, command := range opening {
				_, _ = batch.Do(command) // drawn dice differ, so a few are refused
			}
			return nil
		}))
		_, _ = e.try(replay.Request{Command: command}) // made or refused
		e.verify()
	})
}
