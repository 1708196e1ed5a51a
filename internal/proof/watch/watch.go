// Package watch follows a server's checkpoints from outside, and checks that each extends the one before.
package watch

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/web/client"
)

// ConflictError says that the server has shown a log that does not extend one it showed before.
type ConflictError struct{ What string }

func (e *ConflictError) Error() string { return e.What }

// Watcher appends each new checkpoint to a file, and resumes from that file's last one.
type Watcher struct {
	server client.Client
	file   *os.File
	key    string
	last   event.Checkpoint
}

// Open starts or continues a watch file. Without a key, here or in the file, the server's word for
// its key is taken the first time and kept.
func Open(path string, server client.Client, key string) (*Watcher, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	w := &Watcher{server: server, file: file, key: key}
	if err := errors.Join(w.resume(), disk.FlushFolder(filepath.Dir(path))); err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be continued: %w", path, err), file.Close())
	}
	return w, nil
}

func (w *Watcher) resume() error {
	lines := bufio.NewScanner(w.file)
	number := 1
	for ; lines.Scan(); number++ {
		var seen audit.Sighting
		if json.Unmarshal(lines.Bytes(), &seen) == nil && seen.Key != "" && w.key != "" && seen.Key != w.key {
			return errors.New("it was begun under another key")
		}
		w.key = cmp.Or(w.key, seen.Key)
		// The saved checkpoint must have the server's signature, or damage to this file would be blamed on the server.
		checkpoint, err := event.ParseCheckpoint(seen.Checkpoint)
		key, keyErr := note.NewVerifier(w.key)
		if err != nil || keyErr != nil || checkpoint.Verify(key) != nil {
			return fmt.Errorf("line %d is damaged, or is not a watcher's; if it is the last and was cut off, delete it", number)
		}
		if !seen.Conflict {
			w.last = checkpoint
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is over the limit of %d KB, so it is not a watcher's", number, bufio.MaxScanTokenSize>>10)
	}
	if lines.Err() != nil || number == 1 {
		return lines.Err()
	}
	return w.endLastLine()
}

// endLastLine gives back the line break that an editor may have dropped, or the next sighting would join that line.
func (w *Watcher) endLastLine() error {
	var last [1]byte
	_, err := w.file.Seek(-1, io.SeekEnd)
	if err == nil {
		_, err = w.file.Read(last[:])
	}
	if err == nil && last[0] != '\n' {
		_, err = w.file.WriteString("\n")
	}
	return err
}

// Close closes the file.
func (w *Watcher) Close() error { return w.file.Close() }

// Look fetches the latest checkpoint, and notes it if it is new. A conflicting checkpoint is noted too, as evidence.
func (w *Watcher) Look(ctx context.Context) (checkpoint event.Checkpoint, seen *audit.Sighting, err error) {
	ctx, cancel := context.WithTimeout(ctx, audit.WatchTimeout)
	defer cancel()
	if w.key == "" {
		text, err := w.text(ctx, "/log/key")
		if err != nil {
			return checkpoint, nil, err
		}
		w.key = strings.TrimSpace(text)
	}
	key, err := note.NewVerifier(w.key)
	if err != nil {
		return checkpoint, nil, errors.New("the key is not in signed-note form")
	}
	signed, err := w.text(ctx, "/log/checkpoint")
	if err != nil || w.last.Size > 0 && signed == w.last.Note {
		return w.last, nil, err
	}
	seen = &audit.Sighting{Seen: time.Now().UTC(), Checkpoint: signed}
	checkpoint, err = event.ParseCheckpoint(signed)
	if err != nil {
		return checkpoint, nil, err
	}
	if err := checkpoint.Verify(key); err != nil {
		return checkpoint, nil, &ConflictError{err.Error()}
	}
	err = w.checkExtends(ctx, checkpoint)
	_, seen.Conflict = errors.AsType[*ConflictError](err)
	if err != nil && !seen.Conflict {
		return checkpoint, nil, err
	}
	if w.last.Size == 0 {
		seen.Key = w.key
	}
	if !seen.Conflict {
		w.last = checkpoint
	}
	return checkpoint, seen, errors.Join(err, json.NewEncoder(w.file).Encode(seen), w.file.Sync())
}

func (w *Watcher) checkExtends(ctx context.Context, next event.Checkpoint) error {
	if w.last.Size == 0 {
		return nil
	}
	if next.Size < w.last.Size {
		return &ConflictError{fmt.Sprintf("the log had %d events and now has %d: it has been cut, or restored from a backup", w.last.Size, next.Size)}
	}
	var answer struct{ Proof tlog.TreeProof }
	text, err := w.text(ctx, fmt.Sprintf("/log/consistency?from=%d&to=%d", w.last.Size, next.Size))
	if err == nil {
		err = json.Unmarshal([]byte(text), &answer)
	}
	if err == nil && tlog.CheckTree(answer.Proof, next.Size, next.Root, w.last.Size, w.last.Root) != nil {
		return &ConflictError{fmt.Sprintf("the log of %d events does not extend the one of %d: it has been rewritten, or restored from a backup", next.Size, w.last.Size)}
	}
	return err
}

// text reads no more than the longest key, checkpoint or proof, whatever the server sends.
func (w *Watcher) text(ctx context.Context, path string) (string, error) {
	body, err := w.server.Open(ctx, http.MethodGet, path, nil)
	if err != nil {
		return "", err
	}
	defer body.Close()
	text, err := io.ReadAll(io.LimitReader(body, 8<<10))
	return string(text), err
}
