package housetest

import (
	"context"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Fate is what happens to one publish.
type Fate int

// The fates.
const (
	Delivered Fate = iota
	// Lost never reaches NATS.
	Lost
	// ReplyLost is stored, and its acknowledgement never comes.
	ReplyLost
)

// Wire stands between the house and the real NATS.
type Wire struct {
	mu    sync.Mutex
	fates []Fate
}

// Doom sets the fates of the next publishes. Those after them are delivered.
func (w *Wire) Doom(fates ...Fate) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fates = fates
}

func (w *Wire) next() (fate Fate) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.fates) > 0 {
		fate, w.fates = w.fates[0], w.fates[1:]
	}
	return fate
}

type wired struct {
	jetstream.JetStream
	wire *Wire
}

func (w wired) PublishMsg(ctx context.Context, message *nats.Msg, options ...jetstream.PublishOpt) (*jetstream.PubAck, error) {
	fate := w.wire.next()
	if fate == Lost {
		return nil, context.DeadlineExceeded
	}
	ack, err := w.JetStream.PublishMsg(ctx, message, options...)
	if fate == ReplyLost {
		return nil, context.DeadlineExceeded
	}
	return ack, err
}
