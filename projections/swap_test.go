package projections

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASwapThatFailsKeepsTheViewsInUse(t *testing.T) {
	t.Parallel()
	for name, build := range map[string]func(path string) error{
		"the new file cannot be renamed": func(string) error { return nil },
		"it cannot be opened":            func(path string) error { return os.WriteFile(path, []byte("not a database, by a long way"), 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			v, err := Open(Config{Dir: dir, SealHash: strings.ToUpper, IgnoreEdits: true, Logger: slog.New(slog.DiscardHandler)})
			if err != nil {
				t.Fatal(err)
			}
			defer v.Close()
			building := filepath.Join(dir, FileName+".new")
			if _, err := v.db.writes.Exec(`INSERT INTO wallets (player, joined_at) VALUES ('p_kept', '')`); err != nil || build(building) != nil {
				t.Fatal(err)
			}
			if v.install(building) == nil {
				t.Fatal("the swap did not fail")
			}
			if _, err := v.Wallet("p_kept"); err != nil {
				t.Errorf("the old views are gone: %v", err)
			}
		})
	}
}
