package accounts

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/nats-io/nats.go/jetstream"
)

// Where earlier releases kept the accounts, unencrypted, under the keys that they still have.
const (
	releasedStream = "BAIZE_ACCOUNTS"
	releasedBucket = "baize_names"
	bucketStream   = "KV_" + releasedBucket
)

// upgrade moves what earlier releases stored into the store, and deletes their streams with the erased
// names that their files hold. If it is cut off it is done again, and nothing else is written in between.
func (b *Book) upgrade(ctx context.Context) error {
	values, err := b.readReleased(ctx)
	if err == nil {
		// Their endings get the earliest date, so that those in a file of endings count as later.
		err = b.putAll(ctx, b.withEndings(recordsOf(values), 1))
	}
	if err != nil {
		return err
	}
	// The bucket's values are the later ones, so it goes last.
	for _, name := range []string{releasedStream, bucketStream} {
		if err := b.broker.EraseStreams(ctx, name, func(other string) bool { return other == name }); err != nil {
			return err
		}
	}
	return nil
}

func (b *Book) readReleased(ctx context.Context) (map[string]string, error) {
	values := map[string]string{}
	names, err := b.broker.StreamsNamed(ctx, "")
	if err == nil && slices.Contains(names, releasedStream) {
		err = b.readReleasedStream(ctx, values)
	}
	if err == nil && slices.Contains(names, bucketStream) {
		err = b.readReleasedBucket(ctx, values)
	}
	return values, err
}

func (b *Book) readReleasedStream(ctx context.Context, into map[string]string) error {
	stream, err := b.broker.Stream(ctx, releasedStream)
	if err != nil {
		return err
	}
	return readMessages(ctx, stream, 1, stream.CachedInfo().State.LastSeq, func(seq uint64, message jetstream.Msg) error {
		var record Record
		if json.Unmarshal(message.Data(), &record) != nil {
			return damaged("message %d of %s is not a record", seq, releasedStream)
		}
		into[record.Key] = record.Value
		return nil
	})
}

func (b *Book) readReleasedBucket(ctx context.Context, into map[string]string) error {
	bucket, err := b.broker.KeyValue(ctx, releasedBucket)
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
			return nil
		}
		into[stored.Key()] = string(stored.Value())
	}
	return errors.New("reading the bucket of names was cut off")
}
