package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/witness"
	"github.com/baize/baize/internal/server/backup"
)

// restoringFile is in a data folder from the start of a restore to its end.
const restoringFile = "restoring"

// Restoring is the options of a restore.
type Restoring struct {
	house.Act
	// NewOrigin gives the log a new name, which witnesses of the lost events can follow.
	NewOrigin bool
	// SetAside, if set, lets folders that are not empty be renamed first, and is told each new name.
	SetAside func(folder string)
	// EndingsIn lists the folders in which to look for the house's file of endings.
	EndingsIn []string
	// Progress, if set, is told how many events each stage has done. Only one goroutine at a time calls it.
	Progress func(stage string, events int64)
}

// Restored is what a restore has done.
type Restored struct {
	Voided int
	// NewKey is the public key under the new origin, if there is one.
	NewKey string
	// EndingsFiles lists the files of endings that were found and applied.
	EndingsFiles []string
}

// Restore makes a new house from a saved one.
// It overwrites nothing: it writes to a data folder and a log that are empty, or goes on from where
// a restore of the same backup was cut off.
func Restore(ctx context.Context, config Config, saved backup.Saved, how Restoring) (done Restored, err error) {
	b := newBackend(config)
	defer func() { err = errors.Join(err, b.Close()) }()
	if how.Progress == nil {
		how.Progress = func(string, int64) {}
	}
	marker := filepath.Join(b.DataDir, restoringFile)
	if _, err := os.Stat(marker); err != nil {
		if how.SetAside != nil {
			if err := setAside(ctx, config, how.SetAside); err != nil {
				return done, err
			}
		}
		if err := b.open(ctx, b.checkEmpty); err != nil {
			return done, err
		}
	}
	mark := func(context.Context) error { return disk.WriteFile(marker, nil) }
	copyKeys := func(context.Context) error { return b.copyKeys(saved.Keys, how.NewOrigin) }
	copyLog := func(ctx context.Context) error { return b.copyLog(ctx, saved.Lines, how.Progress) }
	if err := b.open(ctx, b.lock, mark, copyKeys, b.connect, copyLog, b.openLog, b.openViews, b.openHouse, b.flushFolders); err != nil {
		return done, err
	}
	done.EndingsFiles = b.findEndings(how.EndingsIn)
	if err := b.Accounts.Load(ctx, saved.Accounts, done.EndingsFiles...); err != nil {
		return done, err
	}
	for name, text := range saved.Given {
		if err := disk.WriteFile(filepath.Join(b.DataDir, backup.GivenFolder, name), text); err != nil {
			return done, err
		}
	}
	if how.NewOrigin {
		done.NewKey = b.Keys.Public
	} else if saved.Cosigned != "" {
		if err := witness.Restore(ctx, b.Broker, saved.Cosigned); err != nil {
			return done, err
		}
	}
	stopReporting := b.reportViews(ctx, how.Progress)
	defer stopReporting()
	err = b.withWriter(ctx, func(ctx context.Context) (err error) {
		if err = b.House.LogRestore(ctx, how.Act, done.NewKey); err == nil {
			done.Voided, err = b.House.VoidRestoredGames(ctx)
		}
		if err != nil {
			return err
		}
		return b.House.RenewLostBans(ctx)
	})
	if err != nil {
		return done, err
	}
	if err := b.open(ctx, func(ctx context.Context) error { return b.markSharedLog(ctx, false) }); err != nil {
		return done, err
	}
	return done, errors.Join(os.Remove(marker), disk.FlushFolder(b.DataDir))
}

// reportViews tells progress how far the views have come, until stop is called.
func (b *Backend) reportViews(ctx context.Context, progress func(string, int64)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var reporting sync.WaitGroup
	reporting.Go(func() {
		for goesOn := true; goesOn; {
			goesOn = events.Pause(ctx, 100*time.Millisecond)
			progress("building the views", b.Views.Head().Size())
		}
	})
	return func() {
		cancel()
		reporting.Wait()
	}
}

// checkEmpty looks at the folders, and at an external log, before anything is written.
func (b *Backend) checkEmpty(ctx context.Context) error {
	for _, dir := range []string{b.DataDir, b.KeysDir} {
		empty, err := isEmpty(dir)
		if err != nil {
			return err
		}
		if !empty {
			return fmt.Errorf("%s is not empty, and a restore overwrites nothing; give --set-aside to keep it under another name, or name a new folder", dir)
		}
	}
	if b.NATS == "" {
		return nil
	}
	if err := b.connect(ctx); err != nil {
		return err
	}
	if err := b.openStream(ctx, true); err != nil {
		return err
	}
	end, err := b.Log.End(ctx)
	if end > 0 {
		return fmt.Errorf("the stream %s already holds a log, and a restore overwrites nothing", events.StreamName)
	}
	return err
}

// isEmpty reports whether a folder is missing, or has nothing of a house in it.
func isEmpty(dir string) (bool, error) {
	harmless := []string{lockFile, restoringFile + disk.PartSuffix, "lost+found"}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	return !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !slices.Contains(harmless, entry.Name()) }), nil
}

var errOtherBackup = errors.New("a restore of another backup was cut off here, and a restore overwrites nothing; " +
	"give that backup again, with --new-origin if it had that, or name a new folder (and delete the stream, if the log is on NATS servers)")

func (b *Backend) copyKeys(files map[string][]byte, newOrigin bool) (err error) {
	if newOrigin {
		files = keys.UnderNewOrigin(files, b.KeysDir)
	}
	for _, name := range keys.Files {
		written, err := os.ReadFile(filepath.Join(b.KeysDir, name))
		if errors.Is(err, fs.ErrNotExist) {
			err = keys.Write(b.KeysDir, name, files[name])
		} else if err == nil && !bytes.Equal(written, files[name]) {
			err = errOtherBackup
		}
		if err != nil {
			return err
		}
	}
	b.Keys, err = keys.Load(b.KeysDir)
	return err
}

// copyLog adds the lines that the log does not have yet.
func (b *Backend) copyLog(ctx context.Context, lines iter.Seq2[[]byte, error], progress func(string, int64)) error {
	if err := b.openStream(ctx, true); err != nil {
		return err
	}
	next, stop := iter.Pull2(lines)
	defer stop()
	head, err := b.skipCopied(ctx, next)
	if err == nil {
		err = b.markSharedLog(ctx, true)
	}
	if err != nil {
		return err
	}
	writer := b.Log.Writer(b.Keys.Signer, head)
	for line, err, more := next(); more; line, err, more = next() {
		if err == nil && writer.Full() {
			err = writer.Commit(ctx)
			progress("copying the log", writer.Head().Size())
		}
		if err == nil {
			err = writer.AddLine(line)
		}
		if err != nil {
			return err
		}
	}
	return writer.Commit(ctx)
}

// skipCopied reads past the backup's lines that the log already has, and gives the log's end. The log
// may go on past the backup only with the events of a restore.
func (b *Backend) skipCopied(ctx context.Context, next func() ([]byte, error, bool)) (event.Head, error) {
	if end, err := b.Log.End(ctx); err != nil || end == 0 {
		return event.Head{}, err
	}
	pastBackup := false
	return b.Log.Scan(ctx, b.Keys.Verifier, func(commit events.Commit) error {
		for i := 0; i < len(commit.Lines) && !pastBackup; i++ {
			saved, err, more := next()
			if !more {
				e, err := event.Parse(commit.Lines[i])
				pastBackup = err == nil && e.Type == event.LogRestored
			}
			if !pastBackup && !bytes.Equal(saved, commit.Lines[i]) {
				return cmp.Or(err, errOtherBackup)
			}
		}
		return nil
	})
}

// checkNotHalfRestored refuses a folder whose restore was cut off. Its live games are not void yet, and their seeds may be known.
func (b *Backend) checkNotHalfRestored(context.Context) error {
	if _, err := os.Stat(filepath.Join(b.DataDir, restoringFile)); err == nil {
		return fmt.Errorf("a restore into %s was cut off; run the same \"baize restore\" again", b.DataDir)
	}
	return nil
}

// markSharedLog says whether a restore is under way, on a log that other servers can reach.
func (b *Backend) markSharedLog(ctx context.Context, isRestoring bool) error {
	if b.NATS == "" {
		return nil
	}
	return b.Broker.SetRestoring(ctx, isRestoring)
}

// checkSharedLogIsRestored is checkNotHalfRestored for a restore from another data folder.
func (b *Backend) checkSharedLogIsRestored(ctx context.Context) error {
	isRestoring, err := b.Broker.IsRestoring(ctx)
	if isRestoring {
		return errors.New("a restore onto these NATS servers has not finished; start when it has, or run the same \"baize restore\" again if it was cut off")
	}
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	return err
}
