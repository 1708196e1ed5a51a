package fair

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
)

// This file has the arithmetic of sealed decks and secret moves, which prove what is shown without revealing the seed.

// DeckLabel labels both shuffles of a deal: the house's, of cards into slots, and the public one, of slots into places.
func DeckLabel(deal int) string { return "deck " + strconv.Itoa(deal) }

// Layout gives the secret shuffles by which the house puts each deck's cards into slots.
func (s Seed) Layout() *Chance { return NewChance(s, "layout") }

// Salt hides the card in one slot of one deal.
func (s Seed) Salt(deal, slot int) string {
	salt := MasterKey(s).Seed(fmt.Sprintf("salt %d %d", deal, slot))
	return hex.EncodeToString(salt[:16])
}

// SlotHash binds a slot to its card, and CardHash binds the card to its slot. A deck is sealed with both, so no
// slot can open as two cards, and no card in two slots.
func SlotHash(slot, card int, salt string) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "slot:%d:%d:%s", slot, card, salt))
}

// CardHash is described with SlotHash.
func CardHash(card, slot int, salt string) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "card:%d:%d:%s", card, slot, salt))
}

// MixSeed adds a player's seed to those that will shuffle a deal. soFar is empty before the first.
func MixSeed(soFar, clientSeed string) string {
	sum := sha256.Sum256([]byte(soFar + ":" + clientSeed))
	return hex.EncodeToString(sum[:])
}

// MoveKey is the key of the secret move in one event of a game.
func (s Seed) MoveKey(version int) Seed { return MasterKey(s).Seed("move " + strconv.Itoa(version)) }

// Crypt encrypts or decrypts with AES-256-CTR from a counter of zero, so each key may be used for one text only.
func (s Seed) Crypt(text []byte) []byte {
	block, _ := aes.NewCipher(s[:]) // fails only for a key of another length
	other := make([]byte, len(text))
	cipher.NewCTR(block, make([]byte, aes.BlockSize)).XORKeyStream(other, text)
	return other
}
