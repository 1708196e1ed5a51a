package solver

import "math/bits"

// The table starts at 4 KB, for the many easy deals, and doubles up to 32 MB.
const (
	minSeen = 1 << 9
	maxSeen = 1 << 22
)

// seen is a set of whole keys, not of hashes, since a collision could lose the only win.
type seen struct {
	// cells hold a key plus one, or zero.
	cells []uint64
	count int
}

func (s *seen) full() bool { return s.count >= maxSeen/4*3 }

// add reports whether the key is new. The set must not be full.
func (s *seen) add(key uint64) bool {
	if s.count >= len(s.cells)/4*3 {
		s.grow()
	}
	cell := s.find(key + 1)
	if *cell != 0 {
		return false
	}
	*cell = key + 1
	s.count++
	return true
}

// find gives the cell that holds a value, or the empty one where it belongs.
func (s *seen) find(value uint64) *uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	size := uint64(len(s.cells))
	i, _ := bits.Mul64((value^value>>29)*goldenRatio, size)
	for s.cells[i] != 0 && s.cells[i] != value {
		i = (i + 1) & (size - 1)
	}
	return &s.cells[i]
}

func (s *seen) grow() {
	old := s.cells
	s.cells = make([]uint64, max(minSeen, 2*len(old)))
	for _, value := range old {
		if value != 0 {
			*s.find(value) = value
		}
	}
}
