// Package standings ranks the games on leaderboards, and the entries on a shared deal.
//
// A ranking that someone has looked at stays in memory, in order, and takes only the games that have
// ended since. So a page and a player's own rank cost the same on a ranking of any size, and agree.
package standings

import (
	"context"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/projections"
)

// The rankings in memory are bounded by their rows, about 250 bytes each.
const (
	rowsRemembered = 200_000
	rowsARanking   = 50
)

// Rankings are a house's leaderboards and standings.
type Rankings struct {
	views    *projections.Views
	accounts *accounts.Book
	rankings *otter.Cache[rankingKey, *ranking]
}

// Leaderboard says which games a ranking is of. One of all time has no bounds.
type Leaderboard struct {
	Kind, Variant string
	From, Until   time.Time
	// ByNet ranks players by the sum of their games' scores, and not by their best.
	ByNet bool
}

// rankingKey has the id of a shared deal, or else a Leaderboard.
type rankingKey struct {
	Leaderboard
	deal games.ID
	// revision changes with the rulings on a shared deal's entries, which are then read again.
	revision int64
	// generation is that of the views. A ranking of an earlier one is never read again, and so is evicted.
	generation int64
}

// New makes the rankings of a house.
func New(views *projections.Views, book *accounts.Book) *Rankings {
	rankings := otter.Must(&otter.Options[rankingKey, *ranking]{
		MaximumWeight: rowsRemembered,
		// A leaderboard counts for at most half of the room, so that even the largest can be kept.
		Weigher: func(_ rankingKey, r *ranking) uint32 {
			return uint32(min(rowsARanking+r.size.Load(), rowsRemembered/2))
		},
	})
	return &Rankings{views: views, accounts: book, rankings: rankings}
}

// Standing is one line of a ranking.
type Standing struct {
	Rank int64  `json:"rank,omitzero" doc:"Equal scores share one. An entry that is unranked has none, and comes last."`
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitzero" doc:"The player has declared that it is a program."`
	projections.Best
	projections.Ruling
}

// Page is some lines of a ranking, with the viewer's own wherever that is.
type Page struct {
	Lines []Standing
	You   *Standing
	// Total counts the lines of the whole ranking.
	Total int
}

// Window picks a page.
type Window struct {
	Skip, Limit int
	Viewer      games.PlayerID
}

// Leaderboard ranks players by their games that ended in a period. Bots, and banned and deleted players, are left out.
func (all *Rankings) Leaderboard(ctx context.Context, board Leaderboard, w Window) (Page, error) {
	board.From, board.Until = board.From.UTC(), board.Until.UTC() // as keys, times in two copies of one zone would differ
	return all.page(ctx, rankingKey{Leaderboard: board}, w)
}

// Entries ranks the finished entries on a shared deal. It leaves out only the banned, so that the log alone gives the same.
func (all *Rankings) Entries(ctx context.Context, id games.ID, revision int64, w Window) (Page, error) {
	return all.page(ctx, rankingKey{deal: id, revision: revision}, w)
}

func (all *Rankings) page(ctx context.Context, key rankingKey, w Window) (Page, error) {
	key.generation = all.views.Generation()
	ranking, _ := all.rankings.ComputeIfAbsent(key, func() (*ranking, bool) { return newRanking(key.ByNet), false })
	if err := ranking.lock.Acquire(ctx, 1); err != nil {
		return Page{}, err
	}
	defer ranking.lock.Release(1)
	err := all.update(ctx, key, ranking)
	if size := int64(len(ranking.best)); ranking.size.Swap(size) != size {
		all.rankings.Set(key, ranking) // so that it is weighed again
	}
	if err != nil {
		return Page{}, err
	}
	return ranking.page(w, all.accounts), nil
}
