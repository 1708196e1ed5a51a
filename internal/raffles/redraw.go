package raffles

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// RedrawIn is how long a redraw waits, unless the organiser says.
const RedrawIn = 5 * time.Second

// Redraw opens a raffle for one prize of another, under the same rules. It is among what the earlier draws have left of
// the list, without the person who had won the prize. If chance is empty, it comes from where that raffle's did.
func (r *Raffles) Redraw(ctx context.Context, id games.ID, prize int, closesIn time.Duration, chance games.Source, act house.Act) (game replay.Game, err error) {
	of, err := r.Find(id)
	if err != nil {
		return game, err
	}
	opening := draws.Opening{ClosesIn: closesIn, Chance: cmp.Or(chance, of.Chance)}
	if of.Number == 0 {
		opening.RulesVersion = raffle.FirstRules{}.About().Version
	}
	if err := r.draws.CheckOpening(ctx, opening, act); err != nil {
		return game, err
	}
	err = r.change(ctx, func(ctx context.Context) (err error) {
		var terms raffle.Terms
		if !r.isRetry(act) {
			if terms, opening.Follows, err = r.redrawTerms(ctx, of, prize, act.Reason); err != nil {
				return err
			}
		}
		game, err = r.host(ctx, terms, opening, act)
		return err
	})
	return game, err
}

// redrawTerms gives the terms of a redraw that the rules allow, and the raffle that it follows.
func (r *Raffles) redrawTerms(ctx context.Context, of projections.Raffle, prize int, reason string) (terms raffle.Terms, follows games.ID, err error) {
	if prize < 1 || prize > of.Prizes {
		return terms, "", games.Invalid("invalid_value", "\"prize\" must be the number of one of this raffle's prizes, from 1 to %d.", of.Prizes)
	}
	redraw := raffle.Redraw{First: of.First(), Of: of.ID, Prize: prize, Reason: reason}
	family, err := r.family(redraw.First)
	if err != nil {
		return terms, "", err
	}
	if err := family.CheckRedraw(redraw, family.Latest); err != nil {
		return terms, "", err
	}
	state, err := r.state(ctx, of.ID)
	if err != nil {
		return terms, "", err
	}
	left, err := r.remainder(ctx, family)
	if err != nil {
		return terms, "", err
	}
	terms = state.Prospect().RedrawTerms(redraw, raffle.Promise{Entries: len(left), Hash: left.Hash()})
	if len(left.Without(terms.Redraw.Without)) == 0 {
		return terms, "", games.Refuse("nobody_left", "Everyone has won already, so there is nobody to draw among.")
	}
	return terms, family.Latest, nil
}

// family reads a first raffle and all its redraws from the views.
func (r *Raffles) family(first games.ID) (family raffle.Family, err error) {
	members, err := r.house.Views.Raffles(projections.RaffleFilter{First: first, Limit: -1})
	for _, member := range slices.Backward(members) {
		family.Add(member.ID, member.Redraw)
		if member.Over {
			family.End(len(member.Winners))
		}
	}
	return family, err
}

// remainder gives the entries that have not won in a family that has been drawn.
func (r *Raffles) remainder(ctx context.Context, family raffle.Family) (raffle.List, error) {
	state, err := r.state(ctx, family.LastDrawn)
	if err != nil {
		return nil, err
	}
	return state.Remainder(), nil
}
