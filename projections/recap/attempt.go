package recap

import (
	"math"
	"slices"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/recap/internal/english"
)

// result is how an attempt came out, in either game.
type result int

const (
	lost    result = iota
	scraped        // a tie or a draw
	won
	shone // extraordinary
)

var results = map[events.Outcome]result{
	events.Failure: lost, events.Tie: scraped, events.Success: won,
	events.Miss: lost, events.Draw: scraped, events.Hit: won, events.Extraordinary: shone,
}

// longOdds is the chance at or below which a win is remarkable. Two dice against three fall within it.
const longOdds = 0.3

// attempt is a check, a task or an opposed roll, in the terms that they share.
type attempt struct {
	roll    events.ID
	who     events.Ref
	action  string
	noun    string // for an attempt with no action: "a desperate check"
	result  result
	helpers []events.Ref
	against *events.Ref
	hope    bool
	stakes  int     // how much rode on it, from 0 to 9
	upset   float64 // the winner's chance, if a character won against long odds
}

func attemptOf(fact events.Data) *attempt {
	switch d := fact.(type) {
	case *events.CheckRolled:
		return checkAttempt(d)
	case *events.TaskRolled:
		return taskAttempt(d)
	case *events.OpposedRolled:
		return opposedAttempt(d)
	}
	return nil
}

// upset returns the chance that a roll had of these outcomes, if that was long odds, or else 0.
func upset(roll events.Data, outcomes ...events.Outcome) float64 {
	odds, _ := projections.OddsOf(roll)
	if chance := odds.Of(outcomes...); chance <= longOdds {
		return chance
	}
	return 0
}

func (a *attempt) weight() int {
	switch {
	case a.upset > 0, a.hope && a.result == lost:
		return key
	case a.action == "":
		return slight
	case a.result == shone:
		return notable + a.stakes
	case a.hope, a.against != nil, len(a.helpers) > 0:
		return minor + a.stakes
	}
	return routine + a.stakes
}

func (m *moment) isRoutine() bool {
	a := m.attempt
	return a != nil && m.weight < minor && !a.hope && a.against == nil && len(a.helpers) == 0
}

// deed is an attempt's action, in whichever shape a sentence needs.
type deed struct {
	*narrator
	english.Action
	label Prose // what to call the attempt if its action does not read as a verb
}

func (n *narrator) deed(who events.Ref, typed, noun string) deed {
	typed = oneLine(typed)
	d := deed{narrator: n, Action: english.ReadAction(typed, n.nameOf(who), n.pronouns(who)), label: plain(noun)}
	if n.Depth == Full {
		if d.Past = ""; d.Infinitive != typed {
			d.Infinitive = ""
		}
	}
	if typed != "" {
		d.label = say("“{}”", words(typed))
	}
	return d
}

func (d deed) done() Prose {
	switch {
	case d.Past != "":
		return words(d.Past)
	case d.Infinitive != "":
		return say("managed to {}", words(d.Infinitive))
	}
	return say("succeeded at {}", d.label)
}

func (d deed) failed() Prose {
	switch {
	case d.Effort && d.Past != "":
		return d.vary([]string{"{} in vain", "{} to no avail"}, words(d.Past))
	case d.Effort:
		return say("tried in vain to {}", words(d.Infinitive))
	case d.Infinitive != "":
		return d.vary([]string{"failed to {}", "could not {}"}, words(d.Infinitive))
	}
	return say("failed at {}", d.label)
}

// purpose follows "spent hope" or "used a trait".
func (d deed) purpose() Prose {
	if d.Infinitive != "" {
		return say("to {}", words(d.Infinitive))
	}
	return say("on {}", d.label)
}

// roll words a moment's attempt with what it did to the roller, and returns the facts still to tell.
func (n *narrator) roll(m *moment) (Prose, []events.Data) {
	a, rest := m.attempt, m.facts[1:]
	var harm string
	if i := slices.IndexFunc(rest, func(fact events.Data) bool { return harmTo(a.who, fact) != "" }); i >= 0 {
		harm, rest = harmTo(a.who, rest[i]), slices.Concat(rest[:i], rest[i+1:])
	}
	var clause Prose
	if d := n.deed(a.who, a.action, a.noun); a.result == lost {
		clause = n.loss(a, d, harm)
	} else {
		clause = n.win(a, d, harm)
	}
	if n.last = ""; len(a.helpers) == 0 && (a.against == nil || n.game.Character(a.against.ID) == nil) {
		n.last = a.who.ID
	}
	return clause, rest
}

func harmTo(who events.Ref, fact events.Data) string {
	if d, ok := fact.(*events.HindranceTaken); ok && d.Who.ID == who.ID {
		return d.Text
	}
	if d, ok := fact.(*events.ConditionTaken); ok && d.Who.ID == who.ID && !d.NPC {
		return d.Text
	}
	return ""
}

func (n *narrator) actor(a *attempt) Prose {
	if len(a.helpers) == 0 {
		return n.name(a.who)
	}
	return n.vary([]string{"{}, helped by {},", "{}, with {},"}, n.name(a.who), n.everyone(a.helpers))
}

// opponent names the other side, unless the action already does.
func (n *narrator) opponent(a *attempt) Prose {
	if a.against == nil || english.Mentions(a.action, n.nameOf(*a.against)) {
		return nil
	}
	return n.name(*a.against)
}

func (n *narrator) win(a *attempt, d deed, harm string) Prose {
	did, opponent := d.done(), n.opponent(a)
	switch {
	case a.hope:
		did = n.vary([]string{"spent hope and {}", "drew on hope and {}"}, did)
	case opponent != nil && a.action == "" && a.result == scraped:
		return say("{} and {} were evenly matched", n.actor(a), opponent)
	case opponent != nil && a.action == "":
		did = say("got the better of {}", opponent)
	case opponent != nil && a.result == scraped:
		did = say("{}, but {} made it a close thing", did, opponent)
	case opponent != nil:
		did = n.vary([]string{"got the better of {} and {}", "outdid {} and {}"}, opponent, did)
	}
	clause := say("{} {}", n.actor(a), did)
	if a.upset > 0 {
		clause = n.againstOdds(a, clause)
	}
	switch {
	case english.IsState(harm):
		return say("{}, but was left {}", clause, phrase(harm))
	case harm != "":
		return n.vary([]string{"{}, at a price: {}", "{}, but it came at a cost: {}"}, clause, phrase(harm))
	case a.result == scraped && a.against == nil:
		return n.vary([]string{"{}, at a price", "{}, though not cleanly"}, clause)
	case a.result == scraped && opponent == nil:
		return say("{}, but only just", clause)
	case a.result == shone:
		return n.vary([]string{"{}, and brilliantly", "{}, and then some"}, clause)
	}
	return clause
}

func (n *narrator) againstOdds(a *attempt, clause Prose) Prose {
	frames := []string{"against the odds, {}", "with about one chance in " + english.Number(int(math.Round(1/a.upset))) + ", {}", "it was a long shot, but {}"}
	return n.vary(frames, clause)
}

func (n *narrator) loss(a *attempt, d deed, harm string) Prose {
	var clause Prose
	switch opponent := n.opponent(a); {
	case a.hope && n.turn("in vain")%2 == 0:
		clause = say("{} spent hope {}, in vain", n.actor(a), d.purpose())
	case a.hope:
		clause = say("even hope was not enough: {} {}", n.actor(a), d.failed())
	case opponent != nil && a.action == "":
		clause = say("{} lost to {}", n.actor(a), opponent)
	case opponent != nil && d.Infinitive != "":
		clause = n.vary([]string{"{} tried {}, but {} won out", "{} set out {}, but lost to {}"}, n.actor(a), d.purpose(), opponent)
	case opponent != nil:
		clause = say("{} lost to {} {}", n.actor(a), opponent, d.purpose())
	default:
		clause = say("{} {}", n.actor(a), d.failed())
	}
	if a.upset > 0 {
		clause = say("{}, against the odds", clause)
	}
	switch {
	case harm == "":
		return clause
	case strings.Contains(clause.String(), ", but "): // a third part would be one too many
		return paragraph(clause, say("it cost {}: {}", n.object(a.who), phrase(harm)))
	case english.IsState(harm):
		return n.vary([]string{"{}, and was left {}", "{}, and ended up {}"}, clause, phrase(harm))
	}
	return n.vary([]string{"{}, and paid for it: {}", "{}, and it left a mark: {}", "{}, and came off worse: {}"}, clause, phrase(harm))
}

func (n *narrator) object(who events.Ref) Prose {
	if pronoun := n.pronouns(who).Object; pronoun != "" && pronoun != "them" {
		return plain(pronoun)
	}
	return n.name(who)
}
