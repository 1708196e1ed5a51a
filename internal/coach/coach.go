// Package coach gives advice, reviews finished games and finds winnable deals. It works outside the
// writer, within a time budget and on a share of the cores, so it cannot slow play. No audit relies on it.
package coach

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// The time given to a solver.
const (
	adviceBudget = time.Second
	reviewBudget = 4 * time.Second
	// dealBudget is for each deal that is tried. Another is quicker than a hard one.
	dealBudget   = 200 * time.Millisecond
	searchBudget = 10 * time.Second
	// turnWait is how long a request waits for a core.
	turnWait = 5 * time.Second
)

// Coach works on one house's games.
type Coach struct {
	house     *house.House
	rehearser house.Rehearser
	solving   *semaphore.Weighted
	reviews   *lru.Cache[reviewKey, games.Review]
}

// reviewKey is a game, as one generation of the views has it.
type reviewKey struct {
	id         games.ID
	generation int64
}

// New makes a coach that runs so many solvers at once.
func New(h *house.House, rehearser house.Rehearser, solvers int) *Coach {
	reviews, _ := lru.New[reviewKey, games.Review](256) // fails only for a size below 1
	return &Coach{house: h, rehearser: rehearser, solving: semaphore.NewWeighted(int64(solvers)), reviews: reviews}
}

var errBusy = games.Unavailable.Refuse("solver_busy", "The solver is busy with other games. Ask again in a moment.")

// solve runs work when a core is free, with a budget that starts then.
func (c *Coach) solve(ctx context.Context, budget time.Duration, work func(context.Context) error) error {
	limiter.Rest(ctx)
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

// Advice is what to play in a game as it stands.
type Advice struct {
	Version int             `json:"version" doc:"The version that it is for."`
	Move    json.RawMessage `json:"move,omitzero" doc:"It can be posted as it is. Left out where there is nothing to suggest."`
	Why     string          `json:"why"`
	Source  string          `json:"source" enum:"view,solver" doc:"view: from what the player sees, and no more. solver: with every card known, in a practice game."`
	Outlook games.Outlook   `json:"verdict,omitzero" enum:"winnable,unwinnable,unknown,inapplicable" doc:"Whether the game can still be won. Only in a practice game."`
}

// Advise suggests a move. For a real game it has no seed, so it cannot give a card away.
func (c *Coach) Advise(ctx context.Context, id games.ID, viewer replay.Viewer) (Advice, error) {
	return limiter.Do(ctx, func() (Advice, error) { return c.advise(ctx, id, viewer) })
}

func (c *Coach) advise(ctx context.Context, id games.ID, viewer replay.Viewer) (Advice, error) {
	summary, err := c.house.Reader.Find(id, viewer)
	if err != nil {
		return Advice{}, err
	}
	if summary.Over {
		return Advice{}, games.ErrOver
	}
	if summary.Player == "" && !summary.Seated {
		return Advice{}, errNoAdvice
	}
	game, err := c.house.Reader.Current(ctx, id, viewer)
	if err != nil {
		return Advice{}, err
	}
	seat, err := c.house.Reader.Seat(game, cmp.Or(game.Player(), viewer.Player))
	if err != nil {
		return Advice{}, err
	}
	if game.Over() {
		return Advice{}, games.ErrOver
	}
	fromView, able := game.Table.Advise(seat)
	if !able {
		return Advice{}, errNoAdvice
	}
	advice := Advice{Version: game.Version(), Why: fromView.Why, Source: "view"}
	if fromView.Move != nil {
		advice.Move = *fromView.Move
	}
	if game.Practice() && c.abilities(game.Start).Solver {
		return c.askSolver(ctx, game, advice)
	}
	return advice, nil
}

var errNoAdvice = games.Refuse("no_advice", "There is no advice for this kind of game.")

// askSolver puts the solver's move in the place of the view's, if it has one, and else adds its verdict.
func (c *Coach) askSolver(ctx context.Context, game *event.Game, advice Advice) (Advice, error) {
	chance, err := c.rehearser.Chance(game)
	if err != nil {
		return advice, err
	}
	err = c.solve(ctx, adviceBudget, func(ctx context.Context) error {
		solved, _ := game.Table.Solve(ctx, chance)
		switch advice.Outlook = solved.Outlook; {
		case solved.Move != nil:
			advice.Move, advice.Why, advice.Source = *solved.Move, solved.Why, "solver"
		case solved.Outlook == games.Unwinnable:
			advice.Move, advice.Why, advice.Source = nil, solved.Why, "solver"
		default:
			advice.Why = solved.Why + " " + advice.Why
		}
		return nil
	})
	return advice, err
}

// abilities are those of the rules under which a game is played.
func (c *Coach) abilities(start *event.Event) games.Abilities {
	kind, err := c.house.Catalog.Find(start.Kind, start.RulesVersion)
	if err != nil {
		return games.Abilities{}
	}
	return kind.Abilities()
}

// Review says where a finished game was won or lost.
func (c *Coach) Review(ctx context.Context, id games.ID, viewer replay.Viewer) (games.Review, error) {
	key := reviewKey{id, c.house.Views.Generation()}
	summary, err := c.house.Reader.Find(id, viewer)
	if err != nil {
		return games.Review{}, err
	}
	if review, known := c.reviews.Get(key); known {
		return review, nil
	}
	return limiter.Do(ctx, func() (games.Review, error) { return c.review(ctx, key, summary) })
}

func (c *Coach) review(ctx context.Context, key reviewKey, summary projections.GameSummary) (review games.Review, err error) {
	chance, err := c.house.Reader.Revealed(summary)
	if err != nil {
		return review, err
	}
	start, err := c.house.Views.Event(summary.No)
	if err != nil {
		return review, err
	}
	abilities := c.abilities(start)
	if !abilities.Review || summary.Player == "" {
		return review, games.ErrNoReview
	}
	var history []games.Played
	game, err := c.house.Reader.Load(ctx, summary.ID, nil, func(e *event.Event) {
		history = append(history, games.Played{Facts: e.Facts, Step: games.Step[json.RawMessage]{
			Version: e.Version, Move: e.Move, ByHouse: e.By.Player() == "", Seat: games.Seat{Player: summary.Player, Balance: *e.Balance},
		}})
	})
	if err != nil {
		return review, err
	}
	for i := range history {
		if err := limiter.Spend(ctx, len(history[i].Facts)); err != nil {
			return review, err
		}
		for _, transfer := range game.Table.Transfers(history[i].Facts) {
			history[i].Seat.Balance -= transfer.Change
		}
	}
	empty, err := event.NewGame(c.house.Catalog, game.Start)
	if err != nil {
		return review, err
	}
	work := func(ctx context.Context) (err error) {
		review, err = empty.Table.Review(ctx, history, chance)
		review.Partial = review.Partial || ctx.Err() != nil || review.Outlook == games.Unknown
		return err
	}
	if abilities.Solver {
		err = c.solve(ctx, reviewBudget, work)
	} else {
		err = work(ctx)
	}
	if err == nil && !review.Partial {
		c.reviews.Add(key, review)
	}
	return review, err
}

// StartWinnable starts a practice game on the first deal that the solver wins.
func (c *Coach) StartWinnable(ctx context.Context, start house.Start) (replay.Game, error) {
	if start.Practice.Deck != nil || start.Practice.ServerSeed != "" {
		return replay.Game{}, games.Invalid("invalid_value", "A winnable deal is the house's to find, so it takes no \"deck\" or \"server_seed\".")
	}
	if start.ClientSeed == "" {
		start.ClientSeed = fair.NewNonce()
	}
	nonce, err := limiter.Do(ctx, func() (string, error) { return c.findWinnable(ctx, start) })
	if err != nil {
		return replay.Game{}, err
	}
	return c.rehearser.Start(ctx, start, nonce)
}

// FindDeal gives the nonce of a deal for a contest: one that the solver has won, where the game and its options allow that.
func (c *Coach) FindDeal(ctx context.Context, kind games.Kind, options json.RawMessage, clientSeed string) (nonce string, winnable bool, err error) {
	if !kind.Abilities().Solver {
		return fair.NewNonce(), false, nil
	}
	start := house.Start{Player: "solver", Kind: kind.About().Kind, Options: options, ClientSeed: clientSeed, Practice: &event.Practice{}}
	nonce, err = limiter.Do(ctx, func() (string, error) { return c.findWinnable(ctx, start) })
	if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Code == "no_solver" {
		return fair.NewNonce(), false, nil
	}
	return nonce, err == nil, err
}

func (c *Coach) findWinnable(ctx context.Context, start house.Start) (nonce string, err error) {
	err = c.solve(ctx, searchBudget, func(ctx context.Context) error {
		for ctx.Err() == nil {
			nonce = fair.NewNonce()
			game, err := c.rehearser.Rehearse(start, nonce)
			if err != nil {
				return err
			}
			trying, stop := context.WithTimeout(ctx, dealBudget)
			solved, able := game.Table.Solve(trying, game.Chance)
			stop()
			switch {
			case !able:
				return games.Invalid("no_solver", "This kind of game has no solver, so no deal of it is known to be winnable.")
			case solved.Outlook == games.Inapplicable:
				return games.Invalid("no_solver", "No deal is known to be winnable under these options. %s", solved.Why)
			case solved.Outlook == games.Winnable:
				return nil
			}
		}
		return errBusy
	})
	return nonce, err
}
