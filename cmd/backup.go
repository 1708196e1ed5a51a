package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/backup"
)

// saved is the result of a backup or a restore.
type saved struct {
	File   string `json:"file"`
	Events int64  `json:"events"`
	Voided *int   `json:"voided,omitempty"`
	// Key is the public key under a new origin.
	Key string `json:"key,omitempty"`
}

type backupCommand struct {
	File string `arg:"" help:"The file to write. It holds the keys: keep it as safe as they are."`
	remote
	console.Output
}

func (b *backupCommand) Run(c *console.Console) error {
	if _, err := keys.Load(b.keysDir()); err != nil {
		return fmt.Errorf("a backup needs the keys, which no server sends; name their folder with --data or --keys: %w", err)
	}
	if err := b.checkNameIsFree(); err != nil {
		return err
	}
	server, err := b.staff(keys.Auditor)
	if err != nil {
		return err
	}
	// The file gets its name only once it is whole and has passed the audit.
	file, discard, err := backup.CreatePart(filepath.Dir(b.File))
	if err != nil {
		return fmt.Errorf("no backup was made; name a file in a folder that can be written: %w", err)
	}
	defer discard()
	bar := c.Progress("saving", -1)
	err = backup.Write(c.Ctx, server, b.keysDir(), io.MultiWriter(file, bar))
	bar.Clear()
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	checked, result, err := openVerified(c, file.Name(), b.Output)
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	if err := errors.Join(checked.Close(), b.checkNameIsFree()); err != nil {
		return err
	}
	if err := disk.Rename(file.Name(), b.File); err != nil {
		return err
	}
	result.File = b.File
	return console.Show(c, b.Output, result, func(w io.Writer, r saved) {
		fmt.Fprintf(w, "%s holds %d events, the names and the keys, and passes the audit.\n", r.File, r.Events)
	})
}

func (b *backupCommand) checkNameIsFree() error {
	if _, err := os.Lstat(b.File); err == nil {
		return fmt.Errorf("%s exists, and a backup overwrites nothing; choose another name", b.File)
	}
	return nil
}

// openVerified opens a backup that passes the audit. If it does not, the verdict is printed.
func openVerified(c *console.Console, path string, o console.Output) (*backup.File, saved, error) {
	result := saved{File: path}
	file, err := backup.Open(c.Ctx, path)
	if err != nil {
		return nil, result, err
	}
	bar := c.Progress("verifying", -1)
	verdict, err := file.Verify(c.Ctx, audit.Auditor{Catalog: c.Catalog, Progress: func(events int64) {
		bar.Add(events - result.Events)
		result.Events = events
	}})
	bar.Clear()
	if err == nil && !verdict.OK {
		err = errors.Join(console.ErrFound, console.Show(c, o, verdict, func(w io.Writer, v audit.Verdict) { v.Write(w) }))
	}
	if err != nil {
		return nil, result, errors.Join(err, file.Close())
	}
	return file, result, nil
}

type restoreCommand struct {
	File string `arg:"" help:"A file from \"baize backup\"."`
	folders
	natsFlags
	Reason    string `default:"restored from a backup" help:"Why, for the log."`
	NewOrigin bool   `help:"Go on under a new origin. Witnesses refuse a log that has lost events, and can follow it again under a new name."`
	console.Output
}

func (r *restoreCommand) Run(c *console.Console) (err error) {
	reason, err := accounts.Clean("reason", r.Reason, accounts.MaxReason)
	if err = cmp.Or(err, r.check()); err != nil {
		return err
	}
	file, result, err := openVerified(c, r.File, r.Output)
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	done, err := server.Restore(c.Ctx, server.Config{
		DataDir: r.Data, KeysDir: r.Keys, NATS: r.NATS, NATSOptions: r.options(), Replicas: r.Replicas, Catalog: c.Catalog, Idle: time.Hour,
		Logger: slog.New(slog.NewTextHandler(c.Err, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}, file.Saved(), server.Restoring{Act: house.Act{By: event.Staff("operator"), Reason: reason}, NewOrigin: r.NewOrigin})
	if err != nil && disk.Full(r.Data, disk.RoomToStart) != nil {
		return fmt.Errorf("the disk of %s is full; make room, and run this again", r.Data)
	}
	if err != nil {
		return err
	}
	result.Voided, result.Key = &done.Voided, done.NewKey
	return console.Show(c, r.Output, result, func(w io.Writer, s saved) {
		fmt.Fprintf(w, "Restored %d events into %s. Live games voided: %d. Every player has a new commitment.\n", s.Events, r.Data, done.Voided)
		if s.Key != "" {
			fmt.Fprintf(w, "The log has a new origin. Give each witness and watcher its key:\n%s\n", s.Key)
		} else if file.Saved().Cosigned != "" {
			fmt.Fprintln(w, "This house has witnesses. If anything was logged after the backup, they will refuse this log for good: restore with --new-origin instead.")
		}
	})
}
