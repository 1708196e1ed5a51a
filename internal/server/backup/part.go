package backup

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const partPrefix = ".baize-backup-"

// createPart makes the file that a backup is written to before it gets its name. It first removes any
// that killed backups have left in the folder, which hold keys. A backup that runs has its part locked.
// discard removes the part, unless it has been renamed.
func createPart(dir string) (file *os.File, discard func(), err error) {
	entries, _ := os.ReadDir(dir) // if the folder is of no use, CreateTemp says why
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), partPrefix) && entry.Type().IsRegular() {
			removeIfAbandoned(filepath.Join(dir, entry.Name()))
		}
	}
	if file, err = os.CreateTemp(dir, partPrefix); err != nil {
		return nil, nil, err
	}
	lock := lockOn(file.Name())
	_, _ = lock.TryLock() // where there are no locks, no other backup can get one either
	return file, func() {
		_ = os.Remove(file.Name())
		_ = lock.Unlock()
	}, nil
}

func lockOn(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDWR)) }

// removeIfAbandoned leaves what is another user's.
func removeIfAbandoned(path string) {
	lock := lockOn(path)
	if locked, _ := lock.TryLock(); locked {
		_ = os.Remove(path)
		_ = lock.Unlock()
	}
}
