package raffles

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// RedrawIn is how long a redraw waits, unless the organiser says.
const RedrawIn = 5 * time.Second

// Redraw opens a raffle for one prize of another, among all who have won nothing there or in an earlier redraw.
func (r *Raffles) Redraw(ctx context.Context, id games.ID, prize int, closesIn time.Duration, act house.Act) (game replay.Game, err error) {
	if err := house.CheckOpenFor(closesIn); err != nil {
		return game, err
	}
	err = r.change(ctx, func(ctx context.Context) (err error) {
		var terms raffle.Terms
		var follows games.ID
		if !r.isRetry(act) {
			if terms, follows, err = r.redrawTerms(ctx, id, prize, act.Reason); err != nil {
				return err
			}
		}
		game, err = r.host(ctx, terms, closesIn, follows, act)
		return err
	})
	return game, err
}

func (r *Raffles) redrawTerms(ctx context.Context, id games.ID, prize int, reason string) (terms raffle.Terms, follows games.ID, err error) {
	of, err := r.Find(id)
	if err != nil {
		return terms, "", err
	}
	family, err := r.family(of)
	if err != nil {
		return terms, "", err
	}
	if err := checkRedraw(of, prize, family); err != nil {
		return terms, "", err
	}
	state, err := r.state(ctx, id)
	if err != nil {
		return terms, "", err
	}
	left, err := r.remainder(ctx, family)
	if err != nil {
		return terms, "", err
	}
	if len(left) == 0 {
		return terms, "", games.Refuse("nobody_left", "Every entry has won already, so there is nobody to draw among.")
	}
	return raffle.Terms{
		Title: of.Title, Prizes: state.Terms().Prizes[prize-1 : prize], List: &raffle.Promise{Entries: len(left), Hash: left.Hash()},
		Redraw: &games.Redraw{First: of.First(), Of: id, Prize: prize, Reason: reason},
	}, family[0].ID, nil
}

func checkRedraw(of projections.Raffle, prize int, family []projections.Raffle) error {
	again := slices.IndexFunc(family, func(r projections.Raffle) bool {
		return r.Redraw != nil && r.Redraw.Of == of.ID && r.Redraw.Prize == prize && r.Phase != raffle.Void
	})
	switch {
	case prize < 1 || prize > of.Prizes:
		return games.Invalid("invalid_value", "\"prize\" must be the number of one of this raffle's prizes, from 1 to %d.", of.Prizes)
	case of.Phase != raffle.Drawn || prize > len(of.Winners):
		return games.Refuse("not_won", "Nobody has won prize %d of this raffle, so it cannot be redrawn.", prize)
	case again >= 0:
		return games.Refuse("already_redrawn", "Prize %d was put into the redraw %s. If its winner does not answer either, redraw that one.", prize, family[again].ID)
	case !family[0].Over:
		return games.Refuse("redraw_under_way", "The redraw %s has yet to be drawn, and its winner must be left out of the next. Wait for it.", family[0].ID)
	}
	return nil
}

// family gives the first raffle with all its redraws, the newest first.
func (r *Raffles) family(member projections.Raffle) ([]projections.Raffle, error) {
	return r.house.Views.Raffles(projections.RaffleFilter{First: member.First(), Limit: -1})
}

// remainder gives the entries that have not won in a family that has been drawn.
func (r *Raffles) remainder(ctx context.Context, family []projections.Raffle) (raffle.List, error) {
	at := slices.IndexFunc(family, func(r projections.Raffle) bool { return r.Phase == raffle.Drawn })
	if at < 0 {
		return nil, errors.New("a redraw comes of a raffle that was never drawn")
	}
	state, err := r.state(ctx, family[at].ID)
	if err != nil {
		return nil, err
	}
	return state.Remainder(), nil
}
