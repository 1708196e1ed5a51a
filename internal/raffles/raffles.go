// Package raffles opens raffles and their redraws, and keeps the labels of entrants outside the log.
// The house itself seals and draws, as the rules tell it to.
package raffles

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sync/semaphore"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/sheet/roster"
	"github.com/baize/baize/projections"
)

// Raffles runs a house's raffles.
type Raffles struct {
	house    *house.House
	draws    *draws.Draws
	accounts *accounts.Book
	blind    func(string) string
	// changing makes each opening, redraw or erasure see the whole of the one before.
	changing *semaphore.Weighted
	// cutOff is set when such a change may have been left half done.
	cutOff atomic.Bool
}

// New makes the Raffles of a house. blind gives a keyed hash of a text, from which nobody without the house's keys can test a guess.
func New(w house.Writer, d *draws.Draws, book *accounts.Book, blind func(string) string) *Raffles {
	barred := &barred{accounts: book}
	w.AddBook(barred)
	w.AddPrelude(barred.leaveOut)
	return &Raffles{house: w.House, draws: d, accounts: book, blind: blind, changing: semaphore.NewWeighted(1)}
}

// ErrNoRaffle answers an id that is not a raffle's.
var ErrNoRaffle = games.NotFound.Refuse("raffle_not_found", "There is no such raffle.")

// Find gives a raffle as the views have it.
func (r *Raffles) Find(id games.ID) (projections.Raffle, error) {
	found, err := r.house.Views.Raffle(id)
	if errors.Is(err, projections.ErrNotFound) {
		err = ErrNoRaffle
	}
	return found, err
}

func (r *Raffles) state(ctx context.Context, id games.ID) (*raffle.State, error) {
	game, err := r.house.Reader.Current(ctx, id, replay.Viewer{})
	if errors.Is(err, replay.ErrNoGame) {
		return nil, ErrNoRaffle
	}
	if err != nil {
		return nil, err
	}
	if state, isRaffle := games.StateOf[raffle.State](game.Table); isRaffle {
		return state, nil
	}
	return nil, ErrNoRaffle
}

// Entries gives a raffle's sealed list.
func (r *Raffles) Entries(ctx context.Context, id games.ID) (raffle.List, error) {
	state, err := r.state(ctx, id)
	if err != nil {
		return nil, err
	}
	list, sealed := state.Entries()
	if !sealed {
		return nil, games.Refuse("not_sealed", "This raffle's entries have not been sealed. They are at its close, unless it is void.")
	}
	return list, nil
}

// change runs do under the lock, once the views have caught up with the log. It finishes even if its caller leaves.
func (r *Raffles) change(ctx context.Context, do func(context.Context) error) error {
	if err := r.changing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.changing.Release(1)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Minute)
	defer cancel()
	err := r.house.AwaitViews(ctx)
	if err == nil {
		err = do(ctx)
	}
	if err != nil {
		r.cutOff.Store(true)
	}
	return err
}

// Plan is what an organiser asks for.
type Plan struct {
	Title    string
	Prizes   []string
	ClosesIn time.Duration
	// Entrants is nil where players enter themselves.
	Entrants    []roster.Entrant
	MembersOnly bool
	// If these are empty, Chance is UsualChance and PrizesEach is raffle.OnePrize.
	Chance     games.Source
	PrizesEach raffle.PrizesEach
}

// UsualChance is the beacon, unless the operator has turned it off.
func (r *Raffles) UsualChance() games.Source {
	if len(r.house.Relays) == 0 {
		return games.FromHouse
	}
	return games.FromBeacon
}

// Open opens a raffle. One with entrants is sealed by the time that it returns.
func (r *Raffles) Open(ctx context.Context, plan Plan, act house.Act) (game replay.Game, err error) {
	opening := draws.Opening{ClosesIn: plan.ClosesIn, Chance: cmp.Or(plan.Chance, r.UsualChance())}
	if _, err := r.house.Catalog.Newest(raffle.Kind); err != nil {
		return game, err
	}
	if err := r.draws.CheckOpening(ctx, opening, act); err != nil {
		return game, err
	}
	err = r.change(ctx, func(ctx context.Context) (err error) {
		terms := raffle.Terms{Title: plan.Title, Prizes: plan.Prizes, PrizesEach: cmp.Or(plan.PrizesEach, raffle.OnePrize), MembersOnly: plan.MembersOnly}
		held, err := r.house.Views.RafflesHeld()
		if err != nil {
			return err
		}
		terms.Number = held + 1
		if plan.Entrants != nil && !r.isRetry(act) {
			if terms.List, err = r.keep(ctx, plan.Entrants); err != nil {
				return err
			}
		}
		game, err = r.host(ctx, terms, opening, act)
		return err
	})
	return game, err
}

// isRetry reports whether the act's idempotency key has been used, so that the house will repeat its first answer.
func (r *Raffles) isRetry(act house.Act) bool {
	if act.Key == nil {
		return false
	}
	_, err := r.house.Views.Request(act.Key.Key)
	return err == nil
}

// keep stores labels before their raffle opens, so that no raffle is ever without them.
func (r *Raffles) keep(ctx context.Context, entrants []roster.Entrant) (*raffle.Promise, error) {
	lines := linesOf(entrants)
	kept := newLabels(lines)
	if err := r.accounts.CheckRoomForList(len(kept)); err != nil {
		return nil, err
	}
	list, err := kept.entries(ctx)
	if err != nil {
		return nil, err
	}
	promise := &raffle.Promise{Entries: len(list), Hash: list.Hash(), Tickets: lo.FirstOrEmpty(entrants).Tickets != nil, Mark: r.blind("people " + peopleIn(lines))}
	return promise, r.accounts.PutList(ctx, promise.Hash, string(kept))
}

func (r *Raffles) host(ctx context.Context, terms raffle.Terms, opening draws.Opening, act house.Act) (replay.Game, error) {
	opening.Kind, opening.ClientSeed = raffle.Kind, raffle.OpeningSeed
	opening.Options = func(c games.Closing) (json.RawMessage, error) {
		terms.ClosesAt, terms.BeaconRound, terms.Room = c.At, c.BeaconRound, c.Room
		return json.Marshal(raffle.Options{Terms: &terms})
	}
	game, err := r.draws.Host(ctx, opening, act)
	if err == nil {
		err = r.finishListing(ctx, game.ID)
	}
	if err != nil {
		return game, err
	}
	return r.house.Reader.Game(ctx, game.ID, replay.Viewer{})
}

// EnteredBy lists the raffles that a player has entered and that are not over.
func (r *Raffles) EnteredBy(player games.PlayerID) ([]games.ID, error) {
	entered, err := r.house.Views.Games(projections.GameFilter{Player: player, Kind: raffle.Kind, Over: new(false), Limit: -1})
	return lo.Map(entered, func(game projections.GameSummary, _ int) games.ID { return game.ID }), err
}
