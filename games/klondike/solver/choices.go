package solver

import "math/bits"

// forced finds a move to a foundation that cannot turn a win into a loss.
func (d *deal) forced(s *state) (move, bool) {
	for suit, height := range s.height {
		if height == ranks {
			continue
		}
		c := cardAt(height, uint8(suit))
		var harmless bool
		switch {
		case s.built.has(c):
			// A loan (see search) brings the card back down if the tableau needs it later.
			harmless = s.slots[c.pair()] > 0
		case s.bases.has(c):
			harmless = s.slots[c.pair()] > 0 && s.safe(c)
		case d.inTalon(s, c):
			// At draw 3, taking a card shifts those after it and gives up the rest of the pass. Neither
			// matters if it is the last card and the pass shows nothing that a fresh one does not.
			harmless = s.safe(c) && (d.draw == 1 || s.talon>>1 < d.talonBit[c] && d.inStep(s))
		}
		if harmless {
			return move{c, true}, true
		}
	}
	return move{}, false
}

// safe reports whether the tableau has no use for a card that is next for its foundation: all that
// could be built on it, and on those in turn, is on a foundation or next for one. A line that builds
// such cards wins as well by sending them there, or leaving them there, at the same moment.
func (s *state) safe(c card) bool {
	suit, rank := c.suit(), c.rank()
	return min(s.height[suit^2], s.height[suit^3])+1 >= rank && s.height[suit^1]+2 >= rank
}

// promise is a move's priority: the highest is tried first. It affects how soon a win is found, and not whether one is.
type promise uint8

const (
	idleSpace promise = iota
	swapTwins
	buildFromTalon
	homeAfterTalon
	homeFromTalon
	wantedSpace
	safeFromTalon
	hostFromTalon
	// turnsUp is for a move that uncovers a face-down card. The depth of its pile is added to it.
	turnsUp
)

type choice struct {
	move
	promise promise
}

// choices are kept in order. There is room for every base, a card for each foundation, and the 16
// cards of the talon that draw 3 can reach at most.
type choices struct {
	list  [columns + suits + 16]choice
	count int
}

func (o *choices) add(m move, p promise) {
	i := o.count
	for ; i > 0 && o.list[i-1].promise < p; i-- {
		o.list[i] = o.list[i-1]
	}
	o.list[i] = choice{m, p}
	o.count++
}

// choose lists the moves worth trying, other than loans. Some may lack a slot that no loans can supply.
func (d *deal) choose(s *state, options *choices) {
	d.chooseHome(s, options)
	d.chooseBases(s, options)
	if d.draw != 1 {
		d.chooseTalon(s, options)
	}
}

func (d *deal) mayHaveSlot(s *state, p pair) bool {
	return s.slots[p] > 0 || p != spaces && (d.lendable(s, p.cards()[0]) || d.lendable(s, p.cards()[1]))
}

// chooseHome lists the moves from the tableau to the foundations.
func (d *deal) chooseHome(s *state, options *choices) {
	for suit, rank := range s.height {
		// At draw 1 a card loses nothing by waiting in the talon until one from the tableau follows it.
		for d.draw == 1 && rank < ranks && d.inTalon(s, cardAt(rank, uint8(suit))) {
			rank++
		}
		c := cardAt(rank, uint8(suit))
		if !(s.built | s.bases).has(c) || !d.mayHaveSlot(s, c.pair()) {
			continue
		}
		p := homeAfterTalon
		switch {
		case s.bases.has(c) && s.depth[d.pileOf[c]] > 1:
			p = turnsUp + promise(s.depth[d.pileOf[c]])
		case s.bases.has(c):
			p = wantedSpace
		case s.isNext(c):
			p = swapTwins
		}
		options.add(move{c, true}, p)
	}
}

// chooseBases lists the moves of whole runs.
func (d *deal) chooseBases(s *state, options *choices) {
	for i, depth := range s.depth {
		if depth == 0 {
			continue
		}
		m := move{card: d.piles[i][depth-1]}
		switch {
		case !d.mayHaveSlot(s, m.card.host()):
		case depth > 1:
			options.add(m, turnsUp+promise(depth))
		case s.slots[spaces] == 0 && kings&^s.built != 0:
			options.add(m, wantedSpace)
		case int(s.slots[spaces]) < bits.OnesCount64(uint64(kings&^s.built)):
			// Once every king has a space or a column, another space is of no use.
			options.add(m, idleSpace)
		}
	}
}

// chooseTalon lists the moves from the talon at draw 3, where any may be needed just to shift the rest.
func (d *deal) chooseTalon(s *state, options *choices) {
	var wanted uint32
	for rest := s.bases; rest != 0; rest &= rest - 1 {
		wanted |= 1 << card(bits.TrailingZeros64(uint64(rest))).host()
	}
	for rest := d.reachable(s); rest != 0; {
		i := bits.Len32(rest) - 1
		rest ^= 1 << i
		c := d.talon[i]
		if s.isNext(c) {
			if s.safe(c) {
				// Building it instead would leave the same talon, and gain nothing.
				options.add(move{c, true}, safeFromTalon)
				continue
			}
			options.add(move{c, true}, homeFromTalon)
		}
		switch {
		case !d.mayHaveSlot(s, c.host()):
		case wanted&(1<<c.pair()) != 0 && s.slots[c.pair()] == 0:
			options.add(move{card: c}, hostFromTalon)
		default:
			options.add(move{card: c}, buildFromTalon)
		}
	}
}
