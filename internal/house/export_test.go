package house

import (
	"time"

	"github.com/baize/baize/internal/clock"
)

// Freeze has the house find that its process stood still for a time, while advance moved its clock on.
func (h *House) Freeze(d time.Duration, advance func(time.Duration)) {
	h.heartbeat.mu.Lock()
	defer h.heartbeat.mu.Unlock()
	h.heartbeat.last = moment{uptime: clock.Uptime() - d, time: h.Time()}
	advance(d)
}
