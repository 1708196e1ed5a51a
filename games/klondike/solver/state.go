package solver

import (
	"math/bits"

	"github.com/baize/baize/games/cards"
)

// deal is what stays the same throughout a search.
type deal struct {
	draw int
	// piles has each column's face-down cards and the first face-up one, from the bottom.
	piles  [columns][]card
	pileOf [cards.PerDeck]uint8
	// talon is the waste from the bottom and then the stock, an order that drawing never changes.
	talon    [maxTalon]card
	talonBit [cards.PerDeck]uint32
}

// state is a position without the arrangement of its face-up cards, which decides nothing. A card can
// be built exactly if one of its host pair is uncovered. It can go to its foundation exactly if one of
// its own pair is, because whatever covers it can cross to its twin.
type state struct {
	// built are the face-up cards that lie on their hosts, kings at the foot of a column included.
	// bases are the other face-up cards, each the top of what is left of its pile.
	built, bases cardSet
	// talon has a bit for each card of deal.talon that is left, and waste counts those drawn.
	talon  uint32
	waste  uint8
	height [suits]uint8
	// depth counts what is left of each pile, its base included.
	depth [columns]uint8
	// slots counts the uncovered cards of each pair.
	slots [spaces + 1]int8
}

// move takes a card from wherever it is to its foundation, or else to the tableau with all that is on it.
type move struct {
	card card
	home bool
}

func (s *state) won() bool { return s.height == [suits]uint8{ranks, ranks, ranks, ranks} }

func (s *state) isHome(c card) bool { return c.rank() < s.height[c.suit()] }

func (s *state) isNext(c card) bool { return c.rank() == s.height[c.suit()] }

func (d *deal) inTalon(s *state, c card) bool { return s.talon&d.talonBit[c] != 0 }

// key identifies a state exactly, in 62 bits: 17 for the depths, 16 for the foundations and 29 for the
// talon. The other fields follow from these.
func (d *deal) key(s *state) uint64 {
	var key uint64
	for i, depth := range s.depth {
		key = key*uint64(len(d.piles[i])+1) + uint64(depth)
	}
	for _, height := range s.height {
		key = key<<4 | uint64(height)
	}
	key = (key<<maxTalon | uint64(s.talon)) << 5
	if !d.inStep(s) {
		key |= uint64(s.waste)
	}
	return key
}

// legal reports whether a move can be made now, after any draws and any crossing to a twin.
func (d *deal) legal(s *state, m move) bool {
	c := m.card
	switch {
	case d.inTalon(s, c):
		if d.reachable(s)&d.talonBit[c] == 0 {
			return false
		}
		if m.home {
			return s.isNext(c)
		}
	case m.home:
		return s.isNext(c) && (s.built | s.bases).has(c) && s.slots[c.pair()] > 0
	case !s.bases.has(c) && s.height[c.suit()] != c.rank()+1:
		return false
	}
	return s.slots[c.host()] > 0
}

// apply makes a move without checking it. Slots that it lacks go below zero.
func (d *deal) apply(s *state, m move) {
	c := m.card
	switch {
	case s.built.has(c):
		s.unbuild(c)
	case s.bases.has(c):
		s.bases &^= c.set()
		s.slots[c.pair()]--
		s.depth[d.pileOf[c]]--
		d.turnUp(s, d.pileOf[c])
	case s.isHome(c):
		s.height[c.suit()]--
	default:
		s.talon &^= d.talonBit[c]
		s.waste = uint8(bits.OnesCount32(s.talon & (d.talonBit[c] - 1)))
	}
	if m.home {
		s.height[c.suit()]++
	} else {
		s.build(c)
	}
}

func (s *state) build(c card) {
	s.built |= c.set()
	s.slots[c.host()]--
	s.slots[c.pair()]++
}

func (s *state) unbuild(c card) {
	s.built &^= c.set()
	s.slots[c.host()]++
	s.slots[c.pair()]--
}

// turnUp accounts for the top of a pile, which has just been uncovered.
func (d *deal) turnUp(s *state, pile uint8) {
	if s.depth[pile] == 0 {
		s.slots[spaces]++
		return
	}
	c := d.piles[pile][s.depth[pile]-1]
	s.slots[c.pair()]++
	if c.king() && s.depth[pile] == 1 {
		s.depth[pile] = 0
		s.built |= c.set()
	} else {
		s.bases |= c.set()
	}
}

// inStep reports whether the rest of this pass shows only cards that a fresh pass shows too, so that
// the size of the waste does not matter.
func (d *deal) inStep(s *state) bool {
	return d.draw == 1 || s.waste%3 == 0 || int(s.waste) == bits.OnesCount32(s.talon)
}

// reachable gives the bits of the talon's cards that drawing alone can bring to the top of the waste.
func (d *deal) reachable(s *state) uint32 {
	if d.draw == 1 {
		return s.talon
	}
	var found uint32
	for rest, place := s.talon, uint8(1); rest != 0; place++ {
		bit := rest & -rest
		rest ^= bit
		if place%3 == 0 || rest == 0 || place >= s.waste && (place-s.waste)%3 == 0 {
			found |= bit
		}
	}
	return found
}

// draws counts the draws that a legal move has to wait for, turning the waste over included.
func (d *deal) draws(s *state, m move) int {
	if !d.inTalon(s, m.card) {
		return 0
	}
	size, place := bits.OnesCount32(s.talon), 1+bits.OnesCount32(s.talon&(d.talonBit[m.card]-1))
	count := 0
	for waste := int(s.waste); waste != place; count++ {
		if waste == size {
			waste = 0
		} else {
			waste = min(waste+d.draw, size)
		}
	}
	return count
}
