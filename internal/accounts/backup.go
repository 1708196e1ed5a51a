package accounts

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
)

// Entry is one key of the bucket: a player's name, or a revocation.
type Entry struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Each hands over everything in the bucket, for a backup.
func (b *Book) Each(ctx context.Context, take func(Entry) error) error {
	watcher, err := b.bucket.WatchAll(ctx, jetstream.IgnoreDeletes())
	if err != nil {
		return unavailable(err)
	}
	defer func() { _ = watcher.Stop() }() // it only unsubscribes
	for entry := range watcher.Updates() {
		if entry == nil { // which marks the end of what was there
			return nil
		}
		if err := take(Entry{Key: entry.Key(), Value: string(entry.Value())}); err != nil {
			return err
		}
	}
	return unavailable(errors.New("reading was cut off"))
}

// Load puts back what Each gave.
func (b *Book) Load(ctx context.Context, entries iter.Seq2[Entry, error]) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(32)
	for entry, err := range entries {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return cmp.Or(group.Wait(), err)
		}
		group.Go(func() error {
			_, err := b.bucket.PutString(ctx, entry.Key, entry.Value)
			return unavailable(err)
		})
	}
	return group.Wait()
}
