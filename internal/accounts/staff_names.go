package accounts

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"

	"github.com/baize/baize/events/event"
)

// staffIDs is the stored record of the id that stands for each member of staff in the log, by name.
type staffIDs map[string]event.Actor

const staffIDsKey = staffKey + "ids"

// StaffActor returns the id under which the log names a member of staff, and makes one at their first act.
func (b *Book) StaffActor(ctx context.Context, name string) (actor event.Actor, err error) {
	if actor = b.staffIDs()[name]; actor != "" {
		return actor, nil
	}
	err = b.change(ctx, func() ([]Entry, error) {
		ids := b.staffIDs()
		actor = cmp.Or(ids[name], event.Staff("s_"+strings.ToLower(rand.Text()[:12])))
		ids[name] = actor
		return []Entry{encode(staffIDsKey, ids)}, nil
	})
	return actor, err
}

func (b *Book) staffIDs() staffIDs {
	if ids := decode[staffIDs](b.value(staffIDsKey)); ids != nil {
		return ids
	}
	return staffIDs{}
}

// StaffName returns the name of a member of staff, or nothing for any other actor. Events of earlier releases hold the name itself.
func (b *Book) StaffName(actor event.Actor) string {
	if !actor.IsStaff() {
		return ""
	}
	for name, id := range b.staffIDs() {
		if id == actor {
			return name
		}
	}
	return strings.TrimPrefix(string(actor), string(event.Staff("")))
}
