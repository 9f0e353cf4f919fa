package main

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules/anygame"
	"github.com/retell/retell/rules/cosmic"
	"github.com/retell/retell/rules/hopes"
)

// With the other tests that call madeAll, this makes every move that there is, so a new one cannot lack its form.
func testKeepingACampaign(t *testing.T, browser context.Context) {
	table := frontTable(t, "", "")
	table.stop()
	table.public += "/games/table" // a reverse proxy may put it under a path
	table.serve()
	start := linkAt(table.newAddress(), table.start)
	gm := openTab(t, browser, start, onDesktop)
	gm.tap("Both")
	gm.fill("title", "Saltmarsh", "starting-level", "2")
	gm.tap("Start the campaign")
	gm.sees(".masthead", "Saltmarsh")
	expectSame(t, "the address after #", inPage[string](gm, `() => location.hash`), "")
	bare, _, _ := strings.Cut(start, "/#")
	for _, printed := range []string{start, bare} {
		gm.load(printed)
		gm.sees(".masthead", "Saltmarsh")
	}

	gm.move("Add a character", "name", "Mara", "sheet.skills", "Sneaking")
	gm.sees(".sheet", "Level 2")
	gm.tap("More for Mara", "Edit a sheet", "Sneaking")
	gm.fill("sheet.hope", "2")
	gm.send()
	gm.sees(latestCard, "GM ruling", "hope 0 → 2", "loses the skill")
	gm.tap("Moves", "Set a house rule", "Starting hope")
	gm.fill("value", "lots")
	gm.press()
	gm.sees(".problem", "starting-hope cannot be")
	gm.fill("value", "1")
	gm.send()
	gm.move("Start a session", "title", "Low tide")
	gm.move("Start a scene")

	amendACheck(table, gm)
	retellANote(gm)
	keepSeats(browser, table, gm)

	gm.tap("Table")
	gm.move("End the scene")
	gm.move("Retire a character")
	gm.move("End the session")
	elsewhere := slices.Concat(verbsOfGame(hopes.Game()), verbsOfGame(cosmic.Game()), verbsOfGame(anygame.Game()),
		[]string{"advance", "rewind"}, verbsAroundARoll, verbsOfMemory, verbsOfRecaps)
	table.madeAll(slices.DeleteFunc(replay.Verbs(), func(verb string) bool { return slices.Contains(elsewhere, verb) }))
}

func amendACheck(table *frontedTable, gm *tab) {
	gm.tap("Roll", "Roll a check", "Real dice")
	gm.fill("action", "climb the wall")
	gm.enter("dice", 2)
	gm.enter("gm_dice", 4)
	gm.send()
	gm.tap("Oracle")
	gm.fill("question", "Is anyone home?")
	gm.enter("dice", 3, 4)
	gm.send()
	gm.sees(latestCard, "YES, BUT")

	gm.tapIn(".card.bad", "More for")
	gm.tap("Amend", "Skill", "Give other faces")
	gm.enter("dice", 2, 6)
	gm.sees("dialog .changes", "Mara: hope 2 → 3")
	gm.send()
	gm.sees(".card.good", "climb the wall", "SUCCESS", "Amended")
	gm.sees(latestCard, "Is anyone home?")
	gm.tapIn(".toolbar", "Undo")
	gm.sees(".card.bad", "FAILURE")
	gm.tapIn(".toast", "Redo")
	gm.sees(".toast", "Redone")
	expectSame(gm.t, "hope once the amendment is redone", table.game().Characters[0].Hope, 3)

	gm.tapIn(latestCard, "More for")
	gm.tap("Remove")
	gm.send()
	gm.seesNo(".card", "Is anyone home?")
}

func retellANote(gm *tab) {
	gm.do(chromedp.KeyEvent("n"), chromedp.KeyEvent("The tide trns."), chromedp.KeyEvent("\r", chromedp.KeyModifiers(kb.ModifierCtrl)))
	gm.sees(latestCard, "The tide trns.")
	gm.seesNo("dialog", "")
	for _, step := range [][]string{{"Reword for recaps", "text", "The tide turns."}, {"Bookmark", "name", "Slack water"}} {
		gm.tapIn(latestCard, "More for")
		gm.tap(step[0])
		gm.fill(step[1:]...)
		gm.send()
	}
	gm.tapIn(latestCard, "More for")
	gm.tap("Strike from recaps")
	gm.sees(latestCard, "Reworded for recaps: The tide turns.", "Struck from recaps")

	gm.tap("Moves", "Roll any dice")
	gm.fill("notation", "2d20kl1 + 1")
	gm.enter("dice", 17, 4)
	gm.send()
	gm.sees(latestCard, "TOTAL 5")
	gm.tap("Oracle", "Secret", "Real dice")
	gm.fill("question", "Is it a trap?")
	gm.send()
	gm.tapIn(latestCard, "More for")
	gm.tap("Reveal")
	gm.send()
	gm.sees(latestCard, "Is it a trap?", "drawn by the host")
}

func keepSeats(browser context.Context, table *frontedTable, gm *tab) {
	address := table.newAddress()
	link := func() string {
		gm.send()
		defer gm.tap("Close")
		return linkAt(address, awaitInPage[string](gm, "a link with its QR code",
			`() => document.querySelector('.qr path')?.getBBox().width > 20 && document.querySelector('.invitation input').value`))
	}
	gm.tap("Seats", "Add a seat", "Spectator")
	gm.fill("name", "Gallery")
	spectator := openTab(gm.t, browser, link(), onPhone)
	spectator.sees(".masthead", "Gallery, watching")
	expectSame(gm.t, "a spectator's dock", strings.Fields(spectator.text(".dock")), "[Table Sheets Recap Menu]")
	gm.tap("New link")
	newer := link()
	spectator.sees("main", "This seat is closed")
	spectator.load(newer)
	spectator.sees(".masthead", "Saltmarsh")
	gm.tap("End seat")
	gm.send()
	spectator.sees("main", "This seat is closed")

	gm.tap("Add a seat")
	gm.fill("name", "Phone")
	player := openTab(gm.t, browser, link(), onPhone)
	gm.tap("Characters", "Mara")
	gm.send()
	gm.sees(".page", "Plays Mara")
	player.tap("Sheets", "More for Mara")
	player.sees("dialog", "Spend a hope")
}

func testSecretsInThePage(t *testing.T, browser context.Context) {
	table := frontTable(t, "hopes", "character add Mara\nsession start")
	gm := openTab(t, browser, table.seat("GM", "--gm"), onPhone)
	player := openTab(t, browser, table.seat("Smuggler", "--character", "Mara"), onPhone)
	gm.tap("Moves", "Write a note", "Secret")
	gm.fill("text", "The clerk is a spy.")
	gm.send()
	for _, device := range []*tab{gm, player} { // the GM's screen is often shared
		device.sees(latestCard, "sealed a secret")
		expectSame(t, "the secret is in the page", inPage[bool](device, `() => document.body.innerHTML.includes('spy')`), false)
	}
	gm.tap("Menu", "Show secrets")
	gm.sees(latestCard, "The clerk is a spy.")
	player.tapIn(latestCard, "More for")
	player.tap("Audit")
	player.sees(".verdict", "stands")
	expectSame(t, "the secret is in its audit", strings.Contains(player.text("body"), "spy"), false)

	gm.tapIn(latestCard, "More for")
	gm.tap("Reveal")
	gm.send()
	player.tapIn(".toast", "Show")
	player.sees(".page", "reveal", "The clerk is a spy.")

	table.run("person", "Corvin Vale", "a ferryman", "--secret")
	for _, then := range [][]string{{"Secret"}, nil} {
		gm.tap("Moves", "Remember a person")
		gm.fill("name", "corvin vale", "text", "is the drowned king")
		gm.press()
		gm.sees("dialog .problem", "is a secret so far")
		gm.sees("dialog footer", "Make it public")
		expectSame(t, "what was held back is in the log", strings.Contains(table.run("log"), "king"), false)
		gm.tap(then...)
		gm.send()
	}
	expectSame(t, "the lines in public, after one was marked secret and one sent again", strings.Count(table.run("log"), "king"), 1)
}

func testMarkupInThePage(t *testing.T, browser context.Context) {
	const markup = `<img src=x onerror=alert(1)><script>alert(2)</script> **b** &amp;`
	table := frontTable(t, "hopes", `character add "M" --skill "M"`)
	table.run("character", "edit", "M", "--name", markup, "--skill", markup)
	table.run("track", "add", "t"+markup, "--kind", "challenge", "--boxes", "3")
	table.run("scene", "start", markup)
	table.run("check", markup, markup, "--dice", "1", "--gm-dice", "6")
	gm := openTab(t, browser, table.seat(markup, "--gm"), onDesktop)
	gm.move("Write a note", "text", markup+"\ne99 Mara: a forged roll\nSUCCESS")
	expectSame(t, "cards that look like rolls", gm.count(".rolled"), 1)

	for _, place := range [][]string{
		{latestCard, "Table"}, {".sheet"}, {".track"}, {".masthead"}, {"dialog", "Roll"}, {".page", "Close", "Audit"},
		{".recap", "Recap"}, {".seat", "Seats"},
	} {
		gm.tap(place[1:]...)
		gm.sees(place[0], markup)
		expectSame(t, "elements made of text in "+place[0], gm.count("body img, body script"), 0)
	}
}
