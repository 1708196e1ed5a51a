// Package backup writes and reads a house as one zip file: its keys, its accounts and its export.
// Both ways, the export must pass the audit and belong to the keys.
package backup

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/web/client"
)

// The entries of a backup. The log's own first event says which format it is in.
const (
	keysFolder = "keys"
	namesEntry = "names.jsonl"
	logEntry   = "log.jsonl"
)

// Write makes a backup of a running server. The keys come from their folder, since no route serves
// them: a token must never be enough to learn the live decks.
func Write(ctx context.Context, server client.Client, keysDir string, w io.Writer) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	add := func(name string, from io.ReadCloser, err error) error {
		if err != nil {
			return err
		}
		defer from.Close()
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o600)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = io.Copy(entry, from)
		}
		return err
	}
	for _, name := range keys.Files {
		file, err := os.DirFS(keysDir).Open(name)
		if err := add(keysFolder+"/"+name, file, err); err != nil {
			return err
		}
	}
	// The accounts come second, so that every player in the log has theirs.
	for _, part := range [][2]string{{logEntry, "/admin/log"}, {namesEntry, "/admin/names"}} {
		body, err := server.Open(ctx, http.MethodGet, part[1], nil)
		if err := add(part[0], body, err); err != nil {
			return fmt.Errorf("fetching %s: %w", part[0], err)
		}
	}
	return archive.Close()
}

// File is a backup that has been opened.
type File struct {
	file    *os.File
	archive *zip.Reader
	saved   server.Saved
	keys    *keys.Keys
}

// Open checks all of a backup but its log. Only the keys stay in memory.
func Open(ctx context.Context, path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	f.saved = server.Saved{Keys: map[string][]byte{}, Lines: f.lines, Accounts: f.accounts}
	if err := f.read(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s is not a whole Baize backup: %w", path, err), file.Close())
	}
	return f, nil
}

func (f *File) read(ctx context.Context) (err error) {
	if f.archive, err = openArchive(f.file); err != nil {
		return err
	}
	for _, name := range keys.Files {
		entry, err := f.archive.Open(keysFolder + "/" + name)
		if err != nil {
			return err
		}
		if f.saved.Keys[name], err = keys.Read(keysFolder+"/"+name, entry); err != nil {
			return err
		}
	}
	if f.keys, err = keys.Parse(keysFolder, f.saved.Keys); err != nil {
		return err
	}
	for _, err := range f.accounts {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

// Saved gives the house to restore. Verify comes first.
func (f *File) Saved() server.Saved { return f.saved }

// Verify audits the log under the backup's own key, and checks that the seed key is the log's.
func (f *File) Verify(ctx context.Context, auditor audit.Auditor) (audit.Verdict, error) {
	log, err := f.archive.Open(logEntry)
	if err != nil {
		return audit.Verdict{}, err
	}
	defer func() { _ = log.Close() }() // it was only read
	auditor.Key = f.keys.Public
	verdict, err := auditor.Verify(ctx, log)
	if err != nil || !verdict.OK {
		return verdict, err
	}
	if verdict.Key != f.keys.Public {
		return verdict, errors.New("the keys are from before the log took a new origin")
	}
	f.saved.Cosigned = verdict.Cosigned
	for line, unread := range f.lines {
		if opening, err := event.Parse(line); unread != nil || err != nil || opening.SeedKeyCheck != f.keys.Seeds.Check() {
			return verdict, errors.New("the seed key is not the one that this log's games were dealt from")
		}
		break
	}
	return verdict, nil
}

// lines gives the log's events, without the checkpoint that closes an export.
func (f *File) lines(yield func([]byte, error) bool) {
	for line, err := range linesOf(f.archive, logEntry, event.MaxEventBytes) {
		if (err != nil || bytes.HasPrefix(line, []byte(`{"seq":`))) && !yield(line, err) {
			return
		}
	}
}

// accounts gives their entries, which are all that namesEntry holds.
func (f *File) accounts(yield func(accounts.Entry, error) bool) {
	for line, err := range linesOf(f.archive, namesEntry, maxNameLine) {
		var entry accounts.Entry
		if err == nil && (json.Unmarshal(line, &entry) != nil || entry.Key == "") {
			err = fmt.Errorf("%s has a line that is not a key with its value: %.60q", namesEntry, line)
		}
		if !yield(entry, err) {
			return
		}
	}
}
