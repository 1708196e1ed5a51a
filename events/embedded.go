package events

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/minio/highwayhash"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Embed starts a NATS server inside this process. It keeps its files in dir and opens no port.
func Embed(dir string, logger *slog.Logger) (*Broker, error) {
	broker := &Broker{Replicas: 1, embedded: &embedded{dir: dir, logger: logger}}
	err := broker.embedded.start()
	if err == nil {
		err = broker.connect("", nats.InProcessServer(broker.embedded), LogTo(logger))
	}
	if err != nil {
		broker.Close()
		return nil, fmt.Errorf("starting the embedded NATS server in %s: %w", dir, err)
	}
	return broker, nil
}

// Health returns the error that has stopped an embedded server. After one failed write to its disk, the server
// writes nothing until Restart. External servers are always reported as healthy.
func (b *Broker) Health() error {
	if b.embedded == nil {
		return nil
	}
	running := b.embedded.server.Load()
	if !running.JetStreamEnabled() {
		return errors.New("JetStream has shut down")
	}
	for _, trouble := range troublesOf(running) {
		switch {
		case trouble.Type == server.HealthzErrorConn:
			// NATS gives itself a millisecond to be ready for connections, which a busy machine can miss.
		case isUnloadedStream(trouble) && !slices.Contains(*b.embedded.unloaded.Load(), trouble.Stream):
			// A stream that is being made or deleted has a folder and is not loaded, just as one that is lost.
		default:
			return errors.New(trouble.Error)
		}
	}
	return nil
}

func troublesOf(running *server.Server) []server.HealthzError {
	return running.Healthz(&server.HealthzOptions{Details: true}).Errors
}

func isUnloadedStream(trouble server.HealthzError) bool {
	return trouble.Type == server.HealthzErrorStream && strings.HasSuffix(trouble.Error, "could not be recovered")
}

// noteUnloaded lists the whole streams that a server has failed to load. No client may have connected yet.
func (e *embedded) noteUnloaded(started *server.Server) {
	var unloaded []string
	for _, trouble := range troublesOf(started) {
		_, err := os.Stat(filepath.Join(streamsFolder(e.dir), trouble.Stream, server.JetStreamMetaFile))
		if err == nil && isUnloadedStream(trouble) && !strings.HasPrefix(trouble.Stream, ".") {
			unloaded = append(unloaded, trouble.Stream)
		}
	}
	e.unloaded.Store(&unloaded)
}

// Restart replaces an embedded server that has stopped writing. The connection, and all
// that was opened through it, carry on as after any outage. It must not run beside Close.
func (b *Broker) Restart() error {
	b.embedded.stop()
	return b.embedded.start()
}

// embedded holds the server that now runs on the folder, which Restart may replace.
type embedded struct {
	dir      string
	logger   *slog.Logger
	server   atomic.Pointer[server.Server]
	unloaded atomic.Pointer[[]string]
}

// InProcessConn is how the client connects.
func (e *embedded) InProcessConn() (net.Conn, error) { return e.server.Load().InProcessConn() }

func (e *embedded) start() error {
	if err := finishStreamFolders(e.dir); err != nil {
		return err
	}
	started, err := server.NewServer(&server.Options{
		ServerName: "baize", JetStream: true, StoreDir: e.dir, DontListen: true, NoSigs: true,
		// The default flushes every two minutes, which would acknowledge moves that a crash loses.
		SyncAlways: true,
		// The default is fixed from the space that is free at start-up. The disk itself is the limit.
		JetStreamMaxStore: 1 << 60,
	})
	if err != nil {
		return err
	}
	relay := &serverLog{logger: e.logger, fatal: make(chan string, 1)}
	started.SetLogger(relay, false, false)
	started.Start()
	e.noteUnloaded(started)
	e.server.Store(started)
	select {
	case cause := <-relay.fatal:
		return errors.New(cause)
	default:
		return nil
	}
}

func (e *embedded) stop() {
	if running := e.server.Load(); running != nil {
		running.Shutdown()
		running.WaitForShutdown()
	}
}

func streamsFolder(dir string) string {
	return filepath.Join(dir, server.JetStreamStoreDir, server.DEFAULT_GLOBAL_ACCOUNT, "streams")
}

// removeFolders removes what is left of deleted streams. NATS puts a dot before a folder's name and
// removes it in the background, and a crash just before that leaves the folder for good.
func (e *embedded) removeFolders(deleted func(stream string) bool) error {
	folders, err := os.ReadDir(streamsFolder(e.dir))
	for _, folder := range folders {
		if deleted(strings.TrimPrefix(folder.Name(), ".")) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(streamsFolder(e.dir), folder.Name())))
		}
	}
	return err
}

// prepareUpdate removes the checksum of a stream's settings. NATS writes new settings and then their checksum,
// and would skip the stream for good after a crash between the two. finishStreamFolders replaces a missing one.
func (e *embedded) prepareUpdate(stream string) error {
	return os.RemoveAll(filepath.Join(streamsFolder(e.dir), stream, server.JetStreamMetaFileSum))
}

// finishStreamFolders writes the checksum of any stream whose creation or update was cut off before it. NATS
// would skip that stream at every start, and never write the file itself. The settings that the
// checksum covers are written whole or not at all, and Open checks them.
func finishStreamFolders(dir string) error {
	streams := streamsFolder(dir)
	folders, _ := os.ReadDir(streams) // a new store has none
	for _, folder := range folders {
		// This is a deleted stream's folder, which the server that ran before may still be removing.
		if strings.HasPrefix(folder.Name(), ".") {
			continue
		}
		sumPath := filepath.Join(streams, folder.Name(), server.JetStreamMetaFileSum)
		settings, err := os.ReadFile(filepath.Join(streams, folder.Name(), server.JetStreamMetaFile))
		sum, sumErr := os.ReadFile(sumPath)
		if err != nil || len(sum) > 0 || sumErr != nil && !errors.Is(sumErr, fs.ErrNotExist) {
			continue
		}
		key := sha256.Sum256([]byte(folder.Name()))
		hash, _ := highwayhash.New64(key[:]) // fails only for a key of another size
		hash.Write(settings)
		if err := os.WriteFile(sumPath, fmt.Appendf(nil, "%x", hash.Sum(nil)), 0o600); err != nil {
			return err
		}
	}
	return nil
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
	// SetFormat sets allow_msg_ttl, so NATS announces a scan for expiring messages. The log has none, so it reads nothing.
	if !strings.Contains(format, "TTL state is outdated") {
		l.logger.Warn("nats: " + fmt.Sprintf(format, args...))
	}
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
