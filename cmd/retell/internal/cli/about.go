package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/retell/retell/cmd/retell/internal/games/shared"
	"github.com/retell/retell/cmd/retell/internal/report/recall"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/cmd/retell/internal/wire"
	"github.com/retell/retell/projections/memory"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/projections/step"
	"github.com/retell/retell/rules"
)

func (a *app) aboutCommand() *syntax.Command {
	var (
		words []string
		all   bool
	)
	c := &syntax.Command{
		Name: "about", Summary: "Tell what is known of a name, and where it came up; alone, list every entry",
		Examples: []string{"about Mara", "about"},
		Params: []syntax.Param{
			{Word: "NAME", Into: syntax.Many(syntax.Text, &words), From: shared.Known},
			{Flag: "all", Into: syntax.ASwitch(&all), Help: "every mention, not only the latest 40"},
		},
	}
	return a.reads(c, func(r reading) error {
		if len(words) > 1 && (words[0] == "is" || words[0] == "was") { // of "who is Wren"
			words = words[1:]
		}
		name := strings.TrimSpace(strings.Join(words, " "))
		if name == "" {
			return a.printEntries(r)
		}
		entry, mentions, err := a.recaller(r).About(name)
		if refusal, ok := errors.AsType[*rules.Refusal](err); ok && refusal.Code == rules.Unknown && a.mayMeanSecret(r) {
			return fmt.Errorf("%w (a secret one shows only with --secrets)", refusal)
		}
		if err != nil {
			return err
		}
		if a.json {
			object, err := json.Marshal(entry)
			if err != nil {
				return err
			}
			return a.printWithHits(string(bytes.TrimSuffix(object, []byte("}")))+`,"mentions":`, mentions.InOrder(r.ctx))
		}
		a.printEntry(entry)
		return a.printMentions(r, entry, mentions, all)
	})
}

func (a *app) printEntry(entry *memory.Entry) {
	a.out.Line(screen.Span{}, screen.Strong.Of(entry.Name), screen.Plain.Of("  "+recall.Standing(entry)))
	for _, line := range entry.Lines {
		a.out.Line(screen.Indent(2), screen.Plain.Of(line.Text), screen.Faint.Of(secretMark(line.Secret && !entry.Secret)))
	}
	if entry.How != "" {
		a.out.Line(screen.Indent(2), screen.Plain.Of("Settled: "+entry.How))
	}
	a.out.Say("")
}

func secretMark(secret bool) string {
	if secret {
		return " (secret)"
	}
	return ""
}

func (a *app) printMentions(r reading, entry *memory.Entry, mentions *recall.Finder, all bool) error {
	list := hitList{out: a.out}
	if all {
		for hit, err := range mentions.InOrder(r.ctx) {
			if err = cmp.Or(err, a.out.Err()); err != nil {
				return err
			}
			list.print(hit)
		}
	} else {
		latest, more, err := mentions.Page(r.ctx, mostHits)
		if err != nil {
			return err
		}
		if more {
			a.out.Line(screen.Span{}, screen.Plain.Of("For earlier mentions: "), screen.Typed.Of(step.To("about").Arg("name", entry.Name).Flag("all", true).Line))
			a.out.Say("")
		}
		slices.Reverse(latest)
		slices.SortStableFunc(latest, func(a, b recall.Hit) int { return a.Session - b.Session }) // a line may be added to an earlier one
		for _, hit := range latest {
			list.print(hit)
		}
	}
	if list.count == 0 {
		a.out.Say("Nothing else mentions " + names.Quoted(entry.Name) + " yet.")
	}
	return nil
}

func (a *app) printEntries(r reading) error {
	known, err := r.Directory(r.Secrets)
	if err != nil {
		return err
	}
	shelves := recall.Shelves(known.All())
	if a.json {
		return a.printJSON(wire.Entries{Entries: recall.Listed(shelves)})
	}
	for i, shelf := range shelves {
		if i > 0 {
			a.out.Say("")
		}
		a.out.Line(screen.Span{}, screen.Strong.Of(shelf.Title))
		var rows []row
		for _, entry := range shelf.Entries {
			rows = append(rows, row{entry.Name + secretMark(entry.Secret), cmp.Or(recall.Gist(entry), " ")}) // an empty row would be left out
		}
		a.printRows(screen.Plain, 2, rows)
	}
	if len(shelves) == 0 {
		a.out.Line(screen.Span{}, screen.Plain.Of("There are no people, places, things or threads yet: "), screen.Typed.Of("retell person NAME TEXT"))
	}
	return nil
}

// printSealed lists the secrets that have not been revealed.
func (a *app) printSealed(sealed []recall.Hit) {
	a.out.Say("")
	if len(sealed) == 0 {
		a.out.Say("No secret is still sealed.")
		return
	}
	a.out.Line(screen.Span{}, screen.Mixed.Of("Still sealed. "), screen.Plain.Of("To show one to everyone: "), screen.Typed.Of("retell reveal EVENT"))
	list := hitList{out: a.out}
	for _, hit := range sealed {
		hit.Secret = false // they all are
		list.print(hit)
	}
}
