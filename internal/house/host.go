package house

import (
	"context"
	"encoding/json"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
)

// How long a public draw may take entries.
const (
	MinSales = time.Second
	MaxSales = 366 * 24 * time.Hour
)

// CheckOpenFor refuses a time outside those limits.
func CheckOpenFor(closesIn time.Duration) error {
	if closesIn < MinSales || closesIn > MaxSales {
		return games.Invalid("invalid_value", "A draw is open for at least a second, and at most %d days.", MaxSales/(24*time.Hour))
	}
	return nil
}

// Draw is a public game to open.
type Draw struct {
	Kind, ClientSeed string
	ClosesIn         time.Duration
	// Follows, if set, is the game before it.
	Follows games.ID
	Options func(games.Closing) (json.RawMessage, error)
}

// Host opens a public game, committing to its seed as it does. It names a beacon round if the house has a relay.
func (h *House) Host(ctx context.Context, draw Draw, act Act) (replay.Game, error) {
	return h.submitForGame(ctx, request{key: act.Key}, func(t *Term) (*LiveGame, error) {
		closing := games.Closing{At: t.now.Time().Add(draw.ClosesIn).Truncate(time.Millisecond)}
		if h.Relay != "" {
			if err := h.CheckBeaconTime(); err != nil {
				return nil, err
			}
			closing.BeaconRound = games.BeaconRoundFrom(closing.At.Add(games.BeaconMargin))
		}
		start := &event.Event{
			By: act.By, Kind: draw.Kind, Nonce: h.seeds.epoch().NewNonce(), ClientSeed: draw.ClientSeed, Follows: draw.Follows, Reason: act.Reason, Request: act.Key,
		}
		var err error
		if start.Options, err = draw.Options(closing); err != nil {
			return nil, err
		}
		return t.StartGame(start)
	})
}

// HostMove makes a move of the house's own in a public game.
func (h *House) HostMove(ctx context.Context, id games.ID, move json.RawMessage) error {
	_, err := h.submit(ctx, request{by: event.House, decide: func(t *Term) error {
		game, err := t.Game(id)
		if err != nil {
			return err
		}
		return t.Deal(game, &event.Event{Type: event.Moved, By: event.House, Move: move})
	}})
	return err
}
