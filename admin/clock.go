package admin

import (
	"fmt"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/web"
)

// Clock compares the house's time with the machine's.
type Clock struct {
	Time         event.Time `json:"time" format:"date-time" doc:"The time by which events are dated, and deadlines fall."`
	MachineTime  event.Time `json:"machine_time" format:"date-time"`
	LeapSeconds  int64      `json:"leap_seconds" doc:"How far the machine's clock has leapt, below 0 if back. It is 0 while the house goes by that clock."`
	AheadSeconds int64      `json:"ahead_seconds" doc:"How far the log's time is ahead, because it cannot follow a clock that went back. Up to a minute is given as 0."`
}

// ClockConfirmation is the body of POST /admin/clock/confirm.
type ClockConfirmation struct {
	LeapSeconds int64 `json:"leap_seconds,omitzero" doc:"The leap that you saw. If the clock has leapt again since, nothing is confirmed."`
}

func clockOf(reading clock.Reading) Clock {
	c := Clock{Time: event.TimeOf(reading.Time), MachineTime: event.TimeOf(reading.Machine), LeapSeconds: wholeSeconds(reading.Leap())}
	if reading.Ahead() > clock.Tolerance {
		c.AheadSeconds = wholeSeconds(reading.Ahead())
	}
	return c
}

func wholeSeconds(d time.Duration) int64 { return int64(d.Round(time.Second) / time.Second) }

// InDoubt is true when every staff page must show the clock's notice.
func (c Clock) InDoubt() bool { return c.LeapSeconds != 0 || c.AheadSeconds != 0 }

func (s server) mountClock() {
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/clock", "get-clock", "The house's time, and whether the machine's clock has leapt"),
		func(*web.Call, *web.None) (Clock, error) { return clockOf(s.House.Clock.Read()), nil })
	web.HandleBody(s.Site, tag.Post(web.Admins, "/admin/clock/confirm", "confirm-clock",
		"Say that the machine's clock is right after a leap. Whatever is due by that clock then happens."), s.confirmClock)
}

func (s server) confirmClock(c *web.Call, _ *web.None, sent web.Sent[ClockConfirmation]) (Clock, error) {
	reading := s.House.Clock.Read()
	leap, seen := wholeSeconds(reading.Leap()), sent.Body.LeapSeconds
	switch tolerance := wholeSeconds(clock.Tolerance); {
	case leap == 0:
		return Clock{}, games.Refuse("no_leap", "The house goes by the server's clock already, so there is nothing to confirm.")
	case seen != 0 && (seen < leap-tolerance || seen > leap+tolerance):
		return Clock{}, games.Refuse("clock_leapt", "The server's clock has leapt again. Look at it once more before you confirm it.")
	}
	const layout = "2 January 2006, 15:04 UTC"
	reason := fmt.Sprintf("It leapt from %s to %s.", reading.Now.UTC().Format(layout), reading.Machine.UTC().Format(layout))
	if err := s.record(c, accounts.Act{Type: accounts.ClockConfirmed, Reason: reason}); err != nil {
		return Clock{}, err
	}
	return clockOf(s.House.Clock.Confirm()), nil
}
