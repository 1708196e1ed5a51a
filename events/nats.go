package events

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Broker is a connection to JetStream, and the server itself where that runs in this process.
type Broker struct {
	jetstream.JetStream
	// Replicas is how many copies a new stream or bucket should keep.
	Replicas int
	embedded *embedded
}

// Dial connects to NATS servers that run elsewhere, and keeps reconnecting to them.
func Dial(urls string, options ...nats.Option) (*Broker, error) {
	broker := &Broker{Replicas: 1}
	if err := broker.connect(urls, append(options, nats.PingInterval(2*time.Second))...); err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	if broker.Conn().ConnectedClusterName() != "" {
		broker.Replicas = 3
	}
	return broker, nil
}

func (b *Broker) connect(urls string, options ...nats.Option) error {
	conn, err := nats.Connect(urls, append(options,
		nats.Name("baize"), nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond),
		// By default the client closes for good after two refused logins, which can happen while a password is being changed.
		nats.IgnoreAuthErrorAbort(),
		// With no buffer, a publish made while disconnected fails at once and is never sent late.
		nats.ReconnectBufSize(-1))...)
	if err != nil {
		return err
	}
	b.JetStream, err = jetstream.New(conn)
	if err != nil {
		conn.Close()
	}
	return err
}

// LogTo makes a connection log each of its errors once an outage. By default it prints them on standard error.
func LogTo(logger *slog.Logger) nats.Option {
	return func(o *nats.Options) error {
		said := map[string]bool{} // the client calls back on one goroutine
		report := func(_ *nats.Conn, err error) {
			if err != nil && !said[err.Error()] && len(said) < 100 {
				said[err.Error()] = true
				logger.Warn("trouble with the connection to NATS", "cause", err)
			}
		}
		o.DisconnectedErrCB, o.ReconnectErrCB = report, report
		o.AsyncErrorCB = func(conn *nats.Conn, _ *nats.Subscription, err error) { report(conn, err) }
		o.ReconnectedCB = func(*nats.Conn) {
			clear(said)
			logger.Info("connected to NATS again")
		}
		return nil
	}
}

// These are JetStream's error codes.
const (
	codeNoPeers      jetstream.ErrorCode = 10005
	codeUnavailable  jetstream.ErrorCode = 10008
	codeTooLarge     jetstream.ErrorCode = 10054
	codeNotClustered jetstream.ErrorCode = 10074
	codeOffline      jetstream.ErrorCode = 10118
)

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	refused, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, refused.ErrorCode)
}

// Passing reports whether err is what a cluster gives while it elects a leader, or for a stream that was just made or deleted.
func Passing(err error) bool {
	return hasCode(err, codeNoPeers, codeUnavailable, codeOffline) || errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, nats.ErrNoResponders) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) || errors.Is(err, jetstream.ErrNoStreamResponse)
}

func explainReplicas(err error, replicas int) error {
	if replicas > 1 && hasCode(err, codeNotClustered, codeNoPeers) {
		return fmt.Errorf("NATS cannot keep %d replicas (%w); give the number that these servers can keep with --replicas", replicas, err)
	}
	return err
}

// NotClustered reports whether err says that JetStream runs on one server, whatever that is joined to.
func NotClustered(err error) bool { return hasCode(err, codeNotClustered) }

// Bucket finds a key-value bucket, or makes it.
func (b *Broker) Bucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	bucket, err := b.KeyValue(ctx, config.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		config.Replicas = b.Replicas
		bucket, err = b.CreateKeyValue(ctx, config)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the bucket %s: %w", config.Bucket, explainReplicas(err, config.Replicas))
	}
	return bucket, nil
}

// StreamsNamed lists the streams whose names have a prefix, in order.
func (b *Broker) StreamsNamed(ctx context.Context, prefix string) (names []string, err error) {
	list := b.StreamNames(ctx)
	for name := range list.Name() {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, list.Err()
}

// EraseStreams deletes the chosen streams among those whose names have a prefix. Each server of a cluster
// removes their files and Raft logs, at once or when it is back.
func (b *Broker) EraseStreams(ctx context.Context, prefix string, chosen func(name string) bool) error {
	names, err := b.StreamsNamed(ctx, prefix)
	if err != nil {
		return err
	}
	for _, name := range names {
		if chosen(name) {
			if err := b.DeleteStream(ctx, name); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
				return err
			}
		}
	}
	if b.embedded == nil {
		return nil
	}
	return b.embedded.removeFolders(func(name string) bool { return strings.HasPrefix(name, prefix) && chosen(name) })
}

// Close disconnects, and stops an embedded server.
func (b *Broker) Close() {
	if b.JetStream != nil {
		b.Conn().Close()
	}
	if b.embedded != nil {
		b.embedded.stop()
	}
}
