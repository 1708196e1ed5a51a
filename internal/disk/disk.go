// Package disk makes files and folders that survive a power cut. Flushing a file keeps its bytes,
// but its name is kept only once its folder has been flushed too.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// FlushFolder makes the names in a folder durable.
func FlushFolder(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// FlushTree calls FlushFolder on a folder and on every folder in it that this process may read.
func FlushTree(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			err = FlushFolder(filepath.Join(dir, path))
		}
		if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) { // lost+found, or NATS's scratch
			return fs.SkipDir
		}
		return err
	})
}

// MakeFolder makes a folder for its owner alone, with any parents that are missing.
func MakeFolder(dir string) error {
	parent := filepath.Dir(filepath.Clean(dir))
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := MakeFolder(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return FlushFolder(parent)
}

// WriteFile stores a file for its owner alone, whole or not at all. One process at a time may write it.
func WriteFile(path string, text []byte) error {
	if err := MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path+PartSuffix, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return Rename(file.Name(), path)
}

// PartSuffix ends the name of a file that WriteFile has not finished.
const PartSuffix = ".part"

// Rename gives a flushed file another name in its folder.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return FlushFolder(filepath.Dir(to))
}

// These are the amounts of free space to ask for. A new house's files take less than RoomToStart.
const (
	RoomToPlay  = 256 << 10
	RoomToStart = 2 << 20
)

// Full gives the system's error if a folder's disk, or the user's quota, lacks room for so many bytes.
// It tries a real write, since only that takes account of quotas and reserved blocks.
func Full(dir string, roomWanted int) error {
	file, err := os.CreateTemp(dir, ".room-")
	if err == nil {
		_ = os.Remove(file.Name()) // now, so that a crash leaves nothing
		_, err = file.Write(make([]byte, roomWanted))
		err = errors.Join(err, file.Close())
	}
	for _, full := range []error{syscall.ENOSPC, syscall.EDQUOT} {
		if errors.Is(err, full) {
			return full
		}
	}
	return nil
}
