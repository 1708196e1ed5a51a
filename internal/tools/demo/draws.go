package demo

import (
	"context"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server"
)

// openDraw opens a short draw, so that the history does not stay empty until the first scheduled one closes.
func openDraw(ctx context.Context, b *server.Backend) error {
	_, err := b.Draws.OpenGame(ctx, lotto.Kind, nil, 5*time.Second, games.FromHouse, house.Act{By: demonstrator, Reason: "a demonstration"})
	return err
}
