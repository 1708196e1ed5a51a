package coach

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
)

// StartWinnable starts a practice game on the first deal that the solver wins.
func (c *Coach) StartWinnable(ctx context.Context, start house.Start) (replay.Game, error) {
	if start.Practice.Deck != nil || start.Practice.ServerSeed != "" {
		return replay.Game{}, games.Invalid("invalid_value", "A winnable deal is the house's to find, so it takes no \"deck\" or \"server_seed\".")
	}
	start.ClientSeed = cmp.Or(start.ClientSeed, fair.NewNonce())
	nonce, err := c.findWinnable(ctx, start)
	if err != nil {
		return replay.Game{}, err
	}
	return c.house.StartRehearsed(ctx, start, nonce)
}

// FindDeal gives the nonce of a deal that many players will share: one that the solver has won, where the game and its options allow that.
func (c *Coach) FindDeal(ctx context.Context, kind games.Kind, options json.RawMessage, clientSeed string) (nonce string, winnable bool, err error) {
	if !kind.Abilities().Solver {
		return c.house.NewNonce(), false, nil
	}
	start := house.Start{Player: "solver", Kind: kind.About().Kind, Options: options, ClientSeed: clientSeed, Practice: &event.Practice{}}
	nonce, err = c.findWinnable(ctx, start)
	if refusal, ok := errors.AsType[*games.Refusal](err); ok && refusal.Code == "no_solver" {
		return c.house.NewNonce(), false, nil
	}
	return nonce, err == nil, err
}

func (c *Coach) findWinnable(ctx context.Context, start house.Start) (nonce string, err error) {
	err = c.solve(ctx, searchBudget, func(ctx context.Context) error {
		for ctx.Err() == nil {
			nonce = c.house.NewNonce()
			game, err := c.house.Rehearse(start, nonce)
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
