package events

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Broker is a connection to JetStream, and the server itself where that runs in this process.
type Broker struct {
	jetstream.JetStream
	// Replicas is how many copies a new stream or bucket should keep.
	Replicas int
	embedded *server.Server
}

// Embed starts a NATS server inside this process. It keeps its files in dir and opens no port.
func Embed(dir string, logger *slog.Logger) (*Broker, error) {
	embedded, err := server.NewServer(&server.Options{
		ServerName: "baize", JetStream: true, StoreDir: dir, DontListen: true, NoSigs: true,
		// The default flushes every two minutes, which would acknowledge moves that a crash loses.
		SyncAlways: true,
	})
	if err != nil {
		return nil, fmt.Errorf("setting up the embedded NATS server: %w", err)
	}
	relay := &serverLog{logger: logger, fatal: make(chan string, 1)}
	embedded.SetLogger(relay, false, false)
	embedded.Start()
	broker := &Broker{Replicas: 1, embedded: embedded}
	select {
	case cause := <-relay.fatal:
		err = errors.New(cause)
	default:
		err = broker.connect("", nats.InProcessServer(embedded))
	}
	if err != nil {
		broker.Close()
		return nil, fmt.Errorf("starting the embedded NATS server in %s: %w", dir, err)
	}
	return broker, nil
}

// Dial connects to NATS servers that run elsewhere, and keeps reconnecting to them.
func Dial(urls string, options ...nats.Option) (*Broker, error) {
	broker := &Broker{Replicas: 1}
	options = append(options, nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond),
		nats.PingInterval(2*time.Second),
		// With no buffer, a publish made while disconnected fails at once and is never sent late.
		nats.ReconnectBufSize(-1))
	if err := broker.connect(urls, options...); err != nil {
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	if broker.Conn().ConnectedClusterName() != "" {
		broker.Replicas = 3
	}
	return broker, nil
}

// Health says why an embedded server has given up. It does not write again after its disk has
// failed it once. A cluster elects its way round a failure, and so is always taken to be well.
func (b *Broker) Health() error {
	if b.embedded != nil {
		if health := b.embedded.Healthz(nil); health.Error != "" {
			return errors.New(health.Error)
		}
		if !b.embedded.JetStreamEnabled() {
			return errors.New("JetStream has shut down")
		}
	}
	return nil
}

func (b *Broker) connect(urls string, options ...nats.Option) error {
	conn, err := nats.Connect(urls, append(options, nats.Name("baize"))...)
	if err != nil {
		return err
	}
	if b.JetStream, err = jetstream.New(conn); err != nil {
		conn.Close()
	}
	return err
}

// Passing reports whether err is what a cluster gives while it elects a leader.
func Passing(err error) bool {
	const noPeers, noResources, unavailable, offline = 10005, 10023, 10008, 10118
	refused, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains([]jetstream.ErrorCode{noPeers, noResources, unavailable, offline}, refused.ErrorCode) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) || errors.Is(err, jetstream.ErrNoStreamResponse)
}

// Bucket finds a key-value bucket, or makes it.
func (b *Broker) Bucket(ctx context.Context, config jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	bucket, err := b.KeyValue(ctx, config.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		config.Replicas = b.Replicas
		bucket, err = b.CreateKeyValue(ctx, config)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the bucket %s: %w", config.Bucket, err)
	}
	return bucket, nil
}

// Close disconnects, and stops an embedded server.
func (b *Broker) Close() {
	if b.JetStream != nil {
		b.Conn().Close()
	}
	if b.embedded != nil {
		b.embedded.Shutdown()
		b.embedded.WaitForShutdown()
	}
}

// serverLog passes the embedded server's warnings on, and keeps it from ending the process itself.
type serverLog struct {
	logger *slog.Logger
	fatal  chan string
}

func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}

func (l *serverLog) Warnf(format string, args ...any) {
	l.logger.Warn("nats: " + fmt.Sprintf(format, args...))
}

func (l *serverLog) Errorf(format string, args ...any) {
	l.logger.Error("nats: " + fmt.Sprintf(format, args...))
}

func (l *serverLog) Fatalf(format string, args ...any) {
	l.Errorf(format, args...)
	select {
	case l.fatal <- fmt.Sprintf(format, args...):
	default:
	}
}
