package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
)

func (b *Backend) openAccounts(ctx context.Context) (*accounts.Book, error) {
	return accounts.Open(ctx, accounts.Config{
		Broker: b.Broker, Now: b.Now, Logger: b.Logger, Tokens: b.Keys.Tokens, KeysDir: b.KeysDir,
		MarkFile: filepath.Join(b.DataDir, "accounts-mark"), EndingsFile: b.endingsIn(b.Backups), OnChange: b.accountChanged,
	})
}

func (b *Backend) accountChanged(player games.PlayerID, renamed bool) {
	if b.Views == nil { // a backup or a restore may need no views
		return
	}
	b.Views.Listeners.AccountChanged(player)
	if renamed {
		b.Views.Listeners.ListChanged("names")
	}
}

// endingsIn returns the path of this house's file of endings in a folder, or nothing for no folder.
func (b *Backend) endingsIn(dir string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, fmt.Sprintf("ended-%08x.jsonl", b.firstKeyHash))
}

// findEndings lists this house's files of endings in some folders, and any that may be there and cannot be reached.
func (b *Backend) findEndings(dirs []string) (found []string) {
	for _, dir := range dirs {
		path := b.endingsIn(dir)
		if _, err := os.Stat(path); (err == nil || errors.Is(err, fs.ErrPermission)) && !slices.Contains(found, path) {
			found = append(found, path)
		}
	}
	return found
}

// renewLostBans logs again the bans that a rolled-back folder lacks. It reports whether it finished before ctx ended.
func (b *Backend) renewLostBans(ctx context.Context) bool {
	renew := func(ctx context.Context) error {
		if err := b.House.AwaitReady(ctx); err != nil {
			return err
		}
		return b.House.RenewLostBans(ctx)
	}
	return b.retry(ctx, renew, anyError, "the bans could not be checked against their notes, and are tried again") == nil
}
