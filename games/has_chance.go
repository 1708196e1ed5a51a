package games

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"time"
)

// HasChance reports whether a one-player game reads its shuffle. The rules do not say, so it plays a few
// games to find out: any that deals, rolls or draws does so long before they end.
func HasChance(kind Kind) bool {
	if own, ok := kind.(interface{ hasChance() bool }); ok {
		return own.hasChance()
	}
	return tryForChance(kind)
}

func (k *kind[O, S, M, F, V]) hasChance() bool {
	k.chanceTried.Do(func() { k.readsChance = tryForChance(k) })
	return k.readsChance
}

func tryForChance(kind Kind) (read bool) {
	const tries, movesATry = 5, 200
	defer func() { _ = recover() }() // a fault in the rules is met, and told, when they are played
	random := rand.New(rand.NewPCG(1, 1))
	for range tries {
		table, err := kind.NewTable(nil)
		if err != nil {
			return false
		}
		turn := Turn{Seat: Seat{Player: "bot", Balance: math.MaxInt64 / 2}, At: time.Unix(0, 0), Chance: notedChance{&read}, ClientSeed: "a"}
		outcome, err := table.Open(turn)
		for moves := 0; err == nil && !read && moves < movesATry; moves++ {
			outcome.Accept()
			listed := table.Moves(turn.Seat)
			if len(listed) == 0 {
				break
			}
			var move json.RawMessage
			for range 8 { // leave is seldom chosen while there is anything else
				if move = listed[random.IntN(len(listed))]; string(move) != `{"type":"`+Leave+`"}` {
					break
				}
			}
			outcome, err = table.Decide(move, turn)
		}
	}
	return read
}

// notedChance shuffles nothing, and notes that it was asked.
type notedChance struct{ read *bool }

func (c notedChance) At(_ string, _, place int) int {
	*c.read = true
	return place
}

func (c notedChance) For(string) Chance { return c }
