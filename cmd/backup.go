package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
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
