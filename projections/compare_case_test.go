package projections_test

import (
	"testing"
	"time"

	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/server/housetest"
)

// A raffle's title is in a column that SQLite compares without regard to case.
func TestAnEditOfCaseAloneIsFound(t *testing.T) {
	t.Parallel()
	h := housetest.Start(t, housetest.IgnoringEdits)
	_, err := h.Raffles.Open(t.Context(), raffles.Plan{Title: "Spring", Prizes: []string{"A mug"}, ClosesIn: time.Minute}, bySupport)
	h.Check(err)
	h.EditViews(`UPDATE raffles SET title = 'SPRING'`)
	if got := compare(t, h); got.Total != 1 || got.Differences[0].Column != "title" {
		t.Errorf("got %v", got.Differences)
	}
}
