package web

import (
	"context"
	"log/slog"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/coach"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/proof/evidence"
	"github.com/baize/baize/internal/proof/witness"
	"github.com/baize/baize/internal/replay/history"
	"github.com/baize/baize/internal/server/backup"
	"github.com/baize/baize/internal/server/metrics"
	"github.com/baize/baize/internal/standings"
	"github.com/baize/baize/projections"
)

// Services are what every handler has, whatever its feature. A test checks that the seed key is not among them.
type Services struct {
	Catalog   games.Catalog
	House     *house.House
	Views     *projections.Views
	Reader    *history.Reader
	Accounts  *accounts.Book
	Rankings  *standings.Rankings
	Evidence  *evidence.Source
	Coach     *coach.Coach
	Witnesses *witness.Pusher
	Backups   *backup.Keeper

	Tokens keys.TokenKey
	// PublicKey checks the log's checkpoints, and KeyHash is the short name that it had in event 1, and so never changes.
	PublicKey string
	KeyHash   uint32

	// Arrive is called before each request of a player.
	Arrive func(context.Context, games.PlayerID) error
	// Ready reports whether a move would be taken.
	Ready    func() bool
	LogBytes func(context.Context) (uint64, error)
	Now      func() time.Time
	Logger   *slog.Logger
	Metrics  *metrics.Metrics
	Limiter  *limiter.Limiter
}
