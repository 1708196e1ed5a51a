package api_test

import (
	"slices"
	"testing"

	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func TestOnePlayersTablesDoNotCrowdOutAnothers(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	anns, crowder := openTable(stranger.Join(), `"listed":true`), stranger.Join()
	var want, got []string
	for range 25 {
		want = slices.Insert(want, 0, openTable(crowder, `"listed":true`))
	}
	want = slices.Insert(want, 1, anns)
	for cursor := ""; cursor != "" || got == nil; {
		page := ht.As[web.List[projections.Table]](stranger.Get("/tables?limit=2&cursor=" + cursor))
		for _, table := range page.Items {
			got = append(got, "/games/"+string(table.ID))
		}
		cursor = page.Next
	}
	if !slices.Equal(got, want) {
		t.Errorf("the pages list %q, want %q", got, want)
	}
}
