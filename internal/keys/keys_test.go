package keys_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/baize/baize/internal/keys"
)

func TestKeysAreMadeOnceAndForTheOwnerAlone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "keys")
	first, err := keys.Create(dir)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := keys.Create(dir); err != nil || again.Seeds != first.Seeds || again.Public != first.Public {
		t.Errorf("the keys changed: %v", err)
	}
	for _, name := range keys.Files {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestTokens(t *testing.T) {
	key, now := keys.NewTokenKey([32]byte{1}), time.UnixMilli(1_800_000_000_000)
	claims := keys.Claims{Role: keys.Auditor, Subject: "night shift", Issued: now, Lifetime: time.Hour}
	token := key.Issue(claims)
	if got, err := key.Read(token, now.Add(time.Hour-time.Millisecond)); err != nil || got != claims {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := key.Read(token, now.Add(time.Hour)); !errors.Is(err, keys.ErrExpired) {
		t.Errorf("after an hour: %v", err)
	}
	if _, err := keys.NewTokenKey([32]byte{2}).Read(token, now); !errors.Is(err, keys.ErrForged) {
		t.Errorf("under another key: %v", err)
	}
	for i := range token {
		for _, bad := range []string{token[:i], token[:i] + string(token[i]^1) + token[i+1:]} {
			if _, err := key.Read(bad, now); !errors.Is(err, keys.ErrForged) {
				t.Fatalf("%q: %v", bad, err)
			}
		}
	}
}
