package admin

import (
	"math"
	"strings"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/members"
	"github.com/baize/baize/internal/web"
)

type playerSearch struct {
	Q       string       `query:"q" maxLength:"255" doc:"Part of a name in any case, an outside id (not for an auditor), the start of an id, or the last four letters of one."`
	Who     string       `query:"who" enum:"members,came_in,waiting,guests,bots" doc:"Of the members, came_in have signed in, and waiting have not."`
	Sort    members.Sort `query:"sort" enum:"name,balance,joined,last_seen" doc:"Names run from A to Z, and the rest from the highest or latest. Left out, the best matches come first."`
	Reverse bool         `query:"reverse" doc:"Turns the order of sort round."`
	web.Page
	// found is the whole list of a download. Its pages keep one order, while balances and names change.
	found []games.PlayerID
}

func (s server) search(c *web.Call, p *playerSearch) (list web.List[Account], err error) {
	most := int(p.Position()) + p.Limit + 1
	if c.Echo.QueryParam("format") == "csv" {
		most = math.MaxInt
	}
	if p.found == nil {
		search := members.Search{Text: strings.TrimSpace(p.Q), ByOutsideID: readsOutsideIDs(c), Who: p.Who, Sort: p.Sort, Reverse: p.Reverse}
		p.found, err = s.Members.Find(search, most)
	}
	if err != nil {
		return list, err
	}
	page := web.Slice(p.Page, p.found)
	lines, err := s.Views.PlayerLines(page.Items)
	return web.List[Account]{Items: s.accountsOf(c, lines), Next: page.Next}, err
}
