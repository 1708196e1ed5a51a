package accounts

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"
)

// namesBucket is where format 1 keeps names and revocations, under the keys that they still have.
const namesBucket = "baize_names"

// takeOverBucket moves that bucket's entries here, and deletes it with the erased names that its
// files hold. If it is cut off it is done again, and nothing else is written in between.
func (b *Book) takeOverBucket(ctx context.Context) error {
	bucket, err := b.broker.KeyValue(ctx, namesBucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	watcher, err := bucket.WatchAll(ctx, jetstream.IgnoreDeletes())
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Stop() }() // it only unsubscribes
	for stored := range watcher.Updates() {
		if stored == nil { // which marks the end of what was there
			return b.broker.DeleteKeyValue(ctx, namesBucket)
		}
		if err := b.write(ctx, []Entry{{stored.Key(), string(stored.Value())}}); err != nil {
			return err
		}
	}
	return errors.New("reading the bucket of names was cut off")
}
