package accounts

import (
	"context"
	"errors"
	"time"

	"github.com/baize/baize/events"
)

const upkeepEvery = time.Second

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

func (b *Book) upkeep(ctx context.Context) error {
	if err := b.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer b.writing.Release(1)
	if b.active.Load() {
		return errors.Join(b.store.compact(ctx), b.saveStaffSecret())
	}
	return errors.Join(b.follow(ctx), b.saveStaffSecret())
}

func (b *Book) follow(ctx context.Context) error {
	end, err := b.store.end(ctx)
	if err != nil || end == b.store.last && b.store.current {
		return err
	}
	b.store.current = false
	return b.store.catchUp(ctx)
}

// finishErasing makes what a change has erased unreadable. It queues behind the changes that are waiting,
// so that they share one new keyring.
func (b *Book) finishErasing(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	if err := b.writing.Acquire(waiting, 1); err != nil {
		return err
	}
	defer b.writing.Release(1)
	return b.store.compact(ctx)
}
