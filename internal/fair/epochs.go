package fair

import (
	"strconv"
	"strings"
)

// An Epoch is a stretch of a house's life with a random secret of its own. A new one begins at each
// start of the writer and at each backup. Seeds are derived from the epoch's secret as well as the seed
// key, so no copy of the house knows a seed from after the copy was made.
//
// Epochs count up from 1. Epoch 0 has no secret: it is that of a nonce which names no epoch.
type Epoch int

// NewNonce makes a nonce that names the epoch, as in "7.1f0c…".
func (e Epoch) NewNonce() string { return strconv.Itoa(int(e)) + "." + NewNonce() }

// EpochOf gives the epoch that a nonce names.
func EpochOf(nonce string) Epoch {
	number, _, named := strings.Cut(nonce, ".")
	epoch, err := strconv.Atoi(number)
	if !named || err != nil {
		return 0
	}
	return Epoch(epoch)
}

// EpochSecrets holds the secret of each epoch that has not been erased.
type EpochSecrets map[Epoch]string

// Newest gives the highest epoch, or 0 if there is none.
func (s EpochSecrets) Newest() (newest Epoch) {
	for epoch := range s {
		newest = max(newest, epoch)
	}
	return newest
}

// Seed gives the seed that a logged nonce stands for, unless its epoch's secret has been erased.
func (s EpochSecrets) Seed(key MasterKey, nonce string) (Seed, bool) {
	epoch := EpochOf(nonce)
	if epoch == 0 {
		return key.Seed(nonce), true
	}
	secret, known := s[epoch]
	if !known {
		return Seed{}, false
	}
	return key.Seed(secret + ":" + nonce), true
}
