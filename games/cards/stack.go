package cards

import "github.com/baize/baize/games"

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
