package backup

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/audit"
)

// A kept backup is named for its house and its time, as in baize-1f0c22ab-20270101T073000.000Z.zip. Any other
// file in the folder is left alone: a new house that is started in the place of a lost one must not delete its backups.
const nameTime = "20060102T150405.000Z"

// Backup is one file in the folder of backups.
type Backup struct {
	File string `json:"file"`
	Size int64  `json:"size" doc:"In bytes."`
	Summary
}

type keptFile struct {
	house uint32
	path  string
	at    time.Time
	size  int64
}

// newFile names the next backup. Two in one millisecond get different names.
func newFile(dir string, house uint32, now time.Time, earlier []keptFile) keptFile {
	at := now.UTC().Truncate(time.Millisecond)
	for slices.ContainsFunc(earlier, func(f keptFile) bool { return f.at.Equal(at) }) {
		at = at.Add(time.Millisecond)
	}
	return keptFile{house: house, path: filepath.Join(dir, fmt.Sprintf("baize-%08x-%s.zip", house, at.Format(nameTime))), at: at}
}

// filesOf lists each house's backups in a folder, the newest first. A folder that cannot be read has none.
func filesOf(dir string) map[uint32][]keptFile {
	houses := map[uint32][]keptFile{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range slices.Backward(entries) {
		var house uint32
		var rest string
		if _, err := fmt.Sscanf(entry.Name(), "baize-%8x-%s", &house, &rest); err != nil {
			continue
		}
		at, timeErr := time.Parse(nameTime+".zip", rest)
		if info, err := entry.Info(); err == nil && timeErr == nil {
			houses[house] = append(houses[house], keptFile{house, filepath.Join(dir, entry.Name()), at, info.Size()})
		}
	}
	return houses
}

func (f keptFile) describe() Backup {
	described := Backup{File: filepath.Base(f.path)}
	if err := f.readSummary(&described); err != nil {
		described.Verdict = audit.Verdict{Checks: []audit.Check{{Name: "file", Detail: "The file cannot be read: " + err.Error()}}}
	}
	described.At = event.TimeOf(f.at)
	return described
}

func (f keptFile) readSummary(into *Backup) error {
	info, err := os.Stat(f.path)
	if err != nil {
		return err
	}
	into.Size = info.Size()
	archive, err := zip.OpenReader(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }() // it was only read
	entry, err := archive.Open(summaryPart)
	if err != nil {
		return err
	}
	return json.NewDecoder(io.LimitReader(entry, freeBytes)).Decode(&into.Summary)
}
