// Package api serves play: players, games, moves, replays and audits.
// Handlers turn requests into calls on the house and its features, and hold no rule of play.
package api

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	backend "github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/web"
)

type server struct {
	*web.Site
	backend.Features
}

// These are the headings under which the OpenAPI document lists the routes.
const (
	playersTag  web.Tag = "Players"
	gamesTag    web.Tag = "Games"
	replayTag   web.Tag = "Replay and audit"
	contestsTag web.Tag = "Contests"
	drawsTag    web.Tag = "Draws"
	rafflesTag  web.Tag = "Raffles"
	logTag      web.Tag = "Log"
)

// Mount adds the play routes to a site.
func Mount(site *web.Site, features backend.Features) {
	s := server{site, features}
	s.mountPlayers()
	s.mountAccount()
	s.mountSignIns()
	s.mountNotices()
	s.mountPlayerStream()
	s.mountExport()
	s.mountOIDC()
	s.mountStandings()
	s.mountCatalog()
	s.mountGames()
	s.mountTables()
	s.mountHands()
	s.mountContests()
	s.mountSeasons()
	s.mountReplay()
	s.mountCoach()
	s.mountLog()
	s.mountStream()
	s.mountDraws()
	s.mountRaffles()
	s.mountLobby()
	s.describeGames()
	s.describeHandlers()
	s.mountPages()
	// HAProxy checks with OPTIONS unless it is told otherwise.
	checks := []string{http.MethodGet, http.MethodHead, http.MethodOptions}
	s.Echo.Match(checks, "/healthz", s.healthy)
	s.Echo.Match(checks, "/readyz", s.ready)
	s.Echo.GET("/metrics", s.ServeMetrics)
}

// healthy also proves to a command, before it sends a token, that this is the house it means.
func (s server) healthy(c echo.Context) error {
	if challenge := c.Request().Header.Get(keys.ChallengeHeader); challenge != "" {
		c.Response().Header().Set(web.ProxyHeader, s.Policy.ProxyOf(c.Request()))
		socket := fmt.Sprint(c.Request().Context().Value(http.LocalAddrContextKey))
		for _, address := range []string{socket, s.Policy.PublicURL} {
			c.Response().Header().Add(keys.ProofHeader, s.Tokens.ProveAddress(challenge, address))
		}
	}
	return c.String(http.StatusOK, "ok\n")
}

func (s server) ready(c echo.Context) error {
	if !s.Ready() {
		return games.Unavailable.Refuse("not_ready", "Moves cannot be played here just now.")
	}
	return c.String(http.StatusOK, "ready\n")
}
