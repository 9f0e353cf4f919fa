package cli

import (
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/cmd/retell/internal/games/shared"
	"github.com/retell/retell/cmd/retell/internal/report/recall"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
)

// mostHits is how many are shown to people who have not asked for all. Programs get them all.
const mostHits = 40

func (a *app) recaller(r reading) recall.Reader {
	return recall.Reader{View: r.View, Secrets: r.Secrets, Zone: a.now().Location()}
}

func (a *app) findCommand() *syntax.Command {
	var (
		query recall.Query
		words []string
		all   bool
	)
	c := &syntax.Command{
		Name: "find", Summary: "Find the moves that hold some words, the latest first",
		Details: []string{"The words may come in any order. Case, accents, apostrophes and English plurals do not matter, " +
			"and four letters or more also find the words that they start."},
		Examples: []string{"find ferry", "find --starred"},
		Params: []syntax.Param{
			{Word: "WORD", Into: syntax.Many(syntax.Text, &words), Hints: shared.Known},
			{Flag: "session", Word: "N", Into: syntax.ANumber(&query.Session), From: shared.Sessions, Help: "only session N"},
			{Flag: "who", Word: "NAME", Into: syntax.One(syntax.Text, &query.Who), From: shared.Known, Help: "only moves that mention this character or entry"},
			{Flag: "starred", Into: syntax.ASwitch(&query.Starred), Mistaken: []string{"star"}, Help: "only moves that have a star"},
			{Flag: "all", Into: syntax.ASwitch(&all), Help: "every hit, not only the latest 40"},
		},
	}
	c.Check = func([]string) error {
		if strings.TrimSpace(strings.Join(c.Args(), "")) == "" && query == (recall.Query{}) {
			return syntax.Usage("`find WORD...` needs a word, as in `retell find ferry`")
		}
		return nil
	}
	return a.reads(c, func(r reading) error {
		query.Words = strings.Join(words, " ")
		finder, err := a.recaller(r).Finder(query)
		if err != nil {
			return err
		}
		if a.json {
			return a.printWithHits(`{"hits":`, finder.Latest(r.ctx))
		}
		list := hitList{out: a.out}
		for hit, err := range finder.Latest(r.ctx) {
			if err != nil {
				return err
			}
			if list.count == mostHits && !all {
				a.out.Say("")
				a.out.Say("There are earlier ones: add a word, or --all.")
				break
			}
			if list.print(hit); a.out.Err() != nil {
				return a.out.Err()
			}
		}
		if list.count == 0 {
			a.out.Say(nothingFound(query, len(strings.Fields(query.Words))))
			if a.mayMeanSecret(r) {
				a.out.Say("Secrets are searched only with --secrets.")
			}
		}
		return nil
	})
}

// mayMeanSecret reports whether a GM, who found nothing, did not look among the secrets. It does not look there either.
func (a *app) mayMeanSecret(r reading) bool {
	return !r.Secrets && (a.seat == nil || replay.AdmitToSecrets(a.seat.Role) == nil)
}

func nothingFound(query recall.Query, words int) string {
	said := "No match"
	if words > 0 {
		said += " for " + names.Quoted(strings.TrimSpace(query.Words))
	}
	if query.Starred {
		said += " with a star"
	}
	if query.Who != "" {
		said += " about " + query.Who
	}
	if query.Session != 0 {
		said += fmt.Sprint(" in session ", query.Session)
	}
	if words > 1 {
		return said + ". One move has to hold all the words, so try fewer."
	}
	return said + "."
}

// printWithHits ends a JSON object, whose last key is written, with a list that may be too long to hold.
func (a *app) printWithHits(opening string, hits iter.Seq2[recall.Hit, error]) error {
	_, _ = a.out.WriteString(opening + "[") // Flush reports it
	comma := ""
	for hit, err := range hits {
		if _, _ = a.out.WriteString(comma); err == nil {
			err = json.MarshalWrite(a.out, hit)
		}
		if comma = ","; err != nil {
			return err
		}
	}
	_, err := a.out.WriteString("]}\n")
	return err
}

// hitList prints hits under a heading for each setting.
type hitList struct {
	out   *screen.Screen
	last  recall.Setting
	count int
}

func (l *hitList) print(hit recall.Hit) {
	if hit.Setting != l.last {
		if l.count > 0 {
			l.out.Say("")
		}
		l.out.Line(screen.Span{}, screen.Strong.Of(headingOf(hit.Setting)), screen.Faint.Of(" · "+dayOf(hit.Date)))
	}
	l.last, l.count = hit.Setting, l.count+1
	star, remark := "", ""
	if hit.Starred && !strings.Contains(hit.Text, "★") {
		star = "★ "
	}
	if hit.Secret {
		remark = " (secret)"
	} else if hit.Struck {
		remark = " (struck from recaps)"
	}
	l.out.Line(screen.Faint.Of("  "+screen.Pad(hit.Event.String(), 4)+"  "), screen.Plain.Of(star+hit.Text), screen.Faint.Of(remark))
}

func headingOf(at recall.Setting) string {
	if at.Between {
		return fmt.Sprint("Before session ", at.Session)
	}
	heading := shared.Titled(fmt.Sprint("Session ", at.Session), at.SessionTitle)
	if at.Scene != 0 {
		heading += " · " + shared.Titled(fmt.Sprint("scene ", at.Scene), at.SceneTitle)
	}
	return heading
}

func dayOf(date string) string {
	day, _ := time.Parse(time.DateOnly, date) // the rules hold a stated day to this form
	return day.Format("2 January 2006")
}
