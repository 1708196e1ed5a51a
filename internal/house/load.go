package house

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/projections"
)

// cold is the error of a decision that needs something which is not in memory. The request reads it from the views on
// its own goroutine and is decided again, so no decision waits for SQLite. The writer itself reads the views only as a term
// begins and after a rebuild, and waits for them when they are maxLag events behind.
type cold struct {
	games   []games.ID
	players []games.PlayerID
	// after is an event that the views must have first.
	after int64
}

func (*cold) Error() string { return "not in memory" }

func (c *cold) add(more *cold) {
	c.games, c.players, c.after = union(c.games, more.games), union(c.players, more.players), max(c.after, more.after)
}

func union[T ~string](a, b []T) []T {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// Game gives a game that is in memory. Return its error as it is: the request then reads the game, and is decided again.
func (t *Term) Game(id games.ID) (*LiveGame, error) {
	game, ok := t.games.get(id)
	if ok && !game.spoiled {
		t.taken = game
		return game, nil
	}
	if ok && !t.games.drop(id, t.house.Views.Head().Size()) {
		return nil, &cold{after: t.writer.Head().Size()}
	}
	return nil, &cold{games: []games.ID{id}}
}

// Wallet gives a wallet that is in memory. As with Game, return its error as it is.
func (t *Term) Wallet(player games.PlayerID) (*projections.Wallet, error) {
	if wallet, ok := t.wallets.get(player); ok {
		return wallet, nil
	}
	return nil, &cold{players: []games.PlayerID{player}}
}

// NeedWallets returns one cold error for all the wallets that memory lacks. The error must name no other wallet,
// since the views may not have a player who has just joined.
func (t *Term) NeedWallets(players []games.PlayerID) error {
	var missing []games.PlayerID
	for _, player := range players {
		if _, ok := t.wallets.get(player); !ok {
			missing = append(missing, player)
		}
	}
	if missing != nil {
		return &cold{players: missing}
	}
	return nil
}

// load reads what a decision lacked. Anything that is neither in memory nor in the views does not exist.
func (t *Term) load(ctx context.Context, need cold) (loaded, error) {
	var l loaded
	if err := t.house.Views.Await(ctx, need.after); err != nil {
		return l, err
	}
	for _, id := range need.games {
		game, err := t.loadShared(ctx, id)
		if err != nil {
			return l, err
		}
		l.games = append(l.games, game)
	}
	if len(need.players) == 0 {
		return l, nil
	}
	asOf, generation := t.house.Views.Head().Size(), t.house.Views.Generation()
	wallets, err := t.house.Views.WalletsToPlayFrom(need.players)
	if err == nil && len(wallets) < len(need.players) {
		err = ErrUnknownPlayer
	}
	for i := range wallets {
		l.wallets = append(l.wallets, read[*projections.Wallet]{&wallets[i], asOf, generation})
	}
	return l, err
}

// loadShared lets requests for one cold game share the work of reading it. If the request that is
// reading is cancelled, another takes over.
func (t *Term) loadShared(ctx context.Context, id games.ID) (read[*LiveGame], error) {
	for {
		game, err, _ := t.loading.Do(string(id), func() (any, error) { return t.house.loadGame(ctx, id) })
		if ctx.Err() != nil || !errors.Is(err, context.Canceled) {
			return game.(read[*LiveGame]), err
		}
	}
}

func (h *House) loadGame(ctx context.Context, id games.ID) (read[*LiveGame], error) {
	loaded := read[*LiveGame]{asOf: h.Views.Head().Size(), generation: h.Views.Generation(), value: &LiveGame{requests: map[string]int64{}}}
	game, err := h.Reader.Load(ctx, id, nil, loaded.value.noteRequest)
	if asOf := h.Views.Head().Size(); err == nil && asOf != loaded.asOf && h.Views.Generation() == loaded.generation {
		// Memory refuses a stale read, and a long game takes long to read, so catch up with the events since.
		loaded.asOf = asOf
		game, err = h.Reader.Load(ctx, id, game, loaded.value.noteRequest)
	}
	if err != nil {
		return loaded, err
	}
	if loaded.value.Dealer, err = h.dealerFor(game); err != nil {
		return loaded, fmt.Errorf("game %s: %w", id, err)
	}
	return loaded, nil
}

func (h *House) dealerFor(game *event.Game) (*dealer.Dealer, error) {
	seed, err := h.seeds.Of(game.Start)
	if err != nil {
		return nil, err
	}
	return dealer.New(game, seed, h.Chain)
}
