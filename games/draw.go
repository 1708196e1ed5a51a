package games

import (
	"encoding/json"
	"time"
)

// The types of the house's two moves in a SealedDraw.
const (
	// Seal logs the hash of the list of those who take part, after which the list cannot change.
	Seal = "seal"
	// Draw decides the outcome, from the chance that Turn.Chance.For gives for that hash.
	Draw = "draw"
)

// The calendar of the drand quicknet beacon, in seconds. It is compiled in so that no log can move it.
const (
	beaconGenesis = 1692803367
	beaconPeriod  = 3
)

// BeaconMargin is the least time between a draw's close and its beacon round. It lets outsiders
// see the sealed list before anyone can know the outcome.
const BeaconMargin = 30 * time.Second

// BeaconTime is when a beacon round becomes known.
func BeaconTime(round uint64) time.Time {
	return time.Unix(beaconGenesis+int64(round-1)*beaconPeriod, 0).UTC()
}

// BeaconRoundFrom is the first round that becomes known at or after t.
func BeaconRoundFrom(t time.Time) uint64 {
	const period = beaconPeriod * 1000
	since := max(t.UnixMilli()-beaconGenesis*1000, 0)
	return uint64((since+period-1)/period) + 1
}

// Closing is when a draw's list closes, and where the draw's chance comes from.
type Closing struct {
	At time.Time `json:"at"`
	// BeaconRound is 0 where the committed seed decides.
	BeaconRound uint64 `json:"beacon_round,omitzero"`
}

// Late reports whether a seal at this time comes when the outcome may already be known.
func (c Closing) Late(sealed time.Time) bool {
	return c.BeaconRound != 0 && !sealed.Before(BeaconTime(c.BeaconRound))
}

// DrawsAt is the first time at which the outcome can be drawn.
func (c Closing) DrawsAt() time.Time {
	if c.BeaconRound != 0 {
		return BeaconTime(c.BeaconRound)
	}
	return c.At
}

// checkOpening refuses a draw that a player opens, or whose outcome could be known before its list closes.
func (c Closing) checkOpening(turn Turn) error {
	const lastRound = 1 << 40 // far enough from overflowing BeaconTime
	switch {
	case !turn.ByHouse:
		return Invalid("house_only", "Only staff open a draw.")
	case !c.At.After(turn.At):
		return Invalid("invalid_option", "A draw must close after it opens.")
	case c.BeaconRound > lastRound, c.BeaconRound != 0 && c.BeaconRound < BeaconRoundFrom(c.At.Add(BeaconMargin)):
		return Invalid("invalid_option", "The beacon round must fall %v or more after sales close.", BeaconMargin)
	}
	return nil
}

// Sealing is all that the platform needs to know of a SealedDraw.
type Sealing struct {
	Closing Closing
	// ListHash is empty until the seal.
	ListHash string
	// Late is what Closing.Late said at the seal. The house voids a draw that was sealed late.
	Late bool
}

// Final reports whether the outcome may be known at this time, so that nobody may void the draw.
func (s Sealing) Final(at time.Time) bool {
	return s.ListHash != "" && !s.Late && !at.Before(s.Closing.At)
}

// DueDraw is the house's next appointment in a draw that has no outcome yet: the seal, and then
// the draw, or a void if the seal was late.
func DueDraw[Move any](s Sealing, seal, draw Move) Appointment[Move] {
	if s.ListHash == "" {
		return Appointment[Move]{At: s.Closing.At, Move: seal}
	}
	due := Appointment[Move]{At: s.Closing.DrawsAt(), Move: draw, BeaconRound: s.Closing.BeaconRound}
	if s.Late {
		due.Void = "sales were not sealed before the beacon round's time"
	}
	return due
}

func (k *kind[O, S, M, F, V]) DrawOptions(text json.RawMessage, closing Closing) (json.RawMessage, error) {
	if k.draw == nil {
		return nil, Invalid("no_draw", "%s is not a draw that staff can open.", k.about.Title)
	}
	options, err := k.options(text)
	if err != nil {
		return nil, err
	}
	options, err = k.draw.DrawOptions(options, closing)
	return encode(options), err
}

func (t *table[O, S, M, F, V]) Sealing() (Sealing, bool) {
	if t.draw == nil {
		return Sealing{}, false
	}
	return t.draw.Sealing(t.state())
}
