// Package fair is the fairness scheme: seeds, their commitments, and the chance they give.
// docs/log-format.md defines it for those who write a checker of their own.
package fair

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
)

// Seed is a server seed. It is a secret until its game is over.
type Seed [32]byte

// ParseSeed reads a seed's 64 hex digits.
func ParseSeed(text string) (Seed, error) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != len(Seed{}) {
		return Seed{}, errors.New("a server seed is 64 hexadecimal digits")
	}
	return Seed(raw), nil
}

// Reveal writes the seed out.
func (s Seed) Reveal() string { return hex.EncodeToString(s[:]) }

// Commitment binds the house to the seed without giving it away.
func (s Seed) Commitment() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// MasterKey makes seeds from nonces. The log holds the nonces, so no seed is ever stored.
type MasterKey [32]byte

// Seed gives the seed that a logged nonce stands for.
func (k MasterKey) Seed(nonce string) Seed {
	mac := hmac.New(sha256.New, k[:])
	mac.Write([]byte(nonce))
	return Seed(mac.Sum(nil))
}

// Check identifies the key without giving it away. No nonce has a space, so this seed is no game's.
func (k MasterKey) Check() string { return k.Seed("key check").Commitment() }

// NewNonce makes 128 random bits, in hex.
func NewNonce() string {
	var raw [16]byte
	rand.Read(raw[:])
	return hex.EncodeToString(raw[:])
}
