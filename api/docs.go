package api

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/swaggest/swgui/v5emb"

	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
)

// mountDocs serves Swagger UI from the binary, in a page of our own that needs no inline script.
func (s server) mountDocs() {
	viewer := pages.Parse(pageFiles, "templates/docs.html").Lookup("docs.html")
	page := func(c echo.Context) error {
		c.Response().Header().Set(echo.HeaderContentSecurityPolicy, strings.Replace(pages.Policy, "style-src 'self'", "style-src 'self' 'unsafe-inline'", 1))
		return pages.Render(c, http.StatusOK, viewer, pages.Page[web.None]{House: s.Brand(), Assets: s.Assets})
	}
	s.Echo.GET("/docs", page)
	s.Echo.GET("/docs/", page)
	s.Echo.GET("/docs/:file", s.TakingTurns(v5emb.New("", "", "/docs/")))
}
