package recap

import (
	"math"
	"slices"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/recap/internal/english"
)

// deed is an attempt's action, in whichever shape a sentence needs.
type deed struct {
	*narrator
	english.Action
	label Prose // what to call the attempt if its action does not read as a verb
}

func (n *narrator) deed(who events.Ref, typed, noun string) deed {
	typed = oneLine(typed)
	d := deed{narrator: n, Action: english.ReadAction(typed, n.nameOf(who), n.pronouns(who)), label: plain(noun)}
	if n.Depth == Full && d.Infinitive == typed && !d.IsTry() { // the words can stay as they were typed
		d.Past = ""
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
	case d.Infinitive != "" && d.Depth == Full: // where every success is worded this way
		return d.vary([]string{"managed to {}", "was able to {}"}, words(d.Infinitive))
	case d.Infinitive != "":
		return say("managed to {}", words(d.Infinitive))
	}
	return d.labelled("succeeded")
}

func (d deed) failed() Prose {
	switch {
	case d.Effort && d.Past != "":
		return d.vary([]string{"{} in vain", "{} to no avail"}, words(d.Past))
	case d.IsTry():
		return say("chose to {}, in vain", words(d.Infinitive))
	case d.Effort:
		return say("tried in vain to {}", words(d.Infinitive))
	case d.Infinitive != "":
		return d.vary([]string{"failed to {}", "could not {}"}, words(d.Infinitive))
	}
	return d.labelled("failed")
}

// labelled gives an outcome to a name ("failed at “Stealth”") or to what may be a whole sentence.
func (d deed) labelled(outcome string) Prose {
	const longestName = 4
	if d.label.length() > longestName {
		return say("rolled for {} and {}", d.label, plain(outcome))
	}
	return say("{} at {}", plain(outcome), d.label)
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
		clause = n.win(a, d, harm, n.overcomes(m))
	}
	if n.last = a.alone(); harm != "" && a.against != nil { // the sentence ends on the roller
		n.last = a.who.ID
	}
	return clause, slices.SortedStableFunc(slices.Values(rest), func(a, b events.Data) int { return tellingOrder(a) - tellingOrder(b) })
}

// alone returns the roller, unless a pronoun could as well mean someone else in the roll.
func (a *attempt) alone() events.ID {
	if len(a.helpers) > 0 || a.against != nil {
		return ""
	}
	return a.who.ID
}

// tellingOrder puts what a roll did to people before what it did to the story, and the dream last.
func tellingOrder(fact events.Data) int {
	if filled, ok := fact.(*events.TrackFilled); ok {
		return 1 + slices.Index([]events.TrackKind{events.Challenge, events.Countdown, events.Nightmare, events.Dream}, filled.Kind)
	}
	return 0
}

// harmIn returns the character and the text of a hindrance or a Condition, if the fact is one.
func harmIn(fact events.Data) (events.ID, string) {
	if d, ok := fact.(*events.HindranceTaken); ok {
		return d.Who.ID, d.Text
	}
	if d, ok := fact.(*events.ConditionTaken); ok && !d.NPC {
		return d.Who.ID, d.Text
	}
	return "", ""
}

func harmTo(who events.Ref, fact events.Data) string {
	if id, text := harmIn(fact); id == who.ID {
		return text
	}
	return ""
}

func (n *narrator) actor(a *attempt) Prose {
	if a.resolve != "" {
		n.last = ""
		return say("{}, then", n.spentHope(a.who, a.resolve))
	}
	if len(a.helpers) == 0 {
		return n.name(a.who)
	}
	return n.vary([]string{"{}, helped by {},", "{}, backed by {},", "{}, with help from {},"}, n.name(a.who), n.everyone(a.helpers))
}

// opponent names the other side, unless the action already does.
func (n *narrator) opponent(a *attempt) Prose {
	if a.against == nil || english.Mentions(a.action, n.nameOf(*a.against)) {
		return nil
	}
	return n.name(*a.against)
}

func (n *narrator) win(a *attempt, d deed, harm string, overcomes bool) Prose {
	did, opponent := d.done(), n.opponent(a)
	switch {
	case a.hope && a.risk != events.Daring && a.result == won && d.Infinitive != "" && n.turn("try")%2 == 0:
		did = say("spent hope on a {} try {}, and succeeded", plain(string(a.risk)), d.purpose())
	case a.hope:
		did = n.vary([]string{"spent hope and {}", "drew on hope and {}"}, did)
	case opponent != nil && a.action == "" && a.result == scraped:
		did = say("held {} to a draw", opponent)
	case opponent != nil && a.result == scraped:
		did = say("{}, but {} made it a close thing", did, opponent)
	case opponent != nil:
		did = n.prevailed(a, d, did, overcomes)
	}
	clause := say("{} {}", n.actor(a), did)
	if a.upset > 0 {
		clause = n.againstOdds(a, clause)
	}
	return n.howWell(a, clause, harm)
}

// prevailed words a win over an opponent in the order in which it happened: the deed, and then the win.
func (n *narrator) prevailed(a *attempt, d deed, did Prose, overcomes bool) Prose {
	opponent := n.opponent(a)
	beat := say("got the better of {}", opponent)
	if overcomes {
		beat = say("{} {}", turn("overcame"), opponent)
	}
	switch {
	case a.action == "":
		return beat
	case !english.PointsBack(a.action):
		return say("{}, and {}", did, beat)
	case d.Effort:
		return say("took on {}, {}, and won", opponent, did)
	}
	return n.vary([]string{"took on {} and {}", "faced {} and {}"}, opponent, did) // "him" needs a name before it
}

// howWell ends the clause of a win with what it cost, or with how it shone.
func (n *narrator) howWell(a *attempt, clause Prose, harm string) Prose {
	switch {
	case english.IsState(harm):
		return say("{}, but was left {}", clause, phrase(harm))
	case harm != "":
		return n.vary([]string{"{}, at a price: {}", "{}, but it came at a cost: {}"}, clause, phrase(harm))
	case a.result == scraped && a.against == nil:
		return n.vary([]string{"{}, at a price", "{}, though not cleanly"}, clause)
	case a.result == scraped && n.opponent(a) == nil:
		return say("{}, but only just", clause)
	case a.result == shone:
		return n.vary([]string{"{}, and did it brilliantly", "{}, to great effect"}, clause)
	}
	return clause
}

func (n *narrator) againstOdds(a *attempt, clause Prose) Prose {
	oneIn := english.Number(int(math.Round(1 / a.upset)))
	return n.vary([]string{"against the odds, {}", "with about one chance in " + oneIn + ", {}", "it was a long shot, but {}"}, clause)
}

func (n *narrator) loss(a *attempt, d deed, harm string) Prose {
	var clause Prose
	switch opponent := n.opponent(a); {
	case a.hope && n.turn("in vain")%2 == 0:
		clause = say("{} spent hope {} but failed", n.actor(a), d.purpose())
	case a.hope:
		clause = say("even hope was not enough: {} {}", n.actor(a), d.failed())
	case opponent != nil && a.action == "":
		clause = say("{} lost to {}", n.actor(a), opponent)
	case opponent != nil && d.Infinitive != "" && (harm != "" || d.IsTry() || english.PointsBack(a.action)):
		clause = say("{} lost to {} in a bid {}", n.actor(a), opponent, d.purpose())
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
	case english.IsState(harm):
		return n.vary([]string{"{}, and was left {}", "{}, and ended up {}"}, clause, phrase(harm))
	}
	return n.vary([]string{"{}, and paid for it: {}", "{}, and it left a mark: {}", "{}, and suffered for it: {}"}, clause, phrase(harm))
}
