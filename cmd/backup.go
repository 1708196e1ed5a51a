package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/cmd/internal/console"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/backup"
	"github.com/baize/baize/internal/web/client"
)

// saved is the result of a backup or a restore.
type saved struct {
	File    string        `json:"file"`
	Events  int64         `json:"events"`
	Verdict audit.Verdict `json:"verdict"`
	Voided  *int          `json:"voided,omitempty"`
	// Key is the public key under a new origin.
	Key string `json:"key,omitempty"`
}

// writeVerdict says how the log's audit went.
func (s saved) writeVerdict(w io.Writer) {
	if s.Verdict.OK {
		fmt.Fprintln(w, "Its log passes the audit.")
		return
	}
	fmt.Fprintln(w, "ITS LOG FAILS THE AUDIT, though it is the log that the house signed:")
	s.Verdict.Write(w)
}

type backupCommand struct {
	File string `arg:"" help:"The file to write. It holds the keys: keep it as safe as they are."`
	remote
	natsFlags
	console.Output
}

func (b *backupCommand) Run(c *console.Console) error {
	if _, err := keys.Load(b.keysDir()); err != nil {
		return fmt.Errorf("a backup needs the keys, which no server sends; name their folder with --data or --keys: %w", err)
	}
	var summary backup.Summary
	save := func(ctx context.Context, snapshot backup.Snapshot) (err error) {
		bar := c.Progress("saving", -1)
		defer bar.Clear()
		maker := backup.Maker{KeysDir: b.keysDir(), Auditor: audit.Auditor{Catalog: c.Catalog}, Snapshot: snapshot, Meter: bar}
		summary, err = maker.Save(ctx, b.File, time.Now())
		return err
	}
	b.Token = "" // a snapshot needs the operator's token, which is made from the keys
	running, err := b.staff(keys.Operator)
	if errors.Is(err, server.ErrNotRunning) {
		err = server.WithStopped(c.Ctx, stoppedHouse(c, b.folders, b.natsFlags), save)
	} else if err == nil {
		err = save(c.Ctx, snapshotFrom(running))
	}
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	return console.Show(c, b.Output, saved{File: b.File, Events: summary.Events, Verdict: summary.Verdict}, func(w io.Writer, s saved) {
		fmt.Fprintf(w, "%s holds %d events, the accounts and the keys.\n", s.File, s.Events)
		s.writeVerdict(w)
	})
}

// stoppedHouse gives the settings with which a command opens a data folder that no server is running.
func stoppedHouse(c *console.Console, f folders, n natsFlags) server.Config {
	return server.Config{
		DataDir: f.Data, KeysDir: f.Keys, NATS: n.NATS, NATSOptions: n.options(), Replicas: n.Replicas, Catalog: c.Catalog, Idle: time.Hour,
		Logger: slog.New(slog.NewTextHandler(c.Err, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
}

// snapshotFrom fetches a running server's snapshot.
func snapshotFrom(running client.Client) backup.Snapshot {
	return func(ctx context.Context, create func(entry string) (io.Writer, error)) error {
		body, err := running.Open(ctx, http.MethodPost, "/admin/snapshots", nil)
		if err != nil {
			return err
		}
		defer body.Close()
		for parts := multipart.NewReader(body, admin.SnapshotBoundary); ; {
			part, err := parts.NextPart()
			if err == io.EOF { //nolint:errorlint // a snapshot that is cut off gives an error that wraps it
				return nil
			}
			if err != nil {
				return fmt.Errorf("reading the server's snapshot: %w", err)
			}
			entry, err := create(part.FormName())
			if err != nil {
				return err
			}
			if _, err := io.Copy(entry, part); err != nil {
				return fmt.Errorf("fetching %s: %w", part.FormName(), err)
			}
		}
	}
}
