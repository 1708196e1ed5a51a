package draws

import (
	"cmp"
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

// Opening describes a public draw to open.
type Opening struct {
	Kind, ClientSeed string
	// RulesVersion is 0 for the newest.
	RulesVersion int
	ClosesIn     time.Duration
	// Chance is empty for the house's usual source.
	Chance games.Source
	// Follows, if set, is the game before it.
	Follows games.ID
	Options func(games.Closing) (json.RawMessage, error)
}

// CheckOpening refuses a draw's length or source of chance. It asks the relays for a draw that names the beacon, so
// that nothing opens which could not be drawn. The retry of a request that has opened a draw is not refused.
func (d *Draws) CheckOpening(ctx context.Context, draw Opening, act house.Act) error {
	if draw.ClosesIn < MinSales || draw.ClosesIn > MaxSales {
		return games.Invalid("invalid_value", "A draw is open for at least a second, and at most %d days.", MaxSales/(24*time.Hour))
	}
	switch draw.Chance {
	case "", games.FromRoom, games.FromHouse:
		return nil
	case games.FromBeacon:
		if _, isRetry, err := d.house.StartedUnder(ctx, act.Key, replay.Viewer{}); isRetry || err != nil {
			return err
		}
		return d.checkBeaconAnswers(ctx)
	}
	return games.Invalid("invalid_value", "\"chance\" must be beacon, room or house.")
}

func (d *Draws) checkBeaconAnswers(ctx context.Context) error {
	const otherSources = `"room" for dice rolled in front of everyone, or "house" for the server's own seed.`
	if len(d.house.Relays) == 0 {
		return games.Refuse("beacon_unreachable", "The public beacon is turned off on this server, so nothing was opened. Choose another source of chance: %s", otherSources)
	}
	latest, err := d.house.Relays.Latest(ctx, d.house.Chain)
	if err != nil {
		d.house.Logger.Warn("a draw was not opened, because no relay of the beacon answered", "cause", err)
		return games.Refuse("beacon_unreachable", "The public beacon cannot be reached from this server, so nothing was opened. "+
			"Try again, or choose another source of chance: %s", otherSources)
	}
	if behind := latest.Sub(d.house.Now()); behind > games.BeaconMargin/2 {
		return games.Refuse("clock_behind", "The server's clock is %v behind the beacon, so the outcome could be known before the close. Put the clock right.", behind.Round(time.Second))
	}
	return nil
}

// Host opens a public draw and commits to its seed.
func (d *Draws) Host(ctx context.Context, draw Opening, act house.Act) (replay.Game, error) {
	chance := cmp.Or(draw.Chance, d.usualChance)
	return d.house.DecideGame(ctx, act.Key, replay.Viewer{}, func(t *house.Term) (*house.LiveGame, error) {
		if err := d.checkBeaconTime(chance); err != nil {
			return nil, err
		}
		closing := games.Closing{At: t.Now().Time().Add(draw.ClosesIn).Truncate(time.Millisecond), Room: chance == games.FromRoom}
		if chance == games.FromBeacon {
			closing.BeaconRound = games.BeaconRoundFrom(closing.At.Add(games.BeaconMargin))
		}
		options, err := draw.Options(closing)
		if err != nil {
			return nil, err
		}
		return t.StartGame(&event.Event{
			By: act.By, Kind: draw.Kind, RulesVersion: draw.RulesVersion, Options: options, Nonce: d.house.NewNonce(), ClientSeed: draw.ClientSeed,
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

// checkBeaconTime refuses a draw that takes the beacon while the house's time may not be the beacon's.
func (d *Draws) checkBeaconTime(chance games.Source) error {
	switch reading := d.house.Clock.Read(); {
	case chance != games.FromBeacon:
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
