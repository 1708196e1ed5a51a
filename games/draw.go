package games

import (
	"encoding/json"
	"strings"
	"time"
	"unicode"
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
	// BeaconRound is 0 unless the beacon decides, and Room is set if dice do. With neither, the committed seed decides.
	BeaconRound uint64 `json:"beacon_round,omitzero"`
	Room        bool   `json:"room,omitzero"`
}

// Source is where a draw's chance comes from.
type Source string

// The sources.
const (
	FromBeacon Source = "beacon"
	FromRoom   Source = "room"
	FromHouse  Source = "house"
)

// Source names the source of chance.
func (c Closing) Source() Source {
	switch {
	case c.BeaconRound != 0:
		return FromBeacon
	case c.Room:
		return FromRoom
	}
	return FromHouse
}

// DiceWait is how long after its close a draw waits for the room's dice, before the house voids it.
const DiceWait = 7 * 24 * time.Hour

// ReadDice takes rolls as they were typed, and gives their digits alone.
func ReadDice(typed string) (string, error) {
	const fewest, most = 10, 200
	dice := strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;.-/", r) }), "")
	if wrong := strings.TrimLeft(dice, "123456"); wrong != "" {
		return "", Invalid("invalid_dice", "A roll is a number from 1 to 6, and %.1q is not.", wrong)
	}
	if len(dice) < fewest || len(dice) > most {
		return "", Invalid("invalid_dice", "A draw takes %d to %d rolls, and that is %d.", fewest, most, len(dice))
	}
	return dice, nil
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
	case c.Room && c.BeaconRound != 0:
		return Invalid("invalid_option", "A draw takes its chance from the beacon or from dice, and not from both.")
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
// the draw, or a void if the seal was late or the room's dice never came.
func DueDraw[Move any](s Sealing, seal, draw Move) Appointment[Move] {
	if s.ListHash == "" {
		return Appointment[Move]{At: s.Closing.At, Move: seal}
	}
	due := Appointment[Move]{At: s.Closing.DrawsAt(), Move: draw, BeaconRound: s.Closing.BeaconRound}
	if s.Closing.Room {
		due.At, due.AwaitsDice, due.Void = s.Closing.At.Add(DiceWait), true, "no dice were rolled within a week of the close"
	}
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
	if err != nil {
		return nil, err
	}
	// Rules that were written before there were dice drop them from the closing, which would leave the draw to the house's seed.
	state, err := k.rules.New(options)
	if err != nil {
		return nil, err
	}
	if sealing, _ := k.draw.Sealing(state); sealing.Closing.Room != closing.Room {
		return nil, Invalid("invalid_value", "%s cannot take its chance from dice.", k.about.Title)
	}
	return encode(options), nil
}

func (t *table[O, S, M, F, V]) Sealing() (Sealing, bool) {
	if t.draw == nil {
		return Sealing{}, false
	}
	return t.draw.Sealing(t.state())
}
