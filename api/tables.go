package api

import (
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// Seeds is the body of POST /games/{id}/next.
type Seeds struct {
	ClientSeed *string `json:"client_seed,omitzero" nullable:"false" pattern:"^[A-Za-z0-9_-]{1,64}$" doc:"Your share of the shuffle: fresh and unpredictable."`
	Commitment string  `json:"commitment,omitzero" doc:"The commitment that you saw waiting. It is used, and checked, only if you are the first to go on."`
}

// TableBots is the body of PUT /games/{id}/bots.
type TableBots struct {
	Count *int `json:"count" nullable:"false" minimum:"0" doc:"How many of the house's bots should sit at the table."`
}

type tableParams struct {
	Kind string `query:"kind"`
	web.Page
}

func (s server) mountTables() {
	web.HandleBody(s.Site, gamesTag.Post(web.Players, "/games/{id}/next", "next-game",
		"Sit down at the game that follows a finished table; every caller gets the same one").WithKey(), s.next)
	web.HandleBody(s.Site, gamesTag.Put(web.Players, "/games/{id}/bots", "seat-bots",
		"As a table's opener, have the house's bots sit down at it or leave it"), s.seatBots)
	web.Handle(s.Site, gamesTag.Get(web.Insiders, "/tables", "list-tables", "The listed tables with a free seat: each player's newest, then the rest"), s.tables)
}

func (s server) next(c *web.Call, p *web.GamePath, sent web.Sent[Seeds]) (replay.Game, error) {
	start, err := startOf(c, sent.Body, sent.Key)
	if err != nil {
		return replay.Game{}, err
	}
	game, err := s.Tables.Next(c, p.ID, start)
	return s.answerWith(c, game, err)
}

func (s server) seatBots(c *web.Call, p *web.GamePath, sent web.Sent[TableBots]) (replay.Game, error) {
	count := sent.Body.Count
	if count == nil || *count < 0 {
		return replay.Game{}, games.Invalid("invalid_value", "\"count\" must be the number of bots that you want at the table, or 0 for none.")
	}
	if err := s.Tables.SeatBots(c, p.ID, c.Player, *count); err != nil {
		return replay.Game{}, err
	}
	if err := s.Sync(c); err != nil {
		return replay.Game{}, err
	}
	return s.game(c, &gameParams{GamePath: *p})
}

func (s server) tables(c *web.Call, p *tableParams) (list web.List[projections.Table], err error) {
	if err := s.CheckKind(p.Kind); err != nil {
		return list, err
	}
	tables, err := s.Views.ListedTables(p.Kind, p.Position(), p.Limit+1)
	list = web.PageOf(p.Page, tables, func(t projections.Table) int64 { return t.Position })
	list.Items = slices.DeleteFunc(list.Items, func(t projections.Table) bool { return !c.Viewer().May(t.Access).List })
	for _, table := range list.Items {
		for i, seat := range table.Players {
			table.Players[i].Name, table.Players[i].Bot = s.Accounts.Name(seat.Player), s.Accounts.IsBot(seat.Player)
		}
	}
	return list, err
}
