package projections

// SwapIsWaiting reports whether a swap has told a snapshot to end.
func (v *Views) SwapIsWaiting() bool {
	if !v.snapshots.mu.TryLock() {
		return true
	}
	v.snapshots.mu.Unlock()
	return false
}
