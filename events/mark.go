package events

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
)

// Mark is the latest checkpoint, kept in a file outside JetStream. A stream that has lost its tail
// looks healthy from inside; against the mark it is seen to be short.
type Mark struct {
	file *os.File
	// Found is what the file held when it was opened. Its Size is 0 if the file was new.
	Found event.Checkpoint
}

// OpenMark opens the file, or makes it.
func OpenMark(path string) (*Mark, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	mark := &Mark{file: file}
	text, err := io.ReadAll(io.LimitReader(file, 4096))
	if err == nil && len(text) > 0 {
		mark.Found, err = event.ParseCheckpoint(string(text))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s is unreadable, so a cut log could not be told from a whole one; "+
			"if you are sure of the log, delete that file: %w", path, err), file.Close())
	}
	return mark, nil
}

// Check refuses a log whose last checkpoint is behind the mark or contradicts it.
func (m *Mark) Check(last event.Checkpoint, key note.Verifier) error {
	switch {
	case m.Found.Size == 0:
		return nil
	case last.Size < m.Found.Size:
		return damaged("it ends at event %d, but %s shows that %d events were committed", last.Size, m.file.Name(), m.Found.Size)
	case m.Found.Verify(key) != nil:
		return fmt.Errorf("%s is not a checkpoint of this log; give each log a data folder of its own", m.file.Name())
	case last.Size == m.Found.Size && last.Root != m.Found.Root:
		return damaged("its %d events are not the ones that %s records", last.Size, m.file.Name())
	}
	return nil
}

// Set writes a later checkpoint over the last. A later one is never shorter, and fits into one disk
// sector. It is not flushed: after a power cut the mark may be old, which is safe.
func (m *Mark) Set(checkpoint event.Checkpoint) error {
	_, err := m.file.WriteAt([]byte(checkpoint.Note), 0)
	return err
}

// Close flushes the mark.
func (m *Mark) Close() error { return errors.Join(m.file.Sync(), m.file.Close()) }
