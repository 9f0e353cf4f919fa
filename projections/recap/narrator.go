package recap

import (
	"cmp"
	"strings"

	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/recap/internal/english"
)

// narrator words one chapter. It calls everyone by the name and pronouns that they have as the
// chapter ends, so that a misspelling put right is right throughout.
type narrator struct {
	Options
	game  *projections.State
	names map[events.ID]string
	turns map[string]int // how often each choice of frames was made
	last  events.ID      // whom a pronoun would now be taken for
}

// vary says the parts in each of the frames by turns, so that no two neighbours sound alike.
func (n *narrator) vary(frames []string, parts ...Prose) Prose {
	return say(frames[n.turn(frames[0])%len(frames)], parts...)
}

func (n *narrator) turn(choice string) int {
	n.turns[choice]++
	return n.turns[choice] - 1
}

func (n *narrator) nameOf(who events.Ref) string {
	if c := n.game.Character(who.ID); c != nil {
		return c.Name
	}
	if npc := n.game.Cosmic.NPC(who.ID); npc != nil {
		return npc.Name
	}
	return cmp.Or(n.names[who.ID], who.Name)
}

// name names a character or an NPC, after which a pronoun would be unclear.
func (n *narrator) name(who events.Ref) Prose {
	n.last = ""
	named := Span{Kind: Character, Text: oneLine(n.nameOf(who)), ID: who.ID}
	if n.game.Character(who.ID) == nil {
		named.Kind = NPC
		if english.HasArticle(named.Text) && n.Depth != Full {
			named.Text = strings.ToLower(named.Text[:1]) + named.Text[1:]
		}
	}
	return Prose{named}
}

func (n *narrator) everyone(who []events.Ref) Prose { return list(each(who, n.name)) }

func (n *narrator) pronouns(who events.Ref) english.Pronouns {
	if c := n.game.Character(who.ID); c != nil {
		return english.ReadPronouns(c.Pronouns)
	}
	return english.Pronouns{}
}

// subject starts a clause about someone: with a pronoun, if the clause before was about them too.
func (n *narrator) subject(who events.Ref) Prose {
	if pronoun := n.pronouns(who).Subject; pronoun != "" && n.last == who.ID {
		return plain(pronoun)
	}
	named := n.name(who)
	n.last = who.ID
	return named
}

// was is a subject with the verb that agrees with it.
func (n *narrator) was(who events.Ref) Prose {
	subject := n.subject(who)
	if subject[0].Kind == Plain && subject[0].Text == "they" {
		return say("{} were", subject)
	}
	return say("{} was", subject)
}

func (n *narrator) track(ref events.Ref) Prose {
	return Prose{{Kind: Track, Text: oneLine(cmp.Or(n.names[ref.ID], ref.Name)), ID: ref.ID}}
}

// opening is the table's words at the start of a sentence.
func (n *narrator) opening(text string) Prose {
	n.last = ""
	if text = oneLine(text); n.Depth != Full && strings.Contains(text, " ") {
		text = english.Capitalise(text)
	}
	return words(text)
}

// tell words a moment: what happened, then each thing that came of it.
func (n *narrator) tell(m *moment) Prose {
	n.last = ""
	var clauses []Prose
	facts := m.facts
	if m.attempt != nil {
		var roll Prose
		roll, facts = n.roll(m)
		clauses = append(clauses, roll)
	}
	for _, fact := range facts {
		clauses = append(clauses, n.tellPlay(fact, m), n.tellHopes(fact, m), n.tellCosmic(fact, m))
	}
	told := paragraph(clauses...)
	if m.secret {
		return say("Behind the screen: {}", told)
	}
	return told
}

// harm is a hindrance or a Condition that no roll of the character's own explains.
func (n *narrator) harm(who events.Ref, text, noun string, m *moment) Prose {
	switch {
	case english.IsState(text):
		return say("{} left {}", n.was(who), phrase(text))
	case m.attempt != nil:
		return n.vary([]string{"{} paid for it: {}", "{} took the brunt: {}"}, n.subject(who), phrase(text))
	}
	return say("{} took a {}: {}", n.subject(who), plain(noun), phrase(text))
}

// relief is a hindrance or a Condition cleared, and how.
func (n *narrator) relief(who events.Ref, text, how string) Prose {
	if english.IsState(text) {
		return explained(say("{} no longer {}", n.was(who), phrase(text)), how)
	}
	return explained(n.vary([]string{"{} got over {}", "{} shook off {}"}, n.subject(who), phrase(text)), how)
}
