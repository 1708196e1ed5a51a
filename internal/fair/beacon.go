package fair

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/cloudflare/circl/sign/bls"
)

// The League of Entropy's drand quicknet chain. Its key is compiled in, because one taken from a
// log or a URL would be the operator's to choose.
const (
	QuicknetHash = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
	quicknetKey  = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc2" +
		"2b0e17e63aaf4bcb5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)

// compressedSize is that of the one form of signature that is accepted. The library also takes an
// uncompressed one, whose hash would be a second outcome for the same round.
const compressedSize = 48

// Chain checks a beacon's rounds. The zero Chain is quicknet; only tests give it another key.
type Chain struct {
	Key *bls.PublicKey[bls.KeyG2SigG1]
}

// RoundMessage is what the beacon signs in a round.
func RoundMessage(round uint64) []byte {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64(nil, round))
	return sum[:]
}

// Randomness checks a round's signature, given in hex, and gives its hash, which stands in for a server seed.
func (c Chain) Randomness(round uint64, signature string) (Seed, error) {
	raw, err := hex.DecodeString(signature)
	if err != nil || len(raw) != compressedSize {
		return Seed{}, errors.New("a beacon signature must be in its compressed form, of 48 bytes")
	}
	if c.Key == nil {
		packed, _ := hex.DecodeString(quicknetKey)
		c.Key = new(bls.PublicKey[bls.KeyG2SigG1])
		if err := c.Key.UnmarshalBinary(packed); err != nil {
			return Seed{}, err
		}
	}
	if !bls.Verify(c.Key, RoundMessage(round), raw) {
		return Seed{}, fmt.Errorf("that is not the beacon's signature of round %d", round)
	}
	return sha256.Sum256(raw), nil
}

// WithDice gives the seed of a draw that the room's dice decide. The operator cannot know the dice, and whoever
// types them cannot know the committed seed, so neither alone can choose the outcome.
func (s Seed) WithDice(dice string) Seed { return sha256.Sum256([]byte(s.Reveal() + ":" + dice)) }
