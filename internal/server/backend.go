// Package server puts together everything below HTTP, in order: the data folder, NATS, the log,
// the keys, the views, the house and its features. "baize serve" and the tests start the same Backend.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/clock"
	"github.com/baize/baize/internal/coach"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/draws"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/fair/drand"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/evidence"
	"github.com/baize/baize/internal/proof/policy"
	"github.com/baize/baize/internal/proof/witness"
	"github.com/baize/baize/internal/replay/history"
	"github.com/baize/baize/internal/server/backup"
	"github.com/baize/baize/internal/server/metrics"
	"github.com/baize/baize/internal/standings"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Config says where a backend keeps its data and how its house behaves.
type Config struct {
	DataDir string
	// KeysDir is DataDir/keys if it is empty.
	KeysDir string
	// Backups is the folder for the house's own backups, and for what must outlast a rollback of DataDir. Empty turns both off.
	Backups string
	// BackupEvery is the time between backups. At 0 they are made only on request.
	BackupEvery time.Duration
	BackupsKept int
	// NATS lists external servers. If it is empty, the log is embedded, in DataDir/log.
	NATS        string
	NATSOptions []nats.Option
	// Replicas is for a new log on external servers. 0 is three on a cluster, and otherwise one.
	Replicas int
	// Lease is how long the active one of several servers may be silent.
	Lease time.Duration
	// Standby lets another server that starts at about the same time take the lease.
	Standby  bool
	MaxGames int
	Catalog  games.Catalog
	Idle     time.Duration
	Schedule draws.Schedule
	// Lotteries are the built-in ones if this is nil.
	Lotteries results.Lotteries
	// Beacon is empty if the beacon is off. A relay is called only for a draw that names a round.
	Beacon drand.Relays
	// DrawsUseBeacon makes the beacon the usual source of chance for scheduled and extra draws.
	DrawsUseBeacon bool
	// Policy names the witnesses, if there are any.
	Policy *policy.Policy
	// PolicyFile is where Policy was read from.
	PolicyFile string
	Logger     *slog.Logger

	// The rest is left zero except by tests.
	Now       func() time.Time
	Uptime    func() time.Duration
	Cached    int
	Chain     fair.Chain
	PushEvery time.Duration
	// IgnoreViewEdits lets a test plant a false row in the views.
	IgnoreViewEdits bool
	// Wire stands between the log and NATS, to lose commits or their answers.
	Wire func(jetstream.JetStream) jetstream.JetStream
}

// Backend is a house with all that it needs.
type Backend struct {
	Config
	Features
	Clock     *clock.Clock
	Broker    *events.Broker
	Log       *events.Log
	Keys      *keys.Keys
	Views     *projections.Views
	Reader    *history.Reader
	Accounts  *accounts.Book
	House     *house.House
	Writer    house.Writer
	Rankings  *standings.Rankings
	Evidence  *evidence.Source
	Witnesses *witness.Pusher
	Coach     *coach.Coach
	Keeper    *backup.Keeper
	Metrics   *metrics.Metrics
	Limiter   *limiter.Limiter

	mark    *events.Mark
	seeds   *house.Seeds
	workers []worker
	// serves is false in a backend that a command has opened for a backup or a restore.
	serves        bool
	lease         *lease // nil where the log is embedded
	viewsWereKept bool
	firstKeyHash  uint32
	began         time.Time
	// storeFailed is set while the embedded log cannot be written.
	storeFailed atomic.Bool
	hasStarted  chan struct{}
	started     func()
	closers     []func() error
}

// What a data folder holds.
const (
	logFolder = "log"
	lockFile  = "lock"
	markFile  = "checkpoint"
)

// KeysIn is where a data folder keeps its keys.
func KeysIn(dataDir string) string { return filepath.Join(dataDir, "keys") }

// Open gets everything ready to Run. It refuses a log that it cannot trust, and waits for room on a full disk.
func Open(ctx context.Context, config Config) (*Backend, error) {
	for first := true; ; first = false {
		b := newBackend(config)
		b.serves = true
		err := b.open(ctx, b.lock, b.checkRoom, b.checkNotHalfRestored, b.connect, b.checkSharedLogIsRestored, b.openLog, b.openViews, b.keepGivenFiles, b.openHouse, b.openLease, b.resumeClock, b.flushFolders)
		if err == nil {
			return b, nil
		}
		full := disk.Full(b.DataDir, disk.RoomToStart) // a step that fails may give back what it had taken
		err = errors.Join(err, b.Close())
		if full == nil {
			return nil, err
		}
		if first {
			b.Logger.Error("the disk is full, and the server starts once there is room", "folder", b.DataDir, "cause", err)
		}
		if !events.Pause(ctx, time.Second) {
			return nil, err
		}
	}
}

// checkRoom comes before anything is opened, since views that cannot be opened are thrown away.
func (b *Backend) checkRoom(context.Context) error { return disk.Full(b.DataDir, disk.RoomToPlay) }

// flushFolders flushes the folders that a first start has made, NATS's included, so that they outlast a power cut.
func (b *Backend) flushFolders(context.Context) error { return disk.FlushTree(b.DataDir) }

func newBackend(config Config) *Backend {
	config.KeysDir = cmp.Or(config.KeysDir, KeysIn(config.DataDir))
	config.Cached, config.Lease = cmp.Or(config.Cached, 10_000), cmp.Or(config.Lease, 5*time.Second)
	config.BackupsKept = cmp.Or(config.BackupsKept, 7)
	b := &Backend{Config: config, Metrics: metrics.New(), hasStarted: make(chan struct{})}
	b.newClock()
	b.started = sync.OnceFunc(func() { close(b.hasStarted) })
	return b
}

// electionWait is how long a start waits for a cluster that has no leader yet.
const electionWait = time.Minute

// open runs steps in order. It retries a step while a NATS cluster elects a leader, so each must be safe to repeat.
func (b *Backend) open(ctx context.Context, steps ...func(context.Context) error) error {
	deadline := time.Now().Add(electionWait)
	mayPass := func(err error) bool { return b.NATS != "" && events.Passing(err) && time.Now().Before(deadline) }
	for _, step := range steps {
		if err := b.retry(ctx, step, mayPass, "waiting for JetStream"); err != nil {
			return err
		}
	}
	return nil
}

// retry repeats a step until it succeeds, fails in a way that mayPass rejects, or ctx ends. It logs a warning whenever the cause changes.
func (b *Backend) retry(ctx context.Context, step func(context.Context) error, mayPass func(error) bool, warning string, details ...any) error {
	for lastCause := ""; ; {
		err := step(ctx)
		if err == nil || !mayPass(err) || !events.Pause(ctx, 250*time.Millisecond) {
			return err
		}
		if err.Error() != lastCause {
			lastCause = err.Error()
			b.Logger.Warn(warning, append(details, "cause", err)...)
		}
	}
}

func anyError(error) bool { return true }

// lock keeps a second server out of the data folder. The system lifts it when the process dies.
func (b *Backend) lock(context.Context) error {
	if err := disk.MakeFolder(b.DataDir); err != nil {
		return fmt.Errorf("making the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(b.DataDir, lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("locking the data folder: %w", err)
	}
	if !locked {
		return fmt.Errorf("the data folder %s is in use by another Baize server; stop that one, or choose another folder with --data", b.DataDir)
	}
	b.closers = append(b.closers, lock.Unlock)
	return nil
}

func (b *Backend) connect(context.Context) (err error) {
	if b.Broker != nil {
		return nil
	}
	if b.NATS == "" {
		b.Broker, err = events.Embed(filepath.Join(b.DataDir, logFolder), b.Logger)
	} else {
		b.Broker, err = events.Dial(b.NATS, append(slices.Clip(b.NATSOptions), events.LogTo(b.Logger))...)
	}
	if err == nil {
		b.closers = append(b.closers, func() error { b.Broker.Close(); return nil })
	}
	return err
}

func (b *Backend) openViews(ctx context.Context) (err error) {
	if b.Views != nil {
		return b.checkViewsAgainstLog(ctx)
	}
	b.Views, err = projections.Open(projections.Config{
		Dir: filepath.Join(b.DataDir, "views"), Log: b.Log, Key: b.Keys.Verifier, Catalog: b.Catalog, Logger: b.Logger,
		SealHash: b.Keys.Tokens.Blind, IgnoreEdits: b.IgnoreViewEdits,
	})
	if err != nil {
		return err
	}
	b.closers = append(b.closers, b.Views.Close)
	b.seeds = house.NewSeeds(b.Keys.Seeds, b.Views)
	b.Reader, b.viewsWereKept = history.NewReader(b.Views, b.Catalog, b.seeds.Of), b.Views.Head().Commit > 0
	return b.checkViewsAgainstLog(ctx)
}

func (b *Backend) openHouse(ctx context.Context) (err error) {
	if b.Accounts, err = b.openAccounts(ctx); err != nil {
		return err
	}
	var stampFile string
	if b.serves && b.Backups != "" {
		stampFile = filepath.Join(b.Backups, fmt.Sprintf("baize-%08x.stamp", b.firstKeyHash))
	}
	b.Writer = house.New(house.Config{
		Log: b.Log, Mark: b.mark, Views: b.Views, Reader: b.Reader, Catalog: b.Catalog,
		Logger: b.Logger, Clock: b.Clock, Idle: b.Idle, Cached: b.Cached, Relays: b.Beacon, Chain: b.Chain,
		MaxGames: b.MaxGames, Metrics: b.Metrics, Epochs: b.Accounts, Bans: b.Accounts, StampFile: stampFile,
		LeaseLapsed: b.leaseLapsed,
	}, b.Keys, b.seeds)
	b.House = b.Writer.House
	b.Witnesses, err = witness.Open(ctx, b.Broker, witness.Config{
		Policy: b.Policy, Views: b.Views, Key: b.Keys.Verifier, Record: b.Writer.Record, Every: cmp.Or(b.PushEvery, witness.Every), Now: b.Now, Logger: b.Logger,
	})
	if err != nil {
		return err
	}
	// Long reads, audits and solvers share half of the cores.
	share := max(min(runtime.GOMAXPROCS(0), runtime.NumCPU())/2, 1)
	b.Limiter = limiter.New(share)
	b.Coach = coach.New(b.Writer, share)
	b.Rankings = standings.New(b.Views, b.Accounts)
	auditor := audit.Auditor{Catalog: b.Catalog, Chain: b.Chain, Workers: share, Policy: b.Policy, OnlySeals: true}
	b.Evidence = evidence.New(b.Log, b.Keys.Verifier, b.Views, auditor, b.Witnesses.Latest)
	b.openBackups(auditor)
	b.openFeatures()
	b.addGauges()
	return nil
}

// Services are what the routes get: all but the seed key and the checkpoint key.
func (b *Backend) Services() web.Services {
	return web.Services{
		Arrive:  b.Grants.Arrive,
		Catalog: b.Catalog, House: b.House, Views: b.Views, Reader: b.Reader, Accounts: b.Accounts,
		Rankings: b.Rankings, Evidence: b.Evidence, Coach: b.Coach, Witnesses: b.Witnesses, Backups: b.Keeper,
		Tokens: b.Keys.Tokens, PublicKey: b.Keys.Public, KeyHash: b.firstKeyHash,
		Ready: b.Ready, LogBytes: b.Log.Bytes, Now: b.Now, Logger: b.Logger, Metrics: b.Metrics, Limiter: b.Limiter,
	}
}

// Close undoes Open. Run must have returned.
func (b *Backend) Close() error {
	var errs []error
	for _, closer := range slices.Backward(b.closers) {
		errs = append(errs, closer())
	}
	b.closers = nil
	return errors.Join(errs...)
}
