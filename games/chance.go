package games

import "regexp"

// Chance is the randomness that the house committed to. It is read by position and has no cursor,
// so asking twice gives the same answer and a refused move uses up nothing.
type Chance interface {
	// At gives the value at a place, from 0, in the labelled shuffle of 0..n-1.
	// Place 0 is therefore a uniform number below n.
	At(label string, n, place int) int
	// For gives the chance that the same seed yields with another client seed.
	For(clientSeed string) Chance
}

// Below returns chance.At(label, n, 0), a uniform number below n, without allocating a shuffle of n values.
func Below(chance Chance, label string, n uint32) uint32 {
	if own, ok := chance.(interface{ Below(string, uint32) uint32 }); ok {
		return own.Below(label, n)
	}
	return uint32(chance.At(label, int(n), 0))
}

// DeckLabel is the label of the shuffle from which cards are dealt.
const DeckLabel = "deck"

// ErrClientSeed refuses a text that ValidClientSeed does not take.
var ErrClientSeed = Invalid("invalid_client_seed", "A client_seed is 1 to 64 letters, digits, _ or -.")

var clientSeedForm = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// ValidClientSeed reports whether text is 1 to 64 of A-Z, a-z, 0-9, _ and -.
func ValidClientSeed(text string) bool { return clientSeedForm.MatchString(text) }
