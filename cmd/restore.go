package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/backup"
)

type restoreCommand struct {
	File string `arg:"" help:"A backup, or a server's folder of backups, of which the newest is taken."`
	folders
	natsFlags
	Backups   string `placeholder:"DIR" help:"The server's folder of backups, if the file is not in it (default DATA-backups). What was ended since the backup is noted there."`
	SetAside  bool   `env:"-" help:"If the data folder is not empty, keep it under another name, and restore in its place."`
	Check     bool   `env:"-" help:"Only say whether it would restore, and write nothing."`
	Reason    string `default:"restored from a backup" help:"Why. Anyone with the link of a game that the restore voids can read it."`
	NewOrigin bool   `help:"Go on under a new origin. Witnesses refuse a log that has lost events, and can follow it again under a new name."`
	console.Output
}

func (r *restoreCommand) Run(c *console.Console) (err error) {
	reason, err := accounts.Clean("reason", r.Reason, accounts.MaxReason)
	if err := cmp.Or(err, r.check()); err != nil {
		return err
	}
	file, result, err := r.openVerified(c)
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if r.Check {
		return console.Show(c, r.Output, result, func(w io.Writer, s saved) {
			fmt.Fprintf(w, "%s would restore %d events into an empty data folder. Nothing was written.\n", s.File, s.Events)
			s.writeVerdict(w)
		})
	}
	how := server.Restoring{Act: house.Act{By: event.Staff("operator"), Reason: reason}, NewOrigin: r.NewOrigin}
	how.EndingsIn = []string{filepath.Dir(result.File), r.backupsDir(r.Backups)}
	if r.SetAside {
		how.SetAside = func(folder string) { fmt.Fprintf(c.Err, "What was there is kept in %s.\n", folder) }
	}
	bar := c.Progress("restoring", result.Events+1) // a bar that is full draws no more
	how.Progress = func(stage string, events int64) { bar.Show(stage, min(events, result.Events)) }
	done, err := server.Restore(c.Ctx, stoppedHouse(c, r.folders, r.natsFlags), file.Saved(), how)
	bar.Clear()
	if err != nil && disk.Full(r.Data, disk.RoomToStart) != nil {
		return fmt.Errorf("the disk of %s is full; make room, and run this again", r.Data)
	}
	if err != nil {
		return err
	}
	result.Voided, result.Key = &done.Voided, done.NewKey
	return console.Show(c, r.Output, result, func(w io.Writer, s saved) {
		fmt.Fprintf(w, "Restored %d events from %s into %s. Live games voided: %d.\n", s.Events, s.File, r.Data, done.Voided)
		s.writeVerdict(w)
		if len(done.EndingsFiles) > 0 {
			fmt.Fprintf(w, "What was ended since the backup stays ended, by %s.\n", strings.Join(done.EndingsFiles, " and "))
		} else {
			fmt.Fprintln(w, "No ended-*.jsonl of this house is beside the backup or in --backups, so accounts and bans are as they were at the backup.")
		}
		fmt.Fprintln(w, "Every staff link and token has ended. Start the server, open the link that it prints, and give the staff new links under House.")
		if _, err := os.Stat(server.PolicyIn(r.Data)); err == nil {
			fmt.Fprintf(w, "To go on with its witnesses, give \"baize serve\" --witnesses %s\n", server.PolicyIn(r.Data))
		}
		if s.Key != "" {
			fmt.Fprintf(w, "The log has a new origin. Give each witness and watcher its key:\n%s\n", s.Key)
		} else if file.Saved().Cosigned != "" {
			fmt.Fprintln(w, "This house has witnesses. If anything was logged after the backup, they will refuse this log for good: restore with --new-origin instead.")
		}
	})
}

// openVerified opens a backup whose log is the one that its house signed. Otherwise the verdict is printed.
func (r *restoreCommand) openVerified(c *console.Console) (file *backup.File, result saved, err error) {
	result.File, err = backup.Choose(r.File)
	if err != nil {
		return nil, result, err
	}
	file, err = backup.Open(c.Ctx, result.File)
	if err != nil {
		return nil, result, err
	}
	bar := c.Progress("verifying", -1)
	result.Verdict, err = file.Verify(c.Ctx, audit.Auditor{Catalog: c.Catalog, Progress: func(events int64) {
		bar.Describe(fmt.Sprintf("verifying, at event %d", events))
		result.Events = events
	}})
	bar.Clear()
	if errors.Is(err, backup.ErrNotSigned) {
		err = errors.Join(console.ErrFound, console.Show(c, r.Output, result.Verdict, func(w io.Writer, v audit.Verdict) { v.Write(w) }))
	}
	if err != nil {
		return nil, result, errors.Join(err, file.Close())
	}
	return file, result, nil
}
