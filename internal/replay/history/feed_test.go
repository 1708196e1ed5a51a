package history

import (
	"slices"
	"testing"

	"github.com/baize/baize/events/event"
)

func TestTheFeedKeepsOnlyTheLatestSecondOfAGame(t *testing.T) {
	for apart, want := range map[event.Time][]int{
		0:    {5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20},
		500:  {18, 19, 20},
		2000: {20},
	} {
		var changes []*event.Game
		for version := 1; version <= 20; version++ {
			changes = withChange(changes, &event.Game{Last: &event.Event{Version: version, At: event.Time(version) * apart}})
		}
		var got []int
		for _, change := range changes {
			got = append(got, change.Last.Version)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with moves %d ms apart it keeps %v, want %v", apart, got, want)
		}
	}
}
