package contest

import (
	"cmp"
	"time"

	"github.com/baize/baize/events/event"
)

// Successor completes the opening of the contest that follows this one, if that opens now. The opening
// has a copy of this contest's terms, and a new deal. It keeps an opening time that has not come yet.
func (s *State) Successor(opening event.Event, now event.Time, zone *time.Location) *event.Event {
	terms := *opening.Terms
	if terms.OpensAt <= now {
		terms.OpensAt = 0
	}
	opening.By, opening.Follows, opening.Season, opening.Terms = event.House, s.Opening.Contest, s.Opening.Season, &terms
	opening.ClosesAt = s.Opening.ClosesAt
	if terms.RepeatMS > 0 {
		terms.FirstClose = cmp.Or(terms.FirstClose, opening.ClosesAt)
		// A series skips a close that would leave less than a tenth of the usual length.
		if earliest := now + event.Time(terms.RepeatMS/10); opening.ClosesAt <= earliest {
			opening.ClosesAt = closeAfter(earliest, terms, zone)
		}
	}
	return &opening
}

// closeAfter gives a series' first close after a time. Counting from its very first close, it keeps its time of day
// however late a close came. Steps of two or more whole hours are by the zone's clocks, and so follow summer time.
func closeAfter(earliest event.Time, terms event.Terms, zone *time.Location) event.Time {
	const hour = event.Time(time.Hour / time.Millisecond)
	every := event.Time(terms.RepeatMS)
	steps := (earliest - terms.FirstClose) / every
	if every%hour != 0 || every == hour {
		return terms.FirstClose + (steps+1)*every
	}
	first := terms.FirstClose.Time().In(zone)
	for ; ; steps++ {
		hours := first.Hour() + int(steps*every/hour)
		next := event.TimeOf(time.Date(first.Year(), first.Month(), first.Day(), hours, first.Minute(), first.Second(), first.Nanosecond(), zone))
		if next > earliest {
			return next
		}
	}
}
