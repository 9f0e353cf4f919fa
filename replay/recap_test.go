package replay_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/recap"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/replay/internal/playtest"
	"github.com/retell/retell/rules"
)

// playWithSecondThoughts plays at random, and now and then undoes, rewinds, strikes or reveals a move.
// It returns the moves that were struck, and those that were revealed.
func (e *evening) playWithSecondThoughts(seed uint64, moves int) (struck, revealed map[events.Seq]bool) {
	group := playtest.NewGroup(seed)
	group.Entered, struck, revealed = 1, map[events.Seq]bool{}, map[events.Seq]bool{}
	var secrets []events.Seq
	e.check(e.Batch(e.t.Context(), func(batch *replay.Batch) error {
		for head := events.Seq(1); moves > 0; moves-- {
			var command replay.Command = group.Next(batch.State())
			switch recent := max(1, head-events.Seq(group.IntN(20))); group.IntN(40) {
			case 0:
				command = replay.Undo{}
			case 1:
				command = replay.Rewind{To: recent.String()}
			case 2:
				command = replay.Strike{Event: recent}
			case 4, 5, 6:
				command = rules.TellOutcome{Text: fmt.Sprint("so it went, at ", head)}
			case 7:
				command = rules.TellOutcome{Text: "what came of it. much later", After: max(1, head-events.Seq(group.IntN(200))).String()}
			case 3:
				if len(secrets) > 0 {
					command = replay.Reveal{Event: secrets[group.IntN(len(secrets))]}
				}
			}
			result, err := batch.Do(command)
			if _, refused := errors.AsType[*rules.Refusal](err); refused {
				continue
			} else if err != nil {
				return err
			}
			head = result.Moves[0].End()
			switch d := result.Moves[0][0].Data.(type) {
			case *events.MoveStruck:
				struck[d.Move] = true
			case *events.SecretSealed:
				secrets = append(secrets, result.Moves[0].Seq())
			case *events.SecretRevealed:
				revealed[d.Move] = true
			}
		}
		return nil
	}))
	return struck, revealed
}

func (e *evening) chapters(query replay.RecapQuery) (chapters []*recap.Chapter) {
	e.t.Helper()
	story, err := e.view().Recap(query)
	e.check(err)
	for chapter, err := range story.Chapters {
		e.check(err)
		chapters = append(chapters, chapter)
	}
	return chapters
}

func TestRecapsOfRandomPlayAreTrueToTheTimeline(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{0, 2, 3, 4} {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			e := startEvening(t)
			struck, revealed := e.playWithSecondThoughts(seed, 700)
			numbers, err := e.view().SessionNumbers()
			if e.check(err); len(numbers) < 2 || len(struck) == 0 || len(revealed) == 0 {
				t.Fatalf("only the sessions %v were played, with %d strikes and %d reveals", numbers, len(struck), len(revealed))
			}
			spans := map[string]replay.Span{"all": e.view().Whole()}
			for _, number := range numbers {
				session, err := e.view().Session(number)
				e.check(err)
				spans[strconv.Itoa(number)] = session.Span
			}
			for sessions, span := range spans {
				for _, depth := range []recap.Depth{recap.Page, recap.Full} {
					chapters := e.chapters(replay.RecapQuery{Sessions: sessions, Depth: depth})
					e.requireCitations(chapters, span, struck, depth)
					e.requireReveals(chapters, struck, revealed, sessions == "all")
					e.requireStanding(chapters[len(chapters)-1].Standing, span)
				}
			}
		})
	}
}

// requireCitations requires that beats cite the timeline's told moves alone, each once, and every one that matters.
func (e *evening) requireCitations(chapters []*recap.Chapter, span replay.Span, struck map[events.Seq]bool, depth recap.Depth) {
	e.t.Helper()
	cited := map[events.Seq]int{}
	for _, chapter := range chapters {
		for _, scene := range chapter.Scenes {
			for _, beat := range scene.Beats {
				for _, seq := range beat.Events {
					if !strings.HasPrefix(beat.Text.String(), "Revealed") {
						cited[seq]++
					}
				}
				if text := beat.Text.String(); regexp.MustCompile(`^$|\{\}|  | [,.:]|^ | $|[,.:]\.$|,,|“”`).MatchString(text) {
					e.t.Errorf("%s is worded %q", beat.Cite(), text)
				}
			}
		}
	}
	rollStruck := false // so the note that follows it goes too
	for move, err := range e.view().Moves(e.view().Whole()) {
		e.check(err)
		seq, inside := move.Main().Seq, span.From <= move.Seq() && move.Seq() <= span.To
		_, isNote := move.Main().Data.(*events.NoteWritten)
		_, isOutcome := move.Main().Data.(*events.OutcomeTold)
		isRoll := events.TakesOutcome(move.Main().Data)
		if isRoll {
			rollStruck = struck[move.Seq()]
		}
		switch _, secret := move[0].Data.(*events.SecretSealed); {
		case secret || struck[move.Seq()], !inside && !isRoll && !isOutcome: // a roll and its outcome may be sessions apart
			continue
		case cited[seq] > 1, cited[seq] == 0 && inside && mustBeTold(move, depth) && (!isNote || !rollStruck):
			e.t.Errorf("%v (%s) is cited %d times at the depth %q", seq, move.Main().Type(), cited[seq], depth)
		}
		delete(cited, seq)
	}
	if len(cited) > 0 {
		e.t.Errorf("cited, but struck, secret or not on the timeline: %v", cited)
	}
}

// requireReveals requires that only secrets which were revealed and still stand are told as such,
// and that the whole campaign tells of each one coming out exactly once.
func (e *evening) requireReveals(chapters []*recap.Chapter, struck, revealed map[events.Seq]bool, whole bool) {
	e.t.Helper()
	standing, cameOut := map[events.Seq]bool{}, map[events.Seq]int{}
	for seq := range revealed {
		on, err := e.view().OnTimeline(seq)
		e.check(err)
		standing[seq] = on && !struck[seq]
	}
	for _, chapter := range chapters {
		for _, scene := range chapter.Scenes {
			for _, beat := range scene.Beats {
				label, _, _ := strings.Cut(beat.Text.String(), ":")
				for _, seq := range beat.Events {
					if strings.HasPrefix(label, "Revealed") && !standing[seq] {
						e.t.Errorf("%v is told as revealed", seq)
					}
					if label == "Revealed" {
						cameOut[seq]++
					}
				}
			}
		}
	}
	for seq, stands := range standing {
		if whole && stands && cameOut[seq] != 1 {
			e.t.Errorf("%v comes out %d times", seq, cameOut[seq])
		}
	}
}

func mustBeTold(move events.Move, depth recap.Depth) bool {
	return depth == recap.Full && len(move.Pools()) > 0 || slices.ContainsFunc(move, func(event events.Event) bool {
		switch d := event.Data.(type) {
		case *events.StoryShifted, *events.TrackFilled, *events.CharacterWentOut, *events.TraumaTaken,
			*events.CharacterRetired, *events.LevelGained:
			return true
		case *events.NoteWritten:
			return !d.Aside
		}
		return false
	})
}

// requireStanding compares every number, typed or in a sentence, with a fold of the timeline from its start.
func (e *evening) requireStanding(standing *recap.Standing, span replay.Span) {
	e.t.Helper()
	before, after := &projections.State{}, &projections.State{}
	for move, err := range e.view().Moves(replay.Span{From: 1, To: span.To}) {
		e.check(err)
		if after.ApplyMove(move); move.Seq() < span.From {
			before.ApplyMove(move)
		}
	}
	for _, row := range standing.Tracks {
		track := after.Hopes.Track(row.ID)
		want := recap.Change{To: track.Marked}
		if was := before.Hopes.Track(row.ID); was != nil {
			want.From = was.Marked
		}
		if row.Marked != want || row.Boxes != track.Boxes {
			e.t.Errorf("%v: the track is %+v, want %v of %d", span, row, want, track.Boxes)
		}
	}
	if len(standing.Tracks) < min(2, len(after.Hopes.Tracks)) || len(standing.Characters) < len(after.InPlay()) {
		e.t.Errorf("%v: something is missing from %+v", span, standing)
	}
	for _, row := range standing.Characters {
		c := after.Character(row.ID)
		got, want := []int{row.Hope.To, row.Level.To, row.XP.To}, []int{c.Hopes.Hope, c.Cosmic.Level, c.Cosmic.XP}
		if was := before.Character(row.ID); was != nil {
			got, want = append(got, row.Hope.From, row.Level.From, row.XP.From), append(want, was.Hopes.Hope, was.Cosmic.Level, was.Cosmic.XP)
		}
		if !slices.Equal(got, want) || row.Status != c.Status {
			e.t.Errorf("%v: %s has %v, want %v", span, c.Name, got, want)
		}
		if c.Status != projections.Retired {
			e.requireSaid(row.Text.String(), c)
		}
	}
}

func (e *evening) requireSaid(text string, c *projections.Character) {
	e.t.Helper()
	for pattern, want := range map[string]int{`hope (\d+)`: c.Hopes.Hope, `level (\d+)`: c.Cosmic.Level, `XP (\d+)`: c.Cosmic.XP} {
		said := 0
		if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
			said, _ = strconv.Atoi(match[1])
		}
		if said != want {
			e.t.Errorf("%q should have %d for %s", text, want, pattern)
		}
	}
	for _, burden := range slices.Concat(c.Hopes.Hindrances, c.Cosmic.Conditions, c.Cosmic.Traumas, c.Cosmic.Scars) {
		if !strings.Contains(text, burden) {
			e.t.Errorf("%q lacks %q", text, burden)
		}
	}
}

func TestAReaderCanStopAChronicleEarly(t *testing.T) {
	t.Parallel()
	e := startEvening(t)
	for range 3 {
		e.do(rules.StartSession{})
		e.do(rules.EndSession{})
	}
	for _, apart := range []bool{false, true} {
		story, err := e.view().Recap(replay.RecapQuery{Sessions: "all", Apart: apart})
		e.check(err)
		for chapter, err := range story.Chapters { // Go panics if the chapters go on after the break
			if e.check(err); chapter.Number != 1 || (chapter.Standing != nil) != apart {
				t.Errorf("the first chapter is %+v", chapter)
			}
			break
		}
	}
}
