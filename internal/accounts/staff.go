package accounts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
)

// Everyone stands for all members of staff.
const Everyone = ""

func revocationOf(staff string) string { return revokedKey + hex.EncodeToString([]byte(staff)) }

func spending(token string) string {
	return fmt.Sprintf("%s%.16x", spentKey, sha256.Sum256([]byte(token)))
}

func timeRecord(key string, t time.Time) []Record {
	return []Record{{key, strconv.FormatInt(t.UnixMilli(), 10)}}
}

// The secret that signs staff tokens is kept in the accounts, so that it reaches every server.
const (
	secretKind  = "secret."
	staffSecret = secretKind + "staff"
)

func newStaffSecret() Record { return Record{staffSecret, keys.NewStaffSecret()} }

// firstStaffSecret returns the record for the secret that a new house's keys were made with, if that is still to be stored.
func (b *Book) firstStaffSecret() []Record {
	if b.values[staffSecret] != "" {
		return nil
	}
	secret, _ := keys.ReadStaffSecret(b.keysDir) // keys.Load has read it before
	return []Record{{staffSecret, secret}}
}

// saveStaffSecret copies a new secret to the keys folder, where commands find it.
func (b *Book) saveStaffSecret() error {
	secret := b.values[staffSecret]
	if secret == b.savedStaffSecret {
		return nil
	}
	if err := keys.WriteStaffSecret(b.keysDir, secret); err != nil {
		return fmt.Errorf("commands cannot make staff tokens until the keys folder can be written: %w", err)
	}
	b.savedStaffSecret = secret
	return nil
}

// Revoke ends every token issued to a member of staff up to a time. For Everyone it also replaces
// the secret that signs staff tokens, so that no copy of the keys makes new ones. If the keys folder cannot take
// a new secret the old one stays, since otherwise no command could make a token again, not even for a backup.
func (b *Book) Revoke(ctx context.Context, staff string, upTo time.Time) error {
	var unwritable error
	err := b.change(ctx, func() ([]Record, error) {
		records := timeRecord(revocationOf(staff), upTo)
		if staff != Everyone {
			return records, nil
		}
		if unwritable = keys.RewriteStaffSecret(b.keysDir, b.value(staffSecret)); unwritable != nil {
			return records, nil
		}
		return append([]Record{newStaffSecret()}, records...), nil
	})
	if err == nil && unwritable != nil {
		return games.Refuse("keys_read_only", "Every staff token has ended, but staff.key was not replaced, so a copy of the keys can still make new ones. Let the server write its keys folder, and revoke again: %v.", unwritable)
	}
	return err
}

// ErrSpent refuses a staff token that Spend has ended.
var ErrSpent = games.Unidentified.Refuse("unauthorized", "Not signed in: that sign-in has ended.")

// Spend ends one staff token that would expire at a time: a link that is used, or a sign-in that is left.
func (b *Book) Spend(ctx context.Context, token string, expires time.Time) error {
	return b.change(ctx, func() ([]Record, error) {
		if b.values[spending(token)] != "" {
			return nil, ErrSpent
		}
		return timeRecord(spending(token), expires), nil
	})
}

// CheckStaff refuses a staff token that has been revoked or spent. On a standby it fails, since the accounts there may be out of date.
func (b *Book) CheckStaff(token string, claims keys.Claims) error {
	if !b.active.Load() {
		return games.ErrUnavailable
	}
	if b.revoked(claims.Subject, claims.Issued) || claims.GivenBy != "" && b.revoked(claims.GivenBy, claims.Issued) {
		return games.Unidentified.Refuse("unauthorized", "Not signed in: the token has been revoked.")
	}
	if b.value(spending(token)) != "" {
		return ErrSpent
	}
	return nil
}

// revoked reports whether the tokens that a member of staff was issued at a time have been revoked.
func (b *Book) revoked(staff string, issued time.Time) bool {
	return issued.UnixMilli() <= max(milliseconds(b.value(revocationOf(staff))), milliseconds(b.value(revocationOf(Everyone))))
}
