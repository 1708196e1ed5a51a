package dealer

import (
	"bytes"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
)

// Keeper knows what is in a game's sealed decks and secret moves. The house's keeper has the seed, and knows all of it.
// An auditor's knows what the log has opened, and panics with a NotProvedError when it is asked for anything else.
type Keeper interface {
	SealDeck(deal, cards int) *event.Deck
	// OpenSlot gives the card in a slot, with its salt.
	OpenSlot(deal, cards, slot int) (card int, salt string)
	SealMove(version int, move []byte) *event.SecretMove
	MoveKey(version int) fair.Seed
}

// NotProvedError says what the rules needed, and the log does not have.
type NotProvedError string

func (e NotProvedError) Error() string { return string(e) }

type seedKeeper struct {
	seed   fair.Seed
	layout *fair.Chance
}

// KeeperOf makes the Keeper that has a game's seed. It is not safe for concurrent use.
func KeeperOf(seed fair.Seed) Keeper { return seedKeeper{seed, seed.Layout()} }

func (k seedKeeper) SealDeck(deal, cards int) *event.Deck {
	deck := &event.Deck{Deal: deal, Slots: make([]event.Hash, cards), Cards: make([]event.Hash, cards)}
	for slot := range cards {
		card, salt := k.OpenSlot(deal, cards, slot)
		ofSlot, ofCard := fair.SlotHash(slot, card, salt), fair.CardHash(card, slot, salt)
		deck.Slots[slot], deck.Cards[card] = ofSlot[:], ofCard[:]
	}
	return deck
}

func (k seedKeeper) OpenSlot(deal, cards, slot int) (int, string) {
	return k.layout.At(fair.DeckLabel(deal), cards, slot), k.seed.Salt(deal, slot)
}

func (k seedKeeper) SealMove(version int, move []byte) *event.SecretMove {
	key, padded := k.MoveKey(version), bytes.Repeat([]byte(" "), games.MaxSecretBytes)
	copy(padded, move)
	return &event.SecretMove{KeyHash: key.Commitment(), Text: key.Crypt(padded)}
}

func (k seedKeeper) MoveKey(version int) fair.Seed { return k.seed.MoveKey(version) }
