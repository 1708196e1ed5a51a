package house

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Next seats a player at the table that follows a finished one, and opens it on their commitment if they
// are the first to ask. Start has the player, their seeds and their key.
func (h *House) Next(ctx context.Context, after games.ID, s Start) (replay.Game, error) {
	viewer := replay.Viewer{Player: s.Player}
	id, opened, err := h.findOrOpenNext(ctx, after, s)
	if err != nil || id == "" {
		return opened, err
	}
	sit, _ := json.Marshal(struct { // it holds only texts
		Type       string `json:"type"`
		ClientSeed string `json:"client_seed,omitempty"`
	}{games.Sit, s.ClientSeed})
	// The key of the request that opened the table is not among those of its moves.
	if seq, err := h.storedRequest(request{key: s.Key}); err != nil || seq != 0 {
		return h.answerAgain(ctx, s.Key, viewer, seq, err)
	}
	game, err := h.Play(ctx, Move{Game: id, Player: s.Player, Move: sit, Key: s.Key})
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != "already_seated" && refusal.Code != "game_over" {
		return game, err
	}
	if err := h.Views.Sync(ctx); err != nil {
		return replay.Game{}, err
	}
	return h.Reader.Game(ctx, id, viewer)
}

func (h *House) answerAgain(ctx context.Context, key *event.Request, viewer replay.Viewer, seq int64, err error) (replay.Game, error) {
	if err != nil {
		return replay.Game{}, err
	}
	done, err := h.repeat(ctx, key, seq)
	if err != nil {
		return replay.Game{}, err
	}
	return h.Reader.Answer(ctx, done.earlier, viewer)
}

// findOrOpenNext gives the following table's id if it had one, and otherwise the one that it has opened.
func (h *House) findOrOpenNext(ctx context.Context, after games.ID, s Start) (found games.ID, opened replay.Game, err error) {
	lock := &h.following[crc32.ChecksumIEEE([]byte(after))%uint32(len(h.following))]
	lock.Lock()
	defer lock.Unlock()
	// What the views say below holds only for this term, so Start refuses in any other.
	s.follows, s.term = after, h.term.Load()
	if s.term == nil {
		return "", opened, games.ErrUnavailable
	}
	if err := h.AwaitViews(ctx); err != nil {
		return "", opened, err
	}
	before, err := h.Reader.Find(after, replay.Viewer{Player: s.Player})
	switch {
	case err != nil:
		return "", opened, err
	case !before.Seated:
		return "", opened, games.Refuse("not_a_table", "Only a table for several players has a next game. Start another.")
	case !before.Over:
		return "", opened, games.Refuse("game_not_over", "This table is still playing. Sit down at it, or wait for its end.")
	}
	if found, err = h.Views.Following(after); !errors.Is(err, projections.ErrNotFound) {
		return found, opened, err
	}
	start, err := h.Views.Event(before.No)
	if err != nil {
		return "", opened, err
	}
	s.Kind, s.Options = start.Kind, start.Options
	// It goes on if its caller goes away, so that the next caller cannot overtake it.
	opened, err = h.Start(context.WithoutCancel(ctx), s)
	return "", opened, err
}
