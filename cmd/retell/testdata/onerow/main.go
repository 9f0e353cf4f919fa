// Command onerow opens a SQLite file and reads a row. It is the baseline for retell's own start.
package main

import (
	"database/sql"
	"fmt"
	"log"
	"os"

	_ "github.com/mattn/go-sqlite3"
)

func main() {
	db, err := sql.Open("sqlite3", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	var body string
	if err := db.QueryRow("SELECT body FROM events WHERE seq = 1").Scan(&body); err != nil {
		log.Fatal(err)
	}
	fmt.Println(body)
}
