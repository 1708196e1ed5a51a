package web

import (
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/proof/audit"
)

// The log names a member of staff by an id. These functions put the name in its place, for callers who are staff.

// NameStaff returns an actor as the caller may see it.
func (s *Site) NameStaff(c *Call, by event.Actor) event.Actor {
	if c.Role == "" {
		return by
	}
	return event.Actor(s.Accounts.WithStaffNames(string(by)))
}

// NameStaffInVerdict returns a copy of a verdict, whose sentences name staff.
func (s *Site) NameStaffInVerdict(c *Call, verdict audit.Verdict) audit.Verdict {
	if c.Role != "" {
		verdict.Checks = slices.Clone(verdict.Checks)
		for i, check := range verdict.Checks {
			verdict.Checks[i].Detail = s.Accounts.WithStaffNames(check.Detail)
		}
	}
	return verdict
}
