package bus_test

import (
	"context"
	"fmt"
	"log"

	"github.com/nats-io/nats.go"

	"github.com/retell/retell/events"
	"github.com/retell/retell/events/bus"
)

// A bot that calls out each roll. At a real table, `retell serve` prints the URL,
// `retell seat add Bot --spectator` the token, and `retell status --json` the campaign's id.
func ExampleListen() {
	table := startSampleTable()
	defer table.close()

	conn, err := nats.Connect(table.url, nats.Token(table.token))
	if err != nil {
		log.Panic(err)
	}
	defer conn.Close()
	ctx := context.Background()
	listener, err := bus.Listen(ctx, conn, table.campaign, nil)
	if err != nil {
		log.Panic(err)
	}

	table.play()

	for message, err := range listener.Events(ctx) {
		if err != nil {
			log.Panic(err)
		}
		event, err := events.Decode(message.Body)
		if err != nil {
			log.Panic(err)
		}
		switch data := event.Data.(type) {
		case *events.DiceRolled:
			fmt.Printf("%s: %s makes %d\n", data.Label, data.Notation, data.Total)
		case *events.SessionEnded:
			fmt.Println("Good night")
			return
		}
	}
	// Output:
	// the ferry's price: 2d6+1 makes 8
	// Good night
}
