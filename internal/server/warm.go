package server

import (
	"context"
	"errors"
	"time"

	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/members"
	"github.com/baize/baize/internal/standings"
	"github.com/baize/baize/projections"
)

const (
	// warmFrom is in events. All of a shorter log is read quickly enough by whoever asks first.
	warmFrom = 50_000
	// longGamesWarmed bounds the work and the memory.
	longGamesWarmed = 4
)

// warmUp reads what the first callers after a start would otherwise wait for: the long games that are live, the
// house's draws, the leaderboards and the list of players. It takes turns with other long work, and a caller who comes sooner shares it.
func (b *Backend) warmUp(ctx context.Context) {
	if b.House.AwaitReady(ctx) != nil || b.Views.Head().Size() < warmFrom {
		return
	}
	ctx = b.Limiter.Background(ctx)
	long, err := b.Views.LongLiveGames(longGamesWarmed)
	for _, id := range long {
		err = errors.Join(err, b.Writer.Decide(ctx, func(t *house.Term) error {
			_, err := t.Game(id)
			return err
		}))
	}
	draws, failure := b.Lottery.Stretch(projections.HouseLottery, "", time.Time{}, time.Time{})
	if failure == nil {
		_, failure = b.Lottery.Audit(ctx, draws)
	}
	err = errors.Join(err, failure)
	for _, kind := range b.Catalog.Current() {
		for _, byNet := range []bool{true, false} {
			_, failure := b.Rankings.Leaderboard(ctx, standings.Leaderboard{Kind: kind.About().Kind, ByNet: byNet}, standings.Window{})
			err = errors.Join(err, failure)
		}
	}
	_, failure = b.Members.Find(members.Search{}, 1)
	err = errors.Join(err, failure)
	if err != nil && ctx.Err() == nil {
		b.Logger.Warn("some first reads may be slow, since not all could be read ahead", "cause", err)
	}
}
