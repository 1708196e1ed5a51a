package server

import (
	"context"
	"errors"
	"sync"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/accounts"
)

// checkedBeforePlay is how much of the log is read again before the first move. The rest is read
// while play goes on, so that a restart takes no longer as the log grows.
const checkedBeforePlay = 32 << 20

// Run keeps the views and the house going until ctx ends. It returns early, with the cause, if the
// log proves damaged, or has an event that the views cannot apply; nothing can be
// played or read after that.
func (b *Backend) Run(ctx context.Context) error {
	running, halt := context.WithCancelCause(ctx)
	var group sync.WaitGroup
	group.Go(func() { halt(b.Views.Run(running)) })
	group.Go(func() { b.Evidence.Run(b.Limiter.Background(running), b.Now) })
	group.Go(func() { halt(b.Accounts.Run(running)) })
	group.Go(func() { b.watchStore(running) })
	group.Go(func() { b.probeBeacon(running) })
	sound := make(chan struct{})
	group.Go(func() { b.checkLog(running, sync.OnceFunc(func() { close(sound) }), halt) })
	select {
	case <-running.Done():
	case <-sound:
	}
	if work := func(ctx context.Context) { b.work(ctx, halt) }; b.lease == nil {
		work(running)
	} else {
		b.lease.hold(running, work, b.started)
	}
	halt(nil)
	group.Wait()
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(running)
}

// work runs the writer, the timed jobs and the pushes to witnesses. Only the active server calls it.
func (b *Backend) work(ctx context.Context, halt context.CancelCauseFunc) {
	if b.lease != nil && b.retry(ctx, b.resumeSharedClock, anyError, "waiting for the clock's record") != nil {
		return
	}
	if !b.activateAccounts(ctx, halt) {
		return
	}
	defer b.Accounts.Deactivate()
	var group sync.WaitGroup
	defer group.Wait()
	// The clock's last record is stored after the writer has stopped.
	writing, stopped := context.WithCancel(context.WithoutCancel(ctx))
	defer stopped()
	group.Go(func() { b.keepClock(writing) })
	// The witnesses are asked first, so that a house which has been rolled back draws nothing a second time.
	startTimedWork := sync.OnceFunc(func() { group.Go(func() { b.runJobs(ctx) }) })
	group.Go(func() { b.warmUp(ctx) })
	group.Go(func() {
		if !b.renewLostBans(ctx) {
			return
		}
		b.started()
		b.Witnesses.Run(ctx, func() {
			if !b.Witnesses.RefusedAsFork() || b.House.WitnessesRefuse(ctx, b.Witnesses.Latest().Size) == nil {
				startTimedWork()
			}
		})
	})
	if err := b.House.Run(ctx); err != nil {
		halt(err)
	}
}

// withWriter runs only the accounts, the views and the writer while a command does its job. No timed move is made.
func (b *Backend) withWriter(ctx context.Context, job func(context.Context) error) error {
	if err := b.open(ctx, b.Accounts.Activate); err != nil {
		return err
	}
	defer b.Accounts.Deactivate()
	running, halt := context.WithCancelCause(ctx)
	var group sync.WaitGroup
	defer group.Wait()
	defer halt(nil)
	group.Go(func() { halt(b.Views.Run(running)) })
	group.Go(func() { halt(b.House.Run(running)) })
	err := b.House.AwaitReady(running)
	if err == nil {
		err = job(running)
	}
	if err != nil {
		return errors.Join(err, context.Cause(running))
	}
	return nil
}

// activateAccounts comes before any move, which must not be taken from a token that has been signed out.
func (b *Backend) activateAccounts(ctx context.Context, halt context.CancelCauseFunc) bool {
	mayPass := func(err error) bool { return !accounts.IsDamage(err) }
	err := b.retry(ctx, b.Accounts.Activate, mayPass, "waiting for the accounts", "stream", accounts.StreamName)
	if accounts.IsDamage(err) {
		halt(err)
	}
	return err == nil
}

// Started is closed once moves can be played, or this server has found that another is active.
func (b *Backend) Started() <-chan struct{} { return b.hasStarted }

// checkLog reads the log from its beginning, since JetStream finds a damaged message only by reading
// it, and then passes over it in silence. Views that start from nothing do that reading themselves.
func (b *Backend) checkLog(ctx context.Context, soundSoFar func(), halt context.CancelCauseFunc) {
	defer soundSoFar()
	if !b.viewsWereKept {
		return
	}
	read := 0
	_, err := b.Log.Scan(ctx, b.Keys.Verifier, func(commit events.Commit) error {
		for _, line := range commit.Lines {
			read += len(line)
		}
		if read > checkedBeforePlay {
			soundSoFar()
		}
		return nil
	})
	if _, isDamage := errors.AsType[*events.DamageError](err); isDamage {
		halt(err)
	} else if err != nil && ctx.Err() == nil {
		b.Logger.Warn("the log could not be read through; \"baize export\" also checks it", "cause", err)
	}
}
