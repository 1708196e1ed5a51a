package fair

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"slices"
	"strconv"

	"github.com/baize/baize/games"
)

// Chance is the games.Chance of one server seed and one client seed. It is not safe for concurrent use.
type Chance struct {
	seed       Seed
	clientSeed string
	mac        hash.Hash
	// The last two shuffles are kept as far as they have been run. That covers a shoe and its
	// discards, and stays small when a draw asks for a million quick picks.
	recent [2]shuffle
}

// NewChance gives the chance of a pair of seeds.
func NewChance(seed Seed, clientSeed string) *Chance {
	return &Chance{seed: seed, clientSeed: clientSeed}
}

// Reseed changes the client seed in place, which spares a simulation the cost of a new key.
func (c *Chance) Reseed(clientSeed string) {
	c.clientSeed = clientSeed
	for i := range c.recent {
		c.recent[i].moved = c.recent[i].moved[:0]
	}
}

// For gives the chance of the same server seed with another client seed.
func (c *Chance) For(clientSeed string) games.Chance { return NewChance(c.seed, clientSeed) }

// At gives the value at a place in the labelled shuffle of 0..n-1.
func (c *Chance) At(label string, n, place int) int {
	s := &c.recent[0]
	if !s.is(label, n) {
		c.recent[0], c.recent[1] = c.recent[1], c.recent[0]
		if !s.is(label, n) {
			s.start(c.stream(label, s.stream.message), label, n)
		}
	}
	for ; s.final <= place && s.final < n-1; s.final++ {
		other := s.final + int(s.stream.below(uint32(n-s.final)))
		apart := int32(other - s.final)
		s.moved[s.final], s.moved[other] = s.moved[other]+apart, s.moved[s.final]-apart
	}
	return place + int(s.moved[place])
}

// Below gives the label's first number below n.
func (c *Chance) Below(label string, n uint32) uint32 {
	numbers := c.stream(label, nil)
	return numbers.below(n)
}

// shuffle is a Fisher-Yates shuffle that runs forwards, and only as far as it is read.
type shuffle struct {
	label  string
	stream stream
	// moved is each place's value less the place, so that clearing it puts the values in order.
	moved []int32
	final int // the places before this one will not change
}

func (s *shuffle) is(label string, n int) bool { return len(s.moved) == n && s.label == label }

func (s *shuffle) start(numbers stream, label string, n int) {
	s.label, s.stream, s.final = label, numbers, 0
	s.moved = slices.Grow(s.moved[:0], n)[:n]
	clear(s.moved)
}

// stream is one label's numbers: block i is HMAC-SHA256(seed, "client_seed:label:i").
type stream struct {
	mac     hash.Hash
	message []byte // up to the block's number
	blocks  int
	block   [sha256.Size]byte
	unread  int
}

// stream starts a label's numbers, and builds their message in a buffer that is no longer needed.
func (c *Chance) stream(label string, spare []byte) stream {
	if c.mac == nil {
		c.mac = hmac.New(sha256.New, c.seed[:])
	}
	if size := len(c.clientSeed) + len(label) + len("::9999"); cap(spare) < size {
		spare = make([]byte, 0, size)
	}
	message := append(append(spare[:0], c.clientSeed...), ':')
	return stream{mac: c.mac, message: append(append(message, label...), ':')}
}

func (s *stream) next() uint32 {
	if s.unread == 0 {
		s.mac.Reset()
		s.mac.Write(strconv.AppendInt(s.message, int64(s.blocks), 10))
		s.mac.Sum(s.block[:0])
		s.blocks++
		s.unread = len(s.block)
	}
	number := binary.BigEndian.Uint32(s.block[len(s.block)-s.unread:])
	s.unread -= 4
	return number
}

// below skips the few highest numbers, which would favour small results.
func (s *stream) below(n uint32) uint32 {
	limit := 1<<32 - uint64(-n%n)
	for {
		if u := s.next(); uint64(u) < limit {
			return u % n
		}
	}
}
