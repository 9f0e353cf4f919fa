package explain

import (
	"slices"

	"github.com/retell/retell/cmd/retell/internal/report/card"
	"github.com/retell/retell/cmd/retell/internal/report/changes"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/schema"
)

// Mention is a move on one line.
type Mention struct {
	Event events.Seq `json:"event"` // the number that people see
	Text  string     `json:"text"`
}

func mention(v replay.View, move events.Move) (Mention, error) {
	shown, err := card.In(v, move)
	return Mention{shown.Event, shown.Summary()}, err
}

func mentionAt(v replay.View, seq events.Seq) (Mention, error) {
	move, err := v.Move(seq)
	if err != nil {
		return Mention{}, err
	}
	return mention(v, move)
}

func (m Mention) print(out *screen.Screen, margin string) {
	out.Line(screen.Faint.Of(margin+m.Event.String()+"  "), screen.Plain.Of(m.Text))
}

// Diff is how the game at one point differs from the game at another, on any two timelines.
type Diff struct {
	From    Mention          `json:"from"` // the game's latest move at each point
	To      Mention          `json:"to"`
	Lost    Stretch          `json:"lost"`   // the moves that lead only to From
	Gained  Stretch          `json:"gained"` // and those that lead only to To
	Changes []changes.Change `json:"changes"`
}

// Stretch is the latest moves of a part of a timeline, in order.
type Stretch struct {
	Moves []Mention `json:"moves"`
	More  bool      `json:"more"` // there are earlier ones too
	// Copies counts those that are left out, because an amendment carried them over to the other side.
	Copies int `json:"copies"`
}

// mostListed is how many moves a stretch names, unless that would hide just one.
const mostListed = 8

// DiffOf compares two views of one campaign.
func DiffOf(from, to replay.View) (d Diff, err error) {
	if d.From, err = mentionAt(from, from.Tip()); err != nil {
		return Diff{}, err
	}
	if d.To, err = mentionAt(to, to.Tip()); err != nil {
		return Diff{}, err
	}
	if d.Lost, d.Gained, err = parting(from, to); err != nil {
		return Diff{}, err
	}
	before, err := from.State()
	if err != nil {
		return Diff{}, err
	}
	after, err := to.State()
	if err != nil {
		return Diff{}, err
	}
	d.Changes, err = changesAcross(from, to, before, after)
	return d, err
}

// changesAcross compares the games of two views, of which either may lead to the other.
func changesAcross(from, to replay.View, before, after *projections.State) ([]changes.Change, error) {
	if ahead, err := to.OnTimeline(from.Tip()); ahead || err != nil {
		return changes.Between(before, after), err
	}
	if behind, err := from.OnTimeline(to.Tip()); behind || err != nil {
		return changes.Across(after, before, after), err
	}
	return changes.Across(&projections.State{}, before, after), nil
}

// parting returns the moves that lead only to one view, and only to the other. A move and an
// amendment's copy of it count as the same.
func parting(from, to replay.View) (lost, gained Stretch, err error) {
	ahead, err := to.OnTimeline(from.Tip())
	if err != nil {
		return lost, gained, err
	}
	behind, err := from.OnTimeline(to.Tip())
	if err != nil {
		return lost, gained, err
	}
	reach := mostListed + 2
	if !ahead && !behind {
		reach += 2 * schema.MaxAmendReach
	}
	here, err := onlyOn(from, to, reach)
	if err != nil {
		return lost, gained, err
	}
	there, err := onlyOn(to, from, reach)
	return stretchOf(here, there, reach), stretchOf(there, here, reach), err
}

// version tells a move from another, but not from a copy that reads the same.
type version struct {
	first         events.Seq
	command, dice string
}

type listed struct {
	Mention
	version version
}

// onlyOn returns the latest moves that lead to one view and not to another, the latest first.
func onlyOn(here, there replay.View, most int) (only []listed, err error) {
	for move, err := range here.MovesBack(here.Whole()) {
		if err != nil {
			return nil, err
		}
		if shared, err := there.OnTimeline(move.Seq()); shared || len(only) == most || err != nil {
			return only, err
		}
		said := version{move.First(), move[0].Command.Name + string(move[0].Command.Args), faces(move)}
		shown, err := mention(here, move)
		if err != nil {
			return nil, err
		}
		only = append(only, listed{shown, said})
	}
	return only, nil
}

func stretchOf(only, others []listed, reach int) Stretch {
	copied := map[version]bool{}
	for _, other := range others {
		copied[other.version] = true
	}
	s := Stretch{More: len(only) == reach}
	for _, move := range only {
		if copied[move.version] {
			s.Copies++
		} else {
			s.Moves = append(s.Moves, move.Mention)
		}
	}
	if s.More = s.More || len(s.Moves) > mostListed+1; s.More {
		s.Moves = s.Moves[:min(len(s.Moves), mostListed)]
	}
	slices.Reverse(s.Moves)
	return s
}

// Print writes the comparison for a terminal.
func (d Diff) Print(out *screen.Screen) {
	d.From.print(out, "From ")
	d.To.print(out, "To   ")
	lost, gained := "Going back over", "On the way"
	if len(d.Lost.Moves) > 0 && len(d.Gained.Moves) > 0 {
		lost, gained = "Only on the timeline of "+d.From.Event.String(), "Only on the timeline of "+d.To.Event.String()
	}
	d.Lost.print(out, lost)
	d.Gained.print(out, gained)
	if copies := d.Gained.Copies; copies > 0 {
		out.Line(screen.Span{}, screen.Faint.Of(names.Count(copies, "more move is", "more moves are")+" on both, under other numbers."))
	}
	printChanges(out, d.Changes)
}

func (s Stretch) print(out *screen.Screen, heading string) {
	if len(s.Moves) == 0 {
		return
	}
	out.Say(heading + ":")
	if s.More {
		out.Line(screen.Indent(2),
			screen.Faint.Of("… earlier moves, which `retell log --at "+s.Moves[len(s.Moves)-1].Event.String()+"` shows"))
	}
	for _, move := range s.Moves {
		move.print(out, "  ")
	}
}

func printChanges(out *screen.Screen, all []changes.Change) {
	if len(all) == 0 {
		out.Say("No sheet or track changes.")
		return
	}
	out.Say("What changes:")
	for _, change := range all {
		out.Line(screen.Indent(2), screen.Plain.Of(change.String()))
	}
}
