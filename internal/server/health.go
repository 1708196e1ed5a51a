package server

import (
	"context"
	"path/filepath"
	"time"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/disk"
)

// Ready reports whether a move would be taken, and its game could be read.
func (b *Backend) Ready() bool {
	return b.House.Ready() && b.Broker.Conn().IsConnected() && !b.storeFailed.Load() && !b.Views.Stalled()
}

const (
	storeCheckEvery = 500 * time.Millisecond
	// longestRestartPause is for a disk that has room and still fails.
	longestRestartPause = 8 * time.Second
)

// watchStore finds a full disk before a player does, and restarts the embedded NATS server once there
// is room: after one failed write, that takes no more. On external servers the lease does the
// finding, since it is written every second.
func (b *Backend) watchStore(ctx context.Context) {
	wasFull := false
	for pause := storeCheckEvery; b.NATS == "" && events.Pause(ctx, pause); {
		full, failed := disk.Full(filepath.Join(b.DataDir, logFolder), disk.RoomToPlay), b.Broker.Health()
		b.storeFailed.Store(full != nil || failed != nil)
		if full != nil && !wasFull {
			b.Logger.Error("the disk is full; no answered move is lost, and play resumes by itself once there is room", "folder", b.DataDir, "cause", full)
		}
		wasFull = full != nil
		if wasFull || failed == nil {
			pause = storeCheckEvery
			continue
		}
		b.Logger.Error("the log's store has failed, and is being opened again", "cause", failed)
		if err := b.Broker.Restart(); err != nil {
			b.Logger.Error("the log's store could not be opened", "cause", err)
		}
		pause = min(2*pause, longestRestartPause)
	}
}

// probeBeacon tells the operator of relays that no scheduled draw could use. Play starts all the same: the
// relay may only be away, and a draw waits for it.
func (b *Backend) probeBeacon(ctx context.Context) {
	if !b.DrawsUseBeacon || b.Schedule.Every <= 0 {
		return
	}
	latest, err := b.Beacon.Latest(ctx, b.Chain)
	switch apart := b.Now().Sub(latest); {
	case ctx.Err() != nil:
	case err != nil:
		b.Logger.Error("--beacon does not work, and public draws will wait until it does", "cause", err)
	case apart < -clock.Tolerance:
		b.Logger.Error("this machine's clock is behind the beacon, so a draw's round may be known before sales close; put the clock right", "behind", -apart.Round(time.Second))
	case apart > clock.Tolerance:
		b.Logger.Error("the beacon's latest round is old: the relay has stalled, or this machine's clock is ahead", "age", apart.Round(time.Second))
	default:
		b.Logger.Info("the beacon answers with drand quicknet's signature")
	}
}
