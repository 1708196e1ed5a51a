package admin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// fewPlayers is the most that are looked up one by one. More are met sooner by reading through everyone.
const fewPlayers = 4000

// filteredAndSorted returns the first players that a search finds, with its filter and in its order.
func (s server) filteredAndSorted(c *web.Call, p *playerSearch, most int) ([]games.PlayerID, error) {
	order := playerOrder{server: s, search: p, most: most}
	candidates, isEveryone, err := s.candidates(c, p)
	if err != nil {
		return nil, err
	}
	// The accounts alone know the names, and who is a member or a bot.
	if p.Q != "" && (p.Sort == "" || p.Sort == "name") && p.Who != "came_in" && p.Who != "waiting" {
		keys := lo.Map(candidates, func(player games.PlayerID, _ int) projections.PlayerKey { return projections.PlayerKey{Player: player} })
		if p.Sort == "" {
			return lo.Filter(candidates, func(_ games.PlayerID, i int) bool { return order.passesFilter(keys[i]) }), nil
		}
		return playersOf(order.first(keys)), nil
	}
	if !isEveryone {
		order.places = make(map[games.PlayerID]int, len(candidates))
		for place, player := range candidates {
			order.places[player] = place
		}
	}
	if !isEveryone && len(candidates) <= fewPlayers {
		keys, err := s.Views.KeysOf(candidates, p.Sort)
		return playersOf(order.first(keys)), err
	}
	// An index has these orders, so the list is settled once it holds a player who is beyond its end.
	if (p.Sort == "balance" || p.Sort == "joined" || p.Sort+p.Q == "") && most < fewPlayers {
		keys, err := s.Views.FirstKeys(p.Sort, p.Reverse && p.Sort != "", 10*most)
		found := order.first(keys)
		isBeyond := func(key projections.PlayerKey) bool { return order.byKey(found[most-1].PlayerKey, key) < 0 }
		if err != nil || len(found) == most && slices.ContainsFunc(keys, isBeyond) {
			return playersOf(found), err
		}
	}
	keys, err := s.Views.AllKeys(p.Sort)
	return playersOf(order.first(keys)), cmp.Or(err, games.YieldAfter(c, 8*len(keys)))
}

// candidates lists the only players whom a search can find, if they are known without reading through everyone.
func (s server) candidates(c *web.Call, p *playerSearch) (players []games.PlayerID, isEveryone bool, err error) {
	switch {
	case p.Q != "":
		players, err = s.matching(c, p.Q, math.MaxInt32)
	case p.Who == "bots":
		players = s.Accounts.Bots()
	case p.Who == "" || p.Who == "guests":
		isEveryone = true
	default:
		players = s.Accounts.AllMembers()
	}
	return players, isEveryone, err
}

// playerOrder picks the first players of one search.
type playerOrder struct {
	server
	search *playerSearch
	most   int
	// places has the candidates, the best match first. It is nil if everyone is one.
	places map[games.PlayerID]int
}

type orderedPlayer struct {
	projections.PlayerKey
	foldedName string
}

func playersOf(list []orderedPlayer) []games.PlayerID {
	return lo.Map(list, func(p orderedPlayer, _ int) games.PlayerID { return p.Player })
}

// first filters and sorts some players. It keeps only those who may yet be among the first, so most cost one comparison.
func (o playerOrder) first(keys []projections.PlayerKey) (kept []orderedPlayer) {
	var last *orderedPlayer
	for _, key := range keys {
		if _, isCandidate := o.places[key.Player]; !isCandidate && o.places != nil {
			continue
		}
		if o.search.Sort == "last_seen" {
			key.Key = lastSeen(key.Key, o.Accounts.SignedInAt(key.Player))
		}
		if last != nil && o.byKey(last.PlayerKey, key) < 0 {
			continue
		}
		player := orderedPlayer{key, o.Accounts.FoldedName(key.Player)}
		if last != nil && o.compare(*last, player) < 0 || !o.passesFilter(key) {
			continue
		}
		kept = append(kept, player)
		if len(kept)/2 == o.most {
			slices.SortFunc(kept, o.compare)
			kept, last = kept[:o.most], new(kept[o.most-1])
		}
	}
	slices.SortFunc(kept, o.compare)
	return kept[:min(len(kept), o.most)]
}

func (o playerOrder) passesFilter(key projections.PlayerKey) bool {
	switch player := key.Player; o.search.Who {
	case "members":
		return o.Accounts.IsMember(player)
	case "came_in":
		return o.Accounts.IsMember(player) && cameIn(key.HasPlayed, o.Accounts.Arrival(player))
	case "waiting":
		return o.Accounts.IsMember(player) && !cameIn(key.HasPlayed, o.Accounts.Arrival(player))
	case "guests":
		return !o.Accounts.IsMember(player) && !o.Accounts.IsDeleted(player)
	case "bots":
		return o.Accounts.IsBot(player)
	}
	return true
}

// byKey compares two players without their names. Without a sort, the best matches come first, or else the lowest ids.
func (o playerOrder) byKey(a, b projections.PlayerKey) int {
	switch {
	case o.search.Sort+o.search.Q == "":
		return cmp.Compare(a.Player, b.Player)
	case o.search.Sort == "":
		return cmp.Compare(o.places[a.Player], o.places[b.Player])
	case o.search.Reverse:
		return a.Compare(b)
	}
	return b.Compare(a)
}

// compare breaks ties by name and then by id, so that the pages of a list fit together.
func (o playerOrder) compare(a, b orderedPlayer) int {
	if order := o.byKey(a.PlayerKey, b.PlayerKey); order != 0 {
		return order
	}
	if o.search.Reverse {
		a, b = b, a
	}
	return cmp.Or(strings.Compare(a.foldedName, b.foldedName), cmp.Compare(a.Player, b.Player))
}
