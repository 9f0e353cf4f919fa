package cli

import (
	"context"
	_ "embed" // for the sample script
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

//go:embed demo.txt
var demoScript string

const (
	demoTitle = "The Salt Light"
	demoName  = "the-salt-light"
)

func (a *app) demoCommand() *syntax.Command {
	folder := "retell-demo"
	c := &syntax.Command{
		Name: "demo", Summary: "Play a sample campaign, and show an audit, a recap and a rewind",
		Examples: []string{"demo"},
		Params: []syntax.Param{
			{Word: "DIR", Into: syntax.One(syntax.File, &folder)},
		},
	}
	return does(c, func(ctx context.Context) error {
		return a.demo(ctx, folder)
	})
}

// demo plays in a scratch file, which becomes the folder's campaign only if there is none yet. So a
// second run shows the same, and loses nothing that was played in the first.
func (a *app) demo(ctx context.Context, folder string) (err error) {
	path := filepath.Join(folder, demoName+campaignEnding)
	others, _ := campaignsIn(folder) // a folder that is missing holds none
	again := len(others) == 1 && others[0] == path
	if len(others) > 0 && !again {
		return fmt.Errorf("%s already holds a campaign, and the demo would leave a second beside it: "+
			"name a new folder, as in `retell demo sample`", folder)
	}
	scratch, err := scratchIn(folder)
	if err != nil {
		return fmt.Errorf("cannot make the demo in %s: %w: name a folder that you may write in", folder, errors.Unwrap(err))
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	played := &app{in: a.in, out: a.out, err: a.err, now: eveningClock(a.now()), file: filepath.Join(scratch, "demo")}
	if err := errors.Join(played.showDemo(ctx), played.close()); err != nil {
		return err
	}
	script := filepath.Join(folder, demoName+".txt")
	if _, err := os.Lstat(script); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(script, []byte(demoScript), 0o644); err != nil {
			return err
		}
	}
	if !again {
		if err := os.Rename(played.file, path); err != nil {
			return err
		}
	}
	a.printAfterDemo(path, script, again)
	return nil
}

func scratchIn(folder string) (string, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	return os.MkdirTemp(folder, ".retell-demo-")
}

// eveningClock spaces the sample's moves out as play would, and stays behind the real time.
func eveningClock(now time.Time) func() time.Time {
	at := now.Add(-3 * time.Hour)
	return func() time.Time {
		at = at.Add(20 * time.Second)
		return at
	}
}

func (a *app) playDemo(ctx context.Context) (err error) {
	start := rules.StartCampaign{Title: demoTitle, HouseRules: []rules.SetHouseRule{{Key: "starting-level", Value: "2"}}}
	if a.campaign, err = replay.Create(ctx, a.file, start, a.clock()); err != nil {
		return err
	}
	_, err = a.runScript(ctx, newPlaying("the demo's script", strings.NewReader(demoScript), nil))
	return err
}

func (a *app) showDemo(ctx context.Context) error {
	if err := a.playDemo(ctx); err != nil {
		return err
	}
	v, err := a.view("")
	if err != nil {
		return err
	}
	amendments, err := v.Rewinds(v.Whole())
	if err != nil {
		return err
	}
	last, err := v.Move(v.Tip())
	if err != nil {
		return err
	}
	a.out.Say(fmt.Sprintf("%s is a sample campaign: two evenings of Hopes & Dreams and one of COSMIC, in %d events.", demoTitle, v.Head()))
	return a.tour(ctx, amendments[0].End+1, last.Main().Seq)
}

// tour runs the real commands for each of the three jobs.
func (a *app) tour(ctx context.Context, mended, tip events.Seq) error {
	for _, stop := range []struct {
		heading  string
		commands []string
	}{
		{`1. Settle a roll. "Didn't Tobin fail that one?"`, []string{"audit " + mended.String()}},
		{"2. Get a recap to paste to the group.", []string{"recap --session 2", "recap --session 3"}},
		{"3. Rewind to any point, and lose nothing.", []string{"rewind scene:3.1", "rewind " + tip.String()}},
	} {
		a.out.Say("")
		a.out.Line(screen.Span{}, screen.Strong.Of("== "+stop.heading))
		for _, command := range stop.commands {
			a.out.Say("")
			a.out.Line(screen.Faint.Of("$ "), screen.Typed.Of("retell "+command))
			if err := a.run(ctx, strings.Fields(command)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *app) printAfterDemo(path, script string, again bool) {
	a.out.Say("")
	a.out.Line(screen.Span{}, screen.Strong.Of("== Your turn."))
	a.out.Say("The campaign is " + path + ", and " + script + " is the script that played it.")
	if again {
		a.out.Say("It was there already, and is left as it was.")
	}
	if _, err := exec.LookPath("retell"); err != nil {
		a.out.Say("To have the command `retell`, move this program to a folder on your PATH, or run `go install ./cmd/retell` in its source.")
	}
	a.out.Say("Try these:")
	for _, command := range []string{
		"cd " + names.Word(filepath.Dir(path)), "retell status",
		`retell check Mara "row out to the wreck" --skilled`, "retell audit", "retell undo", "retell open",
	} {
		a.out.Line(screen.Indent(2), screen.Typed.Of(command))
	}
	a.out.Line(screen.Plain.Of("To start your own, in a folder of its own: "), screen.Typed.Of(`retell init "My campaign"`))
}
