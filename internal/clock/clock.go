// Package clock is the one source of time for a house.
//
// A machine's clock can be set to anything at any moment, so it is checked against the machine's
// uptime, which cannot. From the two come:
//
//   - Now, the time that the house believes. It is the machine's clock, unless that has leapt. It then
//     goes on by the uptime until the machine's clock agrees again, or an admin confirms the leap.
//   - Time, which dates events and decides deadlines. It is Now, except that it never goes back.
//   - The outages: the stretches of Time in which nobody could play.
package clock

import (
	"slices"
	"sync"
	"time"

	"github.com/samber/lo"
)

const (
	// Tolerance is how far two clocks may differ and still agree. A larger step is a leap.
	Tolerance = time.Minute
	// ShortestOutage is how long the house may be held up before that counts as being down.
	ShortestOutage = 2 * time.Second
	// maxOutages bounds the record. Beyond it the two oldest are joined, and keep their total length.
	maxOutages = 200
)

// Clock is safe for concurrent use.
type Clock struct {
	machine func() time.Time
	uptime  func() time.Duration

	mu sync.Mutex
	// last is the latest Reading, and lastUptime the uptime at which it was taken.
	last       Reading
	lastUptime time.Duration
	// running is the latest Time at which the house is known to have run.
	running time.Time
	outages []Outage
}

// Reading is the three clocks at one instant.
type Reading struct {
	Machine time.Time `json:"machine"`
	Now     time.Time `json:"now"`
	Time    time.Time `json:"time"`
}

// Leap is how far the machine's clock has leapt, forward or back. It is 0 while that clock is believed.
func (r Reading) Leap() time.Duration { return r.Machine.Sub(r.Now) }

// Ahead is how far the log's time is ahead of the time that is believed.
func (r Reading) Ahead() time.Duration { return r.Time.Sub(r.Now) }

// Outage is a stretch of Time in which nobody could play.
type Outage struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// New makes a clock that starts by believing the machine's.
func New(machine func() time.Time, uptime func() time.Duration) *Clock {
	now := machine().Round(0)
	return &Clock{machine: machine, uptime: uptime, last: Reading{now, now, now}, lastUptime: uptime()}
}

// Read reads the clocks.
func (c *Clock) Read() Reading {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read()
}

// Now is the time that the house believes.
func (c *Clock) Now() time.Time { return c.Read().Now }

func (c *Clock) read() Reading {
	// In this order, a machine that falls asleep between the two calls does not count its sleep twice.
	machine := c.machine().Round(0)
	uptime := c.uptime()
	passed := max(uptime-c.lastUptime, 0)
	c.lastUptime = uptime
	// Where Time is ahead of Now, it runs 1% slow until the two meet.
	c.last = Reading{Machine: machine, Now: c.last.Now.Add(passed), Time: c.last.Time.Add(passed - passed/100)}
	c.last.Time = lo.Latest(c.last.Time, c.last.Now)
	if c.last.Leap().Abs() <= Tolerance {
		c.believeMachine()
	}
	return c.last
}

// believeMachine accepts the machine's clock as right. Any time that this skips counts as an outage, so no player loses it.
func (c *Clock) believeMachine() {
	before := c.last.Time
	c.last.Now, c.last.Time = c.last.Machine, lo.Latest(before, c.last.Machine)
	if c.last.Time.Sub(before) > ShortestOutage {
		c.addOutage(before)
	}
}

// Confirm accepts the machine's clock as right, however far it has leapt.
func (c *Clock) Confirm() Reading {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.read()
	c.believeMachine()
	return c.last
}

// Reach brings Time up to that of the log's last event.
func (c *Clock) Reach(logged time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.last.Time = lo.Latest(c.read().Time, logged)
	if c.running.IsZero() { // a house without a record
		c.running = logged
	}
}

// NoteRunning says that players could move at a Time that has just been read.
func (c *Clock) NoteRunning(at time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running = lo.Latest(c.running, at)
}

// NoteOutage says that nobody could move from the last NoteRunning until now.
func (c *Clock) NoteOutage() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.read()
	c.addOutage(c.running)
	c.running = c.last.Time
}

func (c *Clock) addOutage(from time.Time) {
	outage := Outage{From: from, To: c.last.Time}
	for len(c.outages) > 0 && !c.backAt().Before(outage.From) {
		overlapped := c.outages[len(c.outages)-1]
		outage.From = lo.Earliest(outage.From, overlapped.From)
		c.outages = c.outages[:len(c.outages)-1]
	}
	c.outages = append(c.outages, outage)
	if len(c.outages) > maxOutages {
		oldest := c.outages[0]
		c.outages = c.outages[1:]
		c.outages[0].From = c.outages[0].From.Add(-oldest.To.Sub(oldest.From))
	}
}

// BackAt is the end of the latest outage.
func (c *Clock) BackAt() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.backAt()
}

func (c *Clock) backAt() time.Time {
	if len(c.outages) == 0 {
		return time.Time{}
	}
	return c.outages[len(c.outages)-1].To
}

// RunningAgo gives the latest Time since which the house has run for d, leaving its outages out.
func (c *Clock) RunningAgo(d time.Duration) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	since := c.read().Time.Add(-d)
	for _, outage := range slices.Backward(c.outages) {
		if !outage.To.After(since) {
			break
		}
		since = since.Add(-outage.To.Sub(outage.From))
	}
	return since
}
