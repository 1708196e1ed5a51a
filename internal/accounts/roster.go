package accounts

import (
	"context"
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
)

const rosterKey = staffKey + "roster"

// StaffMember is someone whom an admin has added to the staff.
type StaffMember struct {
	Name     string    `json:"name"`
	Role     keys.Role `json:"role" enum:"admin,organiser,auditor"`
	LinkedAt time.Time `json:"linked_at" doc:"When their latest link was made."`
}

// Staff lists those who have been added and not revoked since. So every way of revoking also removes them,
// and they stay removed after a restore.
func (b *Book) Staff() []StaffMember {
	return slices.DeleteFunc(decode[[]StaffMember](b.value(rosterKey)), func(m StaffMember) bool { return b.revoked(m.Name, m.LinkedAt) })
}

// AddStaff adds someone, or notes a new link of someone who has that role already.
func (b *Book) AddStaff(ctx context.Context, member StaffMember) error {
	return b.change(ctx, func() ([]Record, error) {
		staff := b.Staff()
		switch at := slices.IndexFunc(staff, func(m StaffMember) bool { return m.Name == member.Name }); {
		case at < 0:
			staff = append(staff, member)
		case staff[at].Role == member.Role:
			staff[at] = member
		default:
			return nil, games.Refuse("other_role", "%s is an %s already. Remove them first, which ends their sign-ins.", member.Name, staff[at].Role)
		}
		return []Record{encode(rosterKey, staff)}, nil
	})
}
