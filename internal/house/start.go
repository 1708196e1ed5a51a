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
	Key        *event.Request
	// Follows is the finished game that this one comes after, if any.
	Follows games.ID
	// nonce, if set, picks the seed of a practice game.
	nonce string
}

// CheckSize refuses options that are too long for the writer to read.
func (s Start) CheckSize() error { return CheckSize("The options", s.Options) }

// Start starts a one-player or seated game. Unless it is for practice, it uses up the player's commitment.
func (h *House) Start(ctx context.Context, s Start) (replay.Game, error) {
	if err := s.CheckSize(); err != nil {
		return replay.Game{}, err
	}
	if kind, err := h.Catalog.Newest(s.Kind); err == nil && kind.About().HouseOnly {
		return replay.Game{}, games.Invalid("house_only", "%s is opened by staff for everyone, and no player can start it.", kind.About().Title)
	}
	return h.submitForGame(ctx, request{key: s.Key, viewer: replay.Viewer{Player: s.Player}}, func(t *Term) (*LiveGame, error) { return t.Start(s) })
}

// Start is the writer's part of House.Start.
func (t *Term) Start(s Start) (*LiveGame, error) {
	wallet, err := t.WalletInGoodStanding(s.Player)
	if err != nil {
		return nil, err
	}
	if err := t.CheckRoomForGame(wallet); err != nil {
		return nil, err
	}
	start := &event.Event{
		By: event.Actor(s.Player), Kind: s.Kind, Options: s.Options, ClientSeed: s.ClientSeed,
		IdleMS: t.house.Idle.Milliseconds(), Practice: s.Practice, Request: s.Key, Follows: s.Follows,
	}
	if start.ClientSeed == "" {
		start.ClientSeed, start.HouseSeeded = fair.NewNonce(), true
	}
	switch seeds := t.house.seeds; {
	case s.Practice == nil:
		if err := t.useCommitment(wallet, start, s.Commitment); err != nil {
			return nil, err
		}
	case s.Practice.ServerSeed == "":
		start.Nonce = cmp.Or(s.nonce, seeds.epoch().NewNonce())
		if !seeds.isCurrent(start.Nonce) {
			return nil, errEpochEnded
		}
	}
	game, err := t.StartGame(start)
	if err != nil || s.Practice != nil {
		return game, err
	}
	return game, t.commitTo(s.Player)
}

// StartGame deals and records a started event that has its actor, kind, options, nonce and client seed.
func (t *Term) StartGame(start *event.Event) (*LiveGame, error) {
	if err := firstRefusal(t.house.startChecks, start); err != nil {
		return nil, err
	}
	game, err := t.house.newGame(start)
	if err != nil {
		return nil, err
	}
	return game, t.Deal(game, start)
}

// CheckRoomForGame refuses a player who has as many live games as the house allows.
func (t *Term) CheckRoomForGame(wallet *projections.Wallet) error {
	if most := t.house.MaxGames; most > 0 && len(wallet.Live) >= most {
		return games.TooMany.Refuse("too_many_games", "You have %d live games, which is the limit. Finish or leave one first.", len(wallet.Live))
	}
	return nil
}

// newGame completes a started event that has its kind, options and seeds, and sets out its table.
func (h *House) newGame(start *event.Event) (*LiveGame, error) {
	kind, err := h.Catalog.Newest(start.Kind)
	if err != nil {
		return nil, err
	}
	seed, err := h.seeds.Of(start)
	if err != nil {
		return nil, err
	}
	start.Type, start.Game = event.Started, games.ID(NewID("g_"))
	start.RulesVersion, start.Commitment = cmp.Or(start.RulesVersion, kind.About().Version), seed.Commitment()
	game, err := event.NewGame(h.Catalog, start)
	if err != nil {
		return nil, err
	}
	start.Options = game.Table.Options()
	d, err := dealer.New(game, seed, h.Chain)
	return &LiveGame{Dealer: d, requests: map[string]int64{}}, err
}
