package replay

import (
	"cmp"
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/store"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/step"
	"github.com/retell/retell/replay/internal/private"
	"github.com/retell/retell/replay/internal/trail"
	"github.com/retell/retell/rules"
)

// Audit is all that a sound log holds about one move. The move was decided again from the game
// before it, and came out the same.
type Audit struct {
	Verified
	Imported      events.Seq // the latest import, from which the log has gone on under its present key, or 0
	Seats         projections.Seats
	Move          events.Move // see [View.AsShown]
	Secret        events.Data // what the move sealed, if that can be told
	Before, After *projections.State

	First       events.Move   // the move as it was first made, before any amendment
	Corrections []Replacement // the amendments that mended it, in order
	// For a move that is off the timeline, Left is the rewind that took it away. Now is what an
	// amendment has put in its place, and else Retry is the roll that was made instead, if any.
	Left       *events.Event
	Now, Retry events.Move

	Tries        []Try         // in order
	Rulings      []events.Move // the latest that bear on it, in order
	MoreRulings  int           // how many earlier ones do too
	Consequences []events.Move // the later moves that were tied to its roll
	Outcomes     []events.Move // what the table said came of it, each with its [events.OutcomeTold] first
	Edits        []events.Move // its strikes, rewordings and reveals, in order
	Talk         Talk

	LaterRulings []events.Move // the first that changed what its roll had changed, in order
	Disputes     []Disputed    // in order
	Date         string        // the day that the GM stated for its session, if any
}

// Replacement is a move that an amendment mended.
type Replacement struct {
	Was, Now events.Move
	Reason   string
}

// Try is another roll for the same thing, which was taken back.
type Try struct {
	Move   events.Move
	Rewind events.Event // what took it away
}

// mostRulings is how many rulings an audit holds.
const mostRulings = 8

// inquiry gathers one audit from a trail, and from no cache.
type inquiry struct {
	Audit
	trail   *trail.Trail
	log     store.Reader
	query   AuditQuery
	point   events.Move
	revised events.Seq // see [Auditor]
}

func (q *inquiry) gather() (err error) {
	if q.Move, err = q.find(); err != nil {
		return err
	}
	if q.First = q.Move; q.Move.IsTable() {
		return q.tableStates()
	}
	if q.Before, err = q.trail.State(q.Move[0].Prev); err != nil {
		return err
	}
	q.After = q.Before.Clone()
	q.After.ApplyMove(q.Move)
	q.Date = q.trail.Date(q.After.Session.Number, q.Move.Seq())
	for _, step := range []func() error{q.findVersions, q.findTalk, q.findFate, q.findTries, q.findRulings, q.findLaterRulings, q.findDisputes, q.findSecret, q.findOutcomes} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (q *inquiry) find() (events.Move, error) {
	seq, head := q.query.Event, events.Seq(q.Checkpoint.Size)
	switch {
	case seq < 0 || seq > head:
		return nil, noEvent(seq, head)
	case seq > q.point.End():
		return nil, rules.Unknown.Because("%v had not been recorded at that point, which is %v", seq, q.point.End()).
			Hint("leave out --at")
	case seq > 0:
		return q.trail.Move(seq)
	}
	for move, err := range q.trail.Back(q.point.Tip()) {
		if err != nil || len(move.Pools()) > 0 {
			return move, err
		}
		if secret, _, err := q.open(move); err != nil || events.PoolsOf(secret) != nil {
			return move, err
		}
	}
	return nil, rules.Unknown.Because("there is no roll on this timeline yet").Advise("name any move").
		Hint(", as in %s", step.To("audit").Arg("event", q.point.Main().Seq))
}

// tableStates finds the game on either side of a table move. An amendment counts as one.
func (q *inquiry) tableStates() (err error) {
	if rewind, ok := q.Move[0].Data.(*events.TimelineRewound); ok && rewind.Kind == events.ByAmend {
		if q.Move, err = q.trail.Move(q.trail.AmendmentOf(q.Move.Seq()).Closing); err != nil {
			return err
		}
		q.First = q.Move
	}
	from := q.Move.Tip()
	switch d := q.Move[0].Data.(type) {
	case *events.TimelineRewound:
		from = d.From
	case *events.TimelineAmended:
		from = d.From
	}
	if q.Before, err = q.trail.State(from); err == nil {
		q.After, err = q.trail.State(q.Move.Tip())
	}
	return err
}

// findVersions follows the move back through the amendments that made it again.
func (q *inquiry) findVersions() error {
	for origin := q.First[0].Origin; origin != nil && !q.First.IsInsertion(); origin = q.First[0].Origin {
		was, err := q.trail.Move(origin.Move)
		if err != nil {
			return err
		}
		if origin.Corrected {
			opening, err := q.trail.Move(q.trail.AmendmentOf(q.First.Seq()).Rewind)
			if err != nil {
				return err
			}
			rewind, _ := opening[0].Data.(*events.TimelineRewound)
			q.Corrections = slices.Insert(q.Corrections, 0, Replacement{was, q.First, rewind.Reason})
		}
		q.First = was
	}
	return nil
}

// findFate finds what has become of the move, and what followed from it.
func (q *inquiry) findFate() (err error) {
	line := q.trail.Timeline(q.point.Tip())
	if line.Has(q.Move.Seq()) {
		return q.findConsequences(line)
	}
	absences := q.trail.Absences(q.Move.Seq(), q.point.End())
	left := absences[len(absences)-1].Left
	rewind, err := q.trail.Move(left.Seq)
	if err != nil {
		return err
	}
	q.Left = &rewind[0]
	if q.Now, err = q.versionOn(line, q.First.Seq()); err == nil && q.Now == nil {
		q.Retry, err = q.trail.Retry(line, q.Move, left.Seq)
	}
	return cmp.Or(err, q.findConsequences(q.trail.Timeline(left.From)))
}

// versionOn returns the move of a timeline that was first made at an event, or nil.
func (q *inquiry) versionOn(line trail.Timeline, first events.Seq) (events.Move, error) {
	if line.Has(first) {
		return q.trail.Move(first)
	}
	for _, amendment := range slices.Backward(q.trail.Amendments()) {
		if first < amendment.Oldest || first > amendment.Newest || !line.Has(amendment.Rewind+1) {
			continue
		}
		for move, err := range q.trail.Moves(amendment.Rewind+1, amendment.Closing-1) {
			if err != nil || move.First() == first && line.Has(move.Seq()) {
				return move, err
			}
		}
	}
	return nil, nil
}

// findConsequences reads on for as long as the rules remember the move's roll.
func (q *inquiry) findConsequences(line trail.Timeline) error {
	state := q.After.Clone()
	own := func(roll *projections.Roll) bool { return roll.Move == q.Move.Seq() }
	roll := state.LatestRoll(own)
	if roll == nil {
		return nil
	}
	for move, err := range q.trail.After(line, q.Move.End()) {
		if err != nil {
			return err
		}
		state.ApplyMove(move)
		now := state.LatestRoll(own)
		if now == nil {
			break
		}
		if len(now.Followed) > len(roll.Followed) {
			q.Consequences, roll = append(q.Consequences, move), now
		}
	}
	return nil
}

func (q *inquiry) findTries() error {
	audited := trail.Audited{Move: q.Move, First: q.First, Until: q.point.End()}
	for _, correction := range q.Corrections {
		audited.Corrections = append(audited.Corrections, correction.Now.Seq())
	}
	if q.Left != nil {
		audited.Left = q.Left.Seq
	}
	tries, err := q.trail.Tries(audited)
	if err != nil {
		return err
	}
	for _, move := range tries {
		if absences := q.trail.Absences(move.Seq(), audited.Until); len(absences) > 0 {
			rewind, err := q.trail.Move(absences[0].Left.Seq)
			if err != nil {
				return err
			}
			q.Tries = append(q.Tries, Try{move, rewind[0]})
		}
	}
	return nil
}

func (q *inquiry) findRulings() (err error) {
	all := q.trail.Rulings(q.Move, q.Before)
	q.MoreRulings = max(0, len(all)-mostRulings)
	q.Rulings, err = q.trail.Each(all[q.MoreRulings:])
	return err
}

func (q *inquiry) findSecret() (err error) {
	q.Secret, q.Edits, err = q.open(q.Move)
	return err
}

// open returns a move's secret if it can be told, and the move's edits.
func (q *inquiry) open(move events.Move) (events.Data, []events.Move, error) {
	edits, err := q.trail.Edits(move)
	sealing, ok := move[0].Data.(*events.SecretSealed)
	if err != nil || !ok {
		return nil, edits, err
	}
	var sealed []byte
	edits = slices.DeleteFunc(edits, func(edit events.Move) bool {
		revealed, ok := edit[0].Data.(*events.SecretRevealed)
		if ok && revealed.Hash == sealing.Hash {
			sealed = []byte(revealed.Secret)
		}
		return ok && revealed.Hash != sealing.Hash // of another version of the move
	})
	if sealed == nil && q.query.Secrets {
		sealed, err = private.Secret.Get(q.log, sealing.Hash)
	}
	if err != nil || sealed == nil {
		return nil, edits, err
	}
	secret, err := checkSecret(move.Seq(), sealing, sealed)
	return secret.Data, edits, err
}
