package witness

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
)

// Where the latest cosigned checkpoint lives in JetStream. A house that never had a witness has no such bucket.
const (
	bucketName = "baize_cosigned"
	latestKey  = "latest"
)

func openBucket(ctx context.Context, broker *events.Broker) (jetstream.KeyValue, error) {
	return broker.Bucket(ctx, jetstream.KeyValueConfig{Bucket: bucketName, Description: "Baize's latest cosigned checkpoint"})
}

// Restore puts back the cosigned checkpoint of a backup.
func Restore(ctx context.Context, broker *events.Broker, cosigned string) error {
	bucket, err := openBucket(ctx, broker)
	if err == nil {
		_, err = bucket.PutString(ctx, latestKey, cosigned)
	}
	return err
}

// load passes over a checkpoint of another origin, or one that met an earlier policy and not this one.
func (p *Pusher) load(ctx context.Context) error {
	p.pushing.Lock()
	defer p.pushing.Unlock()
	bucket, err := p.broker.KeyValue(ctx, bucketName)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		if p.Policy == nil {
			return nil
		}
		bucket, err = openBucket(ctx, p.broker)
	}
	if err != nil {
		return err
	}
	p.bucket = bucket
	entry, err := bucket.Get(ctx, latestKey)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("reading the bucket %s: %w", bucketName, err)
	}
	p.stored = string(entry.Value())
	if checkpoint, err := event.ParseCheckpoint(p.stored); err == nil && checkpoint.Verify(p.Key) == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.offer(checkpoint)
	}
	return nil
}

func (p *Pusher) store(ctx context.Context) error {
	latest := p.Latest()
	if latest.Size == 0 || latest.Note == p.stored {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	if _, err := p.bucket.PutString(ctx, latestKey, latest.Note); err != nil {
		return fmt.Errorf("writing the bucket %s: %w", bucketName, err)
	}
	p.stored = latest.Note
	return nil
}
