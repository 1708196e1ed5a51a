package main

import (
	"encoding/json"
	"testing"

	"github.com/baize/baize/internal/tools/bench"
)

func TestBenchMeasuresEveryFigure(t *testing.T) {
	t.Parallel()
	out, _ := baize(t, exitFine, "bench", "--json", "--each", "40ms", "--connections", "4")
	var report bench.Report
	if must(t, json.Unmarshal([]byte(out), &report)); len(report.Figures) != 5 || report.LogBytes < 200 {
		t.Fatalf("got %s", out)
	}
	for _, figure := range report.Figures {
		if figure.Value <= 0 || figure.Reference <= 0 {
			t.Errorf("%+v was not measured", figure)
		}
	}
}
