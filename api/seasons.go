package api

import (
	"errors"
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/seasons/season"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// SeasonStanding is one line of a season's table.
type SeasonStanding struct {
	season.Line
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitzero" doc:"The player has declared that it is a program."`
}

// SeasonStandingList is a page of a season's table.
type SeasonStandingList struct {
	web.List[SeasonStanding]
	You   *SeasonStanding `json:"you,omitzero" doc:"The caller's own line, on whatever page it is."`
	Total int             `json:"total" doc:"How many players the table has."`
}

func (s server) mountSeasons() {
	web.Handle(s.Site, contestsTag.Get(web.Anyone, "/seasons", "list-seasons", "Seasons, the newest first"), s.seasons)
	web.Handle(s.Site, contestsTag.Get(web.Anyone, "/seasons/{id}", "get-season", "A season; GET /contests lists its contests"),
		func(_ *web.Call, p *web.GamePath) (projections.Season, error) { return s.Seasons.Find(p.ID) })
	web.Handle(s.Site, contestsTag.Get(web.Insiders, "/seasons/{id}/standings", "season-standings",
		"Players by their points from the season's closed contests and tournaments"), s.seasonStandings)
	web.Handle(s.Site, contestsTag.Get(web.Insiders, "/seasons/{id}/tournaments", "season-tournaments",
		"The tournaments that count in a season, the newest first"), s.seasonTournaments)
}

func (s server) seasons(_ *web.Call, page *web.Page) (web.List[projections.Season], error) {
	found, err := s.Views.Seasons(page.Position(), page.Limit+1)
	return web.PageOf(*page, found, func(one projections.Season) int64 { return one.Opening.Seq }), err
}

func (s server) seasonStandings(c *web.Call, p *web.GamePage) (list SeasonStandingList, err error) {
	table, err := s.Seasons.Table(c, p.ID)
	if err != nil {
		return list, err
	}
	named := func(line season.Line) SeasonStanding {
		return SeasonStanding{Line: line, Name: s.Accounts.Name(line.Player), Bot: s.Accounts.IsBot(line.Player)}
	}
	page := web.Slice(p.Page, table)
	for _, line := range page.Items {
		list.Items = append(list.Items, named(line))
	}
	if own := slices.IndexFunc(table, func(line season.Line) bool { return line.Player == c.Player }); own >= 0 {
		list.You = new(named(table[own]))
	}
	list.Next, list.Total = page.Next, len(table)
	return list, nil
}

func (s server) seasonTournaments(_ *web.Call, p *web.GamePage) (list web.List[projections.Tournament], err error) {
	if _, err := s.Seasons.Find(p.ID); err != nil {
		return list, err
	}
	found, err := s.Views.TournamentsIn(p.ID, p.Position(), p.Limit+1)
	return web.PageOf(p.Page, found, func(t projections.Tournament) int64 { return t.No }), err
}

// seasonOf gives the season in which a table counts, if it does.
func (s server) seasonOf(table games.ID) (games.ID, error) {
	tournament, err := s.Views.Tournament(table)
	if errors.Is(err, projections.ErrNotFound) {
		return "", nil
	}
	return tournament.Season, err
}
