package complete

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/retell/retell/cmd/retell/internal/moves"
	"github.com/retell/retell/events"
	"github.com/retell/retell/replay"
	"github.com/retell/retell/rules"
)

// amending reports whether the line is an amendment that has its event, and no corrected move yet.
func (l *line) amending() bool { return l.command.Name() == "amend" && len(l.args) == 1 }

// corrections returns what can follow the event of an amendment: the name of a move, or the flags of
// the recorded one and of the amendment itself.
func (l *line) corrections(partial string) Offer {
	root := l.command.Root()
	if len(l.correction) > 0 && !strings.HasPrefix(l.correction[0], "-") {
		return Next(root, append([]string{"-c", l.file}, l.correction...), partial, l.open)
	}
	var offer Offer
	if len(l.correction) == 0 && !strings.HasPrefix(partial, "-") && (l.dashes || partial != "") {
		offer.Words = fitting(partial, gameMoves(root))
		return offer
	}
	if recorded := l.recorded(); recorded != nil {
		typed := slices.Concat([]string{"-c", l.file}, recorded, l.correction)
		if offer = Next(root, typed, partial, l.open); !strings.HasPrefix(partial, "-") && !slices.Contains(offer.Words, "--json") {
			return offer // a flag's value
		}
	}
	offer.Words = fitting(partial, append(offer.Words, l.flags()...))
	return offer
}

// gameMoves returns the first words of the moves that can take another's place.
func gameMoves(root *cobra.Command) []string {
	var all []string
	for _, c := range root.Commands() {
		inGroup := func(spec moves.Spec) bool { return string(spec.Group) == c.GroupID && spec.Group != moves.Past }
		if slices.ContainsFunc(moves.All(), inGroup) && !c.Hidden && c.Name() != (replay.Reveal{}).Verb() {
			all = append(all, c.Name())
		}
	}
	return all
}

// recorded returns the name and the arguments of the move that is amended, or nil.
func (l *line) recorded() []string {
	seq, _ := events.ParseSeq(l.args[0])
	view, err := l.open(l.file)
	if err != nil {
		return nil
	}
	move, err := view.Move(seq)
	if err != nil || move.IsTable() {
		return nil
	}
	words := strings.Fields(rules.Spoken(move[0].Command.Name))
	c, _, _ := l.command.Root().Find(words) // it fails for no command that has Args
	if !c.HasParent() {
		return nil // a secret
	}
	// Those whom it is about come first, which is all that completion reads of the arguments.
	args := make([]string, len(strings.Fields(c.Use))-1)
	for i, who := range events.Subjects(move.Main().Data) {
		if i < len(args) {
			args[i] = who.Name
		}
	}
	return append(words, args...)
}
