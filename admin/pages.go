package admin

import (
	"embed"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
)

//go:embed assets templates
var pageFiles embed.FS

var (
	staffFrame  = pages.Parse(pageFiles, "templates/admin.html")
	signInFrame = pages.Parse(pageFiles, "templates/sign-in.html")
	waitFrame   = pages.Parse(pageFiles, "templates/wait.html")
)

// visit is what a staff page knows before its script runs. The rest comes from the API.
type visit struct {
	// Section is the link in the masthead to mark.
	Section string
	Who     web.Identity
}

func (s server) mountPages() {
	pages.Serve(s.Echo, "/assets/admin/", pageFiles)
	boards := pages.BoardFiles(s.Catalog)
	for _, p := range []struct{ path, title, script, section string }{
		{"/admin", "Overview", "overview", "overview"},
		{"/admin/games", "Games", "games", "games"},
		{"/admin/games/:id", "Game", "game", "games"},
		{"/admin/players/:id", "Player", "player", "games"},
		{"/admin/draws", "Draws", "draws", "draws"},
	} {
		s.Echo.Match(pages.Methods, p.path, func(c echo.Context) error {
			who, err := s.Identify(c.Request(), web.Staff)
			if errors.Is(err, games.ErrUnavailable) {
				return s.askToWait(c, err)
			}
			if err != nil {
				return askToSignIn(c, s.Problem(c, err).Status, "")
			}
			return pages.Render(c, http.StatusOK, staffFrame, pages.Page[visit]{
				Title: p.title + " · Admin", Script: "/assets/admin/" + p.script + ".js", Boards: boards, Content: visit{Section: p.section, Who: who},
			})
		})
	}
}
