package coach

import (
	"context"
	"encoding/json"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Review says where a finished game was won or lost.
func (c *Coach) Review(ctx context.Context, id games.ID, viewer replay.Viewer) (review games.Review, err error) {
	key := reviewKey{id, c.house.Views.Generation()}
	summary, err := c.house.Reader.Find(id, viewer)
	if err != nil {
		return review, err
	}
	if kept, known := c.reviews.Get(key); known {
		return kept, nil
	}
	chance, err := c.house.Reader.Revealed(summary)
	if err != nil {
		return review, err
	}
	empty, err := c.emptyGame(summary)
	if err != nil {
		return review, err
	}
	abilities := empty.Table.Kind().Abilities()
	if !abilities.Review || summary.Mode().Shared() {
		return review, games.ErrNoReview
	}
	history, err := c.history(ctx, summary)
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

// Screen says how unlikely the choices in a finished game were, for a player who did not know the deal. The caller decides who may be told.
func (c *Coach) Screen(ctx context.Context, id games.ID) (none games.Evidence, err error) {
	summary, err := c.house.Views.Game(id)
	if err != nil {
		return none, err
	}
	empty, err := c.emptyGame(summary)
	if err != nil {
		return none, err
	}
	history, err := c.history(ctx, summary)
	if err != nil {
		return none, err
	}
	return empty.Table.Screen(ctx, history)
}

// emptyGame sets out a game's table as it was before the first event.
func (c *Coach) emptyGame(summary projections.GameSummary) (*event.Game, error) {
	start, err := c.house.Views.Event(summary.No)
	if err != nil {
		return nil, err
	}
	return event.NewGame(c.house.Catalog, start)
}

// history reads the events of a finished game for one player.
func (c *Coach) history(ctx context.Context, summary projections.GameSummary) ([]games.Played, error) {
	var history []games.Played
	_, err := c.house.Reader.Load(ctx, summary.ID, nil, func(g *event.Game) {
		// An event logs the balance after its move, and a step needs the balance before it.
		seat := games.Seat{Player: summary.Player, Balance: g.Balance()}
		for _, transfer := range g.Transfers {
			seat.Balance -= transfer.Change
		}
		step := games.Step[json.RawMessage]{Version: g.Version(), Move: g.Last.Move, ByHouse: g.Last.By.Player() == "", Seat: seat}
		history = append(history, games.Played{Facts: g.Last.Facts, Step: step})
	})
	return history, err
}
