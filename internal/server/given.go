package server

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/server/backup"
)

// The data folder keeps a copy of each file that a flag of "serve" names, so that backups have them too.

// PolicyIn is where a data folder keeps its copy of the witness policy.
func PolicyIn(dataDir string) string {
	return filepath.Join(dataDir, backup.GivenFolder, "witnesses.txt")
}

// keepGivenFiles copies those files into the data folder. It also adds the lotteries of earlier starts, since the log may hold their results.
func (b *Backend) keepGivenFiles(context.Context) error {
	if b.PolicyFile != "" {
		text, err := os.ReadFile(b.PolicyFile)
		if err == nil {
			err = disk.WriteFile(PolicyIn(b.DataDir), text)
		}
		if err != nil {
			return fmt.Errorf("keeping a copy of the witness policy: %w", err)
		}
	}
	builtIn := results.BuiltIn()
	if b.Lotteries == nil {
		b.Lotteries = builtIn
	}
	for _, lottery := range b.Lotteries {
		if _, isBuiltIn := builtIn.Named(lottery.Name); isBuiltIn {
			continue
		}
		text, err := json.Marshal(lottery)
		if err == nil {
			err = disk.WriteFile(filepath.Join(b.DataDir, backup.GivenFolder, "lottery-"+lottery.Name+".json"), text)
		}
		if err != nil {
			return fmt.Errorf("keeping a copy of the lottery %s: %w", lottery.Name, err)
		}
	}
	return b.addKeptLotteries()
}

func (b *Backend) addKeptLotteries() error {
	folder := os.DirFS(b.DataDir)
	kept, _ := fs.Glob(folder, path.Join(backup.GivenFolder, "lottery-*.json")) // the pattern is well formed
	for _, name := range kept {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		lottery, err := results.Define(text)
		if err != nil {
			return fmt.Errorf("%s: %w; give --lottery-file again, or delete that file", filepath.Join(b.DataDir, name), err)
		}
		if _, known := b.Lotteries.Named(lottery.Name); !known {
			b.Lotteries = append(slices.Clip(b.Lotteries), lottery)
		}
	}
	return nil
}
