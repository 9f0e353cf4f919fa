package replay_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/hopes"
)

func correction(move events.Move, command replay.Command) replay.Amend {
	return replay.Amend{Event: move.Main().Seq, With: &replay.Correction{Command: command}}
}

var ulids = regexp.MustCompile(`"[0-9A-HJKMNP-TV-Z]{26}"`)

func idsAside(t testing.TB, state *projections.State) string {
	return ulids.ReplaceAllString(spell(t, state.Summary()), `""`)
}

// rerolled returns a roll with other faces, or nil for any other command.
func rerolled(group *playtest.Group, command rules.Command) rules.Command {
	faces := func(like []int, sides int) []int {
		like = slices.Clone(like)
		for i := range like {
			like[i] = 1 + group.IntN(sides)
		}
		return like
	}
	switch c := command.(type) {
	case hopes.Check:
		c.Dice, c.GMDice = faces(c.Dice, 6), faces(c.GMDice, 6)
		return c
	case cosmic.Task:
		c.Dice = faces(c.Dice, 20)
		return c
	}
	return nil
}

func TestAmendingEqualsPlayingTheCorrectedScript(t *testing.T) {
	t.Parallel()
	var differed, dropped int
	for seed := range uint64(12) {
		e, group := startEvening(t), playtest.NewGroup(seed)
		group.Entered = 1
		var (
			script []rules.Command
			made   []events.Move
		)
		for state := e.state(); len(script) < 70; {
			command := group.Next(state)
			if result, refusal := e.try(replay.Request{Command: command}); refusal == nil {
				script, made, state = append(script, command), append(made, result.Moves[0]), result.After
			}
		}
		k := 10 + group.IntN(20)
		for rerolled(group, script[k]) == nil {
			k++
		}
		script[k] = rerolled(group, script[k])
		amend := correction(made[k], script[k])
		amend.Drop = true
		result := e.submit(replay.Request{Command: amend})

		if got, want := idsAside(t, result.After), idsAside(t, playAfresh(t, script, made, result.Dropped)); got != want {
			t.Fatalf("seed %d: amending move %d gives\n%s\nand the corrected script gives\n%s", seed, k, got, want)
		}
		e.do(replay.Rewind{To: result.Moves[0][0].Data.(*events.TimelineRewound).From.String()})
		if got, want := spell(t, e.state()), spell(t, result.Before); got != want {
			t.Fatalf("seed %d: the way back gives\n%s\nwant\n%s", seed, got, want)
		}
		e.verify()
		if dropped += len(result.Dropped); idsAside(t, result.After) != idsAside(t, result.Before) {
			differed++
		}
	}
	if differed < 3 || dropped == 0 {
		t.Errorf("only %d amendments changed the game, and %d moves were dropped: that shows little", differed, dropped)
	}
}

// playAfresh plays a script in a new campaign as a table would: it leaves out the moves that the
// amendment dropped, and names no track that is full.
func playAfresh(t *testing.T, script []rules.Command, made []events.Move, dropped []replay.Dropped) *projections.State {
	e := startEvening(t)
	state := e.state()
	for i, command := range script {
		if slices.ContainsFunc(dropped, func(d replay.Dropped) bool { return d.Move.Seq() == made[i].Seq() }) {
			continue
		}
		if check, ok := command.(hopes.Check); ok {
			check.Tracks = slices.DeleteFunc(slices.Clone(check.Tracks), func(name string) bool {
				return slices.ContainsFunc(state.Hopes.Tracks, func(track *projections.Track) bool { return track.Name == name && track.Full() })
			})
			command = check
		}
		state = e.submit(replay.Request{Command: command}).After
	}
	return state
}

func faces(move events.Move) string {
	var spelled []string
	for _, pool := range move.Pools() {
		for _, die := range pool {
			spelled = append(spelled, fmt.Sprint(die.Face, string(die.Source[:1])))
		}
		spelled = append(spelled, "|")
	}
	return fmt.Sprint(spelled)
}

func TestTheCorrectedMoveKeepsItsFaces(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		corrected hopes.Check
		want      string // each face with the first letter of its source
	}{
		"the same pool":      {hopes.Check{Skilled: true, Risk: events.Desperate}, `\[2e 5e \| 4e 1e \|\]`},
		"a smaller pool":     {hopes.Check{}, `\[2e \| 4e \|\]`},
		"a larger pool":      {hopes.Check{Skilled: true, Risk: events.Hopeless}, `\[2e 5e \| 4e 1e \dh \|\]`},
		"others, when given": {hopes.Check{Risk: events.Desperate, Dice: []int{6}}, `\[6e \| 4e 1e \|\]`},
	} {
		t.Run(name, func(t *testing.T) {
			e := startEvening(t, character("Mara"))
			move := e.do(hopes.Check{Who: "Mara", Skilled: true, Risk: events.Desperate, Dice: []int{2, 5}, GMDice: []int{4, 1}})
			drawn := e.do(rules.RollDice{Notation: "8d100"})
			test.corrected.Who = "Mara"
			result := e.submit(replay.Request{Command: correction(move, test.corrected)})
			if got := faces(result.Moves[1]); !regexp.MustCompile(test.want).MatchString(got) {
				t.Errorf("the corrected move has %s, want %s", got, test.want)
			}
			if copied := result.Moves[2]; faces(copied) != faces(drawn) || copied.First() != drawn.Seq() || !copied.Played().Equal(drawn.Played()) {
				t.Errorf("the copy of %v is %s", drawn.Seq(), copied[0].Body)
			}
			e.verify()
		})
	}
}

func TestADryRunShowsNoDieThatItWouldDraw(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"))
	move := e.do(hopes.Check{Who: "Mara", Dice: []int{2}, GMDice: []int{4}})
	result := e.submit(replay.Request{Command: correction(move, hopes.Check{Who: "Mara", Skilled: true}), DryRun: true})
	if !result.Undrawn || result.Moves != nil || e.view().Head() != move.End() {
		t.Errorf("the dry run gave %+v, and the log ends at %v", result, e.view().Head())
	}
}

func TestALaterCheckStandsWithoutItsFullTrack(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"), hopes.AddTrack{Name: "Gate", Kind: events.Challenge, Boxes: 3})
	check := hopes.Check{Who: "Mara", Tracks: []string{"Gate"}, Dice: []int{6}, GMDice: []int{1}}
	first := e.do(check)
	e.do(check)
	check.Impact = 2
	result := e.submit(replay.Request{Command: correction(first, check)})
	if later := result.Moves[2].Main().Data.(*events.CheckRolled); len(later.Tracks) != 0 || result.After.Characters[0].Hopes.Hope != 2 {
		t.Errorf("the later check is %+v", later)
	}
	e.verify()
}

func TestALaterMoveThatNoLongerStandsStopsTheAmendment(t *testing.T) {
	t.Parallel()
	e := startEvening(t, character("Mara"))
	success := e.do(hopes.Check{Who: "Mara", Dice: []int{6}, GMDice: []int{1}})
	spend := e.do(hopes.SpendHope{Who: "Mara"})
	e.do(note("kept"))
	amend := correction(success, hopes.Check{Who: "Mara", Dice: []int{1}})
	e.refuses(replay.Request{Command: amend}, rules.Conflict, "`hope spend` at "+spend.Seq().String())
	amend.Drop = true
	if result := e.submit(replay.Request{Command: amend}); len(result.Dropped) != 1 || result.Dropped[0].Move.Seq() != spend.Seq() || e.notes() != "kept" {
		t.Errorf("it dropped %v, and left the notes %q", result.Dropped, e.notes())
	}
	e.verify()
}

func TestALaterPoolThatChangesSizeStopsTheAmendment(t *testing.T) {
	t.Parallel()
	e := startEvening(t, rules.AddCharacter{Name: "Ilse", Sheet: rules.Fields{Traits: []string{"Arm"}, Level: "20"}})
	first := e.do(cosmic.UseTrait{Who: "Ilse", Avoid: "lift", Dice: []int{1}})
	e.do(cosmic.UseTrait{Who: "Ilse", Avoid: "throw"}) // a second use, which rolls nothing
	e.refuses(replay.Request{Command: replay.Amend{Event: first.Seq(), Remove: true}}, rules.Conflict, "rolled with 0 dice")
}

func TestAnAmendmentReachesBackAThousandMoves(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	tooOld, oldest := e.do(note("a")), e.do(note("b"))
	e.check(e.Batch(t.Context(), func(batch *replay.Batch) (err error) {
		for i := 0; i < 1000 && err == nil; i++ {
			_, err = batch.Do(note("later"))
		}
		return err
	}))
	e.refuses(replay.Request{Command: correction(tooOld, note("x"))}, rules.Limit, "1,000 moves")
	if result := e.submit(replay.Request{Command: correction(oldest, note("x"))}); len(result.Moves) != 1003 {
		t.Errorf("the amendment has %d moves, want a rewind, the corrected move, 1,000 copies and its close", len(result.Moves))
	}
}

func TestStrikesAndRewordingsFollowACopy(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	first, struck, reworded := e.do(note("a")), e.do(note("b")), e.do(note("c"))
	e.do(replay.Strike{Event: struck.Seq()})
	e.do(replay.Reword{Event: reworded.Seq(), Text: "see"})
	e.do(correction(first, note("x")))
	v := e.view()
	edits, err := v.Edits(v.Whole())
	e.check(err)
	var told []string
	for move, err := range v.Moves(replay.Span{From: 2, To: v.Head()}) {
		e.check(err)
		if move, ok := edits.Told(move); ok {
			told = append(told, *events.Wording(move[0].Data))
		}
	}
	if !slices.Equal(told, []string{"x", "see"}) {
		t.Errorf("a recap would tell %q", told)
	}
}
