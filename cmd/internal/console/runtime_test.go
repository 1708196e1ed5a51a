package console

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

func TestTheHeapIsTunedUnlessTheOperatorHasChosen(t *testing.T) {
	for _, c := range []struct {
		gogc, limit     string
		leastMB, mostMB uint64
	}{
		{leastMB: 63, mostMB: 68},
		{gogc: "100", mostMB: 8},
		{limit: "200MiB", mostMB: 8},
	} {
		t.Setenv("GOMAXPROCS", "2")
		t.Setenv("GOGC", c.gogc)
		t.Setenv("GOMEMLIMIT", c.limit)
		heapFloor = nil
		debug.SetGCPercent(100)
		TuneRuntime()
		runtime.GC()
		heap := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/gc/heap/live:bytes"}}
		metrics.Read(heap)
		if room := (heap[0].Value.Uint64() - heap[1].Value.Uint64()) >> 20; room < c.leastMB || room > c.mostMB {
			t.Errorf("with GOGC=%q and GOMEMLIMIT=%q the collector waits for %d MB, want %d to %d", c.gogc, c.limit, room, c.leastMB, c.mostMB)
		}
	}
}
