package audit

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

// repeatable is a kind of value that should occur once in a log.
type repeatable byte

const (
	commitment repeatable = iota
	clientSeed
	gameID
)

// sighting is 15 bytes of a value's hash, its kind and its seq, so that sorting brings repeats
// together, the earliest first.
type sighting [24]byte

const sightingKey = 16

// repeats finds values that occur twice.
type repeats struct{ held []sighting }

func (r *repeats) note(what repeatable, value string, seq int64) {
	sum := sha256.Sum256([]byte(value))
	s := sighting(sum[:])
	s[sightingKey-1] = byte(what)
	binary.BigEndian.PutUint64(s[sightingKey:], uint64(seq))
	r.held = append(r.held, s)
}

// each reports every repeat, with the seq of the value's first sighting.
func (r *repeats) each(report func(what repeatable, first, again int64)) {
	slices.SortFunc(r.held, func(a, b sighting) int { return bytes.Compare(a[:], b[:]) })
	seq := func(s sighting) int64 { return int64(binary.BigEndian.Uint64(s[sightingKey:])) }
	for first, i := 0, 1; i < len(r.held); i++ {
		if bytes.Equal(r.held[i][:sightingKey], r.held[first][:sightingKey]) {
			report(repeatable(r.held[i][sightingKey-1]), seq(r.held[first]), seq(r.held[i]))
		} else {
			first = i
		}
	}
}
