package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/discord"
	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/cmd/retell/internal/publish"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/projections/recap"
	"github.com/retell/retell/replay"
)

func (a *app) recapCommand() *cobra.Command {
	var (
		query             replay.RecapQuery
		format            string
		brief, full, post bool
	)
	c := &cobra.Command{
		Use: "recap", Short: "Tell the story of the latest session, ready to paste", Args: takes(0, 0),
		Example: "  retell recap\n  retell recap --brief\n  retell recap --session all --format md",
	}
	flags := moves.On(c.Flags())
	flags.Text(&query.Sessions, "session", "which `SESSIONS`: 3, 2-5 or all")
	flags.Text(&query.Who, "who", "the story of the character or NPC of this `NAME`, over all sessions unless --session is given")
	flags.Text(&format, "format", "the `FORMAT`: text, md, html or json")
	c.Flags().BoolVar(&brief, "brief", false, `one "previously on" paragraph, to read aloud`)
	c.Flags().BoolVar(&full, "full", false, "every move, with its dice")
	c.Flags().BoolVar(&post, "post", false, "send it to the Discord webhook in "+discord.Variable)
	return a.reads(c, func(r reading) error {
		chosen, err := a.format(format, "text", "md", "html", "json")
		switch {
		case err != nil:
			return err
		case brief && full:
			return moves.Usage("choose one of --brief and --full")
		case post && r.Secrets:
			return moves.Usage("--post never sends secrets: leave out --secrets, and `retell reveal EVENT` any that the players may know")
		case post && format != "" && chosen != "md":
			return moves.Usage("--post sends Discord's own Markdown: leave out --format")
		case brief:
			query.Depth = recap.Brief
		case full:
			query.Depth = recap.Full
		}
		query.Secrets = r.Secrets
		story, err := r.Recap(query)
		if err != nil {
			return err
		}
		story.Chapters = untilDone(r.Command.Context(), story.Chapters)
		if story.Title == "" && query.Sessions == "" {
			story.Chapters = a.sayingWhich(r, story)
		}
		if post {
			return a.postRecap(r.Command.Context(), story)
		}
		return a.printRecap(story, chosen)
	})
}

// sayingWhich says on standard error when the session that is told may not be the one that was meant.
func (a *app) sayingWhich(r reading, story recap.Recap) recap.Chapters {
	return func(yield func(*recap.Chapter, error) bool) {
		for chapter, err := range story.Chapters {
			var remark string
			if err == nil {
				remark, err = whichSession(r, chapter, story.Depth)
			}
			if remark != "" {
				a.inform("%s", remark)
			}
			if !yield(chapter, err) {
				return
			}
		}
	}
}

func whichSession(r reading, told *recap.Chapter, depth recap.Depth) (string, error) {
	if told.Number == 0 {
		return "", nil
	}
	if !told.Open {
		game, err := r.State()
		if err != nil || game.Session.Number == told.Number {
			return "", err
		}
		return fmt.Sprintf("Session %d has nothing to tell, so this is session %d.", game.Session.Number, told.Number), nil
	}
	session, err := r.Session(told.Number)
	if err != nil {
		return "", err
	}
	opening, err := r.Move(session.Start)
	if err != nil {
		return "", err
	}
	before, err := r.StateBefore(opening)
	if err != nil || before.Session.Number == 0 || told.Quiet {
		return "", err
	}
	command := fmt.Sprint("retell recap --session ", before.Session.Number)
	if depth != recap.Page {
		command += " --" + string(depth)
	}
	return fmt.Sprintf("This is session %d, which is still in play. For the one before: %s", told.Number, command), nil
}

// untilDone lets Ctrl-C stop a long chronicle between two chapters.
func untilDone(ctx context.Context, chapters recap.Chapters) recap.Chapters {
	return func(yield func(*recap.Chapter, error) bool) {
		for chapter, err := range chapters {
			if err = cmp.Or(err, ctx.Err()); !yield(chapter, err) || err != nil {
				return
			}
		}
	}
}

func (a *app) printRecap(story recap.Recap, format string) error {
	switch format {
	case "md":
		return publish.Markdown{}.Write(a.out, story)
	case "html":
		return publish.HTML(a.out, story)
	case "json":
		return publish.JSON(a.out, story)
	}
	return publish.Text{Width: a.out.Width}.Write(a.out, story)
}

func (a *app) postRecap(ctx context.Context, story recap.Recap) error {
	webhook, err := discord.New(os.Getenv(discord.Variable))
	if err != nil {
		return err
	}
	var markdown strings.Builder
	if err := (publish.Markdown{Discord: true}).Write(&markdown, story); err != nil {
		return err
	}
	sent, err := webhook.Post(ctx, markdown.String())
	switch {
	case err != nil && sent > 0:
		return fmt.Errorf("the recap stopped after %s: %w", names.Count(sent, "message", "messages"), err)
	case err != nil:
		return err
	case a.json:
		return a.printJSON(struct {
			Messages int `json:"messages"`
		}{sent})
	}
	a.out.Say("Posted the recap to Discord, in " + names.Count(sent, "message", "messages") + ".")
	return nil
}
