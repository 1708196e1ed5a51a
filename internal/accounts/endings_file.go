package accounts

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/baize/baize/internal/disk"
)

// endingsFile is a server's copy of the endings, as JSON lines. New ones are appended. It is written whole
// when most of its lines are outdated, or when it is not as this server left it and lacks something.
type endingsFile struct {
	// path is empty where no backups are kept.
	path string

	mu sync.Mutex
	// size is that of the file as this server left it, or 0 if it has to be read again.
	size int64
	// lines counts the lines of the file, and subjects the different ones when it was last read.
	lines, subjects int
}

type endingLine struct {
	Key string `json:"key"`
	ending
}

// spareLines is how many outdated lines even a small file may have.
const spareLines = 1000

// readEndings adds a file's endings to a map, keeping the latest of each subject. It counts the
// lines, and those among them that it cannot read, such as one that a crash cut short.
func readEndings(path string, into map[string]ending) (lines, unreadable int, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return 0, 0, nil
	}
	for raw := range bytes.Lines(text) {
		var line endingLine
		lines++
		if json.Unmarshal(raw, &line) != nil || !strings.HasPrefix(line.Key, endedKey) {
			unreadable++
		} else if line.At > into[line.Key].At {
			into[line.Key] = line.ending
		}
	}
	return lines, unreadable, err
}

func endingLines(endings map[string]ending) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	for _, key := range slices.Sorted(maps.Keys(endings)) {
		_ = encoder.Encode(endingLine{key, endings[key]}) // a buffer takes every write
	}
	return text.Bytes()
}

// saveEndings writes to the file every ending that it lacks.
func (b *Book) saveEndings() (err error) {
	f := &b.endings
	f.mu.Lock()
	defer f.mu.Unlock()
	unsaved := b.takeUnsavedEndings()
	if f.path == "" || len(unsaved) == 0 && f.subjects == 0 {
		return nil
	}
	info, err := os.Stat(f.path)
	if err == nil && f.size > 0 && info.Size() == f.size && f.lines <= 2*f.subjects+spareLines {
		err = f.append(unsaved)
	} else {
		f.subjects = 1 // so that a failure is tried again
		err = f.merge(b.allEndings)
	}
	if err != nil {
		f.size = 0
	}
	return err
}

func (b *Book) takeUnsavedEndings() map[string]ending {
	b.mu.Lock()
	defer b.mu.Unlock()
	unsaved := b.unsavedEndings
	b.unsavedEndings = map[string]ending{}
	return unsaved
}

func (b *Book) allEndings() map[string]ending {
	all := map[string]ending{}
	for subject, value := range b.withPrefix(endedKey) {
		all[endedKey+subject] = decode[ending](value)
	}
	return all
}

func (f *endingsFile) append(endings map[string]ending) error {
	if len(endings) == 0 {
		return nil
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	written, err := file.Write(endingLines(endings))
	f.size += int64(written)
	f.lines += len(endings)
	return errors.Join(err, file.Sync(), file.Close())
}

// merge keeps the endings that only the file has: the next start applies them.
func (f *endingsFile) merge(known func() map[string]ending) error {
	if err := disk.MakeFolder(filepath.Dir(f.path)); err != nil {
		return err
	}
	all := map[string]ending{}
	lines, unreadable, err := readEndings(f.path, all)
	if err != nil {
		return err
	}
	outdated := unreadable > 0 || lines > 2*len(all)+spareLines
	for key, e := range known() {
		if e.At > all[key].At {
			all[key], outdated = e, true
		}
	}
	if outdated {
		if err := disk.WriteFile(f.path, endingLines(all)); err != nil {
			return err
		}
		lines = len(all)
	}
	info, err := os.Stat(f.path)
	if err == nil {
		f.size, f.lines, f.subjects = info.Size(), lines, len(all)
	}
	return err
}

// readEndingsFiles returns the latest endings of this server's file and of any others.
func (b *Book) readEndingsFiles(others ...string) (map[string]ending, error) {
	endings := map[string]ending{}
	for _, path := range append(others, b.endings.path) {
		_, unreadable, err := readEndings(path, endings)
		if err != nil {
			return nil, err
		}
		if unreadable > 0 {
			b.logger.Warn("some lines in the file of endings cannot be read, and are passed over", "file", path, "lines", unreadable)
		}
	}
	return endings, nil
}
