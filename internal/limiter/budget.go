package limiter

import (
	"sync"
	"time"

	"github.com/baize/baize/games"
)

// These are thousandths of an address's budget. The last 50 are left for joins, which have a limit of their own.
const (
	// A guest who has spent more than lightUse is stopped when the address has spent heavyUsersStop.
	lightUse       = 1
	heavyUsersStop = 800
	everyoneStops  = 950
)

// ErrOverBudget refuses a guest whose address has stored too much.
var ErrOverBudget = games.TooMany.Refuse("over_budget",
	"Guests on your network have played more in a day than this house stores for them. Try again later, or ask its organiser to make you a member.")

// Budget limits the bytes that the guests of each address add to the disk in any 24 hours. Its last part is
// kept for guests who have used little, so that a few programs cannot stop the play of a whole room.
type Budget struct {
	thousandth        int64
	addresses, guests perCaller[*spending]
}

// NewBudget returns nil for 0 bytes.
func NewBudget(bytes int64) *Budget {
	if bytes == 0 {
		return nil
	}
	fresh := func() *spending { return new(spending) }
	return &Budget{bytes / 1000, newPerCaller(fresh), newPerCaller(fresh)}
}

// Allowance is one guest's part of a Budget.
type Allowance struct {
	thousandth   int64
	address, own *spending
}

// Of returns the allowance of a guest who is at an address.
func (b *Budget) Of(address string, guest games.PlayerID) Allowance {
	return Allowance{b.thousandth, b.addresses.of(address), b.guests.of(string(guest))}
}

// Check returns ErrOverBudget if the guest may store nothing now.
func (a Allowance) Check(now time.Time) error {
	spent := a.address.add(0, now) / a.thousandth
	if spent >= everyoneStops || spent >= heavyUsersStop && a.own.add(0, now) > lightUse*a.thousandth {
		return ErrOverBudget
	}
	return nil
}

// Spend counts bytes that have been stored.
func (a Allowance) Spend(bytes int, now time.Time) {
	a.address.add(bytes, now)
	a.own.add(bytes, now)
}

// spending counts bytes in this hour and the 24 before it. A token bucket could not give a
// room the whole budget in one evening without allowing twice as much in a day.
type spending struct {
	mu       sync.Mutex
	byHour   [25]int64
	lastHour int64
	total    int64
}

// add counts bytes, and returns the total.
func (s *spending) add(bytes int, now time.Time) int64 {
	const hours = int64(len(s.byHour))
	s.mu.Lock()
	defer s.mu.Unlock()
	thisHour := now.Unix() / 3600
	for s.lastHour = max(s.lastHour, thisHour-hours); s.lastHour < thisHour; s.lastHour++ {
		s.total -= s.byHour[(s.lastHour+1)%hours]
		s.byHour[(s.lastHour+1)%hours] = 0
	}
	s.byHour[s.lastHour%hours] += int64(bytes)
	s.total += int64(bytes)
	return s.total
}
