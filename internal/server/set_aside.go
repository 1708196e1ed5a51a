package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/baize/baize/internal/disk"
)

// setAside renames the data folder, and a keys folder outside it, so that a restore finds both empty.
// It reports each new name. A folder that is empty already is left where it is.
func setAside(ctx context.Context, config Config, report func(folder string)) (err error) {
	b := newBackend(config)
	defer func() { err = errors.Join(err, b.Close()) }()
	if b.NATS != "" {
		return errors.New("--set-aside moves folders, and cannot move a log that is on NATS servers")
	}
	if err := b.lock(ctx); err != nil {
		return err
	}
	suffix := "-set-aside-" + b.Now().UTC().Format("20060102T150405.000Z")
	for _, dir := range []string{b.DataDir, b.KeysDir} {
		empty, err := isEmpty(dir)
		if err != nil {
			return err
		}
		if empty {
			continue
		}
		aside, err := renameFolder(dir, suffix)
		if err != nil {
			return fmt.Errorf("%s cannot be set aside, so move what is in it yourself: %w", dir, err)
		}
		report(aside)
	}
	return nil
}

// renameFolder leaves an empty folder in the old one's place. It follows a link, so that the house stays on its disk.
func renameFolder(dir, suffix string) (string, error) {
	dir, err := filepath.EvalSymlinks(absolute(dir))
	if err != nil {
		return "", err
	}
	if err := os.Rename(dir, dir+suffix); err != nil {
		return "", err
	}
	return dir + suffix, disk.MakeFolder(dir)
}

// absolute gives the path as it is if the working folder is gone.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
