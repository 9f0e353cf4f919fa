package card

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/retell/retell/cmd/retell/internal/games"
	"github.com/retell/retell/cmd/retell/internal/games/shared"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/projections/step"
)

// GameTitle returns the books that a campaign's rules come from.
func GameTitle(rules string) string {
	return names.And(names.Each(games.Played(&projections.State{Rules: rules}), func(game shared.Game) string { return game.Title }))
}

func (c *writer) describePlay(e *events.Event) {
	switch d := e.Data.(type) {
	case *events.CampaignStarted:
		c.Say("%s begins, playing %s", d.Title, GameTitle(d.Rules))
	case *events.HouseRuleSet:
		c.Say("House rule: %s=%s (it was %s)", d.Key, d.Value, d.Was)
	case *events.SessionStarted:
		c.Say("%s", shared.Titled(fmt.Sprintf("Session %d starts", d.Number), d.Title))
		c.Detail("Played on", d.Date)
	case *events.SessionEnded:
		c.Say("Session %d ends", d.Number)
		c.Detail("Absent", names.And(names.Of(d.Absent)))
		c.Offer("For the group", step.To("recap").Flag("session", d.Number))
	case *events.SceneStarted:
		c.Say("%s", shared.Titled(fmt.Sprintf("Scene %d.%d starts", d.Session, d.Number), d.Title))
	case *events.SceneEnded:
		c.Say("%s", shared.Titled(fmt.Sprintf("Scene %d.%d ends", d.Session, d.Number), d.Title))
	case *events.NoteWritten:
		c.note(d)
	case *events.SummaryWritten:
		c.Say("Session %d, in short: %s", d.Session, d.Text)
	case *events.OutcomeTold:
		if d.Move == 0 {
			c.Say("Then: %s", Outcome(d))
		} else {
			c.Say("Then, after %v: %s", d.Move, Outcome(d))
		}
	case *events.OracleAnswered:
		c.oracle(d)
	case *events.DiceRolled:
		c.freeRoll(d)
	case *events.SecretSealed:
		c.Say("The GM sealed a secret")
	default:
		c.describeCharacter(e)
	}
}

func (c *writer) note(d *events.NoteWritten) {
	label := "Note"
	switch {
	case d.Aside:
		label = "Aside"
	case d.Scene != 0:
		label = fmt.Sprintf("Note for scene %d.%d", d.Session, d.Scene)
	case d.Session != 0:
		label = fmt.Sprintf("Note for session %d", d.Session)
	}
	if d.Star {
		label += " ★"
	}
	c.Say("%s: %s", label, d.Text)
}

// Outcome says what came of a roll: any question, and then its answer.
func Outcome(d *events.OutcomeTold) string {
	text := d.Text
	if d.Ask != "" {
		text = d.Ask + " — " + text
	}
	if d.Star {
		text = "★ " + text
	}
	return text
}

func (c *writer) oracle(d *events.OracleAnswered) {
	c.Say("Oracle: %s", d.Question)
	c.Roll(d, "2d6")
	mood := events.Bad
	switch d.Answer {
	case "yes, but":
		mood = events.Mixed
	case "yes", "yes, and":
		mood = events.Good
	}
	c.Conclude(mood, d.Answer, "a total of "+strconv.Itoa(d.Total))
}

func (c *writer) freeRoll(d *events.DiceRolled) {
	lead := "Roll " + d.Notation
	if d.Who != nil {
		lead = d.Who.Name + " rolls " + d.Notation
	}
	c.Say("%s", shared.Titled(lead, d.Label))
	c.Roll(d, d.Notation)
	c.Conclude("", "total "+strconv.Itoa(d.Total), "")
}

func (c *writer) describeCharacter(e *events.Event) {
	switch d := e.Data.(type) {
	case *events.CharacterAdded:
		c.Say("%s joins the story", d.Who.Name)
		c.description(d.Description)
	case *events.CharacterDescribed:
		if d.Was != "" {
			c.Say("%s is now called %s", d.Was, d.Who.Name)
		} else {
			c.Say("%s is described anew", d.Who.Name)
		}
		c.description(d.Description)
	case *events.CharacterRetired:
		c.Say("%s", shared.Titled(d.Who.Name+" retires", d.Text))
	case *events.RulingMade:
		c.Say("%s: %s", d.Who.Name, Ruling(d))
		if e.Seq == e.End {
			c.Detail("Reason", d.Reason)
		}
	}
}

func (c *writer) description(d events.Description) {
	c.Detail("Player", d.Player)
	c.Detail("Pronouns", d.Pronouns)
	c.Detail("About", d.About)
}

// Ruling says what a ruling changed: "hope 1 → 3".
func Ruling(d *events.RulingMade) string {
	switch {
	case d.Change == events.ChangeAdd:
		return fmt.Sprintf("gains the %s %s", names.Field(d.Field), names.Quoted(d.Text))
	case d.Change == events.ChangeDrop:
		return fmt.Sprintf("loses the %s %s", names.Field(d.Field), names.Quoted(d.Text))
	case d.From != d.To:
		return fmt.Sprintf("%s %d → %d", cmp.Or(d.Text, names.Field(d.Field)), d.From, d.To)
	}
	return fmt.Sprintf("%s %s → %s", d.Field, cmp.Or(d.Was, "none"), d.Text)
}
