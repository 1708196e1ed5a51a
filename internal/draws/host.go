package draws

import (
	"context"
	"encoding/json"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/house"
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

// Opening describes a public draw to open.
type Opening struct {
	Kind, ClientSeed string
	ClosesIn         time.Duration
	// Follows, if set, is the game before it.
	Follows games.ID
	Options func(games.Closing) (json.RawMessage, error)
}

// Host opens a public draw and commits to its seed. It names a beacon round if the house has a relay.
func (d *Draws) Host(ctx context.Context, draw Opening, act house.Act) (replay.Game, error) {
	return d.house.DecideGame(ctx, act.Key, replay.Viewer{}, func(t *house.Term) (*house.LiveGame, error) {
		if err := d.checkBeaconTime(); err != nil {
			return nil, err
		}
		closing := games.Closing{At: t.Now().Time().Add(draw.ClosesIn).Truncate(time.Millisecond)}
		if d.house.Relay != "" {
			closing.BeaconRound = games.BeaconRoundFrom(closing.At.Add(games.BeaconMargin))
		}
		options, err := draw.Options(closing)
		if err != nil {
			return nil, err
		}
		return t.StartGame(&event.Event{
			By: act.By, Kind: draw.Kind, Options: options, Nonce: d.house.NewNonce(), ClientSeed: draw.ClientSeed,
			Follows: draw.Follows, Reason: act.Reason, Request: act.Key,
		})
	})
}

// Why a draw that needs the beacon cannot open. The beacon keeps true time, so the round that the house
// would name could be known already, or be a year in coming.
var (
	ErrClockLeapt = games.Refuse("clock_leapt",
		"The server's clock has leapt, so no beacon round can be named for a draw. Put the clock right, or have an admin confirm it.")
	ErrLogAhead = games.Refuse("log_ahead",
		"The log's time is ahead of the server's clock, so no beacon round can be named for a draw. "+
			"Put the clock right or, if it is right, start the server with --beacon off to draw from the house's own seed.")
)

// checkBeaconTime refuses while the house uses the beacon, and its time may not be the beacon's.
func (d *Draws) checkBeaconTime() error {
	switch reading := d.house.Clock.Read(); {
	case d.house.Relay == "":
		return nil
	case reading.Leap() != 0:
		return ErrClockLeapt
	case reading.Ahead() > clock.Tolerance:
		return ErrLogAhead
	}
	return nil
}

// checkRoundIsSecret refuses an entry if the machine's clock has leapt forward, and by that clock the draw's beacon round is out.
func (d *Draws) checkRoundIsSecret(game *event.Game) error {
	if game.Mode != event.ModePublic || game.Over() {
		return nil
	}
	reading := d.house.Clock.Read()
	if reading.Leap() <= 0 {
		return nil
	}
	if sealing, _ := game.Table.Sealing(); sealing.Closing.Late(reading.Machine) {
		return games.Refuse("clock_leapt", "This draw takes no entries until an admin has checked the server's clock.")
	}
	return nil
}
