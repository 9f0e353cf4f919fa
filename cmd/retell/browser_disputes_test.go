package main

import (
	"context"
	"testing"
)

// A player disputes two moves from a phone. The GM upholds one, lets the other stand, and puts in a forgotten roll.
func testDisputesAtTheTable(t *testing.T, browser context.Context) {
	table := frontTable(t, "hopes", `character add Mara
track add Watch --kind countdown --boxes 8
check Mara "hold the jetty" --risk hopeless --track Watch --dice 4 --gm-dice 3,1,6
note "The ferry leaves."`)
	player := openTab(t, browser, table.seat("Smuggler", "--character", "Mara"), onPhone)
	player.tapIn(".card.rolled", "More for")
	player.tap("Dispute")
	player.fill("reason", "We said <b>desperate</b>")
	player.tap("Say what it should have been", "desperate")
	expectSame(t, "the reason, which is kept", player.value("reason"), "We said <b>desperate</b>")
	player.sees("dialog footer", "success instead of failure", "Watch: 3 → 0")
	player.send()
	player.sees(".dispute", "Smuggler", "We said <b>desperate</b>", "Watch: 3 → 0")
	player.seesNo(".dispute button", "Uphold")
	player.tapIn(latestCard, "More for")
	player.tap("Dispute")
	player.fill("reason", "It had not left yet.")
	player.send()

	gm := openTab(t, browser, table.seat("Keeper", "--gm"), onPhone)
	gm.sees(".dispute", "Watch: 3 → 0")
	gm.tap("Uphold")
	gm.sees("dialog footer", "It becomes", "success")
	gm.fill("ruling", "So we did.")
	gm.send()
	player.sees(".card.rolled", "SUCCESS")
	gm.tap("It stands")
	gm.fill("ruling", "It had.")
	gm.send()
	player.seesNo(".dispute", "")
	player.sees(".card.rolled", "A dispute was upheld: So we did.")
	player.sees(".card.note", "it stands: It had.")
	player.tapIn(".card.rolled", "Audit")
	player.sees(".page", "We said <b>desperate</b>", "Settled by Keeper (a GM)", "upheld", "So we did.")

	table.run("dispute", "e"+inPage[string](gm, `() => document.querySelector('.card.rolled [href^="#audit/"]').hash.split('/')[1]`), "And it was dark.")
	gm.tap("Uphold")
	gm.fill("ruling", "It was.")
	gm.send()
	gm.tapIn(".toast", "Amend it")
	gm.sees("dialog", "Amend e")
	gm.tap("Close")

	gm.tapIn(".card.rolled", "More for")
	gm.tap("Insert a move after this", "Roll any dice")
	gm.fill("notation", "3d20")
	gm.sees("dialog footer", "drawn only once you confirm")
	gm.send()
	gm.sees(".card:nth-child(2)", "3d20", "Inserted")
	gm.sees(latestCard, "The ferry leaves.")
	table.run("verify")
}
