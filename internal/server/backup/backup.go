// Package backup writes and reads a house as one zip file: its keys, its accounts and its export.
// Both ways the export is audited. It is saved and restored whatever the verdict, if it is the log that the keys signed.
package backup

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
)

// The parts of a backup. The log's own first event says which format it is in.
const (
	keysFolder   = "keys"
	AccountsPart = "names.jsonl"
	LogPart      = "log.jsonl"
	// GivenFolder has the files that the server's flags named, here and in the data folder.
	GivenFolder = "given"
	summaryPart = "backup.json"
)

// Saved is a house as a backup holds it.
type Saved struct {
	// Keys and Given hold each file by its name.
	Keys, Given map[string][]byte
	Lines       iter.Seq2[[]byte, error]
	Accounts    iter.Seq2[accounts.Record, error]
	// Cosigned is the latest checkpoint that witnesses had cosigned, if any.
	Cosigned string
}

// File is a backup that has been opened.
type File struct {
	file    *os.File
	archive *zip.Reader
	saved   Saved
	keys    *keys.Keys
}

// Open checks all of a backup but its log. Only the keys and the given files stay in memory.
func Open(ctx context.Context, name string) (*File, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	f.saved = Saved{Keys: map[string][]byte{}, Given: map[string][]byte{}, Lines: f.lines, Accounts: f.accounts}
	if err := f.read(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s is not a whole Baize backup: %w", name, err), file.Close())
	}
	return f, nil
}

func (f *File) read(ctx context.Context) (err error) {
	if f.archive, err = openArchive(f.file); err != nil {
		return err
	}
	for _, name := range keys.Files {
		part, err := f.archive.Open(keysFolder + "/" + name)
		if err != nil {
			return err
		}
		if f.saved.Keys[name], err = keys.Read(keysFolder+"/"+name, part); err != nil {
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
	return f.readGiven()
}

// maxGivenBytes is for all the given files together, each of which has at most 256 KB.
const maxGivenBytes = 8 << 20

func (f *File) readGiven() error {
	names, _ := fs.Glob(f.archive, path.Join(GivenFolder, "*")) // the pattern is well formed
	left := int64(maxGivenBytes)
	for _, name := range names {
		part, err := f.archive.Open(name)
		if err != nil {
			return err
		}
		text, err := io.ReadAll(io.LimitReader(part, left+1))
		if err := errors.Join(err, part.Close()); err != nil {
			return err
		}
		left -= int64(len(text))
		if left < 0 {
			return fmt.Errorf("%s/ is over the limit of %d MB", GivenFolder, maxGivenBytes>>20)
		}
		f.saved.Given[path.Base(name)] = text
	}
	return nil
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

// Saved gives the house to restore. Verify comes first.
func (f *File) Saved() Saved { return f.saved }

// ErrNotSigned says that a backup's log is not, or not all of, what its keys signed. The verdict says where.
var ErrNotSigned = errors.New("the log is not the one that the house signed")

var errEarlierOrigin = errors.New("the keys are from before the log took a new origin")

// isSigned reports whether the audit read the log to its end, and found its root and signature good.
func isSigned(verdict audit.Verdict) bool {
	holds := func(name string) bool {
		first := slices.IndexFunc(verdict.Checks, func(c audit.Check) bool { return c.Name == name }) // failures come first
		return first >= 0 && verdict.Checks[first].OK
	}
	return holds("root") && holds("signature")
}

// Verify audits the log under the backup's own key, and checks that the seed key is the log's. A verdict
// that fails is no error while the signatures hold: a house must be able to get back whatever it has logged.
func (f *File) Verify(ctx context.Context, auditor audit.Auditor) (audit.Verdict, error) {
	log, err := f.archive.Open(LogPart)
	if err != nil {
		return audit.Verdict{}, err
	}
	defer func() { _ = log.Close() }() // it was only read
	auditor.Key = f.keys.Public
	verdict, err := auditor.Verify(ctx, log)
	if err != nil {
		return verdict, err
	}
	if !isSigned(verdict) {
		return verdict, ErrNotSigned
	}
	if verdict.Key != f.keys.Public {
		return verdict, errEarlierOrigin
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
	for line, err := range linesOf(f.archive, LogPart, event.MaxEventBytes) {
		if (err != nil || bytes.HasPrefix(line, []byte(`{"seq":`))) && !yield(line, err) {
			return
		}
	}
}

// accounts gives the records in AccountsPart.
func (f *File) accounts(yield func(accounts.Record, error) bool) {
	for line, err := range linesOf(f.archive, AccountsPart, maxNameLine) {
		var record accounts.Record
		if err == nil && (json.Unmarshal(line, &record) != nil || record.Key == "") {
			err = fmt.Errorf("%s has a line that is not a key with its value: %.60q", AccountsPart, line)
		}
		if !yield(record, err) {
			return
		}
	}
}
