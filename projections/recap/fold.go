package recap

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
)

// Options say what kind of recap to make.
type Options struct {
	Depth     Depth
	Who       events.ID      // if set, only this character's or NPC's part
	Chronicle bool           // there are several chapters, and only the last says where things stand
	Zone      *time.Location // in which a session has its date; UTC if nil
}

// beforePlay heads what happened before the first session.
const beforePlay = "Before play"

// Fold makes chapters from the game moves of one timeline, in order.
type Fold struct {
	options Options
	before  *projections.State
	game    *projections.State
	draft   *draft
	charts  []*plot
	shifted map[events.ID]bool                   // the story tracks that a shift has cleared
	joined  map[events.ID]*projections.Character // the sheets of those who joined, as they did
	closed  int                                  // chapters so far
}

// New starts a recap after the game given, which it leaves unchanged.
func New(before *projections.State, options Options) *Fold {
	options.Zone = cmp.Or(options.Zone, time.UTC)
	return &Fold{
		options: options, before: before.Clone(), game: before.Clone(), draft: newDraft(options),
		charts: newPlots(before), shifted: map[events.ID]bool{}, joined: map[events.ID]*projections.Character{},
	}
}

// Add folds in a game move. told is the move as it is to be told, with any rewording or secret in
// place, or nil if it is struck or still secret. Either way the move counts in the numbers.
//
// A secret that has been revealed is told with an [events.SecretRevealed] at its end. It is added
// again where it came out, with the reveal as its move.
func (f *Fold) Add(move, told events.Move) {
	if _, reveals := move[0].Data.(*events.SecretRevealed); reveals {
		f.draft.reveal(told)
		return
	}
	f.game.ApplyMove(move)
	worded := told
	if worded == nil {
		worded = move
	}
	for i := range worded {
		f.follow(worded[i].Data, move.Played())
	}
	for _, chart := range f.charts {
		chart.add(worded, f.game, f.options.Chronicle)
	}
	if move.IsRuling() {
		f.draft.rulings++
	}
	if told != nil {
		f.draft.gather(told, secrecyOf(move, told))
	}
}

// follow keeps up with what frames the story, whether or not its move is told.
func (f *Fold) follow(data events.Data, played time.Time) {
	d := f.draft
	for _, ref := range events.Subjects(data) {
		d.names[ref.ID] = ref.Name
	}
	switch data := data.(type) {
	case *events.SessionStarted:
		d.session = *data
		d.session.Date = cmp.Or(data.Date, played.In(f.options.Zone).Format(time.DateOnly))
		d.scenes[0].heading = "Between sessions"
		if f.closed == 0 && f.before.Session.Number == 0 {
			d.scenes[0].heading = beforePlay
		}
		d.startScene("")
	case *events.SceneStarted:
		d.startScene(cmp.Or(oneLine(data.Title), fmt.Sprintf("Scene %d", data.Number)))
	case *events.StoryShifted:
		f.shifted[data.Track.ID] = true
	case *events.CharacterAdded:
		alone := projections.State{Characters: []*projections.Character{f.game.Character(data.Who.ID)}}
		f.joined[data.Who.ID] = alone.Clone().Characters[0]
	}
}

// Close ends a chapter, in whose time the game was rewound in these ways. The last chapter says
// where things stand.
func (f *Fold) Close(rewinds []events.RewindKind, last bool) *Chapter {
	d := f.draft
	d.rewinds = slices.DeleteFunc(slices.Clone(rewinds), func(kind events.RewindKind) bool { return kind == events.ByRedo })
	chapter := &Chapter{
		Number: d.session.Number, Title: oneLine(d.session.Title), Heading: f.heading(), Date: d.session.Date,
		Open: f.game.Session.Open, Tally: Tally{Rewinds: len(d.rewinds), Rulings: d.rulings}, Game: f.game,
	}
	n := f.narrator()
	chapter.Cast, chapter.NPCs = d.cast(f.game)
	if f.options.Who != "" {
		c := f.game.Character(f.options.Who)
		who := events.Ref{ID: f.options.Who, Name: n.nameOf(events.Ref{ID: f.options.Who})}
		d.keepOnly(who, c != nil && c.Status != projections.Retired)
	}
	d.weigh(f.game)
	if f.options.Depth == Brief {
		chapter.Summary = n.previously(d, chapter.Cast, f.closed == 0, last)
	} else {
		if last {
			chapter.Standing = f.standing(n)
		}
		f.tell(n, chapter)
	}
	if chapter.Quiet = len(chapter.Summary)+len(chapter.Scenes) == 0; chapter.Quiet {
		chapter.Summary = nothingTold(chapter.Open)
	}
	f.draft = newDraft(f.options)
	f.closed++
	return chapter
}

func (f *Fold) narrator() *narrator {
	return &narrator{Options: f.options, game: f.game, names: f.draft.names, turns: map[string]int{}}
}

func (f *Fold) heading() string {
	switch session := f.draft.session; {
	case session.Number == 0 && f.game.Session.Number == 0:
		return "Before the first session"
	case session.Number == 0:
		return fmt.Sprintf("Since session %d", f.game.Session.Number)
	case oneLine(session.Title) == "":
		return fmt.Sprintf("Session %d", session.Number)
	default:
		return fmt.Sprintf("Session %d: %s", session.Number, oneLine(session.Title))
	}
}

// The words that a chapter aims for, with and without the rest of the page around it.
const (
	pageWords      = 400
	chronicleWords = 250
	frameWords     = 25 // the heading, the date and the footnote
)

func (f *Fold) tell(n *narrator, chapter *Chapter) {
	d := f.draft
	chapter.Summary = n.inShort(d)
	budget := chronicleWords
	if !f.options.Chronicle {
		budget = pageWords - chapter.Standing.length()
	}
	spare := d.choose(f.narrator(), budget-frameWords-chapter.Summary.length())
	for _, m := range d.moments {
		if m.attempt != nil {
			chapter.Tally.Rolls++
			if m.chosen && (m.attempt.action != "" || !m.isRoutine() || d.Depth == Full) {
				chapter.Tally.Told++
			}
		}
	}
	chapter.Scenes = n.scenes(d, spare, slices.Concat(chapter.Cast, chapter.NPCs))
	chapter.Footnote = chapter.Tally.footnote(d.rewinds)
}

func nothingTold(open bool) Prose {
	if open {
		return plain("There is nothing to tell yet.")
	}
	return plain("There is nothing to tell.")
}
