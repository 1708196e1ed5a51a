package accounts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/baize/baize/events/event"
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

// ActType is something that staff do which the log has no event for.
type ActType string

// The types.
const (
	NameErased     ActType = "name_erased"
	LinkGiven      ActType = "link_given"
	MemberMade     ActType = "member_made"
	TokensRevoked  ActType = "tokens_revoked"
	ViewsRebuilt   ActType = "views_rebuilt"
	EntrantsErased ActType = "entrants_erased"
)

// Act is one of them.
type Act struct {
	// No counts from 1.
	No     int64          `json:"no"`
	At     event.Time     `json:"at"`
	By     event.Actor    `json:"by"`
	Type   ActType        `json:"type"`
	Player games.PlayerID `json:"player,omitzero"`
	Game   games.ID       `json:"game,omitzero"`
	Reason string         `json:"reason,omitzero"`
}

func byNumber(act Act, no int64) int { return int(act.No - no) }

func (b *Book) applyAct(act Act) {
	if at, has := slices.BinarySearchFunc(b.acts, act.No, byNumber); !has {
		b.acts = slices.Insert(b.acts, at, act)
	}
}

// Record keeps an act, and gives it its number.
func (b *Book) Record(ctx context.Context, act Act) error {
	return b.change(ctx, func() ([]Entry, error) {
		act.No = 1
		if len(b.acts) > 0 {
			act.No += b.acts[len(b.acts)-1].No
		}
		return []Entry{encode(fmt.Sprintf("%s%012d", actKey, act.No), act)}, nil
	})
}

// Acts lists those that are wanted, the newest first, from below a number and up to a limit.
func (b *Book) Acts(before int64, limit int, wanted func(Act) bool) (found []Act) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	at, _ := slices.BinarySearchFunc(b.acts, before, byNumber)
	for at--; at >= 0 && len(found) < limit; at-- {
		if wanted(b.acts[at]) {
			found = append(found, b.acts[at])
		}
	}
	return found
}
