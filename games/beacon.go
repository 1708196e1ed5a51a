package games

import (
	"time"
)

// The calendar of the drand quicknet beacon. It is compiled in so that no log can move it.
const (
	beaconGenesis = 1692803367
	beaconPeriod  = 3
)

// BeaconTime is when a beacon round becomes known.
func BeaconTime(round uint64) time.Time {
	return time.Unix(beaconGenesis+int64(round-1)*beaconPeriod, 0).UTC()
}

// BeaconRoundFrom is the first round that becomes known at or after t.
func BeaconRoundFrom(t time.Time) uint64 {
	const period = beaconPeriod * 1000
	since := max(t.UnixMilli()-beaconGenesis*1000, 0)
	return uint64((since+period-1)/period) + 1
}
