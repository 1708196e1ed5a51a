package members

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/sheet/roster"
)

// Doubt is a person on a list who may or may not be a member already.
type Doubt struct {
	Listed  string      `json:"listed" doc:"Their name, number and address, as the list has them."`
	Members []Candidate `json:"members" doc:"Those who have the same name under another id, or the same id under another name."`
}

// Candidate is a member whom a person on a list may be.
type Candidate struct {
	ID        games.PlayerID `json:"id"`
	Name      string         `json:"name"`
	OutsideID string         `json:"outside_id"`
}

// Decision settles a doubt.
type Decision struct {
	Listed string         `json:"listed" doc:"As the doubt has it."`
	Member games.PlayerID `json:"member,omitzero" doc:"The member who they are, who is then also known by the list's id. Left out, they are someone new."`
}

// sharedID matches the outside id of someone who shares a number or an address, as a couple may.
var sharedID = regexp.MustCompile(`^(.*) <(.+)>$`)

// splitID takes the name off a shared id. An id is the same in any case.
func splitID(outsideID string) (name, id string) {
	if parts := sharedID.FindStringSubmatch(outsideID); parts != nil {
		return parts[1], strings.ToLower(parts[2])
	}
	return "", strings.ToLower(outsideID)
}

// looseName is the same for "Zoë Maple" and "MAPLE, Zoe".
func looseName(name string) string {
	words := strings.FieldsFunc(accounts.Fold(name), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	slices.Sort(words)
	return strings.Join(words, " ")
}

type memberIndex map[string][]games.PlayerID

func (x memberIndex) add(key string, player games.PlayerID) {
	if key != "" {
		x[key] = append(x[key], player)
	}
}

// matching is one list on its way to being matched with the members.
type matching struct {
	book *accounts.Book
	// byClubName goes by the hashes of names that the club gave. byLooseName also has those that members chose, which prove nothing.
	byID, byClubName, byLooseName memberIndex
	// claimed are the members whom a row has been found to be.
	claimed map[games.PlayerID]bool
}

func newMatching(book *accounts.Book) *matching {
	m := &matching{book, memberIndex{}, memberIndex{}, memberIndex{}, map[games.PlayerID]bool{}}
	for _, player := range slices.Sorted(slices.Values(book.ClubMembers())) {
		m.byClubName.add(book.ClubNameHash(player), player)
		m.byLooseName.add(looseName(book.Name(player)), player)
		for _, outsideID := range book.OutsideIDs(player) {
			name, id := splitID(outsideID)
			m.byID.add(id, player)
			m.byLooseName.add(looseName(cmp.Or(name, id)), player)
		}
	}
	return m
}

// unclaimed lists the members under some keys whom no row has claimed yet.
func (m *matching) unclaimed(index memberIndex, keys ...string) []games.PlayerID {
	found := lo.FlatMap(keys, func(key string, _ int) []games.PlayerID { return index[strings.ToLower(key)] })
	return slices.DeleteFunc(lo.Uniq(found), func(player games.PlayerID) bool { return m.claimed[player] })
}

func (m *matching) holders(row roster.Member) []games.PlayerID {
	return m.unclaimed(m.byID, row.IDs()...)
}

func (m *matching) namesakes(row roster.Member) []games.PlayerID {
	name := cmp.Or(row.Name, row.StandInName())
	return lo.Union(m.unclaimed(m.byClubName, accounts.ClubNameHashes(name)...), m.unclaimed(m.byLooseName, looseName(name)))
}

// withIDAndName finds the member who has both a row's id and its name. The name is the id of a row that has no other.
func (m *matching) withIDAndName(row roster.Member) games.PlayerID {
	if len(row.IDs()) == 0 {
		return lo.FirstOrEmpty(m.unclaimed(m.byID, row.Name))
	}
	namesakes := m.namesakes(row)
	return lo.FindOrElse(m.holders(row), "", func(holder games.PlayerID) bool { return slices.Contains(namesakes, holder) })
}

// withIDAlone finds the member who has a row's id, where the club has not given two names to compare.
func (m *matching) withIDAlone(row roster.Member) games.PlayerID {
	return lo.FindOrElse(m.holders(row), "", func(holder games.PlayerID) bool {
		hasAddress := slices.Contains(m.byID[row.Email], holder)
		return row.Name == "" || m.book.ClubNameHash(holder) == "" && (hasAddress || !m.book.IsNamed(holder))
	})
}

// withNameAlone finds the one member whom the club has called by the name of a row that has no id.
func (m *matching) withNameAlone(row roster.Member) games.PlayerID {
	if called := m.unclaimed(m.byClubName, accounts.ClubNameHashes(row.Name)...); len(row.IDs()) == 0 && len(called) == 1 {
		return called[0]
	}
	return ""
}

// Match works out who on a list is a member already. Addresses change and numbers are given out again, so a row whose
// id and name disagree is never guessed at: it is a doubt, until a decision settles it. Only a list without doubts may be enrolled.
func (m *Members) Match(rows []roster.Member, decisions []Decision) (people []accounts.Newcomer, doubts []Doubt, err error) {
	list, people := newMatching(m.accounts), make([]accounts.Newcomer, len(rows))
	for _, find := range []func(roster.Member) games.PlayerID{list.withIDAndName, list.withIDAlone, list.withNameAlone} {
		for i, row := range rows {
			if people[i].Player == "" {
				people[i].Player = find(row)
				list.claimed[people[i].Player] = true
			}
		}
	}
	decided := lo.SliceToMap(decisions, func(d Decision) (string, games.PlayerID) { return d.Listed, d.Member })
	chosenFor := map[games.PlayerID]roster.Member{}
	for i, row := range rows {
		candidates := lo.Union(list.namesakes(row), list.holders(row))
		chosen, isDecided := decided[row.String()]
		other, isChosenTwice := chosenFor[chosen]
		switch {
		case people[i].Player != "" || len(candidates) == 0 || isDecided && chosen == "":
		case !slices.Contains(candidates, chosen):
			doubts = append(doubts, list.doubtOf(row, candidates))
		case isChosenTwice:
			return nil, nil, games.Invalid("invalid_decisions", "%q and %q cannot both be the same member. Choose again for one of them.", other, row)
		default:
			people[i].Player, chosenFor[chosen] = chosen, row
		}
	}
	if doubts == nil {
		err = list.giveIDs(rows, people)
	}
	return people, doubts, err
}

func (m *matching) doubtOf(row roster.Member, candidates []games.PlayerID) Doubt {
	const mostOffered = 20
	return Doubt{row.String(), lo.Map(lo.Slice(candidates, 0, mostOffered), func(player games.PlayerID, _ int) Candidate {
		return Candidate{player, m.book.Name(player), m.book.OutsideID(player)}
	})}
}

// giveIDs completes each person with their names and outside ids. An id that another has too takes the form "Name <id>".
func (m *matching) giveIDs(rows []roster.Member, people []accounts.Newcomer) error {
	listed := lo.CountValuesBy(lo.FlatMap(rows, func(row roster.Member, _ int) []string { return row.IDs() }), strings.ToLower)
	given := map[string]bool{}
	for i, row := range rows {
		person, ids := &people[i], row.IDs()
		person.Name, person.StandInName = row.Name, row.StandInName()
		if len(ids) == 0 && person.Player == "" {
			ids = []string{row.Name}
		}
		for _, id := range ids {
			key := strings.ToLower(id)
			own, isOwn := lo.Find(m.book.OutsideIDs(person.Player), func(held string) bool { return lo.T2(splitID(held)).B == key })
			switch {
			case isOwn:
				id = own
			case len(row.IDs()) > 0 && (listed[key] > 1 || m.byID[key] != nil):
				id = cmp.Or(row.Name, person.StandInName, "Member") + " <" + id + ">"
			}
			if isOwn || !given[id] && m.book.Holder(accounts.Identity{Subject: id}) == "" {
				person.OutsideIDs, given[id] = append(person.OutsideIDs, id), true
			}
		}
		if person.Player == "" && person.OutsideIDs == nil {
			return games.Invalid("invalid_entrants", "Nothing tells %q from another member. Give them an address or a number of their own.", row)
		}
	}
	return nil
}
