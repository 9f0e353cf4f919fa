package cli

import (
	"bytes"
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retell/retell/cmd/retell/internal/term/screen"
)

// table is an evening at the prompt, without the terminal.
type table struct {
	*evening
	t    *testing.T
	said *bytes.Buffer
}

func tableOf(t *testing.T, rules string, lines ...string) table {
	t.Helper()
	file := filepath.Join(t.TempDir(), "game.retell")
	if Run([]string{"init", "Game", "--rules", rules, "-c", file}, strings.NewReader(""), io.Discard, io.Discard) != exitDone {
		t.Fatal("no campaign")
	}
	said := &bytes.Buffer{}
	at := table{&evening{app: &app{out: screen.New(said), err: screen.New(said), now: time.Now, file: file}}, t, said}
	for _, line := range lines {
		if _, said := at.enter(line, ""); strings.Contains(said, "retell: ") {
			t.Fatalf("%s: %s", line, said)
		}
	}
	return at
}

// enter returns the line that is offered after one is typed, and what is printed.
func (at table) enter(line, offered string) (draft, said string) {
	at.t.Helper()
	at.said.Reset()
	draft, _ = at.command(context.Background(), line, offered)
	if _, err := at.look(); err != nil {
		at.t.Fatal(err)
	}
	at.printOwedBriefly()
	_ = at.out.Flush() // to memory
	return draft, at.said.String()
}

// offers checks rows of "typed → offered". Each line is refused, and one with no arrow gets no offer.
func (at table) offers(rows string) {
	at.t.Helper()
	for row := range strings.Lines(strings.ReplaceAll(strings.TrimSpace(rows), "\n\n", "\n")) {
		typed, want, _ := strings.Cut(strings.TrimSpace(row), " → ")
		if draft, said := at.enter(typed, ""); strings.TrimSpace(draft) != want || !strings.Contains(said, "retell: ") {
			at.t.Errorf("%s\n  offers %s\n  want   %s\n%s", typed, draft, want, said)
		}
	}
}

func (at table) says(line string, wanted ...string) string {
	at.t.Helper()
	_, said := at.enter(line, "")
	for _, want := range wanted {
		if unwanted, not := strings.CutPrefix(want, "! "); strings.Contains(said, unwanted) == not {
			at.t.Errorf("%s: want %q in\n%s", line, want, said)
		}
	}
	return said
}

func hopesTable(t *testing.T) table {
	return tableOf(t, "hopes", `character add Maren --skill Swimming --ability "Deep lungs" --hindrance "Crushed fingers"`,
		`character add Marek --skill Lore`, `character add "Old Pip"`, `dream set Light --nightmare Dark --heart Maren`,
		`track add "Find the lens" --kind challenge --boxes 3`, `track add "Voss comes home" --kind countdown --boxes 3`)
}

func cosmicTable(t *testing.T) table {
	return tableOf(t, "cosmic", `character add "Inés Varga" --approach Direct=12,Discrete=9,Device=11 --spec Piloting`,
		`character add "Juno Pike" --approach Direct=8,Discrete=14,Device=10 --spec Lying --trait Cousins --condition Flustered`,
		`npc add "Warden Sable" --score 13 --resistance "Cold nerve" --resistance Marines`)
}

func TestOffersInHopesAndDreams(t *testing.T) {
	hopesTable(t).offers(`
		check maren haggle with the fishwife --track lens → check maren "haggle with the fishwife" --track lens
		check Old Pip leap the alley → check "Old Pip" "leap the alley"
		check maren --track Find the lens dive deep → check maren "dive deep" --track "Find the lens"
		track close Find the lens It was sold → track close "Find the lens" "It was sold"
		character add Old Wren --skill Harbour gossip → character add "Old Wren" --skill "Harbour gossip"
		note no no no → note "no no no"
		note We owe 40 → note "We owe 40"
		oracle is the lens in town? → oracle "is the lens in town?"
		roll 2d6 coins in the purse → roll 2d6 "coins in the purse"
		sheet Old Pip → sheet "Old Pip"
		note "The bell" rings
		note The "bell" rings
		note x --star y
		scene end now
		check maren leap the gap desperate
		check maren leap the gap 5
		check maren dive --hope 1
		character add --kit Deep diver Old Wren
		check nobody leap the gap

		track add "The tithe men" countdown 3 → track add "The tithe men" --kind countdown --boxes 3
		track add The tithe men countdown 3 → track add "The tithe men" --kind countdown --boxes 3
		track add "The tithe men" --countdown 3 → track add "The tithe men" --kind countdown --boxes 3
		track add Tide --kind countdown → track add Tide --kind countdown --boxes
		track mark nightmare +1 → track mark nightmare --by +1
		track mark nightmare +1 "Voss saw them" → track mark nightmare --by +1 --reason "Voss saw them"
		track mark nightmare 1
		check maren desperate → check maren --risk desperate
		check maren "dive in" skilled → check maren "dive in" --skilled
		check maren "dive in" lens → check maren "dive in" --track lens
		roll d20+5 dis sneak past --who maren → roll "d20+5 dis" "sneak past" --who maren
		roll d20 stealth with advantage → roll "d20 adv" stealth
		roll d20 stealth +5
		roll 4d6 drop lowest → roll 4d6dl1
		roll 2d6 d4 → roll 2d6+d4
		roll 2 d6 → roll 2d6
		roll d6 + -1 → roll d6-1
		roll 8d6 d4
		roll 2d6 adv
		roll 2d4 x2 fire
		roll 3 2d6
		roll d20 stealth - cellar → roll d20 "stealth - cellar"

		check maren # sneak --dice 6 --gm-dice 1 → check maren sneak --dice 6 --gm-dice 1
		check maren # sneak past —dice 6 → check maren "sneak past" --dice 6
		check maren "dive" # quietly --skilled → check maren dive --skilled
		check maren # --dice was wrong → check maren # --dice was wrong
		roll 1d20 # ambush --secret → roll 1d20 ambush --secret
		note Room # 4 --SECRET → note "Room # 4" --SECRET
		roll 1d20 # ambush --secert → roll 1d20 # ambush --secert
		roll 1d20 # "an --secret ambush" --who maren → roll 1d20 # "an --secret ambush" --who maren
		check maren --dice 4 2 # dive --skilled → check maren --dice 4 2 # dive --skilled
		roll 2d20 adv, stealth → roll "d20 adv" stealth
		note The butler did it #secret → note The butler did it #secret
		rewind e2 # --dry-run → rewind e2 --dry-run
		recap # --brief → recap # --brief
		note The room # 4 is locked → note "The room # 4 is locked"
		character add Guard # 2 → character add Guard # 2

		character add Wren --skills Climbing → character add Wren --skill Climbing
		check marek read --skill Lore --dice 4 2 --gm 4 → check marek read --skill Lore --dice 4,2 --gm-dice 4
		check marek --skill read
		check pip lift --helpers maren,marek → check pip lift --helper maren --helper marek
		check pip lift --helper maren, marek --track lens,voss → check pip lift --helper maren --helper marek --track lens --track voss
		check pip lift --helper maren,nobody
		check pip tail --risk despreate → check pip tail --risk desperate
		check pip tail --xyzzy
		note "She lies" --secert → note "She lies" --secret
		recap --previously → recap --brief
		log -n 5 → log --last 5
		check maren dive --help pip --dice 4,2 → check maren dive --helper pip --dice 4,2
		rewind scene 1
		status --at session 1

		chekc maren → check maren
		char add Wren → character add Wren
		add character Wren → character add Wren
		end session → session end
		scene "The fish market" → scene start "The fish market"
		scene The fish market → scene start "The fish market"
		scene edn → scene end
		scene the fish market → scene start "the fish market"
		scene whatever
		2d6 → roll 2d6
		maren check dive → check maren dive
		check maren dive deep +skilled
		hindrance clear maren --how Splints → hindrance clear maren "Crushed fingers" --how Splints
		hindrance marek "Known here" → hindrance add marek "Known here"
		hindrance remove maren crushed fingers → hindrance clear maren "crushed fingers"
		previously → recap --brief
		previously on → recap --brief
		secret "Voss is his father" → note "Voss is his father" --secret
		challenge "Get it out" 5 → track add "Get it out" --kind challenge --boxes 5
		countdown The tide → track add "The tide" --kind countdown --boxes
		dispute e12 we said daring → dispute e12 "we said daring"
		uphold e12 "so we did" → settle e12 "so we did" --uphold
		fix e12 --dice 6 → amend e12 --dice 6
		hope maren +1 → character edit maren --hope +1
		hope add maren → character edit maren --hope +1
		roll maren "dive in" → check maren "dive in"
		roll maren 2d6 → roll 2d6 --who maren
		rest
		xp maren +2
		xyzzy
		dream Relight the lantern → dream set "Relight the lantern"
		shift dream "It burns." → shift dream "It burns." --dream`)
}

func TestThePromptHoldsBackWhatMayGiveASecretAway(t *testing.T) {
	at := hopesTable(t)
	at.says(`person "Agent Sable" "works for Voss" --secret`)
	for typed, safe := range map[string]string{
		`person sable "has a boat"`: `person sable "has a boat" --secret`,
		`person sable -- "-3 rep"`:  `person sable --secret -- "-3 rep"`,
	} {
		if draft, _ := at.enter(typed, ""); draft != safe {
			t.Errorf("%s offers %q, want %s", typed, draft, safe)
		}
		at.says(safe, "sealed a secret")
	}
	at.says(`person "Agent Sable" "has a boat"`, "is a secret so far", "! (person)")
	at.says(`person "Agent Sable" "has a boat"`, "Agent Sable (person): has a boat", "stay sealed")
	at.says("roll d6")
	at.says("then the door was rigged secret", "retell: ", "! Then, after")
}

func TestALineTypedAfterAnOfferLosesNeither(t *testing.T) {
	at := hopesTable(t)
	offered, _ := at.enter("hindrance add pip bad knee", "")
	if again, _ := at.enter(offered+"note dawn", offered); again != offered {
		t.Fatalf("it offers %q in place of %q", again, offered)
	}
	draft, said := at.enter(offered, offered)
	if next := at.orWaiting(draft); !strings.Contains(said, `"bad knee"`) || next != "note dawn " {
		t.Errorf("it offers %q, after:\n%s", next, said)
	}
	at.offers(`
		note secret: pip is the poisoner → note secret: pip is the poisoner
		secrets → status --secrets`)
	at.says("about is maren", "Maren", "! retell: ")
}

func TestOffersInCosmic(t *testing.T) {
	at := cosmicTable(t)
	at.offers(`
		task ines "dock without a transponder" device --spec pilot → task ines "dock without a transponder" --spec pilot --approach device
		task ines device → task ines --approach device
		task ines repair the device
		task ines dock → task ines dock --approach
		task ines dock the ship → task ines "dock the ship" --approach
		task juno bluff --approach discrete --spec lying --dice 16 18 → task juno bluff --approach discrete --spec lying --dice 16,18
		task ines dock -a device -d 4 → task ines dock --approach device --dice 4
		task ines dock --approach devise → task ines dock --approach Device
		tsak ines dock --aproach device → task ines dock --approach device
		roll ines device 7 → task ines --approach device --dice 7
		task ines climb the wall direct 15 → task ines "climb the wall" --approach direct --dice 15
		odds ines sable → odds oppose ines sable --approach
		odds ines device → odds task ines --approach device
		oppose juno vs sable "lift her keycard" --approach discrete → oppose juno sable "lift her keycard" --approach discrete
		oppose sable ines grill → oppose sable ines grill --vs-approach
		trait juno "get four invitations" --dice 1 → trait juno --dice 1 --avoid "get four invitations"
		trait juno flustered → trait juno --clear flustered
		trait juno get four invitations
		trait juno
		character add Doc Halloran --approach Direct 7 --trait Field surgeon → character add "Doc Halloran" --approach Direct=7 --trait "Field surgeon"
		character add Doc --direct 12 → character add Doc --approach Direct=12
		character add Mirel --dice 3,4,5
		challenge add "The vault door" --score 12 → npc add "The vault door" --score 12
		npc add Dock gang 11 → npc add "Dock gang" --score 11
		condition juno Winded → condition take juno Winded
		break sable nerve → npc break sable nerve
		level up ines → levelup ines
		rest → respite
		xp ines +2 → character edit ines --xp +2
		xp ines → character edit ines --xp
		xp
		roll nobody device 7
		xp ines 2`)
	at.says("note Dawn --star=x", "--star takes no value")
	at.says("character add Mirel --dice 3,4,5", "did you mean --approach Direct=12")
	at.says("task ines dock --approach device --helper juno", "help from Juno Pike")
	at.says("set dice=entered")
	at.offers(`
		task ines dock --approach device → task ines dock --approach device --dice
		oppose ines sable --approach device --dice 4 → oppose ines sable --approach device --dice 4 --vs-dice
		task ines dock --approach device --dice 21`)
}

func TestAWordThatIsFarFromAnyCommandSuggestsNone(t *testing.T) {
	for _, word := range []string{"The", "they", "maren", "qiut"} {
		root := idle().root()
		if err := unknownCommand(root, root, []string{word}); strings.Contains(err.Error(), "did you mean") {
			t.Error(err)
		}
	}
}

func TestSlipsThatAreNearSomethingElse(t *testing.T) {
	at := hopesTable(t)
	at.says("status -n", "! did you mean")
	at.says("check --help maren", "Roll a character's pool")
	at.says("amend e2 --help pip", "did you mean --helper?")
	at.says(`bookmark "the heist"`)
	at.offers(`status --at the heist → status --at "the heist"`)
}

func TestARefusalIsJudgedByTheCampaignThatTheLineNames(t *testing.T) {
	at, other := hopesTable(t), cosmicTable(t).file
	for _, flag := range []string{"-c ", "--campaign="} {
		at.says("task ines --xyzzy "+flag+`"`+other+`"`, "there is no flag --xyzzy")
	}
}

func TestALineTypedOverAnOffer(t *testing.T) {
	const offered = "npc add Voss --score "
	at := cosmicTable(t)
	if draft, said := at.enter(offered+`oracle "Is he in?"`, offered); draft != offered || at.orWaiting("") != `oracle "Is he in?" ` {
		t.Errorf("offers %s\n%s", draft, said)
	}
}

func TestARefusedSecretIsOfferedAgain(t *testing.T) {
	const line = `note "She" lies --secret`
	at := hopesTable(t)
	first, _ := at.enter(line, "")
	if second, _ := at.enter(line, line); first != line || second != "" {
		t.Errorf("offers %q, and then %q", first, second)
	}
}

func TestALineThatWasMeantForASecretIsKnownAsOne(t *testing.T) {
	at := hopesTable(t)
	_, seal, _ := strings.Cut(at.says(`oracle "Does she lie?" --secret`), "retell reveal ")
	seal = strings.TrimSpace(seal)
	for line, want := range map[string]bool{
		`oracle "Does he know?" secret --dice 3,4`: true,
		"amend " + seal + " --dice 6,6":            true,
		"amend " + seal + ` -- oracle "Does he?"`:  true,
		`oracle "Does he know?" --dice 3 4`:        false,
	} {
		if _, secret := at.command(context.Background(), line, ""); secret != want {
			t.Errorf("%s is secret: %v, want %v", line, secret, want)
		}
	}
	if draft, _ := at.enter("note secret she lies", ""); draft != "note secret she lies" {
		t.Errorf("offers %s, which everyone could read", draft)
	}
}

func TestTheOtherGameIsNamedFirstAndElseLeftOut(t *testing.T) {
	at := hopesTable(t)
	for _, line := range []string{"npc add Voss", "npc", "task maren --xyzzy", "odds task"} {
		if draft, said := at.enter(line, ""); draft != "" || !strings.Contains(said, "is a move of COSMIC") {
			t.Errorf("%s offers %q\n%s", line, draft, said)
		}
	}
	at.says("help", "check", "then", "help all", "! track add", "! task")
	at.says("help all", "track add", "odds check", "! COSMIC", "! npc", "! odds task")
	at.says("help character add", "--skill", "! --spec")
	at.says("help cosmic", "npc break")
	if got := strings.Join(at.next(nil, "tr").Words, " "); got != "track tracks" {
		t.Errorf("tr completes to %s", got)
	}
	tableOf(t, "both", "status").says("help all", "track add", "npc add")
}

func TestTabStartsWhatHasBeenOwedLongest(t *testing.T) {
	at := hopesTable(t)
	at.says("scene start")
	at.says("track mark dream --by +8", "Tab starts: scene end")
	at.says("track mark voss --by +3", `Tab starts: track close "Voss comes home"`)
	at.says("track mark lens --by +3", `Owed: close "Voss comes home" · close "Find the lens" · shift dream`, `Tab starts: track close "Voss comes home"`)
	at.says("track close voss Caught", `Tab starts: track close "Find the lens"`)
	at.says("undo", `Tab starts: track close "Voss comes home"`)
}

// amends makes a move, then the amendment that it suggests, with its blanks filled.
func (at table) amends(line, says, blank string, then ...string) {
	at.t.Helper()
	_, amendment, _ := strings.Cut(at.says(line, says), "retell amend")
	amendment, _, _ = strings.Cut(amendment, "\n")
	at.says("amend"+strings.ReplaceAll(amendment, "…", blank), append(then, "is amended")...)
}

func TestSecondThoughts(t *testing.T) {
	at := cosmicTable(t)
	at.amends(`character add Doc --spec "Medicine, Field surgery" --spec Hacking`, "taken as one phrase", "", "Medicine; Field surgery; Hacking")
	at.says(`npc add Marines --score 11 --resistance Armour`, "Enter Marines", "! amend")
	at.says("oppose juno sable --approach discrete --dice 17 --vs-dice 9", "For Warden Sable, score 13 counts: it is higher than the 9 rolled")
	at.amends("npc break sable nerve", "If it was for the hit", "", `"Cold nerve", after e`)
	at.amends("condition take sable Rattled", "If it was for the hit", "", `"Rattled", after e`)
	at.says("npc break marines armour", "Overcome: Marines", "! amend")
	at.says("character edit juno --level 2 --xp 4 --trauma Shaken")
	at.amends("levelup juno --treat shaken --dice 5", "To give the Scar", "Wary", `the Scar "Wary"`, "[5]")
	at.says("set dice=entered")
	at.amends("character add Mirel --approach Direct=6", "even with dice=entered", "10", "Direct 6; Discrete 10; Device 10")

	at = hopesTable(t)
	at.says("check maren --dice 1 --gm-dice 6")
	at.amends("hindrance add maren Soaked", "not tied to a roll", "", `"Soaked", after e`)
	at.says("hindrance add marek Tired", "! amend")
}
