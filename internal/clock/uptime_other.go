//go:build !linux && !darwin

package clock

import "time"

var started = time.Now()

// Uptime is a clock that nobody can set. Where it stops while the machine sleeps, a sleep is taken for a leap.
func Uptime() time.Duration { return time.Since(started) }
