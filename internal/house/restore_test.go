package house_test

import (
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestARestoreIsFinishedThoughAVoidCouldNotBeCommitted(t *testing.T) {
	t.Parallel()
	h := ht.Start(t)
	player := h.Join()
	game := h.Begin(player, "klondike", "")
	h.Sync()
	// The restore's own event is stored, and the first tries at the void are lost.
	h.Wire.Doom(ht.Delivered, ht.Lost, ht.Lost, ht.Lost, ht.Lost)
	h.Check(h.House.LogRestore(t.Context(), house.Act{By: event.Staff("oak"), Reason: "a test"}, ""))
	ht.Await(t, "the game is void", func() bool { return h.Game(player, game.ID).Result == games.Voided })
}
