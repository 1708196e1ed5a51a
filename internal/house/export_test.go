package house

import "time"

// Freeze has the house find that its process stood still for a time, while advance moved its clock on.
func (h *House) Freeze(d time.Duration, advance func(time.Duration)) {
	h.heartbeat.mu.Lock()
	defer h.heartbeat.mu.Unlock()
	h.heartbeat.last = moment{real: time.Now().Add(-d), told: h.Now()}
	advance(d)
}
