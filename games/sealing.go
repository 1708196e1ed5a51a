package games

import "time"

// BeaconMargin is the least time between a public draw's close and its beacon round. It lets
// outsiders see the sealed list before anyone can know the outcome.
const BeaconMargin = 30 * time.Second

// Closing is when a public draw takes no more entries, and where its chance comes from after that.
type Closing struct {
	At time.Time
	// BeaconRound is 0 where the committed seed decides.
	BeaconRound uint64
}

// Check refuses terms under which the outcome could be known while entries are taken.
func (c Closing) Check(opened time.Time) error {
	switch {
	case !c.At.After(opened):
		return Invalid("invalid_option", "A draw must close after it opens.")
	case c.BeaconRound > 1<<40, c.BeaconRound != 0 && c.BeaconRound < BeaconRoundFrom(c.At.Add(BeaconMargin)):
		return Invalid("invalid_option", "The beacon round must fall %v or more after sales close.", BeaconMargin)
	}
	return nil
}

// Late reports whether a seal at this time comes when the outcome may be known.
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

// DueDraw is the house's appointment after the seal: the draw, or a void if the seal was late.
func DueDraw[Move any](c Closing, draw Move, late bool) Appointment[Move] {
	due := Appointment[Move]{At: c.DrawsAt(), Move: draw, BeaconRound: c.BeaconRound}
	if late {
		due.Void = "sales were not sealed before the beacon round's time"
	}
	return due
}
