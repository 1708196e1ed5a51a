package members

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
)

// Search picks players for the staff's list. Every part may be left out.
type Search struct {
	// Text is part of a name, the start of an id, or the last four letters of one. With ByOutsideID it may be an outside id too.
	Text        string
	ByOutsideID bool
	// Who is one of the keys of groups.
	Who string
	// Without a Sort, the best matches come first.
	Sort    Sort
	Reverse bool
}

// traits has a bit for each thing that is true of a player, and above those the bits of the name that they chose.
type traits uint64

const (
	isMember traits = 1 << iota
	hasComeIn
	isWaiting
	isGuest
	isBot
	isUnnamed
	firstNameTrait
)

var groups = map[string]traits{"members": isMember, "came_in": hasComeIn, "waiting": isWaiting, "guests": isGuest, "bots": isBot}

// traitsOfName sets a bit for each byte of a text, and for each pair of bytes. A name has all the bits of any text that it contains.
func traitsOfName(text string) (set traits) {
	const nameTraits = 58
	for i := range len(text) {
		set |= firstNameTrait << (text[i] % nameTraits)
		if i > 0 {
			set |= firstNameTrait << ((text[i-1]*37 + text[i]) % nameTraits)
		}
	}
	return set
}

// criterion is one way in which a search can find a player, who must have all its traits and pass its test.
type criterion struct {
	traits traits
	test   func(*entry) bool
	// among has the places of the only players who can meet it, in the order of their ids.
	among []int32
}

// tagForm matches the four letters of an id as pages show them: "Player 7KQ2", or "Maple #7KQ2".
var tagForm = regexp.MustCompile(`^(?:player\s*([a-z2-7]{0,4})|(?:.*#)?([a-z2-7]{4}))$`)

// criteriaOf lists all that a search's text may stand for, the best match first.
func (m *Members) criteriaOf(s Search) (all []criterion) {
	d := &m.directory
	add := func(wanted traits, test func(*entry) bool) {
		all = append(all, criterion{wanted | groups[s.Who], test, d.order(byID)})
	}
	addByID := func(start string) {
		all = append(all, criterion{groups[s.Who], func(e *entry) bool { return strings.HasPrefix(string(e.player), start) }, d.withIDsFrom(start)})
	}
	if holder := m.accounts.Holder(accounts.Identity{Subject: s.Text}); holder != "" && s.ByOutsideID {
		addByID(string(holder))
	}
	if folded := accounts.Fold(s.Text); folded != "" {
		add(traitsOfName(folded), func(e *entry) bool { return strings.Contains(e.name, folded) })
	}
	lower := strings.ToLower(s.Text)
	switch parts := tagForm.FindStringSubmatch(lower); {
	case parts == nil:
	case parts[2] == "":
		add(isUnnamed, func(e *entry) bool { return strings.HasPrefix(accounts.TagOf(e.player), parts[1]) })
	default:
		add(0, func(e *entry) bool { return accounts.TagOf(e.player) == parts[2] })
	}
	// A short text is not matched against ids, since many would begin with it by chance. An empty one finds everyone.
	if lower == "" || strings.HasPrefix(lower, "p_") || len(lower) >= 6 {
		addByID("p_" + strings.TrimPrefix(lower, "p_"))
	}
	return all
}

// Find lists the first players whom a search finds, up to a number.
func (m *Members) Find(s Search, most int) ([]games.PlayerID, error) {
	d := &m.directory
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := m.refreshDirectory(); err != nil {
		return nil, err
	}
	var places []int32
	if s.Sort == byID {
		places = d.bestMatches(m.criteriaOf(s), most)
	} else {
		places = d.sortedMatches(m.criteriaOf(s), s.Sort, s.Reverse, most)
	}
	return lo.Map(places, func(place int32, _ int) games.PlayerID { return d.entries[place].player }), nil
}

// bestMatches lists the players who meet the first criterion, then those who meet only the second, and so on.
func (d *directory) bestMatches(criteria []criterion, most int) (places []int32) {
	for i, c := range criteria {
		for _, place := range c.among {
			if d.traits[place]&c.traits != c.traits || !c.test(&d.entries[place]) || d.meetsAny(place, criteria[:i]) {
				continue
			}
			places = append(places, place)
			if len(places) == most {
				return places
			}
		}
	}
	return places
}

// sortedMatches sorts the matches if there are few. Where there are many, the first are soon met along the sort's own order.
func (d *directory) sortedMatches(criteria []criterion, sort Sort, reverse bool, most int) (places []int32) {
	const many = 200
	order := d.bestMatches(criteria, many)
	if len(order) < many {
		slices.SortFunc(order, d.comparePlaces(sort))
	} else {
		order = d.order(sort)
	}
	for i := 0; i < len(order) && len(places) < most; i++ {
		place := order[i]
		if reverse {
			place = order[len(order)-1-i]
		}
		if d.meetsAny(place, criteria) {
			places = append(places, place)
		}
	}
	return places
}

func (d *directory) meetsAny(place int32, criteria []criterion) bool {
	return slices.ContainsFunc(criteria, func(c criterion) bool { return d.traits[place]&c.traits == c.traits && c.test(&d.entries[place]) })
}
