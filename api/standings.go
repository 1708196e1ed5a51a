package api

import (
	"net/http"

	"github.com/baize/baize/internal/limiter"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Leader is one line of a leaderboard.
type Leader struct {
	Rank int64  `json:"rank"`
	Name string `json:"name"`
	projections.Best
}

type leaderboardParams struct {
	Kind    string `path:"kind"`
	Variant string `query:"variant" doc:"Only games with these options, such as vegas or draw1-standard."`
	web.Page
}

func (s server) mountStandings() {
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/me/stats", ID: "my-stats", Tag: "Players", Summary: "Your finished games, summed by kind", Access: web.Players,
	}, s.stats)
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/leaderboards/{kind}", ID: "leaderboard", Tag: "Players",
		Summary: "Players by their best game, practice and assisted games aside",
	}, s.leaderboard)
}

func (s server) stats(c *web.Call, page *web.Page) (web.List[projections.Stats], error) {
	stats, err := s.Views.Stats(c.Player)
	if err != nil {
		return web.List[projections.Stats]{}, err
	}
	return web.Slice(*page, stats)
}

// skippedRowCost is what a row above the page counts for in the limiter.
const skippedRowCost = 64

func (s server) leaderboard(c *web.Call, p *leaderboardParams) (list web.List[Leader], err error) {
	if _, err := s.Catalog.Newest(p.Kind); err != nil {
		return list, err
	}
	above, err := p.Position()
	if err != nil {
		return list, err
	}
	if err := limiter.Spend(c, int(min(above, 1<<20))*skippedRowCost); err != nil {
		return list, err
	}
	best, err := s.Views.Leaders(p.Kind, p.Variant, above, p.Limit+1)
	leaders := make([]Leader, len(best))
	for i := range best {
		leaders[i] = Leader{Rank: above + int64(i) + 1, Name: s.Accounts.Name(best[i].Player), Best: best[i]}
	}
	return web.PageOf(p.Page, leaders, func(l Leader) int64 { return l.Rank }), err
}
