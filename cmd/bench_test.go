package cmd

import (
	"testing"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/games/catalog"
	"github.com/baize/baize/internal/tools/bench"
)

// BenchmarkSideBySide is "baize bench" where -cpuprofile can see it.
func BenchmarkSideBySide(b *testing.B) {
	console.TuneRuntime()
	for b.Loop() {
		report, err := sideBySide(b.Context(), catalog.All(), b.TempDir(), bench.Plan{Connections: 64, Each: 4 * time.Second, Doing: func(string) {}})
		if err != nil {
			b.Fatal(err)
		}
		report.Write(b.Output())
	}
}
