// Package keys holds the house's secrets, and makes the tokens that two of them sign.
//
// Whoever reads the seed key knows every live deck, so nothing here is ever logged or served.
package keys

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/disk"
	"github.com/baize/baize/internal/fair"
)

// The files in a keys folder. Only the last is public.
const (
	seedFile     = "seed.key"
	tokenFile    = "token.key"
	signerFile   = "checkpoint.key"
	verifierFile = "checkpoint.pub"
)

// Files lists the keys that never change, which a backup holds.
var Files = []string{seedFile, tokenFile, signerFile, verifierFile}

// Keys are one house's secrets.
type Keys struct {
	Seeds  fair.MasterKey
	Tokens TokenKey
	Signer note.Signer
	// Public is the key that checks checkpoints, in signed-note form.
	Public   string
	Verifier note.Verifier
}

// Load reads a keys folder. If a file is missing, the error is fs.ErrNotExist.
func Load(dir string) (*Keys, error) {
	files := make(map[string][]byte, len(Files))
	for _, name := range Files {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files[name], err = Read(file.Name(), file)
		if err != nil {
			return nil, err
		}
	}
	loaded, err := Parse(dir, files)
	if err != nil {
		return nil, err
	}
	staff, err := ReadStaffSecret(dir)
	loaded.Tokens.SetStaffSecret(staff)
	return loaded, err
}

// maxFileBytes is some forty times the longest key.
const maxFileBytes = 4 << 10

// Read gives the text of a key file, and closes it. name is for its errors.
func Read(name string, file io.ReadCloser) ([]byte, error) {
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s is not a key: the limit of a key file is 4 KB", name)
	}
	return text, err
}

// Parse reads the files of a keys folder, given by name. dir is for its errors.
func Parse(dir string, files map[string][]byte) (*Keys, error) {
	texts := make(map[string]string, len(Files))
	for _, name := range Files {
		texts[name] = strings.TrimSpace(string(files[name]))
	}
	seeds, seedErr := fair.ParseSeed(texts[seedFile])
	tokens, tokenErr := fair.ParseSeed(texts[tokenFile])
	signer, signerErr := note.NewSigner(texts[signerFile])
	verifier, verifierErr := note.NewVerifier(texts[verifierFile])
	for i, err := range []error{seedErr, tokenErr, signerErr, verifierErr} {
		if err != nil {
			return nil, fmt.Errorf("%s is not a key; copy it back from a backup", filepath.Join(dir, Files[i]))
		}
	}
	if signer.Name() != verifier.Name() || signer.KeyHash() != verifier.KeyHash() {
		return nil, fmt.Errorf("%s and %s in %s are not a pair; copy them back from a backup", signerFile, verifierFile, dir)
	}
	return &Keys{
		Seeds: fair.MasterKey(seeds), Tokens: NewTokenKey(tokens), Signer: signer, Public: texts[verifierFile], Verifier: verifier,
	}, nil
}

// Create makes the keys of a new house, unless dir has them already. The public key is written
// last, so a folder without it holds only the remains of an earlier try, which signed nothing.
func Create(dir string) (*Keys, error) {
	if _, err := os.Stat(filepath.Join(dir, verifierFile)); !errors.Is(err, fs.ErrNotExist) {
		return Load(dir)
	}
	signer, verifier, err := note.GenerateKey(rand.Reader, newOrigin())
	if err != nil {
		return nil, err
	}
	if err := WriteStaffSecret(dir, NewStaffSecret()); err != nil {
		return nil, err
	}
	for i, text := range []string{randomHex(32), randomHex(32), signer, verifier} {
		if err := Write(dir, Files[i], []byte(text+"\n")); err != nil {
			return nil, err
		}
	}
	return Load(dir)
}

func newOrigin() string { return "baize/" + randomHex(12) }

// UnderNewOrigin returns valid key files with the checkpoint key renamed. If dir has that key
// under a new name already, from a restore that was cut off, that name stays.
func UnderNewOrigin(files map[string][]byte, dir string) map[string][]byte {
	const private = "PRIVATE+KEY+"
	origin, secret := newOrigin(), strings.TrimPrefix(strings.TrimSpace(string(files[signerFile])), private)
	if written, err := os.ReadFile(filepath.Join(dir, signerFile)); err == nil && !bytes.Equal(written, files[signerFile]) {
		origin, _, _ = strings.Cut(strings.TrimPrefix(string(written), private), "+")
	}
	public := event.KeyUnder(origin, strings.TrimSpace(string(files[verifierFile])))
	// Both keys are a name, an id and the key's bytes, and they share the first two.
	parts := strings.SplitN(public, "+", 3)
	parts[2] = strings.SplitN(secret, "+", 3)[2]
	renamed := maps.Clone(files)
	renamed[signerFile], renamed[verifierFile] = []byte(private+strings.Join(parts, "+")+"\n"), []byte(public+"\n")
	return renamed
}

// Write stores one key file.
func Write(dir, name string, text []byte) error {
	return disk.WriteFile(filepath.Join(dir, name), text)
}

func randomHex(size int) string {
	raw := make([]byte, size)
	rand.Read(raw)
	return hex.EncodeToString(raw)
}
