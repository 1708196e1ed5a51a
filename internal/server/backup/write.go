package backup

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
)

// Snapshot writes all of a house but its keys, one part after another, each to the writer that create gives it.
type Snapshot func(ctx context.Context, create func(part string) (io.Writer, error)) error

// Summary is what a backup says of itself.
type Summary struct {
	At      event.Time    `json:"at" format:"date-time"`
	House   string        `json:"house,omitzero" doc:"The name that the house had."`
	Events  int64         `json:"events"`
	Verdict audit.Verdict `json:"verdict" doc:"The audit of its log, without the notes. A backup that fails it can still be restored."`
}

// Maker makes backups of one house. The keys come from their folder, since no route serves them: a token
// must never be enough to learn the live decks.
type Maker struct {
	KeysDir  string
	Auditor  audit.Auditor
	Snapshot Snapshot
	// Name is the house's, if it has one and the maker knows it.
	Name string
	// Meter, if set, sees every byte before it is written, and can stop the backup with an error.
	Meter io.Writer
}

// Save writes a backup, which gets its name only once it is whole and on disk. It overwrites nothing.
func (m Maker) Save(ctx context.Context, name string, at time.Time) (Summary, error) {
	if err := checkNameIsFree(name); err != nil {
		return Summary{}, err
	}
	file, discard, err := createPart(filepath.Dir(name))
	if err != nil {
		return Summary{}, fmt.Errorf("its folder cannot be written: %w", err)
	}
	defer discard()
	summary, err := m.write(ctx, io.MultiWriter(cmp.Or(m.Meter, io.Discard), file), at)
	if err := cmp.Or(err, file.Sync(), file.Close(), checkNameIsFree(name)); err != nil {
		return Summary{}, err
	}
	return summary, disk.Rename(file.Name(), name)
}

func checkNameIsFree(name string) error {
	if _, err := os.Lstat(name); err == nil {
		return fmt.Errorf("%s exists, and a backup overwrites nothing; choose another name", name)
	}
	return nil
}

func (m Maker) write(ctx context.Context, w io.Writer, at time.Time) (Summary, error) {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	create := func(name string) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: at}
		header.SetMode(0o600)
		return archive.CreateHeader(header)
	}
	secrets, err := keys.Load(m.KeysDir)
	if err != nil {
		return Summary{}, err
	}
	for _, name := range keys.Files {
		if err := CopyFile(create, path.Join(keysFolder, name), filepath.Join(m.KeysDir, name)); err != nil {
			return Summary{}, err
		}
	}
	m.Auditor.Key = secrets.Public
	summary, err := m.takeSnapshot(ctx, create)
	if err != nil {
		return summary, err
	}
	summary.At, summary.House = event.TimeOf(at), m.Name
	part, err := create(summaryPart)
	if err != nil {
		return summary, err
	}
	return summary, cmp.Or(json.NewEncoder(part).Encode(summary), archive.Close())
}

// CopyFile writes a small file as a part.
func CopyFile(create func(part string) (io.Writer, error), name, from string) error {
	text, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	part, err := create(name)
	if err == nil {
		_, err = part.Write(text)
	}
	return err
}

// takeSnapshot audits the log while it is being written.
func (m Maker) takeSnapshot(ctx context.Context, create func(string) (io.Writer, error)) (summary Summary, err error) {
	log, toAudit := io.Pipe()
	audited := make(chan error, 1)
	m.Auditor.Progress = func(events int64) { summary.Events = events }
	go func() {
		var err error
		summary.Verdict, err = m.Auditor.Verify(ctx, log)
		_, _ = io.Copy(io.Discard, log) // an audit that stops early must not hold up the backup
		audited <- err
	}()
	err = m.Snapshot(ctx, func(name string) (io.Writer, error) {
		part, err := create(name)
		if name == LogPart {
			part = io.MultiWriter(part, toAudit)
		}
		return part, err
	})
	toAudit.CloseWithError(err)
	auditErr := <-audited
	switch {
	case err != nil || ctx.Err() != nil:
		return summary, cmp.Or(err, ctx.Err())
	case auditErr != nil:
		summary.Verdict.Checks = []audit.Check{{Name: "audit", Detail: "The log could not be audited: " + auditErr.Error()}}
	case slices.ContainsFunc(summary.Verdict.Checks, func(c audit.Check) bool { return c.Name == "signature" && !c.OK }):
		return summary, fmt.Errorf("the keys in %s are not the ones that signed the log", m.KeysDir)
	case summary.Verdict.Key != m.Auditor.Key && summary.Verdict.Key != "":
		return summary, errEarlierOrigin
	}
	summary.Verdict.Checks = slices.DeleteFunc(summary.Verdict.Checks, func(c audit.Check) bool { return c.OK && c.Seq != 0 })
	return summary, nil
}
