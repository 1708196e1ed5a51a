package admin

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// TournamentChange is the body of PATCH /admin/games/{id}.
type TournamentChange struct {
	Season *games.ID `json:"season" nullable:"false" doc:"The season in which the tournament's places count, or an empty text for none."`
}

// NamedLoss is a Loss with its players' names.
type NamedLoss struct {
	projections.Loss
	LoserName  string `json:"loser_name"`
	WinnerName string `json:"winner_name"`
}

type lossParams struct {
	Player games.PlayerID `query:"player" doc:"Only the pairs that this player is in."`
	web.Page
}

func (s server) mountTables() {
	web.HandleBody(s.Site, tag.Patch(web.Organisers, "/admin/games/{id}", "count-tournament", "Have a tournament's places count in a season"), s.countTournament)
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/tournaments", "list-tournaments", "Every tournament with its season, the newest first"), s.tournaments)
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/losses", "list-losses", "Who has lost chips to whom at the tables, the largest loss first"), s.losses)
}

func (s server) countTournament(c *web.Call, p *web.GamePath, sent web.Sent[TournamentChange]) (projections.Tournament, error) {
	if sent.Body.Season == nil {
		return projections.Tournament{}, games.Invalid("missing_field", "This needs \"season\": the id of a season, or \"\" for none.")
	}
	if err := s.Sync(c); err != nil {
		return projections.Tournament{}, err
	}
	return s.Tables.Count(c, p.ID, *sent.Body.Season, house.Act{By: c.By})
}

func (s server) tournaments(_ *web.Call, page *web.Page) (list web.List[projections.Tournament], err error) {
	found, err := s.Views.Tournaments(page.Position(), page.Limit+1)
	return web.PageOf(*page, found, func(t projections.Tournament) int64 { return t.No }), err
}

func (s server) losses(_ *web.Call, p *lossParams) (list web.List[NamedLoss], err error) {
	skip := p.Position()
	found, err := s.Views.Losses(p.Player, skip, p.Limit+1)
	page := web.PageOf(p.Page, found, func(projections.Loss) int64 { return skip + int64(p.Limit) })
	for _, loss := range page.Items {
		list.Items = append(list.Items, NamedLoss{loss, s.Accounts.Name(loss.Loser), s.Accounts.Name(loss.Winner)})
	}
	list.Next = page.Next
	return list, err
}
