package api

import (
	"cmp"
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
	Kind     string   `json:"kind"`
	You      *Leader  `json:"you,omitzero" doc:"The caller's own line, on whatever page it is."`
	Total    int      `json:"total" doc:"How many players the leaderboard has."`
	By       string   `json:"by" enum:"net,best" doc:"What the scores are."`
	Variants []string `json:"variants" doc:"The variants of this kind that have a leaderboard, the most played first."`
	From     string   `json:"from,omitzero" format:"date" doc:"The period's first day."`
	To       string   `json:"to,omitzero" format:"date" doc:"Its last."`
}

type leaderboardParams struct {
	Kind    string `path:"kind"`
	Variant string `query:"variant" doc:"Only games with these options, such as vegas or draw1-standard. Without it, scores that cannot be compared are mixed."`
	By      string `query:"by" enum:"net,best" doc:"net is the period's net winnings, and the default for a game with chips. best is the best single game. Either way, a line's game is the player's best."`
	Period  string `query:"period" enum:"day,week,month,all" default:"all" doc:"By when a game ended, in the house's time zone. A week begins on Monday."`
	Date    string `query:"date" doc:"A day in the period, such as 2026-01-31. Today if it is left out."`
	web.Page
}

func (s server) mountStandings() {
	web.Handle(s.Site, playersTag.Get(web.Players, "/me/stats", "my-stats", "Your finished games, summed by kind"), s.stats)
	web.Handle(s.Site, playersTag.Get(web.Insiders, "/leaderboards/{kind}", "leaderboard",
		"Players by their net winnings or their best game; practice and entries in contests do not count"), s.leaderboard)
}

func (s server) stats(c *web.Call, page *web.Page) (web.List[projections.Stats], error) {
	stats, err := s.Views.Stats(c.Player)
	return web.Slice(*page, stats), err
}

func (s server) leaderboard(c *web.Call, p *leaderboardParams) (list LeaderList, err error) {
	kind, err := s.Catalog.Newest(p.Kind)
	if err != nil {
		return list, err
	}
	list.Kind, list.By = p.Kind, "best"
	if kind.Abilities().Chips {
		list.By = cmp.Or(p.By, "net")
	} else if p.By == "net" {
		return list, games.Invalid("invalid_parameter", "%s has no chips, so it has no net winnings. Leave \"by\" out.", kind.About().Title)
	}
	window := windowOf(c, p.Page)
	zone := s.Accounts.Zone()
	from, until, err := p.days(s.House.Time().In(zone))
	if err != nil {
		return list, err
	}
	if !from.IsZero() {
		list.From, list.To = from.Format(time.DateOnly), until.AddDate(0, 0, -1).Format(time.DateOnly)
		from, until = web.StartOfDay(from, zone), web.StartOfDay(until, zone)
	}
	// A variant that nobody is ranked in gets no leaderboard of its own in memory.
	list.Variants, err = s.Views.Variants(p.Kind)
	if err != nil || p.Variant != "" && !slices.Contains(list.Variants, p.Variant) {
		return list, err
	}
	page, err := s.Rankings.Leaderboard(c, standings.Leaderboard{Kind: p.Kind, Variant: p.Variant, From: from, Until: until, ByNet: list.By == "net"}, window)
	for _, line := range page.Lines {
		list.Items = append(list.Items, leaderOf(line))
	}
	if page.You != nil {
		list.You = new(leaderOf(*page.You))
	}
	list.Next, list.Total = nextAfter(window, page.Total), page.Total
	return list, err
}

func leaderOf(line standings.Standing) Leader {
	return Leader{Rank: line.Rank, Name: line.Name, Best: line.Best}
}

// days gives the period's first date and the first one after it, or neither for all time.
func (p *leaderboardParams) days(now time.Time) (from, until time.Time, err error) {
	day, err := time.Parse(time.DateOnly, cmp.Or(p.Date, now.Format(time.DateOnly)))
	if err != nil || day.Year() < 2000 || day.Year() > 9000 {
		return from, until, games.Invalid("invalid_parameter", "\"date\" must be a date such as 2026-01-31.")
	}
	if p.Period != "all" {
		from, until = projections.Length(p.Period).Around(day)
	}
	return from, until, nil
}

// windowOf reads a leaderboard's cursor, which is the number of lines above the page.
func windowOf(c *web.Call, page web.Page) standings.Window {
	return standings.Window{Skip: int(page.Position()), Limit: page.Limit, Viewer: c.Player}
}

func nextAfter(w standings.Window, total int) string {
	if w.Skip+w.Limit >= total {
		return ""
	}
	return strconv.Itoa(w.Skip + w.Limit)
}
