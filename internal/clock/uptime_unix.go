//go:build linux || darwin

package clock

import (
	"time"

	"golang.org/x/sys/unix"
)

// Uptime is a clock that nobody can set. Unlike Go's own monotonic clock, it counts the time that the
// machine sleeps, so a laptop that wakes has had an outage and not a leap.
func Uptime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(countsSleep, &now) // it fails only for a clock that the system lacks
	return time.Duration(now.Nano())
}
