// Package standings ranks the games on leaderboards and in contests.
//
// A board that someone has looked at stays in memory, in order, and takes only the games that have
// ended since. So a page and a player's own rank cost the same on a board of any size, and agree.
package standings

import (
	"context"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/projections"

	"github.com/maypok86/otter/v2"
)

// The boards in memory are bounded by their rows, about 250 bytes each.
const (
	rowsRemembered = 200_000
	rowsABoard     = 50
)

// Boards are a house's leaderboards and standings.
type Boards struct {
	views    *projections.Views
	accounts *accounts.Book
	boards   *otter.Cache[boardKey, *board]
}

// boardKey has a contest, or else a kind. A leaderboard of all time has no bounds.
type boardKey struct {
	contest       games.ID
	kind, variant string
	from, until   time.Time
	// generation is that of the views. A board of an earlier one is never read again, and so is evicted.
	generation int64
}

// New makes the boards of a house.
func New(views *projections.Views, book *accounts.Book) *Boards {
	boards := otter.Must(&otter.Options[boardKey, *board]{
		MaximumWeight: rowsRemembered,
		// A leaderboard counts for at most half of the room, so that even the largest can be kept.
		Weigher: func(_ boardKey, b *board) uint32 { return uint32(min(rowsABoard+b.size.Load(), rowsRemembered/2)) },
	})
	return &Boards{views: views, accounts: book, boards: boards}
}

// Standing is one line of a board.
type Standing struct {
	Rank int64  `json:"rank,omitzero" doc:"Equal scores share one. An entry that is unranked has none, and comes last."`
	Name string `json:"name"`
	projections.Best
}

// Page is some lines of a board, with the viewer's own wherever that is.
type Page struct {
	Lines []Standing
	You   *Standing
	// Total counts the lines of the whole board.
	Total int
}

// Window picks a page.
type Window struct {
	Skip, Limit int
	Viewer      games.PlayerID
}

// Leaderboard ranks players by their best game that ended in a period. Banned and deleted players are left out.
func (b *Boards) Leaderboard(ctx context.Context, kind, variant string, from, until time.Time, w Window) (Page, error) {
	return b.page(ctx, boardKey{kind: kind, variant: variant, from: from, until: until}, w)
}

// Contest ranks a contest's finished entries. It leaves out only the banned, so that the log alone gives the same.
func (b *Boards) Contest(ctx context.Context, id games.ID, w Window) (Page, error) {
	return b.page(ctx, boardKey{contest: id}, w)
}

func (b *Boards) page(ctx context.Context, key boardKey, w Window) (Page, error) {
	key.generation = b.views.Generation()
	board, _ := b.boards.ComputeIfAbsent(key, func() (*board, bool) { return newBoard(), false })
	if err := board.lock.Acquire(ctx, 1); err != nil {
		return Page{}, err
	}
	defer board.lock.Release(1)
	err := b.update(ctx, key, board)
	if size := int64(len(board.best)); board.size.Swap(size) != size {
		b.boards.Set(key, board) // so that it is weighed again
	}
	if err != nil {
		return Page{}, err
	}
	return board.page(w, b.accounts.Name), nil
}
