package vault

import (
	"fmt"
	"strings"

	"github.com/retell/retell/cmd/retell/internal/escape"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
)

var listNames = map[events.Field]string{
	events.FieldSkill: "Skills", events.FieldAbility: "Abilities", events.FieldHindrance: "Hindrances",
	events.FieldSpecialization: "Specializations", events.FieldTrait: "Unique Traits", events.FieldCondition: "Conditions",
	events.FieldTrauma: "Traumas", events.FieldScar: "Scars", events.FieldResistance: "Resistances",
}

// sheet is the rows of a character's or an NPC's note, and the properties that Obsidian can sort it by.
type sheet struct {
	rows       []string
	properties []property
}

func (s *sheet) row(label string, items ...string) {
	if text := strings.Join(names.Each(items, escape.Markdown), " · "); text != "" {
		s.rows = append(s.rows, "- **"+label+":** "+text)
	}
}

func (s *sheet) text(label, text string) {
	s.row(label, text)
	s.properties = append(s.properties, textProperty(strings.ToLower(label), text))
}

func (s *sheet) number(label string, n int) {
	s.row(label, fmt.Sprint(n))
	s.properties = append(s.properties, plainProperty(strings.ToLower(label), n))
}

func (s *sheet) lists(lists []projections.List) {
	for _, list := range lists {
		s.row(listNames[list.Field], *list.Items...)
	}
}

func (w *writer) character(c *projections.Character) note {
	var s sheet
	s.text("Player", c.Player)
	s.row("Pronouns", c.Pronouns)
	s.text("Status", string(c.Status))
	if c.Hopes != nil {
		s.text("Kit", c.Hopes.Kit)
		s.number("Hope", c.Hopes.Hope)
	}
	if c.Cosmic != nil {
		s.number("Level", c.Cosmic.Level)
		s.number("XP", c.Cosmic.XP)
		s.row("Approaches", names.Each(c.Cosmic.Approaches, func(a projections.Approach) string {
			return fmt.Sprint(a.Name, " ", a.Score)
		})...)
	}
	s.lists(c.Lists())
	return w.noteOn(c.Ref, "character", c.About, s)
}

func (w *writer) npc(npc projections.NPC) note {
	var s sheet
	status := "active"
	if npc.Overcome {
		status = "overcome"
	}
	s.text("Status", status)
	s.number("Score", npc.Score)
	s.lists(npc.Lists())
	return w.noteOn(npc.Ref, "npc", "", s)
}

func (w *writer) noteOn(who events.Ref, kind, about string, s sheet) note {
	text := "# " + escape.Markdown(who.Name) + "\n"
	if about != "" {
		text += "\n" + escape.Markdown(strings.Join(strings.Fields(about), " ")) + "\n"
	}
	text += section("Sheet", s.rows)
	if story := w.stories[who.ID]; story != nil {
		text += story.String()
		delete(w.stories, who.ID)
	}
	properties := append([]property{plainProperty("type", kind), listProperty("aliases", who.Name)}, s.properties...)
	return note{w.id(string(who.ID)), append(properties, w.campaignProperty(), listProperty("tags", "retell/"+kind)), text}
}
