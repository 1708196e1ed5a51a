package api

import (
	"embed"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/swaggest/swgui/v5emb"

	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
)

//go:embed assets templates
var pageFiles embed.FS

// visit is what a player's page knows before its script runs. The rest comes from the API.
type visit struct {
	// Section is the link in the masthead to mark.
	Section string
	// Known says that the browser has a player's cookie.
	Known bool
}

func (s server) mountPages() {
	pages.Serve(s.Echo, "/assets/play/", pageFiles)
	frame := pages.Parse(pageFiles, "templates/play.html")
	boards := pages.BoardFiles(s.Catalog)
	for _, p := range []struct{ path, title, script, section string }{
		{"/", "Games you can check", "lobby", "play"},
		{"/play/:kind", "Play", "table", "play"},
		{"/draws", "Lotto draws", "draws", "draws"},
		{"/draws/:id", "Public draw", "table", "draws"},
		{"/leaderboards", "Leaderboards", "leaderboards", "leaderboards"},
		{"/history", "Your games", "history", "history"},
		{"/games/:id", "Replay", "game", "history"},
	} {
		s.Echo.Match(pages.Methods, p.path, func(c echo.Context) error {
			who, _ := s.Identify(c.Request(), web.Anyone) // a page is for strangers too
			s.RenewCookie(c, who)
			return pages.Render(c, http.StatusOK, frame, pages.Page[visit]{
				Title: p.title, Script: "/assets/play/" + p.script + ".js", Boards: boards, Content: visit{Section: p.section, Known: who.Player != ""},
			})
		})
	}
	s.mountDocs()
}

// mountDocs serves Swagger UI from the binary, in a page of our own that needs no inline script.
func (s server) mountDocs() {
	viewer := pages.Parse(pageFiles, "templates/docs.html").Lookup("docs.html")
	page := func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderContentSecurityPolicy, strings.Replace(pages.Policy, "style-src 'self'", "style-src 'self' 'unsafe-inline'", 1))
		return pages.Render(c, http.StatusOK, viewer, pages.Page[web.None]{})
	}
	s.Echo.GET("/docs", page)
	s.Echo.GET("/docs/", page)
	s.Echo.GET("/docs/:file", s.Dear(v5emb.New("", "", "/docs/")))
}
