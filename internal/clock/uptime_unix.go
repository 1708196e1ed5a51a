//go:build linux || darwin

package clock

import (
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

// Uptime is a clock that nobody can set. Unlike Go's own monotonic clock, it counts the time that the
// machine sleeps, so a laptop that wakes has had an outage and not a leap.
func Uptime() time.Duration {
	wall := time.Duration(time.Now().UnixNano())
	// Asking costs a system call, so an answer is used for a millisecond. A sleep or a step of the wall clock ends that at once.
	if last := lastAnswer.Load(); last != nil && wall >= last.wall && wall-last.wall < time.Millisecond {
		return last.uptime + wall - last.wall
	}
	var now unix.Timespec
	_ = unix.ClockGettime(countsSleep, &now) // it fails only for a clock that the system lacks
	lastAnswer.Store(&uptimeAnswer{wall, time.Duration(now.Nano())})
	return time.Duration(now.Nano())
}

// uptimeAnswer is the system's uptime at a time of the wall clock.
type uptimeAnswer struct{ wall, uptime time.Duration }

var lastAnswer atomic.Pointer[uptimeAnswer]
