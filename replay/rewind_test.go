package replay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
	"github.com/retell/retell/rules"
)

// Each history is typed as words: a note, "<" for undo, ">" for redo, "@a" to rewind to the note a,
// and "a=x" to amend the note a to x. A step that ends in "!" must be refused.
func TestHistories(t *testing.T) {
	t.Parallel()
	for history, want := range map[string]string{
		"a b c <":              "a b",
		"a b c < < > >":        "a b c",
		"a b c < < > < > > >!": "a b c",
		"a < <!":               "",
		"a >!":                 "a",
		"a b < c >!":           "a c",
		"a b < c < >":          "a c",
		"a b c d @a > >":       "a b c",
		"a b < c @b":           "a b",
		"a b < c @b >!":        "a b",
		"a b < c @b @c <":      "a",
		"a b @b!":              "a b",
		"a b c b=x":            "a x c",
		"a b c b=x <":          "a b c",
		"a b c b=x < >":        "a x c",
		"a b c b=x < > <":      "a b c",
		"a b c b=x < <":        "a b",
		"a b c b=x d <":        "a x c",
		"a b c b=x d < <":      "a x",
		"a b c c=":             "a b",
		"a b c c= <":           "a b c",
		"a b c a=x c=y!":       "x b c",
		"a b < c b=x!":         "a c",
	} {
		t.Run(history, func(t *testing.T) {
			e := startEvening(t)
			made := map[string]events.Seq{}
			for step := range strings.FieldsSeq(history) {
				step, mustRefuse := strings.CutSuffix(step, "!")
				result, refusal := e.try(replay.Request{Command: commandOf(step, made)})
				if mustRefuse != (refusal != nil) {
					t.Fatalf("%s gave the refusal %v", step, refusal)
				}
				if refusal == nil {
					made[step] = result.Moves[0].Seq()
				}
			}
			if got := e.notes(); got != want {
				t.Errorf("the timeline is %q, want %q", got, want)
			}
			e.verify()
		})
	}
}

func commandOf(step string, made map[string]events.Seq) replay.Command {
	old, text, amends := strings.Cut(step, "=")
	switch {
	case step == "<":
		return replay.Undo{}
	case step == ">":
		return replay.Redo{}
	case step[0] == '@':
		return replay.Rewind{To: made[step[1:]].String()}
	case amends && text == "":
		return replay.Amend{Event: made[old], Remove: true}
	case amends:
		return replay.Amend{Event: made[old], With: &replay.Correction{Command: note(text)}}
	}
	return note(step)
}

func TestUndoOfANamedMove(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	first, second := e.do(note("a")), e.do(note("b"))
	e.refuses(replay.Request{Command: replay.Undo{Event: first.Seq()}}, rules.Conflict, "the latest move is "+second.Seq().String())
	e.do(replay.Undo{Event: second.Seq()})
	if got := e.notes(); got != "a" {
		t.Errorf("the timeline is %q, want a", got)
	}
}

// model is the tree of game moves, held plainly: with no snapshot, index or branch.
type model map[events.Seq]events.Move

func (m model) timeline(tip events.Seq) []events.Seq {
	var path []events.Seq
	for at := tip; at != 0; at = m[at][0].Prev {
		path = append(path, at)
	}
	slices.Reverse(path)
	return path
}

func (m model) fold(tip events.Seq) *projections.State {
	state := &projections.State{}
	for _, seq := range m.timeline(tip) {
		state.ApplyMove(m[seq])
	}
	return state
}

func TestARewindGivesTheGameAtItsPoint(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			e, group := startEvening(t), playtest.NewGroup(seed)
			first, err := e.view().Move(1)
			e.check(err)
			tree, made, state := model{1: first}, []events.Seq{1}, e.state()
			for range 700 {
				// Most rewinds are short, so that timelines grow long enough to need snapshots.
				point := made[len(made)-1-group.IntN(min(len(made), 1+group.IntN(40)))]
				commands := map[int]replay.Command{0: replay.Rewind{To: point.String()}, 1: replay.Undo{}, 2: replay.Undo{}, 3: replay.Redo{}}
				command := commands[group.IntN(30)]
				if command == nil {
					command = group.Next(state)
				}
				result, refusal := e.try(replay.Request{Command: command})
				if refusal != nil {
					continue
				}
				move := result.Moves[0]
				if state = result.After; !move.IsTable() {
					tree[move.Seq()], made = move, append(made, move.Seq())
					continue
				}
				if _, rewinds := command.(replay.Rewind); rewinds && move.Tip() != point {
					t.Fatalf("the rewind to %v went to %v", point, move.Tip())
				}
				if got, want := spell(t, state), spell(t, tree.fold(move.Tip())); got != want {
					t.Fatalf("after %v the game is\n%s\nand folded from the start it is\n%s", move.Seq(), got, want)
				}
			}
			e.reopen()
			agreesWithModel(e, tree, made, group)
			e.verify()
		})
	}
}

// agreesWithModel compares what the caches answer with the model, at points of every timeline.
func agreesWithModel(e *evening, tree model, made []events.Seq, group *playtest.Group) {
	var snapshots int
	e.check(e.Log().QueryRow("SELECT count(*) FROM snapshots").Scan(&snapshots))
	if snapshots < 3 {
		e.t.Fatalf("with only %d snapshots, this shows little", snapshots)
	}
	for range 25 {
		tip := made[group.IntN(len(made))]
		if got, want := spell(e.t, e.stateAt(tip.String())), spell(e.t, tree.fold(tip)); got != want {
			e.t.Fatalf("at %v the game from snapshots is\n%s\nand from the start it is\n%s", tip, got, want)
		}
		v, err := e.view().At(tip.String())
		e.check(err)
		from, to := made[group.IntN(len(made))], tree[made[group.IntN(len(made))]].End()
		var listed []events.Seq
		for move, err := range v.Moves(replay.Span{From: from, To: to}) {
			e.check(err)
			listed = append(listed, move.Seq())
		}
		path := tree.timeline(tip)
		if want := slices.DeleteFunc(slices.Clone(path), func(seq events.Seq) bool { return seq < from || seq > to }); !slices.Equal(listed, want) {
			e.t.Fatalf("from %v to %v the timeline of %v lists %v, want %v", from, to, tip, listed, want)
		}
		for range 20 {
			move := made[group.IntN(len(made))]
			if on, err := v.OnTimeline(move); err != nil || on != slices.Contains(path, move) {
				e.t.Fatalf("is %v on the timeline of %v? It answers %v, %v", move, tip, on, err)
			}
		}
	}
}

func TestATransactionLeavesLittleToFold(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	unfolded := func() (count int) {
		e.check(e.Log().QueryRow("SELECT (SELECT max(seq) FROM events) - coalesce(max(move), 0) FROM snapshots").Scan(&count))
		return count
	}
	for _, notes := range []int{100, 1, 70, 300} {
		e.check(e.Batch(t.Context(), func(b *replay.Batch) (err error) {
			for i := 0; i < notes && err == nil; i++ {
				_, err = b.Do(note("a"))
			}
			return err
		}))
		if got := unfolded(); got >= 64 {
			t.Errorf("after %d notes, %d events follow the latest snapshot", notes, got)
		}
	}
	e.verify()
}
