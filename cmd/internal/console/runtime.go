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
	// NATS links Go's profiler, which has the runtime sample allocations that nothing here can read.
	runtime.MemProfileRate = 0
	// A quiet server holds little, and one with thousands of streams holds much.
	allowGarbage(64<<20, 50)
}

// FloorHeap is for work in which little stays alive, so that the collector would run many times a
// second. A higher GOGC would also multiply whatever NATS has cached.
func FloorHeap() { allowGarbage(64<<20, 100) }

// TightenHeap is for work in which much may stay alive, and the collector would double it: the deals
// of a long file, or a restored house's names.
func TightenHeap() { allowGarbage(16<<20, 25) }

// allowGarbage delays each collection until there are bytes of garbage, plus percent of the live heap. It does so by
// keeping unused slices alive. They would count against GOMEMLIMIT, so nothing is done if the operator has set one.
func allowGarbage(bytes, percent int) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(percent)
		// Go clears the whole of a slice if any of its memory has been used before, which makes it all resident.
		// Of many small slices, that happens only to the first few.
		heapFloor = make([][]byte, bytes/percent*100/floorPiece)
		for i := range heapFloor {
			heapFloor[i] = make([]byte, floorPiece)
		}
	}
}

// CapHeap sets a soft memory limit for reading files of results. The limits on those files keep the live heap near it.
func CapHeap() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(280 << 20)
	}
}

const floorPiece = 512 << 10

var heapFloor [][]byte
