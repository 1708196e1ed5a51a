package house

import (
	"context"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// request is something for the writer to decide.
type request struct {
	// key is set if the request may be a retry. game is the one that its URL names.
	key  *event.Request
	game games.ID
	// by is whom a game is set aside for, if its rules fail.
	by event.Actor
	// viewer is whom a game is shown to in the answer. Left zero, it is shown as to a stranger.
	viewer replay.Viewer

	decide func(*Term) error
}

// receipt has the checkpoint of a request's commit or, if the request was a retry, its earlier event.
type receipt struct {
	checkpoint event.Checkpoint
	earlier    *event.Event
}

// maxTries is far more than a request needs unless memory is much too small for the load.
const maxTries = 100

// submit has a request decided and committed. Unless it returns nil, the caller must not read what
// the request's function wrote: it may be uncommitted, or the function may still be running.
func (h *House) submit(ctx context.Context, r request) (receipt, error) {
	t := h.term.Load()
	if t == nil {
		return receipt{}, games.ErrUnavailable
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
		j := &attempt{done: make(chan struct{}), decide: func(t *Term) error {
			var err error
			earlier, err = t.recentRequest(r, keyReadAt)
			if earlier != 0 || err != nil {
				return err
			}
			return t.decideWithin(ctx, r)
		}}
		if j.loaded, err = t.load(ctx, need); err == nil {
			err = t.run(ctx, j)
		}
		more, isCold := errors.AsType[*cold](err)
		switch {
		case isCold:
			need.add(more)
		case err != nil:
			return receipt{}, err
		case earlier != 0:
			return h.repeat(ctx, r.key, earlier)
		default:
			return receipt{checkpoint: j.checkpoint}, nil
		}
	}
	return receipt{}, games.ErrUnavailable
}

func (t *Term) run(ctx context.Context, j *attempt) error {
	select {
	case t.queue <- j:
	default:
		return games.ErrUnavailable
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
		return games.ErrUnavailable
	}
}

// recentRequest gives the event that memory has for a request's key, or 0. The views were asked
// first, when they had keyReadAt events.
func (t *Term) recentRequest(r request, keyReadAt int64) (int64, error) {
	switch {
	case r.key == nil:
		return 0, nil
	case r.game != "":
		game, err := t.Game(r.game)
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

func (h *House) repeat(ctx context.Context, key *event.Request, seq int64) (receipt, error) {
	if err := h.Views.Await(ctx, seq); err != nil {
		return receipt{}, err
	}
	earlier, err := h.Views.Event(seq)
	if err == nil && earlier.Request.Body != h.seeds.asLogged(key, earlier).Body {
		err = games.Invalid("idempotency_key_reused", "This Idempotency-Key was used for another request. Give each request a key of its own.")
	}
	return receipt{earlier: earlier}, err
}

// submitForGame submits a request whose answer is the game that it advanced.
func (h *House) submitForGame(ctx context.Context, r request, decide func(*Term) (*LiveGame, error)) (replay.Game, error) {
	var snapshot *event.Game
	r.decide = func(t *Term) error {
		game, err := decide(t)
		if err == nil {
			snapshot = game.snapshot
		}
		return err
	}
	done, err := h.submit(ctx, r)
	switch {
	case err != nil:
		return replay.Game{}, err
	case done.earlier != nil:
		return h.Reader.Answer(ctx, done.earlier, r.viewer)
	}
	answer, err := h.Reader.ShowMover(ctx, snapshot, r.viewer)
	if _, refused := errors.AsType[*games.Refusal](err); refused { // a refusal would tell the player that the move was not made
		err = games.ErrUnavailable
	}
	answer.Receipt.Checkpoint = done.checkpoint.Note
	if answer.Version > 1 {
		h.Metrics.Moves.WithLabelValues(answer.Kind).Inc()
	}
	return answer, err
}

// submitForEvent submits a request whose answer is the one event that it made, now or before.
func (h *House) submitForEvent(ctx context.Context, key *event.Request, decide func(*Term) (*event.Event, error)) (*event.Event, error) {
	var made *event.Event
	done, err := h.submit(ctx, request{key: key, decide: func(t *Term) (err error) {
		made, err = decide(t)
		return err
	}})
	if err != nil || done.earlier != nil {
		return done.earlier, err
	}
	return made, nil
}
