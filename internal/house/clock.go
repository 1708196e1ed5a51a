package house

import (
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/clock"
)

// Now is the time that the house believes, by which tokens expire and beacon rounds come out.
func (h *House) Now() time.Time { return h.Clock.Now() }

// Time is the time by which events are dated, and deadlines fall.
func (h *House) Time() time.Time { return h.Clock.Read().Time }

// Why a draw that needs the beacon cannot open. The beacon keeps true time, so the round that the house
// would name could be known already, or be a year in coming.
var (
	ErrClockLeapt = games.Refuse("clock_leapt",
		"The server's clock has leapt, so no beacon round can be named for a draw. Put the clock right, or have an admin confirm it.")
	ErrLogAhead = games.Refuse("log_ahead",
		"The log's time is ahead of the server's clock, so no beacon round can be named for a draw. "+
			"Put the clock right or, if it is right, start the server with --beacon off to draw from the house's own seed.")
)

// CheckBeaconTime refuses while the house's time may not be the beacon's.
func (h *House) CheckBeaconTime() error {
	switch reading := h.Clock.Read(); {
	case reading.Leap() != 0:
		return ErrClockLeapt
	case reading.Ahead() > clock.Tolerance:
		return ErrLogAhead
	}
	return nil
}

// checkRoundIsSecret refuses an entry in a draw whose beacon round is out, if a clock that has leapt forward is right.
func (h *House) checkRoundIsSecret(game *LiveGame) error {
	if game.Mode != event.ModePublic || game.Over() {
		return nil
	}
	reading := h.Clock.Read()
	if reading.Leap() <= 0 {
		return nil
	}
	if sealing, _ := game.Table.Sealing(); sealing.Closing.Late(reading.Machine) {
		return games.Refuse("clock_leapt", "This draw takes no entries until an admin has checked the server's clock.")
	}
	return nil
}
