package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/server"
)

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
		fmt.Fprintln(w, "Accounts and tokens are as they were at the backup. Do again any revoke, sign-out, ban or deletion made since.")
		if s.Key != "" {
			fmt.Fprintf(w, "The log has a new origin. Give each witness and watcher its key:\n%s\n", s.Key)
		} else if file.Saved().Cosigned != "" {
			fmt.Fprintln(w, "This house has witnesses. If anything was logged after the backup, they will refuse this log for good: restore with --new-origin instead.")
		}
	})
}
