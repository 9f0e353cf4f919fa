package main

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// tableName is the one name that the tests' browser can look up. It leads to loopback, yet to the
// browser it is plain HTTP on a network, as a table is to a phone: there is no crypto.subtle.
const tableName = "table.test"

// TestBrowser plays the web table in one Chromium, with a window for each device. It is the longest test, and its
// pages share one thread, so it runs first, beside other packages, and does not wait its turn among the parallel tests.
func TestBrowser(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(600)) // the proxies and the browser's reports are nearly all garbage
	browser := startChromium(t)
	var running sync.WaitGroup
	defer running.Wait()
	places := make(chan struct{}, flag.Lookup("test.parallel").Value.(flag.Getter).Get().(int))
	for _, test := range browserTests {
		places <- struct{}{}
		running.Go(func() {
			t.Run(test.name, func(t *testing.T) { test.play(t, browser) })
			<-places
		})
	}
}

// browserTests start in this order, which t.Parallel would not keep.
var browserTests = []struct {
	name string
	play func(*testing.T, context.Context)
}{
	// The long ones come first, so that none is left to run alone at the end.
	{"random taps make each move once", testRandomTaps},
	{"a campaign is started and kept", testKeepingACampaign},
	{"an evening of Hopes & Dreams", testHopesEvening},
	{"scenes are played on agreed terms", testScenesOnAgreedTerms},
	{"a cheating host is caught", testCheatingHost},
	{"any game is played by taps", testAnyGame},
	{"a dispute is upheld, and one is not", testDisputesAtTheTable},
	{"a draft keeps only its text", testDrafts},
	{"a move outlives a host that hangs", testHungHost},
	{"an evening of COSMIC", testCosmicEvening},
	{"a move outlives a reload", testReloadWithNoAnswer},

	{"secrets stay with the GM", testSecretsInThePage},
	{"markup stays text", testMarkupInThePage},
	{"a half-typed form survives a roll", testHalfTypedForm},
	{"a double tap or a retry is one roll", testOneRoll},
	{"it catches up after a restart", testCatchingUp},
	{"a stopped table says why", testStoppedTable},
	{"the first page is light", testFirstPageWeight},
	{"real dice are at hand", testRealDiceOnAPhone},
	{"dice are typed as they are read", testDiceAsTheyAreRead},
	{"it asks what came of a roll", testWhatCameOfARoll},
	{"a dispute is settled", testSettlingADispute},
	{"names are found and remembered", testFindingAndRemembering},
	{"a recap is finished in place", testFinishingARecap},
	{"refusals are in the page's words", testRefusalsInThePagesWords},
	{"a move outlives a host that fails", testFailingHost},
	{"a roll that was not made is named", testUnrolledTry},
	{"what is typed is what is meant", testTypedValues},
	{"forms follow the game", testFormsFollowTheGame},
	{"a rewind lists all that it takes", testRewindIsListedAnew},
	{"it suits a small phone", testSmallPhone},
	{"a scene is played by keyboard", testSceneByKeyboard},
	{"an old browser is told so", testOldBrowser},
	{"colours follow the device", testColours},
	{"copying needs no clipboard API", testCopyingOnALAN},
	{"cards and sheets speak plainly", testWordsAtTheTable},
	{"a tab keeps its seat", testTabKeepsItsSeat},
	{"a bookmark opens a player's seat", testBookmarkedSeat},
	{"a secret shows only when asked for", testSecretsOnATap},
	{"a timeline that was left is found", testOtherTimelines},
	{"an undo names what it takes back", testUndoIsNamed},
	{"an amendment keeps what it does not mend", testAmendmentKeepsTheRest},
	{"a nonce outlives a refusal", testNonceIsKept},
	{"a rewritten history is noticed", testRewrittenHistory},
	{"its proofs match the published cases", testProofsInThePage},
}

// headlessShell is Chromium without the frame of a browser, in which the tests take about half the work.
const headlessShell = "chromium-headless-shell"

func findChromium() string {
	for _, name := range []string{
		os.Getenv("RETELL_CHROMIUM"), headlessShell, "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// costlyFeatures are those of Chromium that take work and that no page can see.
var costlyFeatures = []string{
	// Renderers for the frame of a browser, which nobody looks at.
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess",
	// Handing each small script from thread to thread.
	"BackgroundResourceFetch", "ScriptStreaming",
}

func startChromium(t *testing.T) context.Context {
	path := findChromium()
	if path == "" {
		const missing = "the browser's tests need Chromium: install it, or name it in RETELL_CHROMIUM"
		if os.Getenv("CI") == "true" {
			t.Fatal(missing)
		}
		t.Skip(missing)
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.WindowSize(500, 300), chromedp.WSURLReadTimeout(pagePatience), chromedp.Flag("no-sandbox", os.Geteuid() == 0 || filepath.Base(path) == headlessShell),
		chromedp.Flag("host-resolver-rules", "MAP "+tableName+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"),
		chromedp.Flag("disable-features", strings.Join(costlyFeatures, ",")),
		// Most of the work is otherwise the start of processes, and their talk with one another.
		chromedp.Flag("single-process", filepath.Base(path) == headlessShell), chromedp.Flag("renderer-process-limit", "2"),
		chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
		// Each device is a new origin, so nothing that is cached on disk would be used again.
		chromedp.Flag("incognito", true), chromedp.Flag("v8-cache-options", "none"),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
		"disable-sync", "no-proxy-server", "disable-dev-shm-usage", "force-prefers-reduced-motion",
		"disable-site-isolation-trials", "in-process-gpu", "disable-threaded-compositing",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	succeed(t, chromedp.Do(browser))
	return browser
}
