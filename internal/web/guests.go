package web

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/limiter"
)

const (
	// minutesOfJoins is how many minutes of joins at the full rate an address has at once, and gains again in a day.
	minutesOfJoins = 10
	// accountChangeBytes is what a change to an account counts for. It is far more than its size, since accounts stay in memory.
	accountChangeBytes = 32 << 10
)

var errLowDisk = games.Unavailable.Refuse("low_disk", "The house's disk is nearly full, so guests cannot play just now. Tell its organiser.")

// guestLimits bounds what guests, whom anybody can make, add to the disk and to memory.
type guestLimits struct {
	budget    *limiter.Budget
	joinsADay *limiter.Buckets
	diskCheck rate.Sometimes
	diskIsLow atomic.Bool
}

func newGuestLimits(policy Policy) *guestLimits {
	return &guestLimits{
		budget:    limiter.NewBudget(policy.GuestBytes),
		joinsADay: limiter.NewBuckets(minutesOfJoins*policy.Joins, 24*time.Hour, minutesOfJoins*policy.Joins),
		diskCheck: rate.Sometimes{Interval: 100 * time.Millisecond},
	}
}

// checkDisk refuses a guest while the rest of the disk is kept for members, staff and the ends of games.
func (s *Site) checkDisk() error {
	if s.guests.budget == nil {
		return nil
	}
	s.guests.diskCheck.Do(func() {
		low := s.Policy.DiskIsLow()
		if wasLow := s.guests.diskIsLow.Swap(low); low && !wasLow {
			s.Logger.Error("the disk is nearly full, so guests are refused until there is room")
		}
	})
	if s.guests.diskIsLow.Load() {
		return errLowDisk
	}
	return nil
}

// guestBudget is a guest's allowance, which also ends when the disk is nearly full.
type guestBudget struct {
	limiter.Allowance
	lowDisk error
}

func (b guestBudget) Check(now time.Time) error {
	if b.lowDisk != nil {
		return b.lowDisk
	}
	return b.Allowance.Check(now)
}

// budgetOf returns nil for a member, and in a house without a budget.
func (s *Site) budgetOf(c *Call, player games.PlayerID) house.Budget {
	if s.guests.budget == nil || s.Accounts.IsMember(player) {
		return nil
	}
	return guestBudget{s.guests.budget.Of(s.address(c.Echo), player), s.checkDisk()}
}

// withBudget holds a guest's play to their budget. Reading, signing out and deleting the account are never refused.
func (s *Site) withBudget(c *Call) context.Context {
	if plays := c.route.Keyed || c.route.Method == http.MethodPut; !plays || c.route.Access != Players {
		return c.Context
	}
	if budget := s.budgetOf(c, c.Player); budget != nil {
		return house.WithBudget(c.Context, budget)
	}
	return c.Context
}

// chargeAccountChange counts a change to a guest's account against their budget, or refuses it.
func (s *Site) chargeAccountChange(c *Call, player games.PlayerID) error {
	budget, now := s.budgetOf(c, player), s.House.Time()
	if budget == nil {
		return nil
	}
	if err := budget.Check(now); err != nil {
		return err
	}
	budget.Spend(accountChangeBytes, now)
	return nil
}
