package raffles

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/projections"
)

// entriesAnEvent keeps each part of a list short work for the writer, between other players' moves.
const entriesAnEvent = 250

// finishListing logs what is missing of a raffle's list, and seals it. It then waits for the views to catch up.
func (r *Raffles) finishListing(ctx context.Context, id games.ID) error {
	if err := r.house.Views.Sync(ctx); err != nil {
		return err
	}
	state, err := r.state(ctx, id)
	if err != nil || state.Unlisted() == 0 {
		return err
	}
	list, err := r.promised(ctx, state.Terms())
	if err != nil {
		return err
	}
	for part := range slices.Chunk(list[max(len(list)-state.Unlisted(), 0):], entriesAnEvent) {
		text, _ := json.Marshal(raffle.Move{Type: raffle.Add, Entries: state.AsLogged(part)}) // strings and numbers always encode
		err := r.house.PlayAsHouse(ctx, id, text)
		if errors.Is(err, games.ErrOver) { // it was voided meanwhile
			break
		}
		if err != nil {
			return err
		}
	}
	if err := r.house.PlayDueMoves(ctx, id); errors.Is(err, games.ErrUnavailable) {
		return err // any other error is from a draw that waits for its beacon, which the house retries
	}
	return r.house.Views.Sync(ctx)
}

// promised works out the list whose hash is in a raffle's terms.
func (r *Raffles) promised(ctx context.Context, terms raffle.Terms) (raffle.List, error) {
	if terms.Redraw == nil {
		return labels(r.accounts.List(terms.List.Hash)).entries(ctx)
	}
	family, err := r.family(terms.Redraw.First)
	if err != nil {
		return nil, err
	}
	return r.remainder(ctx, family)
}

// Jobs finishes the lists that were cut off, by a failure here or under the server that was active before.
func (r *Raffles) Jobs() []jobs.Job {
	r.cutOff.Store(true)
	finish := func(ctx context.Context) error {
		if !r.cutOff.Swap(false) {
			return nil
		}
		return r.change(ctx, func(context.Context) error { return r.finishAll(ctx) })
	}
	return []jobs.Job{{Failure: "a raffle's list could not be finished, and will be tried again", Every: 250 * time.Millisecond, Run: finish}}
}

// finishAll logs the rest of every list, and erases labels that were only partly stored or whose raffle never opened.
func (r *Raffles) finishAll(ctx context.Context) error {
	listing, err := r.house.Views.Raffles(projections.RaffleFilter{Phase: raffle.Listing, Limit: -1})
	for _, unfinished := range listing {
		err = errors.Join(err, r.finishListing(ctx, unfinished.ID))
	}
	for _, hash := range r.accounts.Lists() {
		users, failure := r.house.Views.Raffles(projections.RaffleFilter{ListHash: hash, Limit: 1})
		if failure == nil && (len(users) == 0 || !r.accounts.HasList(hash)) {
			failure = r.accounts.EraseList(ctx, hash)
		}
		err = errors.Join(err, failure)
	}
	return err
}
