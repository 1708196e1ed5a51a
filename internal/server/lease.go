package server

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/disk"
)

const leaseKey = "holder"

// lease says which of the servers on one log is active. It only keeps them out of each other's way:
// the fence on each commit is what stops a deposed writer.
//
// The holder writes its name again and again. A server that sees no write for the lease's length,
// by its own clock, takes over, so no two clocks have to agree.
type lease struct {
	bucket jetstream.KeyValue
	// name belongs to the data folder, so a server that is restarted need not wait for its own lease.
	name   string
	length time.Duration
	logger *slog.Logger

	revision uint64 // the latest seen
	since    time.Time
	// deferUntil keeps a standby from taking the lease before then, unless it has seen another server hold it.
	deferUntil time.Time
	// heldUntil is when this server's last claim runs out. It is nil until the server has had the lease.
	heldUntil atomic.Pointer[time.Time]
}

// headStart is how many lengths of the lease a standby gives another server to start in.
const headStart = 6

func (b *Backend) openLease(ctx context.Context) error {
	if b.NATS == "" {
		return nil // the lock on the data folder does the job
	}
	path := filepath.Join(b.DataDir, "server-id")
	name, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(name) == 0 {
		name = []byte(rand.Text())
		err = disk.WriteFile(path, name)
	}
	if err != nil {
		return err
	}
	bucket, err := b.Broker.Bucket(ctx, jetstream.KeyValueConfig{Bucket: "baize_lease", Description: "Which Baize server is active"})
	b.lease = &lease{bucket: bucket, name: string(name), length: b.Lease, logger: b.Logger}
	if b.Standby {
		b.lease.deferUntil = time.Now().Add(headStart * b.Lease)
	}
	return err
}

// leaseLapsed reports whether this server's lease has run out. A server that wakes from a freeze may
// take a request before its timers fire, and must not answer that from views which are out of date.
func (b *Backend) leaseLapsed() bool {
	return b.lease != nil && b.lease.heldUntil.Load() != nil && b.lease.timeLeft() <= 0
}

func (l *lease) timeLeft() time.Duration { return time.Until(*l.heldUntil.Load()) }

// hold runs work whenever this server has the lease, until ctx ends. It calls standBy when it finds
// that another has.
func (l *lease) hold(ctx context.Context, work func(context.Context), standBy func()) {
	for ctx.Err() == nil {
		switch won, err := l.claim(ctx); {
		case won:
			l.logger.Info("this server has the lease, and is active")
			l.keep(ctx, work)
		case err == nil:
			standBy()
			fallthrough
		default:
			events.Pause(ctx, l.length/10)
		}
	}
}

func (l *lease) keep(ctx context.Context, work func(context.Context)) {
	held, depose := context.WithCancel(ctx)
	expiry := time.AfterFunc(l.timeLeft(), depose)
	defer expiry.Stop()
	worked := make(chan struct{})
	go func() {
		defer close(worked)
		defer depose()
		work(held)
	}()
	for events.Pause(held, l.length/5) {
		if won, err := l.claim(held); won {
			expiry.Reset(l.timeLeft())
		} else if err == nil {
			depose()
		}
	}
	<-worked
	if ctx.Err() == nil {
		l.logger.Warn("this server has lost the lease, and stands by")
		return
	}
	// Giving the lease up lets a standby take over at once. If that fails, it runs out.
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if entry, err := l.bucket.Get(leaving, leaseKey); err == nil && string(entry.Value()) == l.name {
		_, _ = l.bucket.Update(leaving, leaseKey, nil, entry.Revision())
	}
}

// claim takes or renews the lease if it is free, is this server's, or has expired. Without an error, false means
// that another server has it.
func (l *lease) claim(ctx context.Context) (bool, error) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, max(l.length/4, time.Second))
	defer cancel()
	var holder string
	var revision uint64
	entry, err := l.bucket.Get(ctx, leaseKey)
	if err == nil {
		holder, revision = string(entry.Value()), entry.Revision()
	} else if !errors.Is(err, jetstream.ErrKeyNotFound) {
		return false, err
	}
	if revision < l.revision && revision != 0 {
		return false, errors.New("a replica that is behind has answered")
	}
	if revision != l.revision && !l.since.IsZero() {
		l.deferUntil = time.Time{}
	}
	if revision != l.revision || l.since.IsZero() {
		l.revision, l.since = revision, time.Now()
	}
	if holder != "" && holder != l.name && time.Since(l.since) < l.length || time.Now().Before(l.deferUntil) {
		return false, nil
	}
	if revision == 0 {
		revision, err = l.bucket.Create(ctx, leaseKey, []byte(l.name))
	} else {
		revision, err = l.bucket.Update(ctx, leaseKey, []byte(l.name), revision)
	}
	if err == nil {
		l.revision, l.since = revision, time.Now()
		l.heldUntil.Store(new(began.Add(l.length)))
	}
	return err == nil, err
}
