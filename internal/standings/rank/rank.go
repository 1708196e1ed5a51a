// Package rank says who ranks where. The leaderboards, the standings and the audit all use it.
package rank

import (
	"cmp"
	"sort"
)

// Key is all that decides a finished game's place.
type Key struct {
	// Ranked is false for a game that is listed without a rank.
	Ranked bool
	Score  int64
	// Started is the seq of the game's first event.
	Started int64
}

// Compare puts the higher score first, of equal scores the earlier game, and unranked games last.
func Compare(a, b Key) int {
	switch {
	case a.Ranked && !b.Ranked:
		return -1
	case b.Ranked && !a.Ranked:
		return 1
	}
	return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Started, b.Started))
}

// Of gives the rank of sorted[i], counting from 1, in a list that is in the order of Compare.
// Equal scores share a rank, and an unranked game gets 0.
func Of[T any](sorted []T, i int, keyOf func(T) Key) int {
	key := keyOf(sorted[i])
	if !key.Ranked {
		return 0
	}
	return 1 + sort.Search(i, func(j int) bool { return keyOf(sorted[j]).Score <= key.Score })
}
