// Command grow writes a believable campaign of any size, for benchmarks:
//
//	go run ./replay/internal/playtest/grow long.retell 1000000
package main

import (
	"context"
	"log"
	"os"

	"github.com/retell/retell/events"
	"github.com/retell/retell/replay/internal/playtest"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: grow FILE EVENTS")
	}
	size, ok := events.ParseSeq(os.Args[2])
	if !ok {
		log.Fatalf("%q is not a number of events", os.Args[2])
	}
	if err := playtest.Grow(context.Background(), os.Args[1], size); err != nil {
		log.Fatal(err)
	}
}
