package accounts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"time"

	"github.com/baize/baize/games"
)

// Everyone stands for all members of staff.
const Everyone = ""

func revocationOf(staff string) string { return revokedKey + hex.EncodeToString([]byte(staff)) }

func spending(token string) string {
	return fmt.Sprintf("%s%.16x", spentKey, sha256.Sum256([]byte(token)))
}

func timeEntry(key string, t time.Time) []Entry {
	return []Entry{{key, strconv.FormatInt(t.UnixMilli(), 10)}}
}

// Revoke ends every token issued to a member of staff, or to Everyone, up to a time.
func (b *Book) Revoke(ctx context.Context, staff string, upTo time.Time) error {
	return b.change(ctx, func() ([]Entry, error) { return timeEntry(revocationOf(staff), upTo), nil })
}

// ErrSpent refuses a staff token that Spend has had.
var ErrSpent = games.Unidentified.Refuse("unauthorized", "Not signed in: that sign-in has ended.")

// Spend ends one staff token that would expire at a time: a link that is used, or a sign-in that is left.
func (b *Book) Spend(ctx context.Context, token string, expires time.Time) error {
	return b.change(ctx, func() ([]Entry, error) {
		if b.values[spending(token)] != "" {
			return nil, ErrSpent
		}
		return timeEntry(spending(token), expires), nil
	})
}

// CheckStaff refuses a staff token that has been revoked or spent. A standby cannot know.
func (b *Book) CheckStaff(token, staff string, issued time.Time) error {
	if !b.active.Load() {
		return games.ErrUnavailable
	}
	for _, whose := range []string{staff, Everyone} {
		if upTo := b.value(revocationOf(whose)); upTo != "" && issued.UnixMilli() <= milliseconds(upTo) {
			return games.Unidentified.Refuse("unauthorized", "Not signed in: the token has been revoked.")
		}
	}
	if b.value(spending(token)) != "" {
		return ErrSpent
	}
	return nil
}
