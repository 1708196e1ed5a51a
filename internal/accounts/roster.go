package accounts

import (
	"context"
	"slices"
	"strings"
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
	if strings.EqualFold(member.Name, "operator") {
		return games.Refuse("name_taken", "What is done on the server's command line is listed under \"operator\". Choose another name.")
	}
	return b.change(ctx, func() ([]Record, error) {
		staff := b.Staff()
		switch at := slices.IndexFunc(staff, func(m StaffMember) bool { return strings.EqualFold(m.Name, member.Name) }); {
		case at < 0:
			staff = append(staff, member)
		case staff[at].Name != member.Name: // Removing one spelling would leave the other signed in.
			return nil, games.Refuse("name_taken", "%s is on the staff already. Make them a new link, or give someone else a name that differs more.", staff[at].Name)
		case staff[at].Role == member.Role:
			staff[at] = member
		default:
			return nil, games.Refuse("other_role", "%s is an %s already. Remove them first, which ends their sign-ins.", member.Name, staff[at].Role)
		}
		return []Record{encode(rosterKey, staff)}, nil
	})
}
