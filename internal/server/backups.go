package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server/backup"
)

// BackupsBeside is the usual folder for a data folder's backups.
func BackupsBeside(dataDir string) string {
	if base := filepath.Base(dataDir); base == "." || base == ".." {
		dataDir = absolute(dataDir)
	}
	return filepath.Clean(dataDir) + "-backups"
}

func (b *Backend) openBackups(auditor audit.Auditor) {
	b.Keeper = &backup.Keeper{
		Maker: backup.Maker{KeysDir: b.KeysDir, Auditor: auditor, Snapshot: b.snapshot},
		Dir:   b.Backups, House: b.firstKeyHash, Every: b.BackupEvery, Kept: b.BackupsKept, Now: b.House.Time, Limiter: b.Limiter, Logger: b.Logger,
		RestoredAt: func() event.Time { return b.House.LatestRestore().At },
		Describe:   func() (string, int64) { return b.Accounts.Settings().Name, b.Views.Head().Size() },
		IsChosen:   func() bool { return b.Accounts.IsTicked(accounts.StepNewHouse) },
		Began:      b.began, RestoreCommand: b.restoreCommand,
	}
}

// restoreCommand works from any folder. It leaves out the NATS servers, whose URLs may hold a password.
func (b *Backend) restoreCommand(file string) []string {
	words := []string{"baize", "restore", absolute(file)}
	if b.NATS != "" {
		return append(words, "--data", "NEW_FOLDER", "--nats", "EMPTY_SERVERS")
	}
	words = append(words, "--data", absolute(b.DataDir), "--set-aside")
	if b.KeysDir != KeysIn(b.DataDir) {
		words = append(words, "--keys", absolute(b.KeysDir))
	}
	return words
}

// snapshot is a backup.Snapshot. It begins a new seed epoch, and ends the log just before that.
func (b *Backend) snapshot(ctx context.Context, create func(entry string) (io.Writer, error)) error {
	cut, err := b.Writer.CutForBackup(ctx)
	if err != nil {
		return err
	}
	log, err := create(backup.LogPart)
	if err != nil {
		return err
	}
	if err := b.Evidence.ExportThrough(ctx, cut.Events, log); err != nil {
		return err
	}
	// The accounts come second, so that every player in the log has theirs.
	names, err := create(backup.AccountsPart)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(names)
	if err := encoder.Encode(accounts.EpochSecretsPart(cut.Secrets)); err != nil {
		return err
	}
	if err := b.Accounts.Each(func(record accounts.Record) error { return encoder.Encode(record) }); err != nil {
		return err
	}
	given, err := fs.Glob(os.DirFS(b.DataDir), path.Join(backup.GivenFolder, "*"))
	for i := 0; i < len(given) && err == nil; i++ {
		err = backup.CopyFile(create, given[i], filepath.Join(b.DataDir, given[i]))
	}
	return err
}

// WithStopped opens a house that no server is running, and gives job the means to take its snapshot.
func WithStopped(ctx context.Context, config Config, job func(context.Context, backup.Snapshot) error) (err error) {
	b := newBackend(config)
	defer func() { err = errors.Join(err, b.Close()) }()
	if _, err := os.Stat(filepath.Join(b.DataDir, markFile)); err != nil {
		return fmt.Errorf("%s is not a house's data folder; name one with --data", b.DataDir)
	}
	if _, err := os.Stat(filepath.Join(b.DataDir, logFolder)); err != nil && b.NATS == "" {
		return fmt.Errorf("%s has no log of its own; name its NATS servers with --nats, or a running server with --server", b.DataDir)
	}
	if err := b.open(ctx, b.lock, b.checkNotHalfRestored, b.connect, b.checkSharedLogIsRestored, b.openLog, b.openViews, b.openHouse, b.openLease, b.resumeClock); err != nil {
		return err
	}
	work := func(ctx context.Context) {
		err = b.withWriter(ctx, func(ctx context.Context) error { return job(ctx, b.snapshot) })
	}
	if b.lease == nil {
		work(ctx)
		return err
	}
	// A server that was killed still has the lease until that runs out.
	err = errors.New("another server is active on this log; name it with --server")
	holding, stop := context.WithCancel(ctx)
	defer stop()
	giveUpAt := time.Now().Add(2 * b.Lease)
	b.lease.hold(holding, func(ctx context.Context) { work(ctx); stop() }, func() {
		if time.Now().After(giveUpAt) {
			stop()
		}
	})
	return err
}
