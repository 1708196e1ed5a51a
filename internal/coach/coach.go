// Package coach gives advice, reviews finished games and finds winnable deals. It works outside the
// writer, within a time budget and on a share of the cores, so it cannot slow play. No audit relies on it.
package coach

import (
	"context"
	"errors"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
)

// The time given to a solver.
const (
	adviceBudget = time.Second
	reviewBudget = 4 * time.Second
	// dealBudget is for each deal that is tried. It is short, since trying another deal is quicker than solving a hard one.
	dealBudget   = 200 * time.Millisecond
	searchBudget = 10 * time.Second
	// turnWait is how long a request waits for a core.
	turnWait = 5 * time.Second
)

// Coach works on one house's games.
type Coach struct {
	house   house.Writer
	solving *semaphore.Weighted
	reviews *lru.Cache[reviewKey, games.Review]
}

// reviewKey names a cached review. It has the generation of the views, so that a rebuild drops the review.
type reviewKey struct {
	id         games.ID
	generation int64
}

// New makes a coach that runs at most the given number of solvers at once.
func New(w house.Writer, solvers int) *Coach {
	reviews, _ := lru.New[reviewKey, games.Review](256) // fails only for a size below 1
	return &Coach{house: w, solving: semaphore.NewWeighted(int64(solvers)), reviews: reviews}
}

var errBusy = games.Unavailable.Refuse("solver_busy", "The solver is busy with other games. Ask again in a moment.")

// solve runs work when a core is free, with a budget that starts then.
func (c *Coach) solve(ctx context.Context, budget time.Duration, work func(context.Context) error) error {
	waiting, stop := context.WithTimeout(ctx, turnWait)
	defer stop()
	if c.solving.Acquire(waiting, 1) != nil {
		return errBusy
	}
	defer c.solving.Release(1)
	working, stop := context.WithTimeout(ctx, budget)
	defer stop()
	return errors.Join(work(working), ctx.Err())
}
