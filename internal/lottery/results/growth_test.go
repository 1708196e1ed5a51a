package results_test

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/lottery/reader"
	"github.com/baize/baize/internal/lottery/results"
)

// BenchmarkGrowth gives the cost of reading and auditing 100,000 draws as a multiple of that of 10,000.
func BenchmarkGrowth(b *testing.B) {
	// The middling pool has the most varied number of repeats.
	for _, lottery := range []results.Lottery{megaMillions, ukLotto, pools(5, 28, 0, 0)} {
		b.Run(lottery.Name, func(b *testing.B) {
			small, large := newestFirstCSV(lottery, 10_000), newestFirstCSV(lottery, 100_000)
			var smallCost, largeCost cost
			for b.Loop() {
				for range 10 {
					smallCost.add(b, lottery, small)
				}
				largeCost.add(b, lottery, large)
			}
			b.ReportMetric(10*largeCost.seconds/smallCost.seconds, "times-the-time")
			b.ReportMetric(10*largeCost.bytes/smallCost.bytes, "times-the-memory")
		})
	}
}

type cost struct{ seconds, bytes float64 }

func (c *cost) add(b *testing.B, lottery results.Lottery, csv []byte) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	file, err := reader.Read(b.Context(), "a.csv", csv, reader.Options{Lottery: &lottery})
	if err != nil {
		b.Fatal(err)
	}
	report := results.Audit(lottery, []results.File{file})
	report.Write(io.Discard)
	c.seconds += time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	c.bytes += float64(after.TotalAlloc - before.TotalAlloc)
	if report.Draws != len(file.Draws) {
		b.Fatalf("%d of %d draws are counted", report.Draws, len(file.Draws))
	}
}

func newestFirstCSV(lottery results.Lottery, n int) []byte {
	var csv []byte
	for _, d := range slices.Backward(fair(lottery, "2026-06-10", n)) {
		csv = fmt.Appendf(csv, "%s,%s\n", d.Date, strings.NewReplacer(" + ", ",", " ", ",").Replace(d.Numbers()))
	}
	return csv
}
