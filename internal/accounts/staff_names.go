package accounts

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"strings"

	"github.com/baize/baize/events/event"
)

// staffIDs is the stored record of the id that stands for each member of staff in the log, by name.
type staffIDs map[string]event.Actor

const (
	staffIDsKey   = staffKey + "ids"
	staffIDPrefix = "staff:s_"
)

// StaffActor returns the id under which the log names a member of staff, and makes one at their first act.
func (b *Book) StaffActor(ctx context.Context, name string) (actor event.Actor, err error) {
	actor = b.staffIDs()[name]
	if actor != "" {
		return actor, nil
	}
	err = b.change(ctx, func() ([]Record, error) {
		ids := b.staffIDs()
		actor = cmp.Or(ids[name], event.Actor(staffIDPrefix+strings.ToLower(rand.Text()[:12])))
		ids[name] = actor
		return []Record{encode(staffIDsKey, ids)}, nil
	})
	return actor, err
}

func (b *Book) staffIDs() staffIDs {
	if ids := decode[staffIDs](b.value(staffIDsKey)); ids != nil {
		return ids
	}
	return staffIDs{}
}

// StaffActors lists how the log may name a member of staff: by id, and in events of earlier releases by name.
// A name that nobody has exactly is matched whatever its case.
func (b *Book) StaffActors(name string) [2]event.Actor {
	ids := b.staffIDs()
	for _, known := range slices.Sorted(maps.Keys(ids)) {
		if ids[name] == "" && strings.EqualFold(known, name) {
			name = known
		}
	}
	return [2]event.Actor{cmp.Or(ids[name], event.Staff(name)), event.Staff(name)}
}

// WithStaffNames replaces each staff id in a text, or in an actor, by "staff:" and the name.
func (b *Book) WithStaffNames(text string) string {
	if !strings.Contains(text, staffIDPrefix) {
		return text
	}
	for name, id := range b.staffIDs() {
		text = strings.ReplaceAll(text, string(id), string(event.Staff(name)))
	}
	return text
}

// StaffName returns the bare name of a member of staff.
func (b *Book) StaffName(staff event.Actor) string {
	return strings.TrimPrefix(b.WithStaffNames(string(staff)), string(event.Staff("")))
}
