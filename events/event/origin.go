package event

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
)

// A log keeps one key pair for life. Its name, the origin, changes only where a restore starts a
// history that witnesses of the old name must refuse.

// keyBytes gives the last part of a public key in signed-note form, which may itself hold a "+".
func keyBytes(key string) string {
	parts := strings.SplitN(key, "+", 3)
	return parts[len(parts)-1]
}

// SameKey reports whether two public keys are one, under whatever origins.
func SameKey(a, b string) bool { return keyBytes(a) == keyBytes(b) }

// KeyUnder gives a public key with another origin for its name.
func KeyUnder(origin, key string) string {
	raw, _ := base64.StdEncoding.DecodeString(keyBytes(key)) // a key that is malformed stays so
	id := sha256.Sum256(append([]byte(origin+"\n"), raw...))
	return fmt.Sprintf("%s+%x+%s", origin, id[:4], keyBytes(key))
}
