// Command retell keeps the log of a tabletop campaign: it settles disputed rolls, writes recaps and
// rewinds. Run `retell demo` to see it at work, and `retell help` for its commands.
package main

import (
	"os"

	"github.com/retell/retell/cmd/retell/internal/cli"
)

func main() {
	collectLessOften()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
