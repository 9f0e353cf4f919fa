package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"

	"github.com/pkg/browser"

	"github.com/retell/retell/cmd/retell/internal/process/desktop"
	"github.com/retell/retell/cmd/retell/internal/server/host"
	"github.com/retell/retell/cmd/retell/internal/server/page"
	"github.com/retell/retell/cmd/retell/internal/server/web"
	"github.com/retell/retell/cmd/retell/internal/syntax"
	"github.com/retell/retell/cmd/retell/internal/term/screen"
)

func (a *app) openCommand() *syntax.Command {
	var (
		config    = host.Config{ShowsSkipped: true}
		path, lan string
		documents bool
	)
	c := &syntax.Command{
		Name: "open", Summary: "Host your campaigns, and open them in the browser",
		Details: []string{
			"The page starts campaigns, saves and restores backups, and lets phones in. With no FILE or DIR it shows this folder's campaigns.",
			"It runs until Ctrl-C, or until the page stops it. If it is running already, it only opens the browser.",
		},
		Examples: []string{"open", "open Ashfall.retell", "open --documents"},
		Params: []syntax.Param{
			{Word: "FILE|DIR", Into: syntax.One(syntax.File, &path)},
			{Flag: "documents", Into: syntax.ASwitch(&documents), Help: "use the folder retell in your Documents, as a double-click does"},
			{Flag: "listen", Word: "ADDR", Into: syntax.One(syntax.Text, &config.Listen), Help: "the ADDR on this computer, " + host.DefaultHTTP + " by default"},
			{Flag: "lan", Word: "IP", Into: syntax.One(syntax.Text, &lan), Help: "this computer's IP on the phones' network, if retell picks the wrong one"},
			natsListenFlag(&config),
		},
	}
	return does(c, func(ctx context.Context) (err error) {
		if err := checkServing(&config, c.Given); err != nil {
			return syntax.Usage("%v", err)
		}
		if config.LAN, err = netip.ParseAddr(lan); c.Given("lan") && (err != nil || config.LAN.IsUnspecified()) {
			return syntax.Usage("--lan is this computer's IP address on the phones' network, such as 192.168.1.20")
		}
		switch named := cmp.Or(path, a.file); {
		case config.Listen != "" && !isLoopback("http://"+config.Listen):
			return syntax.Usage("`retell open` starts on this computer alone: leave out --listen, and press Let phones in on its page")
		case documents && named != "":
			return syntax.Usage("--documents names a folder, and so does %s: give one of them", named)
		case documents:
			if path, err = documentsFolder(); err != nil {
				return err
			}
		}
		config.Paths, config.Logger = []string{cmp.Or(path, a.namedFile(), ".")}, a.logger()
		return a.openInBrowser(ctx, config)
	})
}

func documentsFolder() (string, error) {
	documents, err := desktop.Documents()
	if err != nil {
		return "", fmt.Errorf("cannot find your Documents: %w: name a folder, as in `retell open campaigns`", err)
	}
	folder := filepath.Join(documents, "retell")
	return folder, os.MkdirAll(folder, 0o755)
}

// openInBrowser starts a host, unless one is running for that path, or for a file's folder.
func (a *app) openInBrowser(ctx context.Context, config host.Config) (err error) {
	// Go's first use of a process probes Linux with a child that shares our memory, and a Ctrl-C just then can crash
	// both. This gets it over before any campaign is open, and not as the browser starts.
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		_ = self.Release() // it only closes a handle
	}
	path := config.Paths[0]
	places, straightTo := []string{path}, ""
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		places, straightTo = []string{filepath.Dir(path), path}, "&file="+url.QueryEscape(filepath.Base(path))
	}
	var (
		note    desktop.Note
		running string
		release func() error
	)
	for _, place := range places {
		if release != nil {
			err = release()
		}
		if err == nil {
			note, err = desktop.NoteOf(place)
		}
		if err == nil {
			running, release, err = note.Take(ctx)
		}
		if err != nil {
			return err
		}
		if running != "" {
			return a.reopen(ctx, note, running+straightTo)
		}
	}
	defer func() { err = errors.Join(err, release()) }()
	return a.hostForOwner(ctx, config, note, straightTo)
}

func (a *app) reopen(ctx context.Context, note desktop.Note, link string) error {
	if !a.json {
		a.out.Say("retell is already running, so its page opens again.")
	}
	_ = a.out.Flush() // run reports it
	_, err := waitFor(ctx, func() (struct{}, error) { return struct{}{}, openBrowser(note, link) })
	return err
}

func (a *app) hostForOwner(ctx context.Context, config host.Config, note desktop.Note, straightTo string) (err error) {
	h, err := host.Start(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.Close()) }()
	server, err := web.New(h, page.Handler())
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	link := server.Own(web.Owner{DemoTitle: demoTitle, WriteDemo: a.writeDemo, Stop: stop})
	if err := cmp.Or(note.Write(link), a.printOpen(h), a.out.Flush()); err != nil {
		return err
	}
	go func() { // on Linux it may last as long as the browser does
		if err := openBrowser(note, link+straightTo); err != nil && ctx.Err() == nil {
			config.Logger.Warn(err.Error())
		}
	}()
	return h.Serve(ctx, server)
}

// printOpen leaves out the owner's link, since screens get shared and output gets kept.
func (a *app) printOpen(h *host.Host) error {
	if a.json {
		return a.printJSON(serving{Addresses: h.Addresses})
	}
	a.out.Line(screen.Plain.Of("Your campaigns are opening in the browser, at "), screen.Typed.Of(h.HTTP))
	a.out.Say("Leave this window open while you play. Ctrl-C stops.")
	return nil
}

func openBrowser(note desktop.Note, link string) error {
	browser.Stdout, browser.Stderr = nil, nil // its complaints quote the link
	if err := browser.OpenURL(link); err != nil {
		return fmt.Errorf("cannot open a browser (%w): open one yourself, at the link in %s", err, note.Path)
	}
	return nil
}

func (a *app) writeDemo(ctx context.Context, path string) error {
	played := &app{out: screen.New(io.Discard), err: screen.New(io.Discard), now: eveningClock(a.now()), file: path}
	return errors.Join(played.playDemo(ctx), played.close())
}

// clickedAs returns the command line that a double-click stands for, on the program or on a campaign, or else nil.
func clickedAs(args []string) []string {
	switch {
	case len(args) == 0 && desktop.DoubleClicked():
		return []string{"open", "--documents"}
	case len(args) == 1 && isCampaignName(args[0]) && desktop.DoubleClicked():
		return []string{"open", args[0]}
	}
	return nil
}

// runClicked keeps an error on show, since the window closes with the program.
func (a *app) runClicked(ctx context.Context, args []string) int {
	status := a.report(a.run(ctx, args))
	if status != exitDone {
		a.err.Say("Press Enter to close.")
		_ = a.err.Flush() // there is nowhere left to report to
		bufio.NewScanner(a.in).Scan()
	}
	return status
}
