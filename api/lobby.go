package api

import (
	"github.com/samber/lo"

	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Lobby is what a player can join now, in one answer.
type Lobby struct {
	Tables   []projections.Table   `json:"tables" doc:"The newest 20 listed tables with a free seat. A house for members shows a stranger none."`
	Contests []projections.Contest `json:"contests" doc:"The newest 100 that are open, or else the last one."`
	Raffles  []projections.Raffle  `json:"raffles" doc:"The newest 5 that are still to be drawn, or else the last one."`
	Season   *LobbySeason          `json:"season,omitzero" doc:"The newest that is not empty, if there is one."`
}

// LobbySeason is a season with the caller's place in it.
type LobbySeason struct {
	projections.Season
	You   *SeasonStanding `json:"you,omitzero" doc:"The caller's line of the table, if they have one."`
	Total int             `json:"total,omitzero" doc:"For a player: how many players the table has."`
}

func (s server) mountLobby() {
	web.Handle(s.Site, gamesTag.Get(web.Anyone, "/lobby", "get-lobby", "The open tables, contests and raffles, and the season"), s.lobby)
}

func (s server) lobby(c *web.Call, _ *web.None) (lobby Lobby, err error) {
	tables, err := s.tables(c, &tableParams{Page: web.Page{Limit: 20}})
	if err != nil {
		return lobby, err
	}
	lobby.Tables = tables.Items
	lobby.Contests, err = openOrLast(100, func(open string, page web.Page) (web.List[projections.Contest], error) {
		return s.contests(c, &contestListParams{Open: open, Page: page})
	})
	if err != nil {
		return lobby, err
	}
	lobby.Raffles, err = openOrLast(5, func(open string, page web.Page) (web.List[projections.Raffle], error) {
		return s.raffles(c, &raffleListParams{Open: open, Page: page})
	})
	if err != nil {
		return lobby, err
	}
	lobby.Season, err = s.newestSeason(c)
	return lobby, err
}

func (s server) newestSeason(c *web.Call) (*LobbySeason, error) {
	all, err := s.Views.Seasons(0, -1)
	newest, found := lo.Find(all, func(season projections.Season) bool { return !season.Empty })
	if err != nil || !found {
		return nil, err
	}
	if c.Player == "" {
		return &LobbySeason{Season: newest}, nil
	}
	table, err := s.seasonStandings(c, &web.GamePage{GamePath: web.GamePath{ID: newest.ID}, Page: web.Page{Limit: 1}})
	return &LobbySeason{newest, table.You, table.Total}, err
}

func openOrLast[Item any](most int, read func(open string, page web.Page) (web.List[Item], error)) ([]Item, error) {
	list, err := read("true", web.Page{Limit: most})
	if err == nil && len(list.Items) == 0 {
		list, err = read("", web.Page{Limit: 1})
	}
	return list.Items, err
}
