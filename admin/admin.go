// Package admin serves staff, as JSON and as pages. Organisers add members and hold competitions, admins also
// run the house, and an auditor can change nothing.
package admin

import (
	"errors"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	backend "github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

type server struct {
	*web.Site
	backend.Features
}

const tag web.Tag = "Admin"

// Mount adds the staff routes and pages to a site.
func Mount(site *web.Site, features backend.Features) {
	s := server{site, features}
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/games", "admin-list-games", "Everyone's games, the newest first"), s.games)
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/games/{id}", "admin-get-game",
		"A game's summary, which is all that staff see of an entry while its contest is open"), s.gameSummary)
	s.mountOverview()
	s.mountOperations()
	s.mountBackups()
	s.mountClock()
	s.mountCheckup()
	s.mountSettings()
	s.mountFirstSteps()
	s.mountReports()
	s.mountInvitations()
	s.mountStaff()
	s.mountActs()
	s.mountPlayers()
	s.mountMembers()
	s.mountHistory()
	s.mountFeed()
	s.mountAudit()
	s.mountContests()
	s.mountSeasons()
	s.mountTables()
	s.mountDraws()
	s.mountRaffles()
	s.mountSignIn()
	s.mountPages()
}

func (s server) gameSummary(_ *web.Call, p *web.GamePath) (projections.GameSummary, error) {
	game, err := s.Views.Game(p.ID)
	if errors.Is(err, projections.ErrNotFound) {
		return game, replay.ErrNoGame
	}
	s.nameItsPlayer(&game)
	return game, err
}

func (s server) nameItsPlayer(game *projections.GameSummary) {
	if game.Player != "" {
		game.Name, game.Bot = s.Accounts.Name(game.Player), s.Accounts.IsBot(game.Player)
	}
}

type gameSearch struct {
	web.GameQuery
	Player games.PlayerID `query:"player"`
}

func (s server) games(_ *web.Call, q *gameSearch) (web.List[projections.GameSummary], error) {
	list, err := s.Games(q.GameQuery, q.Player)
	for i := range list.Items {
		s.nameItsPlayer(&list.Items[i])
	}
	return list, err
}
