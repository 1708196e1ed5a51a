package server

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/baize/baize/internal/accounts"
)

func (b *Backend) openAccounts(ctx context.Context) (*accounts.Book, error) {
	return accounts.Open(ctx, accounts.Config{
		Broker: b.Broker, Now: b.Now, Logger: b.Logger, Tokens: b.Keys.Tokens, KeysDir: b.KeysDir,
		MarkFile: filepath.Join(b.DataDir, "accounts-mark"), EndingsFile: b.endingsIn(b.Backups),
	})
}

// endingsIn returns the path of this house's file of endings in a folder, or nothing for no folder.
func (b *Backend) endingsIn(dir string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, fmt.Sprintf("ended-%08x.jsonl", b.firstKeyHash))
}
