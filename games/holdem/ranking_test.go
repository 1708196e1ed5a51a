package holdem

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// TableWith seats players with the given stacks, so that the last of them has the next button.
func TableWith(stacks []games.Cents) *State {
	options := Rules{}.Defaults()
	options.Seats = maxSeats
	s, _ := Rules{}.New(options)
	for i, stack := range stacks {
		Rules{}.Evolve(s, Fact{Type: Sat, Seat: i + 1, Player: games.PlayerID(rune('a' + i))})
		Rules{}.Evolve(s, Fact{Type: BoughtIn, Seat: i + 1, Cents: stack})
	}
	s.hand.number, s.hand.bigBlindSeat = 1, min(len(stacks)-2, 1)
	return s
}

func TestEveryFiveCardHandFallsInItsCategory(t *testing.T) {
	var counts [StraightFlush + 1]int
	ranks := map[Rank]bool{}
	var five [handSize]cards.Card
	var choose func(held, from int)
	choose = func(held, from int) {
		if held == handSize {
			rank := RankOf(five)
			counts[rank.Category()]++
			ranks[rank] = true
			return
		}
		for value := from; value < cards.PerDeck; value++ {
			five[held] = cards.FromValue(value)
			choose(held+1, value+1)
		}
	}
	choose(0, 0)
	if want := [...]int{1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40}; counts != want || len(ranks) != 7462 {
		t.Errorf("the categories have %v hands in %d ranks, want %v in 7462", counts, len(ranks), want)
	}
}

func TestHandsAreOrdered(t *testing.T) {
	var ranks []Rank
	for _, text := range []string{
		"7C 5D 4H 3S 2C", "AC KD QH JS 9C", "2C 2D 5H 4S 3C", "2C 2D AH 4S 3C", "3C 3D 5H 4S 2C", "KC KD QH QS 2C", "KC KD QH QS AC", "AC AD 2H 2S 3C",
		"2C 2D 2H 4S 3C", "AC 2D 3H 4S 5C", "6C 2D 3H 4S 5C", "AC KD QH JS TC", "7C 5C 4C 3C 2C", "2C 2D 2H AS AC", "3C 3D 3H 2S 2C",
		"2C 2D 2H 2S AC", "AC 2C 3C 4C 5C", "AC KC QC JC TC",
	} {
		var five [handSize]cards.Card
		parsed, _ := cards.Parse(text)
		copy(five[:], parsed)
		ranks = append(ranks, RankOf(five))
	}
	if !slices.IsSorted(ranks) || len(slices.Compact(slices.Clone(ranks))) != len(ranks) {
		text, _ := json.Marshal(ranks)
		t.Errorf("these do not rise: %s", text)
	}
}
