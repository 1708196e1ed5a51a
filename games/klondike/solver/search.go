package solver

import (
	"context"
	"math/bits"

	"github.com/baize/baize/games"
)

// checkEvery is how many visits pass between looks at the context: some tens of microseconds.
const checkEvery = 256

// search goes depth first. What it tries from a state depends on the state alone and never on the way
// there, so a state that has been seen need not be tried again.
//
// A loan is a move that only lends a card to the tableau: from a foundation, or at draw 1 from the
// talon, where every card is always within reach. Loans are never tried for their own sake. In a line
// that wins, those that the next other move does not need can be put off until after it: the slots add
// up the same in the end, and loans that add up can always be made, highest rank first. So each step
// of the search is one other move, with the loans that it needs.
type search struct {
	*deal
	ctx    context.Context
	seen   seen
	visits int
	// line leads to the state being visited.
	line []move
	// verdict is empty until the search wins or gives up.
	verdict games.Outlook
}

// visit searches on from a state. Like the methods that it calls, it reports whether the search is
// over. If not, its caller cuts the line back.
func (x *search) visit(s state) bool {
	for m, ok := x.forced(&s); ok; m, ok = x.forced(&s) {
		x.play(&s, m)
	}
	switch {
	case s.won():
		x.verdict = games.Winnable
		return true
	case x.seen.full(), x.visits%checkEvery == 0 && games.Yield(x.ctx) != nil:
		x.verdict = games.Unknown
		return true
	}
	x.visits++
	if !x.seen.add(x.key(&s)) {
		return false
	}
	var options choices
	x.choose(&s, &options)
	for _, option := range options.list[:options.count] {
		if x.try(s, option.move) {
			return true
		}
	}
	return false
}

func (x *search) play(s *state, m move) {
	x.apply(s, m)
	x.line = append(x.line, m)
}

// try makes a move in each way that loans allow.
func (x *search) try(s state, m move) bool {
	if m.home && x.inTalon(&s, m.card) {
		return x.step(s, m, 0)
	}
	// The slot is set aside, so that the loans leave it free.
	s.slots[m.needs()]--
	return x.borrow(s, m, 0)
}

// needs returns the pair of which a move must find an uncovered card.
func (m move) needs() pair {
	if m.home {
		return m.card.pair()
	}
	return m.card.host()
}

// borrow makes up the lowest shortage of slots with either card of its pair. That can only cause
// shortages at higher ranks, so it ends, and any set of loans that is enough includes one that it finds.
func (x *search) borrow(s state, m move, loans cardSet) bool {
	short := m.needs()
	for short <= spaces && s.slots[short] >= 0 {
		short++
	}
	if short == spaces {
		return false
	}
	if short > spaces {
		s.slots[m.needs()]++
		return x.step(s, m, loans)
	}
	for _, c := range short.cards() {
		if !x.lendable(&s, c) {
			continue
		}
		next, more := s, loans|c.set()
		for next.height[c.suit()] > c.rank()+1 {
			above := cardAt(next.height[c.suit()]-1, c.suit())
			x.apply(&next, move{card: above})
			more |= above.set()
		}
		x.apply(&next, move{card: c})
		if x.borrow(next, m, more) {
			return true
		}
	}
	return false
}

func (d *deal) lendable(s *state, c card) bool { return s.isHome(c) || d.draw == 1 && d.inTalon(s, c) }

// step adds the loans, which the state already has, to the line. It then makes the move and searches on.
func (x *search) step(s state, m move, loans cardSet) bool {
	length := len(x.line)
	for loans != 0 {
		highest := card(bits.Len64(uint64(loans)) - 1)
		x.line = append(x.line, move{card: highest})
		loans &^= highest.set()
	}
	// At draw 1, the cards that go before this one may still be in the talon.
	for suit := m.card.suit(); m.home && !s.isNext(m.card); {
		x.play(&s, move{cardAt(s.height[suit], suit), true})
	}
	x.play(&s, m)
	if x.visit(s) {
		return true
	}
	x.line = x.line[:length]
	return false
}
