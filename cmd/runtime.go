package cmd

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneRuntime suits Go's runtime to a server, except where the operator has chosen.
func tuneRuntime() {
	// A thread that is flushing the log, or is inside SQLite, keeps its share of the processors for a
	// while. Two spare ones keep the cores busy, and were worth a fifth more moves on two cores.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)
	}
	floorHeap()
}

// floorHeap is for work in which little stays alive, so that the collector would run many times a
// second. A higher GOGC would also multiply whatever NATS has cached. The floor's pages are never touched.
func floorHeap() {
	if os.Getenv("GOGC") == "" {
		heapFloor = make([]byte, 64<<20)
	}
}

// tightenHeap is for work in which much may stay alive, and the collector would double it: the deals
// of a long file, or the index that NATS keeps of a restored house's names.
func tightenHeap() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(25)
	}
	floorHeap()
}

// capHeap is for files of results, whose limits keep what is alive near the cap.
func capHeap() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(280 << 20)
	}
}

var heapFloor []byte //nolint:unused // it counts by being alive
