// Package accounts keeps players' display names in a JetStream key-value bucket. They stay out of the
// log so that one can be erased without touching a proof. The bucket also lists the members of
// staff whose tokens have been revoked.
package accounts

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

// The most characters in the name of a player or a member of staff, and in a reason.
const (
	MaxName   = 64
	MaxReason = 500
)

// Book holds the names.
type Book struct {
	bucket jetstream.KeyValue
}

// Open finds the bucket, or makes it.
func Open(ctx context.Context, broker *events.Broker) (*Book, error) {
	bucket, err := broker.Bucket(ctx, jetstream.KeyValueConfig{Bucket: "baize_names", Description: "Players' display names"})
	return &Book{bucket}, err
}

// Default is what a player who gave no name is called.
func Default(player games.PlayerID) string {
	return "Player " + strings.ToUpper(string(player[max(len(player)-4, 0):]))
}

// Get gives a player's name.
func (b *Book) Get(ctx context.Context, player games.PlayerID) (string, error) {
	entry, err := b.bucket.Get(ctx, string(player))
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return Default(player), nil
	}
	if err != nil {
		return "", unavailable(err)
	}
	return string(entry.Value()), nil
}

// Set stores a name that Clean has passed.
func (b *Book) Set(ctx context.Context, player games.PlayerID, name string) error {
	_, err := b.bucket.PutString(ctx, string(player), name)
	return unavailable(err)
}

// Erase forgets a player's name.
func (b *Book) Erase(ctx context.Context, player games.PlayerID) error {
	return unavailable(b.bucket.Purge(ctx, string(player)))
}

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the names bucket: %w: %w", err, games.ErrUnavailable)
}

// Clean trims a line of a user's text and checks its length. It refuses control characters and the
// marks that reverse text, which could disguise a line in a terminal or a list.
func Clean(field, text string, most int) (string, error) {
	text = strings.TrimSpace(text)
	if size := utf8.RuneCountInString(text); size == 0 || size > most {
		return "", games.Invalid("invalid_"+field, "%q must have 1 to %d characters.", field, most)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }) {
		return "", games.Invalid("invalid_"+field, "%q must be one line of plain text, without control characters.", field)
	}
	return text, nil
}
