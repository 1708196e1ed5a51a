package admin

import (
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/server/backup"
	"github.com/baize/baize/internal/web"
)

// Backups lists the house's own backups, and says whether one is being made or has failed.
type Backups struct {
	Items        []backup.Backup       `json:"items" doc:"The newest first."`
	Next         string                `json:"next,omitzero" doc:"Always left out: the list is one page."`
	Folder       string                `json:"folder,omitzero" doc:"Where they are on the server. Left out if backups are off."`
	EverySeconds float64               `json:"every_seconds"`
	Kept         int                   `json:"kept"`
	Running      bool                  `json:"running" doc:"One is being made."`
	Failure      *backup.Failure       `json:"failure,omitzero" doc:"Set if the latest try made no backup."`
	Earlier      []backup.EarlierHouse `json:"earlier,omitzero" doc:"Houses that were backed up in the folder before this one began. Ticking the first step new_house empties it."`
	Restore      *LatestRestore        `json:"restore,omitzero" doc:"The last time that the log went on from a backup, or was found rolled back."`
}

// LatestRestore is a log_restored event.
type LatestRestore struct {
	Seq    int64      `json:"seq"`
	At     event.Time `json:"at" format:"date-time"`
	Reason string     `json:"reason"`
	Recent bool       `json:"recent" doc:"It was within the last week."`
}

// backupWait is how long a request may wait for a backup.
const backupWait = 6 * time.Hour

// SnapshotBoundary separates the parts of a snapshot. No part has a line that begins with two dashes and the boundary.
const SnapshotBoundary = "baize-snapshot-entry"

func (s server) mountBackups() {
	web.Handle(s.Site, tag.Get(web.Admins, "/admin/backups", "list-backups", "The house's own backups"), s.backups)
	web.Handle(s.Site, tag.Post(web.Admins, "/admin/backups", "make-backup", "Make a backup now, and wait for it").WithStatus(http.StatusCreated), s.makeBackup)
	web.HandleStream(s.Site, tag.Post(web.Operators, "/admin/snapshots", "take-snapshot",
		"A backup's entries without the keys, which \"baize backup\" adds"), "multipart/mixed; boundary="+SnapshotBoundary, s.snapshot)
}

func (s server) backups(*web.Call, *web.None) (Backups, error) {
	k := s.Backups
	list := Backups{Items: k.List(), Folder: k.Dir, EverySeconds: k.Every.Seconds(), Kept: k.Kept, Running: k.Running(), Failure: k.Failure(), Earlier: k.Earlier()}
	if restored := s.House.LatestRestore(); restored.Seq != 0 {
		list.Restore = &LatestRestore{Seq: restored.Seq, At: restored.At, Reason: restored.Reason, Recent: s.House.Time().Sub(restored.At.Time()) < 7*24*time.Hour}
	}
	return list, nil
}

func (s server) makeBackup(c *web.Call, _ *web.None) (backup.Backup, error) {
	if s.Backups.Dir == "" {
		return backup.Backup{}, backup.ErrOff
	}
	if err := s.record(c, accounts.Act{Type: accounts.BackupAsked}); err != nil {
		return backup.Backup{}, err
	}
	c.Allow(backupWait)
	// The backup goes on if the caller leaves, or a proxy gives up on the request.
	return s.Backups.Make(s.Serving())
}

func (s server) snapshot(c *web.Call, _ *web.None) (web.Stream, error) {
	if err := s.record(c, accounts.Act{Type: accounts.BackupAsked}); err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		parts := multipart.NewWriter(w)
		_ = parts.SetBoundary(SnapshotBoundary) // it is well formed
		err := s.Backups.Snapshot(c, func(entry string) (io.Writer, error) {
			return parts.CreatePart(textproto.MIMEHeader{echo.HeaderContentDisposition: {multipart.FileContentDisposition(entry, entry)}})
		})
		if err != nil {
			return err
		}
		return parts.Close()
	}, nil
}
