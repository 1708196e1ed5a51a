package console

import (
	"os"
	"runtime"
	"runtime/debug"
)

// TuneRuntime suits Go's runtime to a server, except where the operator has chosen.
func TuneRuntime() {
	// A thread that is flushing the log, or is inside SQLite, keeps its share of the processors for a
	// while. Two spare ones keep the cores busy, and were worth a fifth more moves on two cores.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)
	}
	FloorHeap()
}

// FloorHeap is for work in which little stays alive, so that the collector would run many times a
// second. A higher GOGC would also multiply whatever NATS has cached. The floor's pages are never touched.
func FloorHeap() {
	if os.Getenv("GOGC") == "" {
		heapFloor = make([]byte, 64<<20)
	}
}

// TightenHeap is for work in which much may stay alive, and the collector would double it: the deals
// of a long file, or the index that NATS keeps of a restored house's names.
func TightenHeap() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(25)
	}
	FloorHeap()
}

// CapHeap is for files of results, whose limits keep what is alive near the cap.
func CapHeap() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(280 << 20)
	}
}

var heapFloor []byte //nolint:unused // it counts by being alive
