package admin

import (
	"embed"
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
)

//go:embed assets templates
var pageFiles embed.FS

var (
	staffFrame   = pages.Parse(pageFiles, "templates/admin.html")
	signInFrame  = pages.Parse(pageFiles, "templates/signed-out.html", "templates/sign-in.html")
	invitedFrame = pages.Parse(pageFiles, "templates/signed-out.html", "templates/invited.html")
	waitFrame    = pages.Parse(pageFiles, "templates/signed-out.html", "templates/wait.html")
)

// visit is what a staff page knows before its script runs. The rest comes from the API.
type visit struct {
	Masthead pages.Masthead
	Who      web.Identity
	Clock    Clock
}

func (s server) mountPages() {
	s.Assets.Add("admin", pageFiles)
	s.Echo.Match(pages.Methods, "/admin/", func(c echo.Context) error { return c.Redirect(http.StatusMovedPermanently, "/admin") })
	routes := slices.Concat([]pages.Route{
		{Path: "/admin", Title: "Overview", Script: "overview/page", Section: "/admin", Link: "Overview"},
		{Path: "/admin/players", Title: "Players", Script: "players/list-page", Section: "/admin/players", Link: "Players"},
		{Path: "/admin/invite", Title: "Invite members", Script: "players/invite-page", Section: "/admin/players"},
		{Path: "/admin/losses", Title: "Who loses to whom", Script: "players/losses-page", Section: "/admin/players"},
		{Path: "/admin/report", Title: "Report", Script: "reports/page", Section: "/admin"},
		{Path: "/admin/games", Title: "Games", Script: "games/list-page", Section: "/admin/games", Link: "Games"},
		{Path: "/admin/games/:id", Title: "Game", Script: "games/page", Section: "/admin/games"},
		{Path: "/admin/players/:id", Title: "Player", Script: "players/page", Section: "/admin/players"},
		{Path: "/admin/contests", Title: "Contests", Script: "contests/list-page", Section: "/admin/contests", Link: "Contests"},
		{Path: "/admin/contests/:id", Title: "Contest", Script: "contests/page", Section: "/admin/contests"},
		{Path: "/admin/seasons/:id", Title: "Season", Script: "seasons/page", Section: "/admin/contests"},
	}, drawPages(s.Catalog), rafflePages(s.Catalog), []pages.Route{
		{Path: "/admin/acts", Title: "Staff acts", Script: "acts/page", Section: "/admin/acts", Link: "Staff acts"},
		{Path: "/admin/house", Title: "House and staff", Script: "house/page", Section: "/admin/house", Link: "House"},
	})
	for _, p := range routes {
		s.Echo.Match(pages.Methods, p.Path, func(c echo.Context) error {
			who, err := s.Identify(c.Request(), web.Staff)
			if errors.Is(err, games.ErrUnavailable) {
				return s.askToWait(c, err)
			}
			if err != nil {
				s.keepAskedPage(c)
				return s.askToSignIn(c, s.Problem(c, err).Status, "")
			}
			return pages.Render(c, http.StatusOK, staffFrame, pages.Page[visit]{
				House: s.Brand(), HouseJSON: s.HouseJSON(who), Title: p.Title + " · Admin", Script: "/assets/admin/" + p.Script + ".js", Assets: s.Assets,
				Content: visit{Masthead: pages.Masthead{Routes: routes, Section: p.Section}, Who: who, Clock: clockOf(s.House.Clock.Read())},
			})
		})
	}
}
