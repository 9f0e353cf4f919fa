package english

import "testing"

func TestReadAction(t *testing.T) {
	for _, tt := range []struct{ typed, infinitive, past string }{
		{"pick the lock", "pick the lock", "picked the lock"},
		{"Pick the lock.", "pick the lock", "picked the lock"},
		{"picks the lock", "pick the lock", "picked the lock"},
		{"picking the lock", "pick the lock", "picked the lock"},
		{"picked the lock", "pick the lock", "picked the lock"},
		{"to pick the lock", "pick the lock", "picked the lock"},
		{"I try to pick the lock!", "pick the lock", "picked the lock"},
		{"Mara tries to pick the lock", "pick the lock", "picked the lock"},
		{"pick lock", "pick lock", "picked lock"},
		{"Quietly opens the door", "quietly open the door", "quietly opened the door"},
		{"slipping past Gault", "slip past Gault", "slipped past Gault"},
		{"rallies the dockers", "rally the dockers", "rallied the dockers"},
		{"tying up the guard", "tie up the guard", "tied up the guard"},
		{"outwit the judge", "outwit the judge", "outwitted the judge"},
		{"quit the guild", "quit the guild", ""},
		{"fix the mast", "fix the mast", "fixed the mast"},
		{"hide my knife", "hide her knife", "hid her knife"},
		{"keep running", "keep running", "kept running"},
		{"sober up Gault", "sober up Gault", ""},
		{"hide", "hide", ""},
		{"dances with the quartermaster", "dance with the quartermaster", "danced with the quartermaster"},
		{"loom over the officer", "loom over the officer", "loomed over the officer"},
		{"sashay past the guards", "sashay past the guards", ""},
		{"defenestrate the duke", "defenestrate the duke", ""},
		{"grab the rope and swing across", "grab the rope and swing across", ""},
		{"grabs the rope and swings across", "grab the rope and swing across", ""},
		{"carry Jun and the girl", "carry Jun and the girl", "carried Jun and the girl"},

		{typed: ""}, {typed: "..."}, {typed: "Stealth"}, {typed: "Charm"}, {typed: "hacking"}, {typed: "attack roll"},
		{typed: "lock picking"}, {typed: "locked door"}, {typed: "show of force"}, {typed: "the north wall"},
		{typed: "over the wall"}, {typed: "to the docks"}, {typed: "can she reach the ledge?"}, {typed: "guard is asleep"},
		{typed: "convince him I am a priest"}, {typed: "don't fall"}, {typed: "forcer la porte"}, {typed: "открыть дверь"},
		{typed: "Jump. Then pray"}, {typed: "ambushed by wolves"}, {typed: "Gault his due"}, {typed: "persuasion over the radio"},
	} {
		got := ReadAction(tt.typed, "Mara Voss", ReadPronouns("she/her"))
		if got.Infinitive != tt.infinitive || got.Past != tt.past {
			t.Errorf("%q reads as %q and %q, want %q and %q", tt.typed, got.Infinitive, got.Past, tt.infinitive, tt.past)
		}
	}
}

func TestSomeActionsNameTheTryingAndNotTheResult(t *testing.T) {
	for typed, want := range map[string]bool{
		"search the office": true, "shoot at the lamp": true, "listen": true,
		"shoot out the lamp": false, "fight my way to the door": false, "find the ledger": false,
	} {
		if ReadAction(typed, "Mara", Pronouns{}).Effort != want {
			t.Errorf("%q as an effort: want %v", typed, want)
		}
	}
}

func TestReadPronouns(t *testing.T) {
	for typed, want := range map[string]string{
		"she/her": "her", "He, him": "his", "they/she": "their", "(it/its)": "its", "xe/xem/xyr": "xyr",
		"": "", "any": "", "ask me first": "", "ze/zir": "",
	} {
		if got := ReadPronouns(typed).Possessive; got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestPhrases(t *testing.T) {
	for name, tt := range map[string]struct {
		is      func(string) bool
		yes, no []string
	}{
		"IsState": {
			IsState, []string{"Soaked to the bone", "Exhausted", "out of breath", "Badly shaken", "Half-drowned", "Cold and hungry"},
			[]string{"Sliced thumb", "My arm is broken", "Lost my bag", "Cold feet", "Wrenched back", "Greed", "", "Scared that I will fall"},
		},
		"IsTableTalk": {
			IsTableTalk, []string{"pizza is here", "brb", "back in 10", "at Sam's, 7pm", "rules q: can helpers spend hope?", "Remember to level up"},
			[]string{"They break the seal", "He will be back in 10 years", "Nobody can remember the queen", "The Wardens' rules are cruel"},
		},
		"AsMeans": {
			func(text string) bool { _, ok := AsMeans(text); return ok },
			[]string{"A night by the stove", "a long rest"}, []string{"A doctor fixed it", "A friend pays", "The stove", "slept", "A"},
		},
		"PointsBack": {PointsBack, []string{"pin him down", "lift her keycard"}, []string{"strafe the hangar", "hit the mark"}},
		"Echoes": {
			func(text string) bool { return Echoes(text, "Get the lens out") },
			[]string{"The lens is safe.", "They get away"}, []string{"The ferry was sold out."},
		},
		"IsFinished": {
			IsFinished, []string{"Done.", `He said "no!"`, "Well…", "see https://example.com/a", "nice 🎲"},
			[]string{"Done", "(nearly)", `"no"`},
		},
		"Mentions": {
			func(text string) bool { return Mentions(text, "Zoë D’Arc") || Mentions(text, "The dock gang") },
			[]string{"zoe runs", "Zoë's hat", "scare the gang"}, []string{"cross the dock", "a zoetrope", "plan d"},
		},
	} {
		for want, texts := range map[bool][]string{true: tt.yes, false: tt.no} {
			for _, text := range texts {
				if tt.is(text) != want {
					t.Errorf("%s(%q) = %v", name, text, !want)
				}
			}
		}
	}
}

func TestCapitaliseLeavesOddSpellingsAlone(t *testing.T) {
	for typed, want := range map[string]string{
		"élan wins": "Élan wins", "it's late": "It's late", "iPhone found": "iPhone found",
		"example.com is down": "example.com is down", "@everyone run": "@everyone run", "": "",
	} {
		if got := Capitalise(typed); got != want {
			t.Errorf("%q became %q, want %q", typed, got, want)
		}
	}
}
