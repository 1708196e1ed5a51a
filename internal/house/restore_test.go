package house_test

import (
	"errors"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	ht "github.com/baize/baize/internal/server/housetest"
)

func TestARestoreFailsIfAVoidCannotBeCommitted(t *testing.T) {
	h := ht.Start(t)
	h.Begin(h.Join(), "klondike", "")
	h.Sync()
	// The restore's own event and the new commitment are stored. Every try at the void is lost.
	h.Wire.Doom(ht.Delivered, ht.Delivered, ht.Lost, ht.Lost, ht.Lost, ht.Lost)
	_, err := h.House.Restored(t.Context(), house.Act{By: event.Staff("oak"), Reason: "a test"}, "")
	if !errors.Is(err, games.ErrUnavailable) {
		t.Errorf("the restore gives %v, though it cannot know that the game is void", err)
	}
	h.Sync()
}
