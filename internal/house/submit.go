package house

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/problem"
	"github.com/baize/baize/projections"
)

// request is something for the writer to decide.
type request struct {
	// key is set if the request may be a retry. game is the one that its URL names.
	key  *events.Request
	game games.ID

	decide func(*term) error
}

// receipt is how a request went: carried out under a checkpoint, or found to be a retry.
type receipt struct {
	checkpoint string
	// earlier is the event that the same request made before.
	earlier *events.Event
}

// cold is a job's way of saying that memory lacks something. The request reads it from the views
// on its own goroutine and tries again, so the writer never waits for SQLite.
type cold struct {
	games   []games.ID
	players []games.PlayerID
}

func (*cold) Error() string { return "not in memory" }

// maxTries is far more than a request needs unless memory is much too small for the load.
const maxTries = 100

// submit has a request decided and committed. Unless it returns nil, the caller must not read what
// the request's function wrote: it may be uncommitted, or the function may still be running.
func (h *House) submit(ctx context.Context, r request) (receipt, error) {
	t := h.term.Load()
	if t == nil {
		return receipt{}, problem.Unavailable
	}
	var need cold
	for range maxTries {
		keyReadAt := h.Views.Head().Size()
		earlier, err := h.storedRequest(r)
		if err != nil {
			return receipt{}, err
		}
		if earlier != 0 {
			return h.repeat(ctx, r.key, earlier)
		}
		j := &job{done: make(chan struct{}), decide: func(t *term) error {
			var err error
			if earlier, err = t.recentRequest(r, keyReadAt); earlier != 0 || err != nil {
				return err
			}
			return r.decide(t)
		}}
		if j.loaded, err = t.load(ctx, need); err == nil {
			err = t.run(ctx, j)
		}
		more, isCold := errors.AsType[*cold](err)
		switch {
		case isCold:
			need.games, need.players = union(need.games, more.games), union(need.players, more.players)
		case err != nil:
			return receipt{}, err
		case earlier != 0:
			return h.repeat(ctx, r.key, earlier)
		default:
			return receipt{checkpoint: j.checkpoint.Note}, nil
		}
	}
	return receipt{}, problem.Unavailable
}

func union[T ~string](a, b []T) []T {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

func (t *term) run(ctx context.Context, j *job) error {
	select {
	case t.queue <- j:
	default:
		return problem.Unavailable
	}
	select {
	case <-j.done:
		return j.err
	case <-ctx.Done():
		return ctx.Err()
	case <-t.ended:
	}
	select {
	case <-j.done:
		return j.err
	default:
		return problem.Unavailable
	}
}

// recentRequest gives the event that memory has for a request's key, or 0. The views were asked
// first, when they had keyReadAt events.
func (t *term) recentRequest(r request, keyReadAt int64) (int64, error) {
	switch {
	case r.key == nil:
		return 0, nil
	case r.game != "":
		game, err := t.game(r.game)
		if err != nil {
			return 0, err
		}
		return game.requests[r.key.Key], nil
	}
	seq, found := t.requests.get(r.key.Key)
	if !found && !t.requests.covers(keyReadAt) {
		return 0, &cold{}
	}
	return seq, nil
}

// storedRequest gives the event that the views have for the key of a request that names no game, or 0.
func (h *House) storedRequest(r request) (int64, error) {
	if r.key == nil || r.game != "" {
		return 0, nil
	}
	seq, err := h.Views.Request(r.key.Key)
	if errors.Is(err, projections.ErrNotFound) {
		return 0, nil
	}
	return seq, err
}

func (h *House) repeat(ctx context.Context, key *events.Request, seq int64) (receipt, error) {
	if err := h.Views.Await(ctx, seq); err != nil {
		return receipt{}, err
	}
	earlier, err := h.Views.Event(seq)
	if err == nil && earlier.Request.Body != key.Body {
		err = problem.Invalid("idempotency_key_reused", "This Idempotency-Key was used for another request. Give each request a key of its own.")
	}
	return receipt{earlier: earlier}, err
}

// load reads what a job found cold. Anything that is neither in memory nor in the views does not exist.
func (t *term) load(ctx context.Context, need cold) (loaded, error) {
	var l loaded
	for _, id := range need.games {
		flight := t.loading.DoChan(string(id), func() (any, error) { return t.house.loadGame(id) })
		select {
		case <-ctx.Done():
			return l, ctx.Err()
		case result := <-flight:
			if result.Err != nil {
				return l, result.Err
			}
			l.games = append(l.games, result.Val.(read[*table]))
		}
	}
	if len(need.players) == 0 {
		return l, nil
	}
	asOf := t.house.Views.Head().Size()
	wallets, err := t.house.Views.Wallets(need.players)
	if err == nil && len(wallets) < len(need.players) {
		err = ErrUnknownPlayer
	}
	for i := range wallets {
		l.wallets = append(l.wallets, read[*projections.Wallet]{&wallets[i], asOf})
	}
	return l, err
}

func (h *House) loadGame(id games.ID) (read[*table], error) {
	loaded := read[*table]{asOf: h.Views.Head().Size(), value: &table{requests: map[string]int64{}}}
	game, err := h.Reader.Load(id, loaded.value.noteRequest)
	if err != nil {
		return loaded, err
	}
	seed, err := h.seedOf(game.Start)
	if err == nil {
		loaded.value.Dealer, err = dealer.New(game, seed, h.Chain)
	}
	if err != nil {
		return loaded, fmt.Errorf("game %s: %w", id, err)
	}
	return loaded, nil
}

// seedOf gives a game's server seed: the player's own in a practice game that names one.
func (h *House) seedOf(start *events.Event) (fair.Seed, error) {
	if start.Nonce != "" {
		return h.Keys.Seeds.Seed(start.Nonce), nil
	}
	seed, err := fair.ParseSeed(start.Practice.ServerSeed)
	if err != nil {
		return seed, problem.Invalid("invalid_server_seed", "A server_seed is 64 hexadecimal digits.")
	}
	return seed, nil
}

// game gives a game that is in memory.
func (t *term) game(id games.ID) (*table, error) {
	if game, ok := t.games.get(id); ok {
		return game, nil
	}
	return nil, &cold{games: []games.ID{id}}
}

// wallet gives a wallet that is in memory.
func (t *term) wallet(player games.PlayerID) (*projections.Wallet, error) {
	if wallet, ok := t.wallets.get(player); ok {
		return wallet, nil
	}
	return nil, &cold{players: []games.PlayerID{player}}
}
