package backup

import (
	"fmt"
	"os"

	"github.com/shirou/gopsutil/v4/disk"
)

const (
	// A backup leaves a tenth of its disk free for play, or mostReserve if that is less.
	mostReserve = 1 << 30
	// checkRoomEvery is in bytes.
	checkRoomEvery = 64 << 10
)

func reserveOf(usage *disk.UsageStat) uint64 { return min(usage.Total/10, mostReserve) }

// IsNearlyFull reports whether play has used up half of the room that a backup leaves free on a folder's disk.
func IsNearlyFull(dir string) bool {
	usage, err := disk.Usage(dir)
	return err == nil && usage.Free < reserveOf(usage)/2
}

// roomGuard keeps a backup from filling the disk. When room runs short it deletes older backups, and then stops this one.
type roomGuard struct {
	dir string
	// spare lists the backups that may go, the newest first.
	spare []keptFile
	// allowed is how many more bytes may be written before the next check.
	allowed int
}

func (g *roomGuard) Write(p []byte) (int, error) {
	g.allowed -= len(p)
	for g.allowed < 0 {
		usage, err := disk.Usage(g.dir)
		if err != nil {
			return 0, err
		}
		short := int64(reserveOf(usage)) + int64(len(p)) + checkRoomEvery - int64(usage.Free)
		if short <= 0 {
			g.allowed = checkRoomEvery
		} else if err := g.free(short); err != nil {
			return 0, err
		}
	}
	return len(p), nil
}

// free deletes the oldest spare backup, unless all of them together would be too little.
func (g *roomGuard) free(bytes int64) error {
	for _, file := range g.spare {
		bytes -= file.size
	}
	if bytes > 0 {
		return fmt.Errorf("the disk of %s is nearly full, and the rest is kept for play", g.dir)
	}
	oldest := g.spare[len(g.spare)-1]
	g.spare = g.spare[:len(g.spare)-1]
	return os.Remove(oldest.path)
}
