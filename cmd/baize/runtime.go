package main

import (
	"os"
	"runtime"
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

var heapFloor []byte //nolint:unused // it counts by being alive
