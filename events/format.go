package events

import (
	"context"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go/jetstream"
)

// storeFormat numbers the way in which a house is laid out in JetStream. It is kept in the metadata of the
// log's stream. Format 2 has encrypted accounts; the releases before it left no number.
const (
	storeFormat      = 2
	storeFormatField = "baize.format"
)

// restoringField is in the stream's metadata from the start of a restore to its end.
const restoringField = "baize.restoring"

func checkFormat(config jetstream.StreamConfig) error {
	text, marked := config.Metadata[storeFormatField]
	if number, err := strconv.Atoi(text); marked && (err != nil || number > storeFormat) {
		return fmt.Errorf("a newer Baize has stored this house in format %s, and this one reads up to format %d; "+
			"run the newer one, or restore a backup from before the upgrade into a new data folder", text, storeFormat)
	}
	return nil
}

// HasFormat reports whether SetFormat has been called for the log.
func (b *Broker) HasFormat(ctx context.Context) (bool, error) {
	return b.hasField(ctx, storeFormatField)
}

// IsRestoring reports what SetRestoring was last told.
func (b *Broker) IsRestoring(ctx context.Context) (bool, error) {
	return b.hasField(ctx, restoringField)
}

func (b *Broker) hasField(ctx context.Context, name string) (bool, error) {
	stream, err := b.Stream(ctx, StreamName)
	if err != nil {
		return false, err
	}
	return stream.CachedInfo().Config.Metadata[name] != "", nil
}

// SetFormat notes this build's format on the log's stream, so that older builds refuse the house.
//
// The releases that read no number refuse a stream with allow_msg_ttl, before they write anything. That
// setting erases nothing, since no commit asks for a time to live, and NATS lets nobody turn it off again.
func (b *Broker) SetFormat(ctx context.Context) error {
	return b.updateStream(ctx, func(config *jetstream.StreamConfig) {
		config.Metadata[storeFormatField], config.AllowMsgTTL = strconv.Itoa(storeFormat), true
	})
}

// SetRestoring notes on the log's stream whether a restore is under way, for servers that do not share the restorer's data folder.
func (b *Broker) SetRestoring(ctx context.Context, isRestoring bool) error {
	return b.updateStream(ctx, func(config *jetstream.StreamConfig) {
		delete(config.Metadata, restoringField)
		if isRestoring {
			config.Metadata[restoringField] = "true"
		}
	})
}

func (b *Broker) updateStream(ctx context.Context, change func(*jetstream.StreamConfig)) error {
	stream, err := b.Stream(ctx, StreamName)
	if err != nil {
		return err
	}
	config := stream.CachedInfo().Config
	if config.Metadata == nil {
		config.Metadata = map[string]string{}
	}
	change(&config)
	if b.embedded != nil {
		if err := b.embedded.prepareUpdate(StreamName); err != nil {
			return err
		}
	}
	_, err = b.UpdateStream(ctx, config)
	return err
}
