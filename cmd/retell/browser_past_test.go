package main

import (
	"context"
	"testing"
)

func testOtherTimelines(t *testing.T, browser context.Context) {
	table := frontTable(t, "hopes", `character add Mara
session start
note "At the gate."
bookmark Gate
session end
session start
check Mara "bribe the guard" --dice 1 --gm-dice 4
note "The guard shouts."
rewind Gate
check Mara "climb the wall" --dice 6 --gm-dice 2
check Mara "cross the yard" --dice 5 --gm-dice 3`)
	gm := openTab(t, browser, table.seat("Keeper", "--gm"), onPhone)
	gm.tap("Menu", "Timeline", "Other timelines (1)")
	gm.sees(".current > .stop", "cross the yard", "The game is here", "At the gate.")
	gm.sees(".branch", "The guard shouts.", "4 moves")
	gm.tap("See the table there")
	gm.sees(latestCard, "The guard shouts.")
	gm.sees(".scrubber", "Another timeline", "Return here")
	gm.tap("Other timelines", "Return to it")
	gm.sees("[aria-label='Comes back']", "bribe the guard", "The guard shouts.")
	gm.sees("[aria-label='Taken back']", "climb the wall", "cross the yard")
	gm.send()
	gm.sees(".toast", "rewound")
	expectSame(t, "the session that came back", table.game().Session.Number, 2)

	gm.tap("Menu", "Timeline", "Gate", "Menu", "Recap")
	gm.sees(".notice", "leaves out all that came later")
	gm.tap("Show it up to now")
	gm.sees(".recap", "The guard shouts.")
	gm.seesNo(".notice", "")

	gm.tap("Menu", "Dice")
	gm.sees(".page", "Checks: 3") // rewound or not
	awaitInPage[bool](gm, "session 2 to be chosen", `() => {
		const list = document.querySelector('select');
		list.value = '2';
		return list.value && list.dispatchEvent(new Event('change'));
	}`)
	gm.sees(".page", "Checks: 1")
	table.run("rewind", "Gate")
	gm.sees(".page", "Checks: 3")
	expectSame(t, "the label", inPage[string](gm, `() => document.querySelector('select').selectedOptions[0].text`), "All of them")
}

func testUndoIsNamed(t *testing.T, browser context.Context) {
	table := frontTable(t, "hopes", "character add Mara\nnote \"The tide trns.\"\ncheck Mara climb --dice 6 --gm-dice 1")
	gm := openTab(t, browser, table.seat("Keeper", "--gm"), onDesktop)
	gm.tap("Timeline", "One step back")
	gm.sees(latestCard, "The tide trns.")
	gm.tapIn(latestCard, "More for")
	gm.tap("Amend")
	gm.fill("text", "The tide turns.")
	gm.send()
	gm.sees(".feed", "The tide turns.", "climb")
	gm.tapIn(".toolbar", "Undo")
	gm.sees(".toast", "Undone: the amendment")
	gm.tapIn(".toast", "Redo")
	gm.sees(".toast", "Redone: the amendment")

	gm.tapIn(".note", "More for")
	gm.tap("Strike from recaps")
	gm.sees(".toast", "struck from recaps")
	gm.tapIn(".toast", "Undo")
	gm.sees(".toast", "back in recaps")
	gm.tapIn(".toolbar", "Undo")
	gm.sees("dialog", "Undo would leave it", "Mara: climb")
	gm.tap("Strike it again instead")
	gm.sees(".struck", "The tide turns.")
	made := table.made()
	expectSame(t, "strikes and undos", []int{made["strike"], made["undo"]}, "[3 1]")

	gm.tapIn(".toolbar", "Undo")
	gm.tap("Undo that move")
	gm.sees(".toast", "Undone: the amendment")
	gm.tapIn(".toolbar", "Undo")
	gm.sees(".toast", "Undone: Mara: climb")

	table.run("rewind", "e2")
	gm.seesNo(".feed", "The tide")
	gm.tapIn(".toolbar", "Undo")
	gm.sees("dialog", "Undo would go further back", "Mara joins")
	gm.tap("Cancel the rewind instead")
	gm.sees(".feed", "The tide", "Mara joins")
}

func testAmendmentKeepsTheRest(t *testing.T, browser context.Context) {
	table := frontTable(t, "hopes", `character add Mara --hope 1
track add Watch --kind countdown --boxes 8
character edit Mara --hope +2
track mark Watch --by +6
check Mara climb --dice 2 --gm-dice 4`)
	player := openTab(t, browser, table.seat("Smuggler", "--character", "Mara"), onPhone)
	player.move("Roll any dice", "notation", "3d20")
	player.sees(latestCard, "Checked on this device")

	gm := openTab(t, browser, table.seat("Keeper", "--gm"), onPhone)
	amend := func(card string) {
		gm.tapIn(card, "More for")
		gm.tap("Amend")
	}
	amend(".card:nth-child(4)")
	expectSame(t, "the change of hope", gm.value("sheet.hope"), "+2")
	gm.tap("Close")
	amend(".card:nth-child(3)")
	expectSame(t, "the mark", gm.chosen(), "[+6]")
	gm.tap("Close")

	amend(".card:nth-child(2)")
	gm.tap("Skill", "Give other faces")
	gm.fill("dice#2", "6")
	gm.send()
	player.sees(".card:nth-child(2)", "SUCCESS", "Amended")
	faces := inPage[[]string](player, `() => [...document.querySelectorAll('.card:nth-child(2) .die')].map((die) => die.ariaLabel.split(' ')[0])`)
	expectSame(t, "the faces", faces, "[2 6 4]")
	player.sees(latestCard, "3d20", "Checked on this device")
	player.tapIn(latestCard, "More for")
	player.tap("Audit")
	player.sees(".page", "Checked on this device")
}
