package solver

import "math/bits"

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
