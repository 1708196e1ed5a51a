package clock

import (
	"slices"
	"time"

	"github.com/samber/lo"
)

// Record is what a clock hands on to the next start, or to a standby.
type Record struct {
	Reading
	Running time.Time `json:"running"`
	Outages []Outage  `json:"outages"`
}

// Record gives the clock's state.
func (c *Clock) Record() Record {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Record{Reading: c.read(), Running: c.running, Outages: slices.Clone(c.outages)}
}

// Resume goes on from a record. age is the time since it was stored, by the clock of whatever stored it.
// Time moves on only as far as both that clock and the machine's say, so a leap outlasts a restart, and
// the wrong clock of a standby is a leap.
func (c *Clock) Resume(r Record, age time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	machine, now := c.read().Machine, r.Now.Add(max(age, 0))
	// An age far below 0 means that a clock which had leapt forward has been put right since.
	if !machine.Before(r.Now) && (machine.Before(now) || age < -Tolerance) {
		now = machine
	}
	c.last = Reading{Machine: machine, Now: now, Time: lo.Latest(now, r.Time)}
	c.running, c.outages = r.Running, r.Outages
}
