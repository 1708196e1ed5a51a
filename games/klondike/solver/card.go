package solver

import "github.com/baize/baize/games/cards"

const (
	ranks = 13
	suits = 4
)

// card numbers the deck by rank, then colour, then suit, so that a card's twin, the other of its rank
// and colour, differs from it in the lowest bit.
type card uint8

// suitOrder renumbers cards.Suit with the black suits first.
var suitOrder = [suits]uint8{cards.Clubs: 0, cards.Spades: 1, cards.Diamonds: 2, cards.Hearts: 3}

func cardOf(c cards.Card) card { return cardAt(uint8(c.Rank()-1), suitOrder[c.Suit()]) }

func cardAt(rank, suit uint8) card { return card(rank*suits + suit) }

// rank counts from 0, so it is also the height of the foundation that the card goes on.
func (c card) rank() uint8 { return uint8(c / suits) }

func (c card) suit() uint8 { return uint8(c % suits) }

func (c card) king() bool { return c.rank() == ranks-1 }

func (c card) pair() pair { return pair(c / 2) }

// host is the pair that the card can be built on.
func (c card) host() pair { return min((c.pair()+2)^1, spaces) }

// pair is a card and its twin, which the tableau does not tell apart.
type pair uint8

// spaces stands for the empty columns, as the pair that kings are built on.
const spaces pair = 2 * ranks

func (p pair) cards() [2]card { return [2]card{card(2 * p), card(2*p + 1)} }

// cardSet has a bit for each card.
type cardSet uint64

const kings cardSet = 0xf << (suits * (ranks - 1))

func (c card) set() cardSet { return 1 << c }

func (s cardSet) has(c card) bool { return s&c.set() != 0 }
