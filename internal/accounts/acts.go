package accounts

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// ActType is something that staff do which the log has no event for.
type ActType string

// These are the types of act.
const (
	NameErased      ActType = "name_erased"
	LinkGiven       ActType = "link_given"
	MemberMade      ActType = "member_made"
	MembersInvited  ActType = "members_invited"
	PlayerChanged   ActType = "player_changed"
	TokensRevoked   ActType = "tokens_revoked"
	BackupAsked     ActType = "backup_asked"
	ViewsRebuilt    ActType = "views_rebuilt"
	ClockConfirmed  ActType = "clock_confirmed"
	EntrantsErased  ActType = "entrants_erased"
	SettingsChanged ActType = "settings_changed"
	StaffAdded      ActType = "staff_added"
	// StepTicked has the name of a first step as its reason.
	StepTicked ActType = "step_ticked"
)

// Act is the record of something that staff did outside the log.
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

// RecordAct keeps an act, and gives it its number.
func (b *Book) RecordAct(ctx context.Context, act Act) error {
	return b.change(ctx, func() ([]Record, error) {
		act.No = 1
		if len(b.acts) > 0 {
			act.No += b.acts[len(b.acts)-1].No
		}
		return []Record{encode(fmt.Sprintf("%s%012d", actKey, act.No), act)}, nil
	})
}

// Acts lists the acts that a filter accepts, the newest first, from below a number and up to a limit.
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

// StepNewHouse is the first step in which an admin chooses a new house over an earlier one that could be restored.
const StepNewHouse = "new_house"

// IsTicked reports whether an admin has ticked off a first step.
func (b *Book) IsTicked(step string) bool {
	return len(b.Acts(math.MaxInt64, 1, func(act Act) bool { return act.Type == StepTicked && act.Reason == step })) > 0
}
