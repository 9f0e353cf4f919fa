package replay

import (
	"cmp"
	"slices"

	"github.com/retell/retell/events"
)

// AsShown returns a move for people to read. The log names other moves by their first events, and
// the copy names each by the number that people see: that of the roll, not of the hope spent on it.
func (v View) AsShown(move events.Move) (events.Move, error) {
	return asShown(move, v.Move, v.Standing)
}

// asShown is [View.AsShown] from the trail, on the move's own timeline.
func (q *inquiry) asShown(move events.Move) (events.Move, error) {
	return asShown(move, q.trail.Move, func(first events.Seq) (events.Move, error) {
		return q.versionOn(q.trail.Timeline(move.Tip()), first)
	})
}

// asShown reads moves through find, and through standing the latest version of one, if the timeline has any.
func asShown(move events.Move, find, standing func(events.Seq) (events.Move, error)) (_ events.Move, err error) {
	if _, told := move[0].Data.(*events.OutcomeTold); !told && !move.IsTable() && move[0].Origin == nil {
		return move, nil
	}
	renumber := func(seq *events.Seq) {
		named, findErr := find(*seq)
		if err = cmp.Or(err, findErr); findErr == nil {
			*seq = named.Main().Seq
		}
	}
	move = slices.Clone(move)
	first := &move[0]
	if first.Origin != nil && !move.IsCopy() {
		first.Origin = new(*first.Origin)
		renumber(&first.Origin.Move)
	}
	// An edit records its move as first made. People named it as it stands, after any amendment.
	var command Command
	if move.IsTable() {
		command, _ = recordedCommand(first.Command)
	}
	switch d := first.Data.(type) {
	case *events.OutcomeTold:
		d = own(first, d)
		roll, findErr := standing(d.Move)
		if err = cmp.Or(err, findErr); roll != nil {
			d.Move = roll.Main().Seq
		} else {
			renumber(&d.Move)
		}
	case *events.TimelineRewound:
		d = own(first, d)
		renumber(&d.From)
		renumber(&d.To)
	case *events.TimelineAmended:
		d = own(first, d)
		renumber(&d.Move)
		d.Dropped = slices.Clone(d.Dropped)
		for i := range d.Dropped {
			renumber(&d.Dropped[i])
		}
	case *events.DisputeRaised:
		dispute, _ := command.(Dispute)
		d = own(first, d)
		d.Move = cmp.Or(dispute.Event, d.Move)
		renumber(&d.Move)
	case *events.BookmarkSet:
		renumber(&own(first, d).Move)
	case *events.MoveStruck:
		strike, _ := command.(Strike)
		d = own(first, d)
		d.Move = cmp.Or(strike.Event, d.Move)
		renumber(&d.Move)
	case *events.MoveStarred:
		star, _ := command.(Star)
		d = own(first, d)
		d.Move = cmp.Or(star.Event, d.Move)
		renumber(&d.Move)
	case *events.MoveReworded:
		reword, _ := command.(Reword)
		d = own(first, d)
		d.Move = cmp.Or(reword.Event, d.Move)
		renumber(&d.Move)
	case *events.SecretRevealed:
		reveal, _ := command.(Reveal)
		own(first, d).Move = cmp.Or(reveal.Event, d.Move)
	}
	return move, err
}

// own gives an event a copy of its data, and returns that.
func own[T any, P interface {
	*T
	events.Data
}](e *events.Event, data P) P {
	data = new(*data)
	e.Data = data
	return data
}
