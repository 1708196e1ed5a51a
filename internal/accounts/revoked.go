package accounts

import (
	"context"
	"encoding/hex"
	"errors"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Everyone stands for all members of staff.
const Everyone = ""

// revokedKey is in hex because a key takes few characters. No player's id begins like it.
func revokedKey(staff string) string { return "revoked.x" + hex.EncodeToString([]byte(staff)) }

// Revoke ends every token issued to a member of staff, or to Everyone, up to a time.
func (b *Book) Revoke(ctx context.Context, staff string, upTo time.Time) error {
	_, err := b.bucket.PutString(ctx, revokedKey(staff), strconv.FormatInt(upTo.UnixMilli(), 10))
	return unavailable(err)
}

// Revoked reports whether a staff token has been revoked.
func (b *Book) Revoked(ctx context.Context, staff string, issued time.Time) (bool, error) {
	for _, whose := range []string{staff, Everyone} {
		entry, err := b.bucket.Get(ctx, revokedKey(whose))
		if errors.Is(err, jetstream.ErrKeyNotFound) {
			continue
		}
		if err != nil {
			return true, unavailable(err)
		}
		if upTo, err := strconv.ParseInt(string(entry.Value()), 10, 64); err != nil || issued.UnixMilli() <= upTo {
			return true, nil
		}
	}
	return false, nil
}
