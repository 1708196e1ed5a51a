package accounts

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/baize/baize/games"
)

// Name gives a player's name.
func (b *Book) Name(player games.PlayerID) string {
	return cmp.Or(b.value(string(player)), DefaultName(player))
}

// IsNamed reports whether a player has given a name.
func (b *Book) IsNamed(player games.PlayerID) bool { return b.value(string(player)) != "" }

// SetName stores a name that Clean has passed, or none. The one before is erased from the disk.
func (b *Book) SetName(ctx context.Context, player games.PlayerID, name string) error {
	return b.change(ctx, func() ([]Record, error) {
		if name != "" && b.access[player].Deleted {
			return nil, ErrDeleted
		}
		return []Record{{string(player), name}}, nil
	})
}

// ErrNameLocked refuses a player's change of a name that staff have locked.
var ErrNameLocked = games.Forbidden.Refuse("name_locked", "Staff have locked your name. Ask the organiser if you want another.")

// ChooseName is SetName for a name that a player has chosen, here or elsewhere.
func (b *Book) ChooseName(ctx context.Context, player games.PlayerID, name string) error {
	return b.change(ctx, func() ([]Record, error) { return []Record{{string(player), name}}, b.checkChoice(player, name) })
}

func (b *Book) checkChoice(player games.PlayerID, name string) error {
	switch {
	case b.access[player].Deleted:
		return ErrDeleted
	case name == b.Name(player):
	case b.marks[player].NameLocked:
		return ErrNameLocked
	case b.passesForStaff(name):
		return ErrStaffName
	}
	return nil
}

// SetClubName is ChooseName for a club's bot, which sends the name that it knows with every request for a link. It passes
// over a name that is refused, and stores only a changed one, so that it undoes neither a player's own choice nor staff's erasure.
func (b *Book) SetClubName(ctx context.Context, player games.PlayerID, name string) error {
	last := clubName(player, name)
	return b.change(ctx, func() ([]Record, error) {
		if isFit := b.checkChoice(player, name) == nil; !isFit || b.values[last.Key] == last.Value {
			return nil, nil
		}
		return []Record{{string(player), name}, last}, nil
	})
}

// SetFirstName is SetName for a player who has no name, has had none from the club, and is free to have one.
func (b *Book) SetFirstName(ctx context.Context, player games.PlayerID, name string) error {
	return b.change(ctx, func() ([]Record, error) {
		if b.values[string(player)] != "" || b.values[clubNameKey+string(player)] != "" || b.access[player].Deleted || b.marks[player].NameLocked {
			return nil, nil
		}
		return []Record{{string(player), name}, clubName(player, name)}, nil
	})
}

func clubName(player games.PlayerID, name string) Record {
	return Record{clubNameKey + string(player), hashOfName(name)}
}

func hashOfName(name string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(name))) }

// fromList marks the hash of a name that a list gave, which is the same in any case, and with any accents or apostrophe.
const fromList = "list:"

func hashOfListedName(name string) string {
	return fromList + hashOfName(strings.ReplaceAll(Fold(name), "’", "'"))
}

// ClubNameHash gives the hash of the name that the club last gave a player, whatever they are called now. It is empty if the club gave none.
func (b *Book) ClubNameHash(player games.PlayerID) string {
	return b.value(clubNameKey + string(player))
}

// ClubNameHashes lists what ClubNameHash may give for a name.
func ClubNameHashes(name string) []string { return []string{hashOfListedName(name), hashOfName(name)} }
