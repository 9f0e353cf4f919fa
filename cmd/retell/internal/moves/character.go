package moves

import (
	"errors"
	"strings"

	"github.com/retell/retell/rules"
)

const (
	playerUsage   = "the `NAME` of the player"
	pronounsUsage = "the `PRONOUNS` that recaps use, such as she/her"
	aboutUsage    = "a `TEXT` that says who they are"
	reasonUsage   = "why, as a `TEXT` for the record"
	dropUsage     = "a whole `PHRASE` to take off the sheet"
)

func characterMoves() []Spec {
	return grouped(Table, Spec{
		Name: "character add", Args: "NAME", Short: "Bring a character to the table",
		Example: `character add "Old Wren" --pronouns she/her`,
		Bind: func(f Flags) Build {
			c := &rules.AddCharacter{}
			f.Text(&c.Player, "player", playerUsage)
			f.Text(&c.Pronouns, "pronouns", pronounsUsage)
			f.Text(&c.About, "about", aboutUsage)
			f.sheet(&c.Sheet)
			return from(c, &c.Name)
		},
	}, Spec{
		Name: "character edit", Args: "NAME", Short: "Change a sheet by hand, as a GM ruling",
		Example: `character edit Mara --hope +1 --reason "a gift"`,
		Bind: func(f Flags) Build {
			c := &rules.EditCharacter{}
			f.Text(&c.Name, "name", "the `NEW` name")
			f.optional(&c.Player, "player", playerUsage)
			f.optional(&c.Pronouns, "pronouns", pronounsUsage)
			f.optional(&c.About, "about", aboutUsage)
			choice(f, &c.Status, "status", "a `STATUS`: active, out or retired")
			f.List(&c.Drop, "drop", dropUsage)
			f.Text(&c.Reason, "reason", reasonUsage)
			f.sheet(&c.Sheet)
			return from(c, &c.Who)
		},
	}, Spec{
		Name: "character retire", Args: "NAME [TEXT]", Short: "Take a character out of play",
		Example: `character retire Tobin "He keeps the ferry now."`,
		Bind: func(Flags) Build {
			c := &rules.RetireCharacter{}
			return from(c, &c.Who, &c.Text)
		},
	}, Spec{
		Name: "advance", Args: "NAME", Short: "Take an advance that is owed",
		Example: `advance Mara --ability "False papers" --skill Sailing`,
		Bind: func(f Flags) Build {
			c := &rules.Advance{}
			f.Text(&c.Ability, "ability", "the new `ABILITY`, after a dream shift")
			f.Text(&c.Skill, "skill", "the new `SKILL`, after a dream shift")
			f.Text(&c.Trait, "trait", "the new Unique `TRAIT`, after a level-up")
			return from(c, &c.Who)
		},
	})
}

func (f Flags) sheet(into *rules.Fields) {
	f.Text(&into.Kit, "kit", "Hopes & Dreams: the `KIT`")
	f.phrases(&into.Skills, "skill", "Hopes & Dreams: a `SKILL`")
	f.phrases(&into.Abilities, "ability", "Hopes & Dreams: an `ABILITY`")
	f.phrases(&into.Hindrances, "hindrance", "Hopes & Dreams: a `HINDRANCE`")
	f.amount(&into.Hope, "hope", "Hopes & Dreams: hope, as `N`, +N or -N")

	f.each("approach", "COSMIC: a `NAME=SCORE`; one that a new character is not given is 3d6", func(typed string) error {
		for one := range strings.SplitSeq(typed, ",") {
			approach, score, ok := strings.Cut(strings.TrimSpace(one), "=")
			if !ok {
				return errors.New("write it with its score and no spaces, such as Direct=12")
			}
			if _, _, err := readNumber(score); err != nil {
				return err
			}
			into.Approaches = append(into.Approaches, rules.Score{Approach: approach, Value: rules.Amount(plainSign(score))})
		}
		return nil
	})
	f.phrases(&into.Specializations, "spec", "COSMIC: a `SPECIALIZATION`")
	f.phrases(&into.Traits, "trait", "COSMIC: a Unique `TRAIT`")
	f.amount(&into.XP, "xp", "COSMIC: XP, as `N`, +N or -N")
	f.amount(&into.Level, "level", "COSMIC: the level, as `N`, +N or -N")
	f.phrases(&into.Conditions, "condition", "COSMIC: a `CONDITION`")
	f.phrases(&into.Traumas, "trauma", "COSMIC: a `TRAUMA`")
	f.phrases(&into.Scars, "scar", "COSMIC: a `SCAR`")
}
