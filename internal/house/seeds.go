package house

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/projections"
)

// EpochStore keeps the secrets of the seed epochs, outside the log.
type EpochStore interface {
	EditEpochSecrets(context.Context, func(fair.EpochSecrets)) (fair.EpochSecrets, error)
}

// Seeds derives a house's server seeds. Whoever has it knows every live deck.
type Seeds struct {
	key   fair.MasterKey
	views *projections.Views
	// current is the epoch of every new commitment. Only the writer changes it.
	current atomic.Int64
	// editing keeps secrets in step with the store.
	editing sync.Mutex
	secrets atomic.Pointer[fair.EpochSecrets]
}

// NewSeeds makes Seeds, which know no epoch until the writer runs.
func NewSeeds(key fair.MasterKey, views *projections.Views) *Seeds {
	s := &Seeds{key: key, views: views}
	s.secrets.Store(&fair.EpochSecrets{})
	return s
}

// Of gives the seed of an event that has a nonce or a practice seed. Once its epoch's secret has been erased,
// the game is over and the seed is read from the event that revealed or kept it.
func (s *Seeds) Of(start *event.Event) (fair.Seed, error) {
	if start.Nonce == "" {
		seed, err := fair.ParseSeed(start.Practice.ServerSeed)
		if err != nil {
			return seed, games.Invalid("invalid_server_seed", "A server_seed is 64 hexadecimal digits.")
		}
		return seed, nil
	}
	if seed, known := s.secrets.Load().Seed(s.key, start.Nonce); known {
		return seed, nil
	}
	last, err := s.views.SeedEvent(start.Game)
	if err != nil {
		return fair.Seed{}, fmt.Errorf("the accounts lack the secret of seed epoch %d: %w", fair.EpochOf(start.Nonce), err)
	}
	if last.Sealed != nil && len(last.Sealed.KeptSeed) == len(fair.Seed{}) {
		return fair.Seed(s.keeping(start).Crypt(last.Sealed.KeptSeed)), nil
	}
	return fair.ParseSeed(last.ServerSeed)
}

// keeping is the key under which a game with sealed decks keeps its seed. No nonce has a space, so it is no game's seed.
func (s *Seeds) keeping(start *event.Event) fair.Seed { return s.key.Seed("keep " + start.Commitment) }

// protect finishes a game's latest event with the seed key, which the dealer lacks: it hides the hash of a secret move's
// request, and encrypts the seed of a game with sealed decks that has ended.
func (s *Seeds) protect(game *event.Game) error {
	e := game.Last
	if e.Request != nil {
		e.Request = s.asLogged(e.Request, e)
	}
	if !game.KeepsSeed() || !game.Over() {
		return nil
	}
	seed, err := s.Of(game.Start)
	if e.Sealed == nil {
		e.Sealed = new(event.Sealed)
	}
	e.Sealed.KeptSeed = s.keeping(game.Start).Crypt(seed[:])
	return err
}

// asLogged gives a request as its event has it. The plain hash of a secret move's body would let anyone guess the move.
func (s *Seeds) asLogged(request *event.Request, e *event.Event) *event.Request {
	if e.Sealed == nil || e.Sealed.Move == nil {
		return request
	}
	return &event.Request{Key: request.Key, Body: s.key.Seed("request " + request.Key + " " + request.Body).Reveal()[:len(request.Body)]}
}

func (s *Seeds) epoch() fair.Epoch { return fair.Epoch(s.current.Load()) }

func (s *Seeds) isCurrent(nonce string) bool { return fair.EpochOf(nonce) == s.epoch() }

// errEpochEnded is for a deal that was chosen just before a new epoch began. Sent again, the request chooses another.
var errEpochEnded = fmt.Errorf("the deal is of a seed epoch that has ended: %w", games.ErrUnavailable)

func (s *Seeds) edit(ctx context.Context, store EpochStore, change func(fair.EpochSecrets)) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	secrets, err := store.EditEpochSecrets(ctx, change)
	if err == nil {
		s.secrets.Store(&secrets)
	}
	return err
}

// prepareEpoch stores the secret of the next epoch, so that no commitment is logged before its secret is
// on disk. It also returns the secrets of all the epochs before that one.
func (h *House) prepareEpoch(ctx context.Context) (next fair.Epoch, earlier fair.EpochSecrets, err error) {
	err = h.seeds.edit(ctx, h.Epochs, func(secrets fair.EpochSecrets) {
		next, earlier = secrets.Newest()+1, maps.Clone(secrets)
		secrets[next] = fair.NewNonce() + fair.NewNonce()
	})
	return next, earlier, err
}

// beginEpoch makes every earlier commitment one that no game will use.
func (t *Term) beginEpoch(epoch fair.Epoch) {
	seeds := t.house.seeds
	seeds.current.Store(int64(max(epoch, seeds.epoch())))
}

// Cut is a place in the log, with the secrets that a backup of the log up to there needs.
type Cut struct {
	Events  int64
	Secrets fair.EpochSecrets
}

// beginEpochWith begins a new epoch on the writer, and has a request decided in it at once. The caller holds changingEpoch,
// so this waits for the writer even if ctx ends.
func (h *House) beginEpochWith(ctx context.Context, decide func(*Term) error) (Cut, error) {
	prepared := h.term.Load()
	next, earlier, err := h.prepareEpoch(ctx)
	if err != nil {
		return Cut{}, err
	}
	done, err := h.submit(context.WithoutCancel(ctx), request{decide: func(t *Term) error {
		if t != prepared { // a later term may have begun an epoch, whose secret the cut would lack
			return games.ErrUnavailable
		}
		t.beginEpoch(next)
		return decide(t)
	}})
	return Cut{Events: done.checkpoint.Size, Secrets: earlier}, err
}

// CutForBackup begins a new epoch between two commits. No game that begins after the cut uses one of its secrets.
func (w Writer) CutForBackup(ctx context.Context) (Cut, error) {
	w.changingEpoch.Lock()
	defer w.changingEpoch.Unlock()
	if err := w.eraseUnusedSecrets(ctx); err != nil {
		return Cut{}, err
	}
	return w.beginEpochWith(ctx, func(t *Term) error {
		t.commitNow = true
		return nil
	})
}

// eraseUnusedSecrets erases the secrets that no unrevealed seed needs. It spares the epoch before
// the current one, which a server that has just lost the lease may not have finished with.
func (h *House) eraseUnusedSecrets(ctx context.Context) error {
	current := h.seeds.epoch()
	if err := h.AwaitQueue(ctx); err != nil {
		return err
	}
	nonces, err := h.Views.UnrevealedNonces()
	if err != nil {
		return err
	}
	needed := map[fair.Epoch]bool{}
	for _, nonce := range nonces {
		needed[fair.EpochOf(nonce)] = true
	}
	return h.seeds.edit(ctx, h.Epochs, func(secrets fair.EpochSecrets) {
		maps.DeleteFunc(secrets, func(epoch fair.Epoch, _ string) bool { return epoch < current-1 && !needed[epoch] })
	})
}
