package raffle

import (
	"slices"
	"sync"

	"github.com/baize/baize/games"
)

// roll is a raffle's entries. It is copied by assignment, in constant time: copies share one
// register, and each sees only the entries that were added to that copy.
type roll struct {
	register *register
	entries  List // a prefix of the register's entries
	weight   uint64
}

// register only grows, so what a copy has seen of it can be read without the lock.
type register struct {
	mu      sync.RWMutex
	entries List
	places  map[games.PlayerID]int
}

func newRoll() roll { return roll{register: &register{places: map[games.PlayerID]int{}}} }

// numberOf gives the number of a player's entry, or 0.
func (r *roll) numberOf(player games.PlayerID) int64 {
	r.register.mu.RLock()
	defer r.register.mu.RUnlock()
	if place, entered := r.register.places[player]; entered && place < len(r.entries) {
		return r.entries[place].Number
	}
	return 0
}

// add takes more entries. A copy that is replaying the raffle finds them in the register already. A copy
// that finds other entries there has diverged from the rest, and gets a new register.
func (r *roll) add(more List) {
	if !r.enter(more) {
		all := slices.Concat(r.entries, more)
		*r = newRoll()
		r.enter(all)
	}
}

func (r *roll) enter(more List) bool {
	shared, from, to := r.register, len(r.entries), len(r.entries)+len(more)
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if from == len(shared.entries) {
		shared.entries = append(shared.entries, more...)
		for i, entry := range more {
			if player := entry.Player(); player != "" {
				shared.places[player] = from + i
			}
		}
	} else if to > len(shared.entries) || !slices.Equal(shared.entries[from:to], more) {
		return false
	}
	r.entries, r.weight = shared.entries[:to:to], r.weight+more.Weight()
	return true
}
