package api

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/standings"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Leader is one line of a leaderboard.
type Leader struct {
	Rank int64  `json:"rank" doc:"Equal scores share one."`
	Name string `json:"name"`
	projections.Best
}

// LeaderList is a page of a leaderboard.
type LeaderList struct {
	web.List[Leader]
	You      *Leader  `json:"you,omitzero" doc:"The caller's own line, on whatever page it is."`
	Total    int      `json:"total" doc:"How many players the leaderboard has."`
	Variants []string `json:"variants" doc:"The variants of this kind that have a leaderboard, the most played first."`
	From     string   `json:"from,omitzero" format:"date" doc:"The period's first day."`
	To       string   `json:"to,omitzero" format:"date" doc:"Its last."`
}

type leaderboardParams struct {
	Kind    string `path:"kind"`
	Variant string `query:"variant" doc:"Only games with these options, such as vegas or draw1-standard. Without it, scores that cannot be compared are mixed."`
	Period  string `query:"period" enum:"day,week,month,all" default:"all" doc:"By when a game ended, in UTC. A week begins on Monday."`
	Date    string `query:"date" doc:"A day in the period, such as 2026-01-31. Today if it is left out."`
	web.Page
}

func (s server) mountStandings() {
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/me/stats", ID: "my-stats", Tag: "Players", Summary: "Your finished games, summed by kind", Access: web.Players,
	}, s.stats)
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/leaderboards/{kind}", ID: "leaderboard", Tag: "Players",
		Summary: "Players by their best ranked game; practice and entries in contests are not",
	}, s.leaderboard)
}

func (s server) stats(c *web.Call, page *web.Page) (web.List[projections.Stats], error) {
	stats, err := s.Views.Stats(c.Player)
	if err != nil {
		return web.List[projections.Stats]{}, err
	}
	return web.Slice(*page, stats)
}

func (s server) leaderboard(c *web.Call, p *leaderboardParams) (list LeaderList, err error) {
	if _, err := s.Catalog.Newest(p.Kind); err != nil {
		return list, err
	}
	window, err := windowOf(c, p.Page)
	if err != nil {
		return list, err
	}
	from, until, err := p.bounds(s.House.Time())
	if err != nil {
		return list, err
	}
	if !from.IsZero() {
		list.From, list.To = from.Format(time.DateOnly), until.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	// A variant that nobody is ranked in gets no leaderboard of its own in memory.
	list.Variants, err = s.Views.Variants(p.Kind)
	if err != nil || p.Variant != "" && !slices.Contains(list.Variants, p.Variant) {
		return list, err
	}
	page, err := s.Rankings.Leaderboard(c, p.Kind, p.Variant, from, until, window)
	for _, line := range page.Lines {
		list.Items = append(list.Items, Leader(line))
	}
	list.Next, list.You, list.Total = nextAfter(window, page), (*Leader)(page.You), page.Total
	return list, err
}

// bounds gives the period's first instant and the first one after it, or neither for all time.
func (p *leaderboardParams) bounds(now time.Time) (from, until time.Time, err error) {
	day, err := time.Parse(time.DateOnly, cmp.Or(p.Date, now.UTC().Format(time.DateOnly)))
	if err != nil || day.Year() < 2000 || day.Year() > 9000 {
		return from, until, games.Invalid("invalid_parameter", "\"date\" must be a date such as 2026-01-31.")
	}
	switch p.Period {
	case "day":
		return day, day.AddDate(0, 0, 1), nil
	case "week":
		from = day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
		return from, from.AddDate(0, 0, 7), nil
	case "month":
		from = day.AddDate(0, 0, 1-day.Day())
		return from, from.AddDate(0, 1, 0), nil
	}
	return from, until, nil
}

// windowOf reads a leaderboard's cursor, which is the number of lines above the page.
func windowOf(c *web.Call, page web.Page) (standings.Window, error) {
	above, err := page.Position()
	return standings.Window{Skip: int(above), Limit: page.Limit, Viewer: c.Player}, err
}

func nextAfter(w standings.Window, page standings.Page) string {
	if w.Skip+w.Limit >= page.Total {
		return ""
	}
	return strconv.Itoa(w.Skip + w.Limit)
}
