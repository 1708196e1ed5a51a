package keys_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/keys"
)

// A text is tried as a token, as a token's subject, as a public key and as each file of a keys folder.
func FuzzTokensAndKeys(f *testing.F) {
	secret, public, err := note.GenerateKey(rand.NewChaCha8([32]byte{}), "baize/test")
	if err != nil {
		f.Fatal(err)
	}
	folder := []string{strings.Repeat("5e", 32), strings.Repeat("70", 32), secret, public}
	now, key := time.UnixMilli(1_772_388_000_000), keys.NewTokenKey([32]byte{1})
	issued := keys.Claims{Role: keys.Admin, Subject: "night shift", Session: "AB12", Issued: now, Lifetime: time.Hour}
	token := key.Issue(issued)
	for _, text := range append([]string{token, "\ufeff" + public + "\r\n", " " + secret + "\n"}, folder...) {
		f.Add(text)
	}
	empty := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		// A spent token is known by its text, so a second spelling would be a second use.
		if claims, err := key.Read(text, now); text == token && claims != issued || text != token && !errors.Is(err, keys.ErrForged) {
			t.Fatalf("the token gives %+v, %v", claims, err)
		}
		want := issued
		want.Subject = text
		if claims, err := key.Read(key.Issue(want), now); err != nil || claims != want {
			t.Fatalf("the claims come back as %+v, %v", claims, err)
		}
		if found, ok := keys.ParsePublic(text); ok {
			if again, ok := keys.ParsePublic(found); !ok || again != found {
				t.Fatalf("the key %q comes back as %q", found, again)
			}
		}
		for _, replaced := range keys.Files {
			files := map[string][]byte{}
			for i, name := range keys.Files {
				files[name] = []byte(folder[i])
			}
			files[replaced] = []byte(text)
			if _, err := keys.Parse("keys", files); err == nil {
				wantKeysThatSign(t, files)
				wantKeysThatSign(t, keys.UnderNewOrigin(files, empty))
			}
		}
	})
}

func wantKeysThatSign(t *testing.T, files map[string][]byte) {
	t.Helper()
	parsed, err := keys.Parse("keys", files)
	if err != nil {
		t.Fatal(err)
	}
	var tree event.Tree
	tree.Add(nil, nil)
	checkpoint, err := event.Sign(parsed.Signer, &tree)
	if err := errors.Join(err, checkpoint.Verify(parsed.Verifier)); err != nil {
		t.Fatal(err)
	}
}
