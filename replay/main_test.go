package replay_test

import (
	"flag"
	"runtime"
	"runtime/debug"
	"strconv"
	"testing"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(600) // the pace at which retell collects a small heap
	// These tests often wait for the disk, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", strconv.Itoa(max(6, runtime.GOMAXPROCS(0))))
	m.Run()
}
