// Package members keeps one person to one membership. A ban and a live entry follow an outside id
// past the deletion of its account, by a keyed hash that is kept only for as long as they last.
package members

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/jobs"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Members admits, enters and deletes the players of one house.
type Members struct {
	house    *house.House
	accounts *accounts.Book
	entered  []EnteredBy
	// locks make a player's deletion wait for an entry that is under way, so that the deletion sees it.
	locks     house.Locks[games.PlayerID]
	directory directory
}

// EnteredBy lists what a player has entered in one feature, leaving out what is over.
type EnteredBy func(games.PlayerID) ([]games.ID, error)

// New makes the Members of a house. It takes an EnteredBy for each feature that a person may enter only once.
func New(h *house.House, book *accounts.Book, entered ...EnteredBy) *Members {
	return &Members{house: h, accounts: book, entered: entered}
}

// Admit gives a wallet to a player who has claimed an identity, unless they have one, and passes on the ban of
// a former account. It comes before they are given a way in, and a try that is cut off is finished by the next.
func (m *Members) Admit(ctx context.Context, player games.PlayerID) (isNew bool, err error) {
	if isNew, err = m.house.JoinOnce(ctx, player); err != nil {
		return false, err
	}
	for _, hash := range m.accounts.IdentityHashes(player) {
		for _, former := range m.accounts.Formers(hash) {
			if err := m.passBan(ctx, hash, former, player); err != nil {
				return false, err
			}
		}
	}
	return isNew, nil
}

// passBan bans a player by the same member of staff, and for the same reason, as their former account.
func (m *Members) passBan(ctx context.Context, hash string, former accounts.Former, player games.PlayerID) error {
	if former.BanPassed || former.Player == player {
		return nil
	}
	acts, err := m.house.Views.Acts([2]event.Actor{}, former.Player, projections.Seqs{Before: math.MaxInt64}, -1)
	last := slices.IndexFunc(acts, func(a projections.Act) bool { return a.Type == event.Banned || a.Type == event.Unbanned })
	if err != nil || last < 0 || acts[last].Type == event.Unbanned {
		return err
	}
	_, err = m.house.Ban(ctx, player, house.Act{By: acts[last].By, Reason: acts[last].Reason})
	if err != nil && !errors.Is(err, house.ErrAlreadyBanned) {
		return err
	}
	return m.accounts.Hold(ctx, hash, accounts.Former{Player: former.Player, BanPassed: true})
}

// Why a player may not enter.
var (
	errGuest   = games.Forbidden.Refuse("members_only", "Only members can enter this, and you are playing as a guest. Sign in as a member, or ask the organiser for a link.")
	errEntered = games.Refuse("already_entered", "You entered this with an account that you have since deleted. Each member enters once.")
)

// Enter calls enter if a player may enter what id names. The feature itself refuses a player's own second entry.
func (m *Members) Enter(
	ctx context.Context, player games.PlayerID, id games.ID, membersOnly bool, enter func(context.Context) (replay.Game, error),
) (replay.Game, error) {
	defer m.locks.Lock(player)()
	switch {
	case m.accounts.IsDeleted(player):
		return replay.Game{}, accounts.ErrSignedOut
	case membersOnly && !m.accounts.IsMember(player):
		return replay.Game{}, errGuest
	}
	for _, hash := range m.accounts.IdentityHashes(player) {
		for _, former := range m.accounts.Formers(hash) {
			entered, err := m.liveEntries(former.Player)
			if err != nil {
				return replay.Game{}, err
			}
			if former.Player != player && slices.Contains(entered, id) {
				return replay.Game{}, errEntered
			}
		}
	}
	return enter(context.WithoutCancel(ctx)) // the lock must outlast the entry, even if its caller leaves
}

// liveEntries lists all that a player has entered and that is not over.
func (m *Members) liveEntries(player games.PlayerID) (ids []games.ID, err error) {
	for _, enteredBy := range m.entered {
		some, err := enteredBy(player)
		if err != nil {
			return nil, err
		}
		ids = append(ids, some...)
	}
	return ids, nil
}

// mustHold reports whether an account has a ban or a live entry that must follow its owner.
func (m *Members) mustHold(former accounts.Former) (bool, error) {
	wallet, err := m.house.Views.Wallet(former.Player)
	if errors.Is(err, projections.ErrNotFound) {
		return false, nil
	}
	if err != nil || wallet.Banned && !former.BanPassed {
		return true, err
	}
	entered, err := m.liveEntries(former.Player)
	return len(entered) > 0, err
}

// Delete frees a player's seats and deletes their account. The deletion comes last, so that the player can try again after a crash.
func (m *Members) Delete(ctx context.Context, player games.PlayerID) error {
	defer m.locks.Lock(player)()
	if err := m.house.AwaitViews(ctx); err != nil {
		return err
	}
	if err := m.leaveTables(ctx, player); err != nil {
		return err
	}
	former := accounts.Former{Player: player}
	hold, err := m.mustHold(former)
	if err != nil {
		return err
	}
	if hold {
		for _, hash := range m.accounts.IdentityHashes(player) {
			if err := m.accounts.Hold(ctx, hash, former); err != nil {
				return err
			}
		}
	}
	return m.accounts.Delete(ctx, player)
}

// leaveTables leaves each table at which a player sits. A table may refuse, as it does for a banned player, and its clock then frees the seat.
func (m *Members) leaveTables(ctx context.Context, player games.PlayerID) error {
	live, err := m.house.Views.Games(projections.GameFilter{Player: player, Over: new(false), Limit: -1})
	for _, game := range live {
		if game.Seated {
			_, failure := m.house.Play(ctx, house.Move{Game: game.ID, Player: player, Move: event.LeaveMove})
			if errors.Is(failure, games.ErrUnavailable) {
				return failure
			}
		}
	}
	return err
}

// Jobs calls ReleaseEnded once a minute.
func (m *Members) Jobs() []jobs.Job {
	return []jobs.Job{{Failure: "the hashes of deleted members could not be checked, and will be tried again", Every: time.Minute, Run: m.ReleaseEnded}}
}

// ReleaseEnded erases the hashes whose bans and entries have all ended.
func (m *Members) ReleaseEnded(ctx context.Context) error {
	if err := m.house.AwaitViews(ctx); err != nil {
		return err
	}
	for _, hash := range m.accounts.Holds() {
		for _, former := range m.accounts.Formers(hash) {
			hold, err := m.mustHold(former)
			if err == nil && !hold {
				err = m.accounts.Release(ctx, hash, former.Player)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
