package accounts

import (
	"context"
	"errors"
	"time"

	"github.com/baize/baize/events"
)

const (
	upkeepEvery = time.Second
	// upkeepWait is long enough to purge every shard.
	upkeepWait = time.Minute
)

// Run does the book's upkeep until ctx ends, or until it finds damage. The active server finishes the
// erasures that a fault has held up, a standby reads what the active server writes, and both keep their files up to date.
func (b *Book) Run(ctx context.Context) error {
	for said := ""; events.Pause(ctx, upkeepEvery); {
		switch err := errors.Join(b.upkeep(ctx), b.saveEndings()); {
		case IsDamage(err):
			return err
		case err == nil:
			said = ""
		case ctx.Err() == nil && err.Error() != said:
			said = err.Error()
			b.logger.Warn("the upkeep of the accounts is held up, and is tried again every second", "cause", err)
		}
	}
	return nil
}

func (b *Book) upkeep(ctx context.Context) (err error) {
	if b.active.Load() {
		err = b.compact(ctx, upkeepWait)
	} else {
		err = b.withStore(ctx, func() error { return b.follow(ctx) })
	}
	return errors.Join(err, b.withStore(ctx, b.saveStaffSecret))
}

func (b *Book) withStore(ctx context.Context, job func() error) error {
	if err := b.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer b.writing.Release(1)
	return job()
}

func (b *Book) follow(ctx context.Context) error {
	end, err := b.store.end(ctx)
	if err != nil || end == b.store.last && b.store.current {
		return err
	}
	b.store.current = false
	return b.store.catchUp(ctx)
}

// finishErasing makes what a change has erased unreadable. A cluster that has lost a server can take many
// seconds to make a stream, so there the change soon leaves that to Run.
func (b *Book) finishErasing(ctx context.Context) error {
	if b.broker.Replicas > 1 {
		return b.compact(ctx, time.Second)
	}
	return b.compact(ctx, askWait)
}

// compact makes the erased values unreadable, and gives back the room of those that were replaced. Changes go on while
// it makes and deletes streams, and those that erase something in that time share the next keyring.
func (b *Book) compact(ctx context.Context, wait time.Duration) error {
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	if err := b.compacting.Acquire(waiting, 1); err != nil {
		return err
	}
	defer b.compacting.Release(1)
	var ring *keyring
	err := b.withStore(waiting, func() (err error) {
		ring, err = b.store.rewriteDue(ctx)
		return err
	})
	if err != nil {
		return err
	}
	asking, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	if ring != nil {
		if err := b.store.saveKeyring(asking, *ring, b.store.attempt); err != nil {
			return err
		}
	}
	var needless *waste
	err = b.withStore(asking, func() error {
		if ring != nil {
			b.store.adopt(*ring)
		}
		needless = b.store.findWaste()
		return nil
	})
	if needless == nil {
		return err
	}
	if err := b.store.deleteWaste(asking, needless); err != nil {
		return err
	}
	return b.withStore(asking, func() error {
		b.store.forgetWaste(needless)
		return nil
	})
}
