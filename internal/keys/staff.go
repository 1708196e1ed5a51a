package keys

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/baize/baize/internal/fair"
)

// staffFile holds the secret that signs staff tokens. It is in no backup, and can be replaced. A house
// that an earlier release began has none until then, and signs staff tokens as it does players'.
const staffFile = "staff.key"

// NewStaffSecret makes a secret for signing staff tokens.
func NewStaffSecret() string { return randomHex(32) }

// SetStaffSecret has the key, and every copy of it, sign and check staff tokens with another secret.
// It ignores a text that is not a valid secret.
func (k TokenKey) SetStaffSecret(text string) {
	if parsed, err := fair.ParseSeed(text); err == nil {
		k.staff.Store(new(secret(parsed)))
	}
}

// ReadStaffSecret returns the secret in a keys folder, or nothing if there is none.
func ReadStaffSecret(dir string) (string, error) {
	file, err := os.Open(filepath.Join(dir, staffFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	raw, err := Read(file.Name(), file)
	text := strings.TrimSpace(string(raw))
	// The accounts have the secret too, so the server replaces a file that is spoilt.
	if _, invalid := fair.ParseSeed(text); invalid != nil {
		return "", err
	}
	return text, err
}

// WriteStaffSecret puts a secret where commands find it, unless it is there.
func WriteStaffSecret(dir, text string) error {
	if written, _ := ReadStaffSecret(dir); written == text {
		return nil
	}
	return RewriteStaffSecret(dir, text)
}

// RewriteStaffSecret writes a secret even if it is there, which shows whether the folder would take another.
func RewriteStaffSecret(dir, text string) error {
	return Write(dir, staffFile, []byte(text+"\n"))
}
