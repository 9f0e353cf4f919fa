package cosmic

import (
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/internal/house"
)

// UseTrait spends a Unique Trait's use, to avoid a roll or to clear a Condition. A d20 below the
// character's level then wins one more use in this session.
type UseTrait struct {
	Who   string `json:"who"`
	Trait string `json:"trait,omitzero"` // needed if several are ready
	Avoid string `json:"avoid,omitzero"` // the action, which counts as a hit
	Clear string `json:"clear,omitzero"`
	Dice  []int  `json:"dice,omitempty"`
	Draw  bool   `json:"draw,omitzero"`
}

func (UseTrait) Verb() string         { return "trait" }
func (c UseTrait) Needs() rules.Needs { return rules.Own(c.Who) }

func (c UseTrait) Decide(m *rules.Move) (rules.Command, error) {
	who, err := m.Active(&c.Who, "use a trait")
	if err != nil {
		return nil, err
	}
	if err := c.findTrait(m, who); err != nil {
		return nil, err
	}
	switch {
	case (c.Avoid == "") == (c.Clear == ""):
		err = rules.Invalid.Refuse("a Unique Trait does one of two things: give --avoid ACTION or --clear CONDITION")
	case c.Clear != "":
		err = findCondition(m, &c.Clear, who.Name, who.Cosmic.Conditions)
	default:
		err = rules.NeedText("the action", &c.Avoid)
	}
	if err != nil {
		return nil, err
	}
	use := &events.TraitUsed{Subject: rules.About(who.Ref), Trait: c.Trait, Avoid: c.Avoid, Clear: c.Clear, Level: who.Cosmic.Level}
	if used, _ := who.Cosmic.Uses(c.Trait); used == 0 || house.On(traitChains, m.State) {
		if use.Dice, err = rollD20(m, "the roll for another use", c.Dice, c.Draw); err != nil {
			return nil, err
		}
		use.Again = use.Dice[0].Face < use.Level
	} else if len(c.Dice) > 0 {
		return nil, rules.Invalid.Refuse("a second use rolls for no third (trait-chains=false): leave out --dice")
	}
	m.OpenSession()
	m.Emit(use)
	if c.Clear != "" {
		m.Emit(&events.ConditionCleared{Subject: use.Subject, Text: c.Clear})
	} else {
		use.Roll = m.NewID()
	}
	return c, nil
}

func (c *UseTrait) findTrait(m *rules.Move, who *projections.Character) error {
	traits, ready := who.Cosmic.Traits, who.Sheet().TraitsReady
	add := "add one with `retell character edit " + names.Word(who.Name) + " --trait TEXT`"
	switch {
	case c.Trait != "":
		if err := m.FindPhrase(rules.Search{What: "Unique Trait", Of: who.Name, Empty: add}, &c.Trait, traits); err != nil {
			return err
		}
	case len(traits) == 0:
		return rules.Illegal.Refuse("%s has no Unique Trait: %s", who.Name, add)
	case len(ready) > 1:
		return rules.Unknown.Refuse("%s has several Unique Traits: add --trait with %s", who.Name, names.Or(names.Each(ready, names.Word)))
	default:
		c.Trait = append(ready, traits[0])[0]
	}
	if _, ready := who.Cosmic.Uses(c.Trait); !ready {
		return rules.Illegal.Refuse("%s has no use of %s left in this session: "+
			"roll for it instead, with `retell task`; the trait is back next session",
			who.Name, names.Quoted(c.Trait))
	}
	return nil
}

func advance(m *rules.Move, who *projections.Character, c rules.Advance) error {
	switch {
	case c.Trait == "":
		return nil
	case who.Cosmic.TraitsOwed == 0:
		return rules.Illegal.Refuse("%s is owed no Unique Trait, which a level-up's d20 can win: "+
			"to give one anyway, use `retell character edit %s --trait TEXT`",
			who.Name, names.Word(who.Name))
	}
	err := rules.Phrase("Unique Trait", &c.Trait, who.Cosmic.Traits)
	m.Emit(&events.TraitGained{Subject: rules.About(who.Ref), Trait: c.Trait})
	return err
}
