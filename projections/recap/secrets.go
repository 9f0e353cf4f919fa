package recap

import (
	"slices"

	"github.com/retell/retell/events"
)

// secrecy is how the players came to know of a moment.
type secrecy int

const (
	public        secrecy = iota
	hidden                // they have not: it is told to the GM alone
	revealedLater         // it was sealed here, and came out after this chapter
	revealed              // it came out here
)

var secrecyFrames = [...]string{public: "{}", hidden: "Behind the screen: {}", revealedLater: "Revealed since: {}", revealed: "Revealed: {}"}

func secrecyOf(move, told events.Move) secrecy {
	if _, sealed := move.Main().Data.(*events.SecretSealed); !sealed {
		return public
	}
	if _, out := told[len(told)-1].Data.(*events.SecretRevealed); out {
		return revealedLater
	}
	return hidden
}

// reveal tells a secret where it came out, and no longer where this chapter sealed it.
func (d *draft) reveal(secret events.Move) {
	d.moments = slices.DeleteFunc(d.moments, func(m *moment) bool { return m.events[0] == secret.Main().Seq })
	d.gather(secret, revealed)
}

// wasKnown reports whether the table knew of the moment at its place in the story.
func (m *moment) wasKnown() bool { return m.secrecy == public || m.secrecy == revealed }
