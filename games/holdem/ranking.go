package holdem

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/baize/baize/games/cards"
)

// Category is a kind of poker hand. A higher one is better.
type Category int

// The categories.
const (
	HighCard Category = iota
	Pair
	TwoPair
	ThreeOfAKind
	Straight
	Flush
	FullHouse
	FourOfAKind
	StraightFlush
)

var categoryNames = [...]string{"high card", "a pair", "two pair", "three of a kind", "a straight", "a flush", "a full house", "four of a kind", "a straight flush"}

func (c Category) String() string { return categoryNames[c] }

// Rank orders five-card hands, and a higher one wins. It holds the category, and then the cards' heights in the order in which they break a tie, four bits each.
type Rank uint32

const (
	handSize    = 5
	bitsAHeight = 4
	aceHigh     = 14
)

// Category is the kind of hand that has this rank.
func (r Rank) Category() Category { return Category(r >> (handSize * bitsAHeight)) }

// height is a card's rank with the ace on top.
func height(card cards.Card) int {
	if card.Rank() == cards.Ace {
		return aceHigh
	}
	return int(card.Rank())
}

// RankOf ranks five cards.
func RankOf(five [handSize]cards.Card) Rank {
	var count [aceHigh + 1]int
	var heights [handSize]int
	isFlush := true
	for i, card := range five {
		heights[i] = height(card)
		count[heights[i]]++
		isFlush = isFlush && card.Suit() == five[0].Suit()
	}
	slices.SortFunc(heights[:], func(a, b int) int { return cmp.Or(count[b]-count[a], b-a) })
	if heights == [handSize]int{aceHigh, 5, 4, 3, 2} { // the one straight in which the ace is low
		heights, count[1] = [handSize]int{5, 4, 3, 2, 1}, 1
	}
	rank := Rank(categoryOf(count[heights[0]], count[heights[3]], heights[0]-heights[4] == 4, isFlush))
	for _, h := range heights {
		rank = rank<<bitsAHeight | Rank(h)
	}
	return rank
}

// categoryOf names a sorted hand by how many cards match its first and its fourth.
func categoryOf(likeFirst, likeFourth int, spansFive, isFlush bool) Category {
	switch {
	case likeFirst == 4:
		return FourOfAKind
	case likeFirst == 3 && likeFourth == 2:
		return FullHouse
	case likeFirst == 3:
		return ThreeOfAKind
	case likeFirst == 2 && likeFourth == 2:
		return TwoPair
	case likeFirst == 2:
		return Pair
	case spansFive && isFlush:
		return StraightFlush
	case isFlush:
		return Flush
	case spansFive:
		return Straight
	}
	return HighCard
}

// Best finds the best five of five to seven cards.
func Best(from []cards.Card) (best Rank, five [handSize]cards.Card) {
	for chosen := range uint(1) << len(from) {
		if bits.OnesCount(chosen) != handSize {
			continue
		}
		var tried [handSize]cards.Card
		for i, rest := 0, chosen; rest != 0; i, rest = i+1, rest&(rest-1) {
			tried[i] = from[bits.TrailingZeros(rest)]
		}
		if rank := RankOf(tried); rank > best {
			best, five = rank, tried
		}
	}
	return best, five
}
