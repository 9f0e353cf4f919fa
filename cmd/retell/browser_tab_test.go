package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// pagePatience is how long the page may take over anything, on a machine that is busy.
const pagePatience = 60 * time.Second

// tab is one person's device. It is used as a person uses it: by the words on what can be seen.
type tab struct {
	t       *testing.T
	ctx     context.Context
	lastTap spot
	tapped  time.Time
}

const doubleTap = 410 * time.Millisecond

type spot struct{ X, Y float64 }

// The widths of devices.
const (
	onPhone   = 390
	onDesktop = 1280
)

// openTab opens a link on a new device. An uncaught exception or a breach of the page's security policy fails the test.
func openTab(t *testing.T, browser context.Context, link string, width int64) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	b, messages, done := &tab{t: t, ctx: ctx}, chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleException || strings.Contains(message.Text, "Content Security Policy")) {
				t.Errorf("the page's console: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-done
	})
	for _, unused := range []cdp.Command[cdp.Empty, cdp.Empty]{css.Disable, dom.Disable, network.Disable} { // their reports are costly
		_, err := chromedp.Call(ctx, unused, cdp.Empty{})
		succeed(t, err)
	}
	b.do(chromedp.EmulateViewport(width, 800, chromedp.EmulateScale(0.25))) // nobody looks, so few pixels will do
	b.load(link)
	return b
}

// load opens a link, or with none loads the page again, and waits until the old page has gone.
func (b *tab) load(link string) {
	b.t.Helper()
	inPage[bool](b, `(link) => document.old = !void setTimeout(() => link ? location.assign(link) : location.reload())`, link)
	awaitInPage[bool](b, "a new page", `() => !document.old && document.readyState === 'complete'`)
}

func (b *tab) reload() { b.load("") }

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, pagePatience)
	defer cancel()
	succeed(b.t, chromedp.Do(ctx, steps...))
}

// withArguments returns a script that calls a function.
func withArguments(function string, args ...any) string {
	list, _ := json.Marshal(append([]any{}, args...)) // they are plain values
	return fmt.Sprintf("(%s)(...%s)", function, list)
}

// inPage returns what a function of the page returns.
func inPage[Result any](b *tab, function string, args ...any) Result {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[Result](withArguments(function, args...), chromedp.EvalAwaitPromise))
	succeed(b.t, err)
	return result
}

// awaitInPage returns the first truthy result of a function of the page.
func awaitInPage[Result any](b *tab, what, function string, args ...any) Result {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, pagePatience)
	defer cancel()
	poll := `(async () => {
		for (let pause = 20; ; await new Promise((later) => setTimeout(later, Math.min((pause += 5), 100)))) {
			const result = ` + withArguments(function, args...) + `;
			if (result) return result;
		}
	})()`
	var err error
	for ctx.Err() == nil { // a navigation ends a poll
		var result Result
		result, err = chromedp.Run(ctx, chromedp.Evaluate[Result](poll, chromedp.EvalAwaitPromise))
		if err == nil {
			return result
		}
	}
	b.t.Fatalf("waiting for %s: %v. The page says:\n%s", what, err, b.text("body"))
	panic("unreachable")
}

func (b *tab) text(selector string) string {
	return inPage[string](b, `(selector) => [...document.querySelectorAll(selector)].map((e) => e.innerText).join('\n')`, selector)
}

func (b *tab) count(selector string) int {
	return inPage[int](b, `(selector) => document.querySelectorAll(selector).length`, selector)
}

const pageShows = `(selector, text, wanted) => wanted === [...document.querySelectorAll(selector)].some((e) =>
	e.checkVisibility() && e.innerText.replace(/\s+/g, ' ').toLowerCase().includes(text.toLowerCase()))`

// sees waits until an element shows each of these texts.
func (b *tab) sees(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		awaitInPage[bool](b, fmt.Sprintf("%q in %s", text, selector), pageShows, selector, text, true)
	}
}

// seesNo waits until no such element shows a text.
func (b *tab) seesNo(selector, text string) {
	b.t.Helper()
	awaitInPage[bool](b, fmt.Sprintf("no %q in %s", text, selector), pageShows, selector, text, false)
}

// findControl gives the middle of a control that is enabled and that nothing covers. One that is
// named exactly comes before one whose name only starts so.
const findControl = `(within, name) => {
	if (document.querySelector('[aria-busy]')) return false; // the host's answer may yet move things
	const all = [...(document.querySelector('dialog[open]') ?? document).querySelectorAll(within + ' :is(a, button:enabled, .chip, summary)')]
		.filter((e) => e.checkVisibility() && !e.ariaDisabled);
	const nameOf = (e) => e.ariaLabel ?? e.textContent;
	const control = all.find((e) => nameOf(e) === name) ?? all.find((e) => nameOf(e).startsWith(name));
	control?.scrollIntoView({block: 'center'});
	const box = control?.getBoundingClientRect(), X = box?.x + box?.width / 2, Y = box?.y + box?.height / 2;
	return control?.contains(document.elementFromPoint(X, Y)) && {X, Y};
}`

// find also holds back for as long as the page would take a tap for the second half of a double one.
func (b *tab) find(within, name string) spot {
	b.t.Helper()
	for {
		at := awaitInPage[spot](b, fmt.Sprintf("the control %q", name), findControl, within, name)
		if math.Hypot(at.X-b.lastTap.X, at.Y-b.lastTap.Y) > 30 || time.Since(b.tapped) > doubleTap {
			return at
		}
		awaitInPage[bool](b, "the end of a double tap", `(end) => Date.now() > end`, b.tapped.Add(doubleTap).UnixMilli())
	}
}

// tapIn clicks controls that lie in an element, in turn. An open dialog is searched in place of the page.
func (b *tab) tapIn(within string, names ...string) {
	b.t.Helper()
	for _, name := range names {
		at := b.find(within, name)
		b.do(chromedp.MouseClickXY(at.X, at.Y))
		b.lastTap, b.tapped = at, time.Now()
	}
}

func (b *tab) tap(names ...string) {
	b.t.Helper()
	b.tapIn("*", names...)
}

// fill types into a form's fields, given as name, text, name, text.
func (b *tab) fill(pairs ...string) {
	b.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		awaitInPage[bool](b, "the field "+pairs[i], `(name) => {
			const box = document.querySelector('form')?.elements[name];
			box?.focus();
			box?.select();
			return box === document.activeElement;
		}`, pairs[i])
		_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: pairs[i+1]})
		succeed(b.t, err)
	}
}

// enter types the faces of real dice into a pool.
func (b *tab) enter(pool string, faces ...int) {
	b.t.Helper()
	for i, face := range faces {
		b.fill(fmt.Sprintf("%s#%d", pool, i+1), fmt.Sprint(face))
	}
}

// chosen returns the words of the open form's chips that are on, and value what one of its boxes holds.
func (b *tab) chosen() []string {
	return awaitInPage[[]string](b, "a form", `() => document.querySelector('dialog form footer:not([aria-busy])') &&
		[...document.querySelectorAll('dialog .chip:has(:checked) bdi')].map((e) => e.innerText)`)
}

func (b *tab) value(name string) string {
	b.chosen()
	return inPage[string](b, `(name) => document.querySelector('form').elements[name].value`, name)
}

// press taps a form's button.
func (b *tab) press() {
	b.t.Helper()
	b.tapIn("footer >", "")
}

// send presses a form's button, and waits until its move is made.
func (b *tab) send() {
	b.t.Helper()
	b.press()
	b.seesNo("dialog form", "")
}

// move makes one from the list of all moves, with the fields that fill takes.
func (b *tab) move(title string, pairs ...string) {
	b.t.Helper()
	b.tap("Moves", title)
	b.fill(pairs...)
	b.send()
}

// latestCard is the selector of the newest move in the feed.
const latestCard = ".card:first-child"
