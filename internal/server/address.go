package server

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// addressFile holds the URL of the folder's server. The server keeps the file locked, so that one
// which was left by a crash, or copied with the folder, is not believed.
const addressFile = "address"

// ErrNotRunning means that no server listens for a data folder.
var ErrNotRunning = errors.New("no server is running")

// NoteAddress tells commands where this folder's server listens, until Close.
func (b *Backend) NoteAddress(url string) error {
	path := filepath.Join(b.DataDir, addressFile)
	if err := os.WriteFile(path, []byte(url+"\n"), 0o600); err != nil {
		return fmt.Errorf("noting the server's address: %w", err)
	}
	lock := flock.New(path)
	b.closers = append(b.closers, lock.Unlock)
	return lock.Lock()
}

// NotedAddress gives the URL of the server that runs on a data folder, or ErrNotRunning.
func NotedAddress(dataDir string) (string, error) {
	path := filepath.Join(dataDir, addressFile)
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	if free || errors.Is(err, fs.ErrNotExist) {
		return "", errors.Join(fmt.Errorf("%w on %s; start it, or name another with --data or --server", ErrNotRunning, dataDir), lock.Unlock())
	}
	if err != nil {
		return "", err
	}
	url, err := os.ReadFile(path)
	return strings.TrimSpace(string(url)), err
}
