package house

import (
	"sync"
	"time"
)

// AheadLimit is how far the house's time may be ahead of the machine's before anyone need know.
const AheadLimit = time.Minute

// clock is the time that the log goes by. It is the machine's, except that it never goes back and
// never stands still: where the machine's clock is behind the log, as when it ran ahead and was put
// right, this one goes on from the log's last time. It then runs 1% slow, until the two meet.
type clock struct {
	mu sync.Mutex
	// machine is the last reading. Go subtracts such readings by a monotonic clock, which does not jump.
	machine time.Time
	house   time.Time
}

func (c *clock) read(now func() time.Time) (house, machine time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	machine = now()
	if !c.machine.IsZero() {
		passed := max(machine.Sub(c.machine), 0)
		c.house = c.house.Add(passed - passed/100)
	}
	c.machine = machine
	if wall := machine.Round(0); wall.After(c.house) {
		c.house = wall
	}
	return c.house, machine.Round(0)
}

// reach brings the clock up to the time of an event.
func (c *clock) reach(logged time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if logged.After(c.house) {
		c.house, c.machine = logged, time.Time{}
	}
}

// Time is the time by which events are dated, and deadlines fall.
func (h *House) Time() time.Time {
	house, _ := h.clock.read(h.Now)
	return house
}

// Ahead is how far Time is ahead of the machine's clock.
func (h *House) Ahead() time.Duration {
	house, machine := h.clock.read(h.Now)
	return house.Sub(machine)
}

// reportClock tells the operator when the two clocks part, and when they meet again.
func (h *House) reportClock(wasAhead bool) (isAhead bool) {
	ahead := h.Ahead()
	isAhead = ahead > AheadLimit
	switch {
	case isAhead && !wasAhead:
		h.Logger.Error("the log's time is ahead of this machine's clock, so one of them is or was wrong; "+
			"play goes on by the log's time, and new draws cannot use the beacon",
			"ahead", ahead.Round(time.Second), "log_time", h.Time().UTC(), "clock", h.Now().UTC())
	case wasAhead && !isAhead:
		h.Logger.Warn("the log's time agrees with this machine's clock again")
	}
	return isAhead
}
