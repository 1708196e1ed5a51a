package members

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/projections"
)

// Presence is what the views and the accounts together know of a player's visits.
type Presence struct {
	accounts.Arrival
	// LastSeen is the time of their last move or sign-in, or 0.
	LastSeen event.Time
}

// PresenceOf returns a player's Presence. Someone who has played has come in, whatever their account says.
func (m *Members) PresenceOf(line projections.PlayerLine) Presence {
	arrival := m.accounts.Arrival(line.Player)
	arrival.CameIn = arrival.CameIn || line.PlayedAt != ""
	return Presence{arrival, max(timeOf(line.PlayedAt), m.accounts.SignedInAt(line.Player))}
}

// timeOf reads a time from the views, and gives 0 for none.
func timeOf(text string) (at event.Time) {
	if text != "" {
		_ = at.UnmarshalText([]byte(text)) // the projector wrote it
	}
	return at
}

// directory holds what it takes to search, filter and sort all players. Half of that is in the views and half
// in the accounts, so no index of either could order it. Each search first reads again those who have changed.
type directory struct {
	mu sync.Mutex
	// A player's place is their index in both of these. The traits are kept apart, since a search rules out most players by those alone.
	entries []entry
	traits  []traits
	// orders has the places in the order of each sort that has been asked for. It is nil while the directory must be read whole.
	orders map[Sort][]int32
}

type entry struct {
	player games.PlayerID
	// name is folded.
	name             string
	balance          games.Cents
	joined, lastSeen event.Time
}

// Sort is an order of players. Ties go by name and then by id, so that the pages of a list fit together.
type Sort string

// Names run from A to Z, and the rest from the highest or latest.
const (
	byID       Sort = ""
	byName     Sort = "name"
	byBalance  Sort = "balance"
	byJoining  Sort = "joined"
	byLastSeen Sort = "last_seen"
)

func (s Sort) compare(a, b *entry) (order int) {
	switch s {
	case byID:
		return cmp.Compare(a.player, b.player)
	case byName: // which is how every tie is broken, below
	case byBalance:
		order = cmp.Compare(b.balance, a.balance)
	case byJoining:
		order = cmp.Compare(b.joined, a.joined)
	case byLastSeen:
		order = cmp.Compare(b.lastSeen, a.lastSeen)
	}
	if order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.name, b.name), cmp.Compare(a.player, b.player))
}

func (d *directory) comparePlaces(sort Sort) func(a, b int32) int {
	return func(a, b int32) int { return sort.compare(&d.entries[a], &d.entries[b]) }
}

// order returns all the places in the order of a sort. The caller must not change them.
func (d *directory) order(sort Sort) []int32 {
	if d.orders[sort] == nil {
		d.orders[sort] = lo.RangeFrom(int32(0), len(d.entries))
		slices.SortFunc(d.orders[sort], d.comparePlaces(sort))
	}
	return d.orders[sort]
}

// withIDsFrom returns the places of the players whose ids begin with some text.
func (d *directory) withIDsFrom(start string) []int32 {
	order := d.order(byID)
	firstFrom := func(id string) int {
		at, _ := slices.BinarySearchFunc(order, id, func(place int32, id string) int { return strings.Compare(string(d.entries[place].player), id) })
		return at
	}
	return order[firstFrom(start):firstFrom(start+"~")]
}

// refreshDirectory brings the directory up to the views and the accounts. The caller holds its lock.
func (m *Members) refreshDirectory() (err error) {
	d, views := &m.directory, m.house.Views
	var lines []projections.PlayerLine
	changed, isKnown := views.Listeners.TakeChangedPlayers()
	switch {
	case !isKnown || d.orders == nil:
		d.entries, d.traits, d.orders = nil, nil, map[Sort][]int32{byID: {}}
		lines, err = views.AllPlayerLines()
	case len(changed) > 0:
		lines, err = views.PlayerLines(changed)
	}
	if err != nil {
		d.orders = nil
		return err
	}
	places := make([]int32, len(lines))
	for i, line := range lines {
		if known := d.withIDsFrom(string(line.Player)); len(known) > 0 && d.entries[known[0]].player == line.Player {
			places[i] = known[0]
		} else {
			places[i] = int32(len(d.entries))
			d.entries, d.traits = append(d.entries, entry{}), append(d.traits, 0)
		}
		d.entries[places[i]], d.traits[places[i]] = m.entryOf(line)
	}
	d.reorder(places)
	return nil
}

// reorder puts some changed or new entries where they belong. After many changes, it is quicker to sort afresh.
func (d *directory) reorder(places []int32) {
	const many = 1000
	if len(places) > many {
		clear(d.orders)
	}
	if len(places) == 0 {
		return
	}
	isChanged := make([]bool, len(d.entries))
	for _, place := range places {
		isChanged[place] = true
	}
	for sort, order := range d.orders {
		order = slices.DeleteFunc(order, func(place int32) bool { return isChanged[place] })
		for _, place := range places {
			at, _ := slices.BinarySearchFunc(order, place, d.comparePlaces(sort))
			order = slices.Insert(order, at, place)
		}
		d.orders[sort] = order
	}
}

func (m *Members) entryOf(line projections.PlayerLine) (entry, traits) {
	player, presence := line.Player, m.PresenceOf(line)
	e := entry{player, accounts.Fold(m.accounts.Name(player)), line.Balance, timeOf(line.JoinedAt), presence.LastSeen}
	has := isUnnamed
	if m.accounts.IsNamed(player) {
		has = traitsOfName(e.name)
	}
	switch {
	case m.accounts.IsMember(player) && presence.CameIn:
		has |= isMember | hasComeIn
	case m.accounts.IsMember(player):
		has |= isMember | isWaiting
	case !m.accounts.IsDeleted(player):
		has |= isGuest
	}
	if m.accounts.IsBot(player) {
		has |= isBot
	}
	return e, has
}
