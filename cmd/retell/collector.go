package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastGarbage is how much may pile up between collections, however little is live. A fold keeps so
// little that Go's default would collect every thousand events, and spend a quarter of its time so.
const leastGarbage = 24 << 20

// collectLessOften sets the collector's pace, and again after each collection. A large heap, such
// as that of a server with many campaigns, gets Go's default. GOGC overrules it.
func collectLessOften() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const leastHeap = 4 << 20 // Go scales this too by the percentage
	debug.SetGCPercent(100 * leastGarbage / leastHeap)
	var pace func(struct{})
	afterNextCollection := func() { runtime.AddCleanup(new([64]byte), pace, struct{}{}) }
	pace = func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(max(100, int(100*leastGarbage/max(live[0].Value.Uint64(), leastHeap))))
		afterNextCollection()
	}
	afterNextCollection()
}
