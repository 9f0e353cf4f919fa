package cli

import (
	"runtime/debug"
	"testing"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(600) // the pace at which retell collects a small heap
	m.Run()
}
