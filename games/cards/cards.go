// Package cards is the 52-card deck, written as the log writes it: AS, TD, and ?? for a hidden card.
package cards

import (
	"strings"

	"github.com/baize/baize/games"
)

// Card is a playing card. The zero Card is Hidden.
type Card int8

// Hidden stands for a card that lies face down.
const Hidden Card = 0

// PerDeck is the number of cards in a deck.
const PerDeck = 52

// Rank runs from Ace, 1, to King, 13.
type Rank int8

// The ranks that rules speak of by name.
const (
	Ace  Rank = 1
	Ten  Rank = 10
	King Rank = 13
)

// Suit counts from 0 in the order clubs, diamonds, hearts, spades.
type Suit int8

// The suits.
const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
)

const (
	rankLetters = "A23456789TJQK"
	suitLetters = "CDHS"
)

// Of makes a card.
func Of(rank Rank, suit Suit) Card { return Card(int8(suit)*13 + int8(rank)) }

// FromValue gives the card that a value in a shuffle of any number of decks stands for.
func FromValue(value int) Card { return Card(value%PerDeck + 1) }

// At reads the card at a place, from 0, in the committed shuffle.
func At(chance games.Chance, decks, place int) Card {
	return FromValue(chance.At(games.DeckLabel, decks*PerDeck, place))
}

// Value is the card's number, from 0, in an unshuffled deck.
func (c Card) Value() int { return int(c) - 1 }

// Rank is the card's rank.
func (c Card) Rank() Rank { return Rank(uint8(c-1)%13 + 1) }

// Suit is the card's suit.
func (c Card) Suit() Suit { return Suit(uint8(c-1) / 13) }

// Red reports whether the card is a diamond or a heart.
func (c Card) Red() bool { return c.Suit() == Diamonds || c.Suit() == Hearts }

func (s Suit) String() string { return suitLetters[s : s+1] }

func (c Card) String() string {
	text, _ := c.MarshalText()
	return string(text)
}

var (
	rankNames = strings.Fields("ace two three four five six seven eight nine ten jack queen king")
	suitNames = strings.Fields("clubs diamonds hearts spades")
)

// Name gives the card as a sentence for a player has it: "the ten of diamonds".
func (c Card) Name() string {
	if c == Hidden {
		return "a face-down card"
	}
	return "the " + rankNames[c.Rank()-Ace] + " of " + suitNames[c.Suit()]
}

// AppendText writes the card's two letters.
func (c Card) AppendText(text []byte) ([]byte, error) {
	if c == Hidden {
		return append(text, "??"...), nil
	}
	return append(text, rankLetters[c.Rank()-1], suitLetters[c.Suit()]), nil
}

// MarshalText writes the card's two letters.
func (c Card) MarshalText() ([]byte, error) { return c.AppendText(nil) }

// UnmarshalText reads a card's two letters.
func (c *Card) UnmarshalText(text []byte) error {
	if string(text) == "??" {
		*c = Hidden
		return nil
	}
	if len(text) == 2 {
		rank, suit := strings.IndexByte(rankLetters, text[0]), strings.IndexByte(suitLetters, text[1])
		if rank >= 0 && suit >= 0 {
			*c = Of(Rank(rank+1), Suit(suit))
			return nil
		}
	}
	return games.Invalid("invalid_card", "%.20q is not a card. Write a rank from %s and a suit from %s, as in \"TD\".",
		text, rankLetters, suitLetters)
}

// Parse reads cards separated by spaces.
func Parse(text string) ([]Card, error) {
	words := strings.Fields(text)
	parsed := make([]Card, len(words))
	for i, word := range words {
		if err := parsed[i].UnmarshalText([]byte(word)); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}

// Join is the reverse of Parse.
func Join(cards []Card) string {
	text := make([]byte, 0, 3*len(cards))
	for i, card := range cards {
		if i > 0 {
			text = append(text, ' ')
		}
		text, _ = card.AppendText(text)
	}
	return string(text)
}

// Stack puts the given cards on top of chance's deck. The rest follow in their shuffled order.
func Stack(chance games.Chance, decks int, top []Card) (games.Chance, error) {
	if decks == 0 {
		return nil, games.Invalid("invalid_deck", "This game has no cards. Practise it with a \"server_seed\".")
	}
	var taken [PerDeck]int
	order := make([]int, 0, decks*PerDeck)
	for _, card := range top {
		if card == Hidden {
			return nil, games.Invalid("invalid_deck", "Every card in a practice deck must be named.")
		}
		taken[card.Value()]++
		if taken[card.Value()] > decks {
			return nil, games.Invalid("invalid_deck", "The deck has %v more often than this table does.", card)
		}
		order = append(order, card.Value())
	}
	for place := range decks * PerDeck {
		value := At(chance, decks, place).Value()
		if taken[value] > 0 {
			taken[value]--
			continue
		}
		order = append(order, value)
	}
	return stacked{chance, order}, nil
}

type stacked struct {
	games.Chance
	order []int
}

func (s stacked) At(label string, n, place int) int {
	if label == games.DeckLabel {
		return s.order[place]
	}
	return s.Chance.At(label, n, place)
}

// For keeps the stacked cards, for a game that makes its client seed from its players'.
func (s stacked) For(clientSeed string) games.Chance {
	return stacked{s.Chance.For(clientSeed), s.order}
}
