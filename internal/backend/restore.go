package backend

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"github.com/baize/baize/events"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/names"
)

// restoringFile is in a data folder from the start of a restore to its end.
const restoringFile = "restoring"

// Saved is a house as a backup holds it.
type Saved struct {
	// Keys holds each key file by its name.
	Keys  map[string][]byte
	Lines iter.Seq2[[]byte, error]
	Names iter.Seq2[names.Entry, error]
}

// Restore makes a new house from a saved one, and gives the number of games that it voided.
// It writes only to a data folder and a log that are empty.
func Restore(ctx context.Context, config Config, saved Saved, act house.Act) (voided int, err error) {
	b := newBackend(config)
	for _, dir := range []string{b.DataDir, b.KeysDir} {
		if entries, err := os.ReadDir(dir); len(entries) > 0 {
			return 0, fmt.Errorf("%s is not empty, and a restore overwrites nothing; name a new folder", dir)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return 0, err
		}
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	marker := filepath.Join(b.DataDir, restoringFile)
	copyIn := func(ctx context.Context) error { return b.copyIn(ctx, saved, marker) }
	if err := b.open(ctx, b.connectToEmptyLog, copyIn, b.openLog, b.openViews, b.openHouse); err != nil {
		return 0, err
	}
	if err := b.Names.Load(ctx, saved.Names); err != nil {
		return 0, err
	}
	// Only the views and the writer run: no timed move may come before the voids.
	running, halt := context.WithCancelCause(ctx)
	var group sync.WaitGroup
	defer group.Wait()
	defer halt(nil)
	group.Go(func() { halt(b.Views.Run(running)) })
	group.Go(func() { halt(b.House.Run(running)) })
	if voided, err = b.House.Restored(running, act); err != nil {
		return 0, errors.Join(err, context.Cause(running))
	}
	return voided, os.Remove(marker)
}

// connectToEmptyLog looks at an external log before anything is written to the data folder.
func (b *Backend) connectToEmptyLog(ctx context.Context) (err error) {
	if err := b.connect(ctx); err != nil {
		return err
	}
	if b.Log, err = events.Open(ctx, b.Broker, b.Broker.Replicas, true); err != nil {
		return err
	}
	if end, err := b.Log.End(ctx); err != nil || end > 0 {
		return errors.Join(fmt.Errorf("the stream %s already holds a log, and a restore overwrites nothing", events.StreamName), err)
	}
	return b.lock(ctx)
}

func (b *Backend) copyIn(ctx context.Context, saved Saved, marker string) error {
	if err := os.WriteFile(marker, nil, 0o600); err != nil {
		return err
	}
	for _, name := range keys.Files {
		if err := keys.Write(b.KeysDir, name, saved.Keys[name]); err != nil {
			return err
		}
	}
	secrets, err := keys.Load(b.KeysDir)
	if err != nil {
		return err
	}
	writer := b.Log.Writer(secrets.Signer, events.Head{})
	for line, err := range saved.Lines {
		if err == nil && writer.Full() {
			err = writer.Commit(ctx)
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

// checkNotHalfRestored refuses a folder whose live games may have seeds that are known.
func (b *Backend) checkNotHalfRestored(context.Context) error {
	if _, err := os.Stat(filepath.Join(b.DataDir, restoringFile)); err == nil {
		return fmt.Errorf("a restore into %s was cut off; delete that folder, and the stream if the log is on NATS servers, and restore again", b.DataDir)
	}
	return nil
}
