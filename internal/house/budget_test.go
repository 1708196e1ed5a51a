package house_test

import (
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
)

type tally struct{ bytes int }

func (*tally) Check(time.Time) error { return nil }

func (t *tally) Spend(bytes int, _ time.Time) { t.bytes += bytes }

func TestABudgetPaysForTheDecksThatItsMovesMakeTheHouseSeal(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	players := []games.PlayerID{h.Join(), h.Join()}
	table := h.Begin(players[0], "holdem", `{"pause_seconds":0}`).ID
	h.Play(players[1], table, `{"type":"sit"}`)
	before, spent := len(h.Export()), new(tally)
	for hand := range 10 {
		h.Wait(0)
		_, err := h.House.Play(house.WithBudget(t.Context(), spent), house.Move{Game: table, Player: players[hand%2], Move: []byte(`{"type":"fold"}`)})
		h.Check(err)
	}
	// A line is on disk twice, in the log and in the views.
	if logged := len(h.Export()) - before; spent.bytes < 2*logged || spent.bytes > 4*logged {
		t.Errorf("%d bytes were logged, and %d counted", logged, spent.bytes)
	}
}
