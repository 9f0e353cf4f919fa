// Package keep picks the one die of a pool that counts.
package keep

import "github.com/retell/retell/events"

// Best marks every die but the first of the best rank as dropped, and returns that one's face.
func Best(dice []events.Die, rank func(face int) int) int {
	best := 0
	for i, die := range dice {
		if rank(die.Face) > rank(dice[best].Face) {
			best = i
		}
	}
	for i := range dice {
		dice[i].Dropped = i != best
	}
	return dice[best].Face
}

// Highest ranks a face by itself, for [Best].
func Highest(face int) int { return face }
