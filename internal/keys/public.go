package keys

import (
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ParsePublic gives the public key that a text holds, however an editor or a shell has saved it.
func ParsePublic(text string) (key string, ok bool) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return "", false
	}
	key = strings.TrimSpace(text)
	_, err = note.NewVerifier(key)
	return key, err == nil
}
