package console

import (
	"fmt"
	"io"
	"os"

	"github.com/baize/baize/internal/keys"
)

// PublicKey is the flag that names a house.
type PublicKey struct {
	Key *string `help:"The house's public key, or a file that holds it, obtained apart from what is being checked."`
}

// KeyText gives the key, or nothing if none was named. One that is named must be usable: a failed
// download leaves an empty file, and must not turn the check off.
func (p PublicKey) KeyText() (string, error) {
	if p.Key == nil {
		return "", nil
	}
	key := *p.Key
	if file, err := os.Open(key); err == nil {
		text, err := keys.Read(key, file)
		if err != nil {
			return "", fmt.Errorf("--key: %w", err)
		}
		key = string(text)
	}
	key, ok := keys.ParsePublic(key)
	if !ok {
		return "", fmt.Errorf("--key %.80q is neither a public key nor a file that holds one; /api/v1/log/key shows the form", *p.Key)
	}
	return key, nil
}

// OpenInput opens a file, or standard input for "-". The size is 0 if it is not known.
func OpenInput(name string) (file io.ReadCloser, size int64, err error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), 0, nil
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	file, err = os.Open(name)
	return file, info.Size(), err
}
