package api

import (
	"embed"
	"net/http"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
)

//go:embed assets templates
var pageFiles embed.FS

// visit is what a player's page knows before its script runs. The rest comes from the API.
type visit struct {
	Masthead pages.Masthead
	// Tiles is a JSON list of what the lobby shows after the catalog's games.
	Tiles string
	// Parts is the URLs, with spaces between them, of the modules whose lobbyPart the lobby shows above its tiles.
	Parts string
	// Known says that the browser has a player's cookie.
	Known bool
	// Ended says that it has the cookie of a sign-in that was ended, so the page must not join it as a new guest.
	Ended bool
}

func (s server) mountPages() {
	s.Assets.Add("play", pageFiles)
	s.HouseJSON = func(who web.Identity) string {
		text, _ := jsonv2.Marshal(s.houseFor(who)) // a page that lacks it asks the API
		return string(text)
	}
	frame := pages.Parse(pageFiles, "templates/play.html")
	draws, tiles := drawPages(s.Catalog)
	raffles, parts := rafflePages(s.Catalog)
	routes := slices.Concat([]pages.Route{
		{Path: "/", Title: "Games you can check", Script: "lobby/page", Section: "/", Link: "Play", Open: true},
		{Path: "/play/:kind", Title: "Play", Script: "games/play-page", Section: "/"},
		{Path: "/contests", Title: "Contests", Script: "contests/list-page", Section: "/contests", Link: "Contests"},
		{Path: "/contests/:id", Title: "Contest", Script: "contests/page", Section: "/contests"},
		{Path: "/seasons/:id", Title: "Season", Script: "seasons/page", Section: "/contests"},
		{Path: "/tables/:id", Title: "Table", Script: "tables/page", Section: "/"},
	}, draws, raffles, []pages.Route{
		{Path: "/draws/:id", Title: "Public draw", Script: "games/play-page", Section: "/draws"},
		{Path: "/leaderboards", Title: "Leaderboards", Script: "leaderboards/page", Section: "/leaderboards", Link: "Leaderboards"},
		{Path: "/history", Title: "Your games", Script: "games/history-page", Section: "/history", Link: "Your games"},
		{Path: "/games/:id", Title: "Replay", Script: "games/replay-page", Section: "/history"},
		{Path: "/account", Title: "Your account", Script: "account/page", Section: "/account", Link: "Account", Open: true},
		{Path: "/sign-in", Title: "Sign in", Script: "account/sign-in-page", Section: "/account", Open: true},
		{Path: web.LinkPage, Title: "Sign in", Script: "account/link-page", Section: "/account", Open: true},
	})
	for _, p := range routes {
		s.Echo.Match(pages.Methods, p.Path, func(c echo.Context) error {
			who, _ := s.Identify(c.Request(), web.Anyone) // a page is for strangers too
			s.RenewCookie(c, who)
			brand := s.Brand()
			brand.NoRefills = s.Grants.Terms().Refills == event.RefillNone
			if s.IsOutsider(who) {
				brand.Announcement = ""
			}
			masthead := pages.Masthead{Routes: routes, Section: p.Section, Off: brand.Off}
			return pages.Render(c, http.StatusOK, frame, pages.Page[visit]{
				House: brand, HouseJSON: s.HouseJSON(who), Title: p.Title, Script: "/assets/play/" + s.scriptOf(c, p, who) + ".js", Assets: s.Assets,
				Content: visit{
					Masthead: masthead, Tiles: tiles, Parts: parts,
					Known: who.Player != "", Ended: who.Player == "" && s.hasOwnCookie(c.Request()),
				},
			})
		})
	}
	s.mountDocs()
}

// scriptOf picks a page's script. An outsider gets one that asks them to sign in. A game with seats gets one that
// opens a table only when its button is pressed.
func (s server) scriptOf(c echo.Context, page pages.Route, who web.Identity) string {
	if s.IsOutsider(who) && !page.Open && !s.namesOpenGame(c, who) {
		return "account/members-only"
	}
	for _, k := range s.Catalog.Current() {
		if k.About().Kind == c.Param("kind") && k.Abilities().Seats {
			return "tables/open-page"
		}
	}
	return page.Script
}

// namesOpenGame reports whether a page's address has the id of a game that the caller may see.
// While the house cannot tell, the page's own script waits for it, and shows the API's answer.
func (s server) namesOpenGame(c echo.Context, who web.Identity) bool {
	if c.Param("id") == "" {
		return false
	}
	if s.Sync(c.Request().Context()) != nil {
		return true
	}
	_, err := s.Reader.Find(games.ID(c.Param("id")), s.ViewerOf(who))
	return err == nil
}

// hasOwnCookie reports whether a request has a player's cookie from this house, and not from another on its host.
func (s server) hasOwnCookie(r *http.Request) bool {
	_, err := s.Tokens.Read(s.CookieToken(r, web.PlayerCookie), s.Now())
	return err == nil
}
