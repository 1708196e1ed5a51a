package admin

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/web"
)

type playerSearch struct {
	Q       string `query:"q" maxLength:"255" doc:"Part of a name in any case, an outside id (not for an auditor), the start of an id, or the last four letters of one."`
	Who     string `query:"who" enum:"members,came_in,waiting,guests,bots" doc:"Of the members, came_in have signed in, and waiting have not."`
	Sort    string `query:"sort" enum:"name,balance,joined,last_seen" doc:"Names run from A to Z, and the rest from the highest or latest. Left out, the best matches come first."`
	Reverse bool   `query:"reverse" doc:"Turns the order of sort round."`
	web.Page
	// found is the list as far as it is known, so that a request for many pages does not search and sort for each.
	found []games.PlayerID
}

func (s server) search(c *web.Call, p *playerSearch) (list web.List[Account], err error) {
	p.Q = strings.TrimSpace(p.Q)
	wanted := int(p.Position()) + p.Limit + 1
	switch {
	case p.Who+p.Sort == "" && len(p.found) < wanted:
		p.found, err = s.matching(c, p.Q, wanted+len(p.found))
	case p.found != nil:
	case c.Echo.QueryParam("format") == "csv":
		p.found, err = s.filteredAndSorted(c, p, math.MaxInt32)
	default:
		p.found, err = s.filteredAndSorted(c, p, wanted)
	}
	if err != nil {
		return list, err
	}
	page := web.Slice(p.Page, p.found)
	lines, err := s.Views.PlayerLines(page.Items)
	return web.List[Account]{Items: s.accountsOf(c, lines), Next: page.Next}, err
}

// tagForm matches the four letters of an id as pages show them: "Player 7KQ2", or "Maple #7KQ2".
var tagForm = regexp.MustCompile(`^(?:player\s*([a-z2-7]{0,4})|(?:.*#)?([a-z2-7]{4}))$`)

// matching returns the players that a search finds, the best matches first. It may leave out those after the first most.
func (s server) matching(c *web.Call, text string, most int) ([]games.PlayerID, error) {
	lower := strings.ToLower(text)
	if text == "" {
		return s.Views.PlayersFrom("", most)
	}
	found := s.Accounts.FindByName(text, most)
	if readsOutsideIDs(c) {
		found = slices.Insert(found, 0, s.Accounts.Holder(accounts.Identity{Subject: text}))
	}
	if parts := tagForm.FindStringSubmatch(lower); parts != nil {
		byTag, err := s.tagged(parts[1]+parts[2], parts[2] == "", most)
		if err != nil {
			return nil, err
		}
		found = append(found, byTag...)
	}
	// A short text is not matched against ids, since many would begin with it by chance.
	if strings.HasPrefix(lower, "p_") || len(lower) >= 6 {
		byID, err := s.Views.PlayersFrom("p_"+strings.TrimPrefix(lower, "p_"), most)
		if err != nil {
			return nil, err
		}
		found = append(found, byID...)
	}
	return lo.Uniq(lo.Compact(found)), nil
}

// tagged returns the players whose four-letter tag begins with start. With unnamed, it leaves out those who have chosen a name.
func (s server) tagged(start string, unnamed bool, most int) ([]games.PlayerID, error) {
	for asked := most; ; asked *= 4 {
		found, err := s.Views.PlayersTagged(start, asked)
		isAll := len(found) < asked
		if unnamed {
			found = slices.DeleteFunc(found, s.Accounts.IsNamed)
		}
		if err != nil || isAll || len(found) >= most {
			return found, err
		}
	}
}
