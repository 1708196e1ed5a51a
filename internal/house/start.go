package house

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Start is a player's request for a new game.
type Start struct {
	Player  games.PlayerID
	Kind    string
	Options json.RawMessage
	// ClientSeed is picked by the house if it is empty.
	ClientSeed string
	// Commitment, if set, is the one that the player saw waiting.
	Commitment string
	Practice   *event.Practice
	// Contest is for Enter.
	Contest games.ID
	// nonce, if set, picks the seed of a practice game.
	nonce string
	Key   *event.Request
	// follows is the table before this one. term is the one in which that was found to have no successor.
	follows games.ID
	term    *term
}

// Start starts a one-player game, or opens a table. Unless it is for practice, it uses up the player's commitment.
func (h *House) Start(ctx context.Context, s Start) (replay.Game, error) {
	if err := checkSize("The options", s.Options); err != nil {
		return replay.Game{}, err
	}
	if kind, err := h.Catalog.Newest(s.Kind); err == nil && kind.About().HouseOnly {
		return replay.Game{}, games.Invalid("house_only", "%s is opened by staff for everyone, and no player can start it.", kind.About().Title)
	}
	return h.submitForGame(ctx, request{key: s.Key, viewer: replay.Viewer{Player: s.Player}}, func(t *term) (*liveGame, error) {
		wallet, err := t.walletInGoodStanding(s.Player)
		if err != nil {
			return nil, err
		}
		if s.term != nil && s.term != t {
			return nil, games.ErrUnavailable
		}
		if err := h.checkRoomForGame(wallet); err != nil {
			return nil, err
		}
		start := &event.Event{
			By: event.Actor(s.Player), Kind: s.Kind, Options: s.Options, ClientSeed: s.ClientSeed,
			IdleMS: h.Idle.Milliseconds(), Practice: s.Practice, Request: s.Key, Follows: s.follows,
		}
		if start.ClientSeed == "" {
			start.ClientSeed, start.HouseSeeded = fair.NewNonce(), true
		}
		switch {
		case s.Practice == nil:
			if err := t.useCommitment(wallet, start, s.Commitment); err != nil {
				return nil, err
			}
		case s.Practice.ServerSeed == "":
			start.Nonce = cmp.Or(s.nonce, h.seeds.epoch().NewNonce())
			if !h.seeds.isCurrent(start.Nonce) {
				return nil, errEpochEnded
			}
		}
		game, err := h.newGame(start)
		if err != nil {
			return nil, err
		}
		if err := t.deal(game, start); err != nil {
			return nil, err
		}
		if s.Practice != nil {
			return game, nil
		}
		return game, t.commitTo(s.Player)
	})
}

func (h *House) checkRoomForGame(wallet *projections.Wallet) error {
	if h.MaxGames > 0 && len(wallet.Live) >= h.MaxGames {
		return games.TooMany.Refuse("too_many_games", "You have %d live games, which is the limit. Finish or leave one first.", len(wallet.Live))
	}
	return nil
}

// newGame completes a started event that has its kind, options and seeds, and sets out its table.
func (h *House) newGame(start *event.Event) (*liveGame, error) {
	kind, err := h.Catalog.Newest(start.Kind)
	if err != nil {
		return nil, err
	}
	seed, err := h.seeds.Of(start)
	if err != nil {
		return nil, err
	}
	start.Type, start.Game = event.Started, games.ID(newID("g_"))
	start.RulesVersion, start.Commitment = cmp.Or(start.RulesVersion, kind.About().Version), seed.Commitment()
	game, err := event.NewGame(h.Catalog, start)
	if err != nil {
		return nil, err
	}
	start.Options = game.Table.Options()
	d, err := dealer.New(game, seed, h.Chain)
	return &liveGame{Dealer: d, requests: map[string]int64{}}, err
}
