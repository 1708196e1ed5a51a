package results_test

import (
	"bytes"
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

// drawsADay fits 100,000 draws into dates that the reader takes.
const drawsADay = 4

// BenchmarkGrowth gives the cost of reading and auditing 100,000 draws as a multiple of that of 10,000.
func BenchmarkGrowth(b *testing.B) {
	scheduled := pools(5, 50, 2, 12)
	for day := range time.Weekday(7) {
		scheduled.Calendar.Days = append(scheduled.Calendar.Days, results.DrawDay{Day: day.String(), Draws: drawsADay})
	}
	// The middling pool has the most varied number of repeats.
	for _, lottery := range []results.Lottery{scheduled, pools(6, 49, 0, 0), pools(5, 28, 0, 0)} {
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
	file, _, err := reader.Read(b.Context(), "a.csv", csv, reader.Options{Lottery: &lottery})
	if err != nil {
		b.Fatal(err)
	}
	results.Audit(lottery, []results.File{file}).Write(io.Discard)
	c.seconds += time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	c.bytes += float64(after.TotalAlloc - before.TotalAlloc)
	if rows := bytes.Count(csv, []byte("\n")); len(file.Draws) != rows {
		b.Fatalf("%d of %d draws are read", len(file.Draws), rows)
	}
}

func newestFirstCSV(lottery results.Lottery, n int) []byte {
	dates := make([]results.Date, n)
	for i := range dates {
		dates[i] = results.DateOf(time.Date(1956, 1, 1+i/drawsADay, 0, 0, 0, 0, time.UTC))
	}
	var csv []byte
	for _, d := range slices.Backward(on(lottery, dates...)) {
		csv = fmt.Appendf(csv, "%s,%s\n", d.Date, strings.NewReplacer(" + ", ",", " ", ",").Replace(d.Numbers()))
	}
	return csv
}
