package accounts

import (
	"context"
	"slices"

	"github.com/baize/baize/games"
)

// maxReadApart limits ReadNotices.Also. Past it, the notices that were passed over longest ago count as read.
const maxReadApart = 1000

// ReadNotices says which of a player's notices they have read. It is kept here, and not in the views, so that it
// outlasts a rebuild, and not in the log, which would show everyone when they looked.
type ReadNotices struct {
	// Through is the id up to which all are read. Also lists the later ones that are, in order.
	Through int64   `json:"through"`
	Also    []int64 `json:"also,omitzero"`
}

// Has reports whether a notice is read.
func (r ReadNotices) Has(id int64) bool { return id <= r.Through || slices.Contains(r.Also, id) }

// With returns the notices that are read in either.
func (r ReadNotices) With(more ReadNotices) ReadNotices {
	r.Also = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.Also, more.Also))))
	r.Through = max(r.Through, more.Through)
	if len(r.Also) > maxReadApart {
		r.Through = max(r.Through, r.Also[len(r.Also)-maxReadApart-1])
	}
	r.Also = slices.DeleteFunc(r.Also, func(id int64) bool { return id <= r.Through })
	return r
}

// ReadNotices returns what a player has read.
func (b *Book) ReadNotices(player games.PlayerID) ReadNotices {
	return decode[ReadNotices](b.value(readKey + string(player)))
}

// MarkRead adds to what a player has read. It stores nothing if that is no change.
func (b *Book) MarkRead(ctx context.Context, player games.PlayerID, more ReadNotices) error {
	return b.change(ctx, func() ([]Record, error) {
		before := b.ReadNotices(player)
		after := before.With(more)
		if b.access[player].Deleted || after.Through == before.Through && slices.Equal(after.Also, before.Also) {
			return nil, nil
		}
		return []Record{encode(readKey+string(player), after)}, nil
	})
}
