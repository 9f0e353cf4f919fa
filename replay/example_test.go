package replay_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
	"github.com/retell/retell/rules/hopes"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Start a campaign, make moves, and read it. [replay.Open] opens one that exists.
func Example() {
	ctx, folder := context.Background(), must(os.MkdirTemp("", "retell"))
	defer func() { _ = os.RemoveAll(folder) }()
	campaign := must(replay.Create(ctx, filepath.Join(folder, "Ashfall.retell"), rules.StartCampaign{Title: "Ashfall", Rules: "hopes"}))
	defer campaign.Close()

	must(campaign.Do(ctx, rules.AddCharacter{Name: "Mara"}))
	result := must(campaign.Do(ctx, hopes.Check{Who: "Mara", Action: "slip past the gate", Skilled: true, Dice: []int{5, 2}, GMDice: []int{3}}))
	if check, ok := result.Moves[0].Main().Data.(*events.CheckRolled); ok {
		fmt.Println(check.Outcome, "and", result.After.Characters[0].Hopes.Hope, "hope")
	}

	must(campaign.Do(ctx, replay.Undo{}))
	state := must(must(campaign.View()).State())
	fmt.Println("after undo,", state.Characters[0].Hopes.Hope, "hope")

	_, err := campaign.Do(ctx, hopes.SpendHope{Who: "mara"})
	if refusal, ok := errors.AsType[*rules.Refusal](err); ok {
		fmt.Println("spending one is", refusal.Code)
	}
	// Output:
	// success and 1 hope
	// after undo, 0 hope
	// spending one is illegal
}

// A projection of your own is a loop over the timeline's moves. This one counts each character's sixes.
func ExampleView_Moves() {
	ctx, folder := context.Background(), must(os.MkdirTemp("", "retell"))
	defer func() { _ = os.RemoveAll(folder) }()
	campaign := must(replay.Create(ctx, filepath.Join(folder, "Ashfall.retell"), rules.StartCampaign{Title: "Ashfall", Rules: "hopes"}))
	defer campaign.Close()
	for _, command := range []replay.Command{
		rules.AddCharacter{Name: "Mara"},
		hopes.Check{Who: "Mara", Skilled: true, Dice: []int{6, 6}},
		hopes.Check{Who: "Mara", Dice: []int{6}},
		replay.Undo{}, // the last check leaves the timeline
	} {
		must(campaign.Do(ctx, command))
	}

	sixes := map[string]int{}
	view := must(campaign.View())
	for move, err := range view.Moves(view.Whole()) {
		if check, ok := must(move, err).Main().Data.(*events.CheckRolled); ok {
			for _, die := range check.Dice {
				sixes[check.Who.Name] += die.Face / 6
			}
		}
	}
	fmt.Println(sixes)
	// Output: map[Mara:2]
}
