package lotto

import (
	"slices"
	"sync"

	"github.com/baize/baize/games"
)

// sold is a ticket as the state keeps it: small, since a draw may hold a million.
type sold struct {
	holder     int32
	white      [WhiteBalls]uint8
	mega       uint8
	multiplier uint8
}

// sales is the tickets that a draw has sold. It is copied by assignment, in constant time: copies
// share one register, and each sees only the tickets that were added to that copy.
type sales struct {
	register *register
	// tickets and players are prefixes of the register's lists.
	tickets []sold
	players []games.PlayerID // in the order of their first tickets
}

// register only grows, so what a copy has seen of it can be read without the lock.
type register struct {
	mu       sync.RWMutex
	tickets  []sold
	players  []games.PlayerID
	holderOf map[games.PlayerID]int32
	held     [][]int32 // for each holder, the places of their tickets
}

func newSales() sales { return sales{register: &register{holderOf: map[games.PlayerID]int32{}}} }

// holding gives a player's place among the holders, and the places of their tickets.
func (s *sales) holding(player games.PlayerID) (holder int32, tickets []int32) {
	r := s.register
	r.mu.RLock()
	defer r.mu.RUnlock()
	holder, known := r.holderOf[player]
	if !known {
		return 0, nil
	}
	seen, _ := slices.BinarySearch(r.held[holder], int32(len(s.tickets)))
	return holder, r.held[holder][:seen]
}

func (s *sales) heldBy(player games.PlayerID) []int32 {
	_, tickets := s.holding(player)
	return tickets
}

// add sells a ticket. A copy that is replaying the draw finds it in the register already. A copy that
// finds another ticket there has diverged from the others, and gets a new register.
func (s *sales) add(player games.PlayerID, ticket sold) {
	if s.enter(player, ticket) {
		return
	}
	own := newSales()
	for _, earlier := range s.tickets {
		own.enter(s.players[earlier.holder], earlier)
	}
	own.enter(player, ticket)
	*s = own
}

func (s *sales) enter(player games.PlayerID, ticket sold) bool {
	r, at := s.register, len(s.tickets)
	r.mu.Lock()
	defer r.mu.Unlock()
	holder, known := r.holderOf[player]
	if at == len(r.tickets) && !known {
		holder = int32(len(r.players))
		r.holderOf[player] = holder
		r.players, r.held = append(r.players, player), append(r.held, nil)
	}
	ticket.holder = holder
	if at == len(r.tickets) {
		r.tickets, r.held[holder] = append(r.tickets, ticket), append(r.held[holder], int32(at))
	} else if !known || r.tickets[at] != ticket {
		return false
	}
	s.tickets, s.players = r.tickets[:at+1], r.players[:max(len(s.players), int(holder)+1)]
	return true
}
