package accounts

import (
	"context"
	"maps"
	"slices"

	"github.com/baize/baize/games"
)

// Former is a deleted account whose ban or live entry still follows its owner.
type Former struct {
	Player games.PlayerID `json:"player"`
	// BanPassed says that its ban has been put on the owner's next account, where staff may since have lifted it.
	BanPassed bool `json:"ban_passed,omitzero"`
}

// hold is the stored list of one person's former accounts, under a keyed hash of their outside id.
type hold []Former

// IdentityHashes returns the keyed hash of each of a player's outside ids. The key is not stored
// with the accounts, so their hashes cannot be tried against guesses.
func (b *Book) IdentityHashes(player games.PlayerID) (all []string) {
	for _, identity := range b.Identities(player) {
		all = append(all, b.tokens.Blind("identity "+identity.Issuer+"\n"+identity.Subject))
	}
	return all
}

// Formers lists the former accounts that are held under a hash.
func (b *Book) Formers(hash string) []Former { return decode[hold](b.value(holdKey + hash)) }

// Holds lists every hash under which an account is held.
func (b *Book) Holds() []string { return slices.Collect(maps.Keys(b.withPrefix(holdKey))) }

// Hold stores a former account under a hash, or updates it there.
func (b *Book) Hold(ctx context.Context, hash string, former Former) error {
	return b.replaceFormer(ctx, hash, former.Player, former)
}

// Release takes a former account from under a hash. The hash is erased with the last one.
func (b *Book) Release(ctx context.Context, hash string, player games.PlayerID) error {
	return b.replaceFormer(ctx, hash, player)
}

func (b *Book) replaceFormer(ctx context.Context, hash string, player games.PlayerID, with ...Former) error {
	return b.change(ctx, func() ([]Record, error) {
		held := append(slices.DeleteFunc(b.Formers(hash), func(f Former) bool { return f.Player == player }), with...)
		if len(held) == 0 {
			return []Record{{Key: holdKey + hash}}, nil
		}
		return []Record{encode(holdKey+hash, hold(held))}, nil
	})
}
