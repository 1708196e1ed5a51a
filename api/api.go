// Package api serves play: players, games, moves, replays and audits.
// Handlers turn requests into calls on web.Services, and hold no rule of play.
package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
)

type server struct{ *web.Site }

// Mount adds the play routes to a site.
func Mount(site *web.Site) {
	s := server{site}
	s.mountPlayers()
	s.mountAccount()
	s.mountStandings()
	s.mountCatalog()
	s.mountGames()
	s.mountTables()
	s.mountContests()
	s.mountReplay()
	s.mountCoach()
	s.mountLog()
	s.mountStream()
	s.mountDraws()
	s.mountRaffles()
	s.describeGames()
	s.describeHandlers()
	s.mountPages()
	// HAProxy checks with OPTIONS unless it is told otherwise.
	checks := []string{http.MethodGet, http.MethodHead, http.MethodOptions}
	s.Echo.Match(checks, "/healthz", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
	s.Echo.Match(checks, "/readyz", s.ready)
	s.Echo.GET("/metrics", s.TakingTurns(s.Metrics.Handler()))
}

func (s server) ready(c echo.Context) error {
	if !s.Ready() {
		return games.Unavailable.Refuse("not_ready", "Moves cannot be played here just now.")
	}
	return c.String(http.StatusOK, "ready\n")
}
