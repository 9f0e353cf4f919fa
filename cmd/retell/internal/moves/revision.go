package moves

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/retell/retell/cmd/retell/internal/script"
	"github.com/retell/retell/events"
	"github.com/retell/retell/projections/names"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// Revision is an amendment that gives only the flags that change. What they mean depends on the
// recorded move, so it cannot be submitted as it is: see [Complete].
type Revision struct {
	amend replay.Amend
	flags []string
}

func (Revision) Verb() string { return amendName }

// Event returns the move that is to be amended.
func (r Revision) Event() events.Seq { return r.amend.Event }

// Complete turns a [Revision] into the amendment that holds the whole corrected move, and returns
// any other command as it is. Only then does it look at the campaign.
func Complete(command replay.Command, look func() (replay.View, error)) (replay.Command, error) {
	r, partial := command.(Revision)
	if !partial {
		return command, nil
	}
	v, err := look()
	if err != nil {
		return nil, err
	}
	move, err := v.Move(r.Event())
	if err != nil {
		return nil, err
	}
	recorded, spec, err := recordedIn(v, move)
	if err != nil {
		return nil, err
	}
	set := spec.flagSet()
	build := spec.Bind(Flags{set})
	words := undashed(set, r.flags)
	if err := checkSwitchesOff(set, words); err != nil {
		return nil, err
	}
	if err := parseCorrection(spec, set, &r.amend, words); err != nil {
		return nil, err
	}
	if err := spec.checkOnlyFlags(v, move, recorded, set); err != nil {
		return nil, err
	}
	corrected, changed, err := spec.revise(recorded, move, build, set)
	if err != nil {
		return nil, err
	}
	if stands, err := v.OnTimeline(move.Seq()); err != nil {
		return nil, err
	} else if stands && !changed && !r.amend.Remove {
		return nil, rules.Illegal.Refuse("that would leave %v as it is, since an amendment keeps what it is not given and rolls no die again: "+
			"give what was wrong, as `retell help %s` lists it", r.Event(), spec.Name)
	}
	return correctedBy(r.amend, corrected)
}

// recordedIn returns the command that made a move of the game, and how that is typed.
func recordedIn(v replay.View, move events.Move) (rules.Command, Spec, error) {
	var command replay.Command
	var err error
	if _, sealed := move[0].Data.(*events.SecretSealed); sealed {
		command, err = secretIn(v, move)
	} else {
		command, err = replay.DecodeCommand(move[0].Command.Name, move[0].Command.Args)
	}
	if err != nil {
		return nil, Spec{}, err
	}
	spec, typed := Named(rules.Spoken(command.Verb()))
	if game, ok := command.(rules.Command); ok && typed {
		return game, spec, nil
	}
	return nil, Spec{}, rules.Illegal.Refuse("%v is `%s`, which cannot be amended: `retell log` shows the game's moves",
		move.Main().Seq, rules.Spoken(command.Verb()))
}

// secretIn returns the command behind a seal, without its dice.
func secretIn(v replay.View, move events.Move) (replay.Command, error) {
	edits, err := v.EditsOf(move)
	if err == nil {
		err = v.Unseal(edits, move)
	}
	if err != nil {
		return nil, err
	}
	switch secret := edits.Opened(move)[0].Data.(type) {
	case *events.NoteWritten:
		return rules.WriteNote{Text: secret.Text, Star: secret.Star, Secret: true}, nil
	case *events.OracleAnswered:
		return rules.AskOracle{Question: secret.Question, Secret: true}, nil
	case *events.DiceRolled:
		roll := rules.RollDice{Notation: secret.Notation, Label: secret.Label, Secret: true}
		if secret.Who != nil {
			roll.Who = string(secret.Who.ID)
		}
		return roll, nil
	}
	return nil, rules.Illegal.Refuse("this file does not hold the secret of %v: write the whole move, "+
		"as `retell amend %[1]v -- THE CORRECTED MOVE --secret`", move.Seq())
}

// undashed reads —dice as --dice. The command line could not, since it did not know the move.
func undashed(set *pflag.FlagSet, words []string) []string {
	return names.Each(words, func(word string) string {
		if flag, dashed := script.FlagFromDash(word); dashed {
			if _, near := NearFlag(set, flag); near {
				return flag
			}
		}
		return word
	})
}

// checkSwitchesOff refuses `--no-skilled` and `--skilled no` with the spelling that works.
func checkSwitchesOff(set *pflag.FlagSet, words []string) error {
	for i, word := range words {
		name, negated := strings.CutPrefix(strings.ToLower(word), "--no-")
		if negated {
			word = "--" + name
		}
		denied := i+1 < len(words) && slices.Contains([]string{"no", "false", "off"}, strings.ToLower(words[i+1]))
		switch flag := lookup(set, word); {
		case flag == nil:
		case flag.NoOptDefVal != "" && (negated || denied):
			return Usage("to take --%s away, write --%[1]s=false", flag.Name)
		case negated:
			return Usage(`to take --%s away, write --%[1]s ""`, flag.Name)
		}
	}
	return nil
}

// checkOnlyFlags refuses any word that is no flag. Of a secret it wants --secret, which keeps the line
// out of the prompt's history and shows that the new result may be printed.
func (s Spec) checkOnlyFlags(v replay.View, move events.Move, recorded rules.Command, set *pflag.FlagSet) error {
	_, sealed := move[0].Data.(*events.SecretSealed)
	if sealed && !set.Changed("secret") {
		return rules.Illegal.Refuse("%v is a secret: add --secret to amend it", move.Seq())
	}
	if set.NArg() == 0 {
		return nil
	}
	if err := s.checkSlips(set.Args(), nil, set); err != nil && OnlyNumbers(set.Arg(0)) {
		return err
	}
	const stray = "%s follows no flag: put a flag's words in quotes, or to change who or what, write the whole move, "
	if sealed { // neither its words nor its kind are for a shared screen
		return Usage(stray+"as `retell amend %v -- THE CORRECTED MOVE --secret`", names.Quoted(set.Arg(0)), move.Seq())
	}
	before, err := v.StateBefore(move)
	if err != nil {
		return err
	}
	return Usage(stray+"which was `retell amend %v -- %s`", names.Quoted(set.Arg(0)), move.Main().Seq, s.spell(reflect.ValueOf(recorded), before))
}

// revise returns a recorded command with the flags that set was given in place of its own. It holds
// no other dice: the amendment keeps their faces, also where a pool changes size.
func (s Spec) revise(recorded rules.Command, move events.Move, build Build, set *pflag.FlagSet) (_ rules.Command, changed bool, err error) {
	var given []string
	set.Visit(func(flag *pflag.Flag) { given = append(given, "--"+flag.Name) })
	typed, err := buildPart(build, set, make(Args, len(strings.Fields(s.Args))))
	if err != nil {
		return nil, false, err
	}
	corrected := copyOf(recorded)
	for _, p := range s.parts() {
		into, value := p.in(corrected), p.in(typed)
		if !slices.Contains(given, p.name) || p.isDice() && value.IsZero() {
			if p.isDice() {
				into.SetZero()
			}
			continue
		}
		was := p.values(corrected)
		switch list := value.Interface().(type) {
		case []string: // --helper "" leaves none
			value = reflect.ValueOf(slices.DeleteFunc(list, func(item string) bool { return strings.TrimSpace(item) == "" }))
		case []rules.Score:
			old, _ := reflect.TypeAssert[[]rules.Score](into)
			value = reflect.ValueOf(withScores(old, list, move))
		}
		into.Set(value)
		changed = changed || !slices.Equal(was, p.values(corrected))
	}
	if draw := typed.FieldByName("Draw"); draw.IsValid() && draw.Bool() {
		corrected.FieldByName("Draw").SetBool(true)
	}
	command, _ := reflect.TypeAssert[rules.Command](corrected) // it has the type of recorded
	return command, changed, nil
}

// withScores changes some Approaches and keeps the others. Once a rolled one is given instead, the
// others would move up to its dice, so they are given too.
func withScores(old, changed []rules.Score, move events.Move) []rules.Score {
	approach := func(score rules.Score) string { return score.Approach }
	among := func(scores []rules.Score, typed rules.Score) []int {
		return names.Match(typed.Approach, names.Each(scores, approach))
	}
	all := slices.Clone(old)
	for i := range move {
		opened, ok := move[i].Data.(*events.CosmicSheetOpened)
		if ok && slices.ContainsFunc(changed, func(score rules.Score) bool { return among(old, score) == nil }) {
			all = nil
			for _, rolled := range opened.Approaches {
				all = append(all, rules.Score{Approach: rolled.Name, Value: rules.Amount(strconv.Itoa(rolled.Score))})
			}
		}
	}
	for _, score := range changed {
		if found := among(all, score); len(found) == 1 {
			all[found[0]].Value = score.Value
		} else {
			all = append(all, score)
		}
	}
	return all
}
