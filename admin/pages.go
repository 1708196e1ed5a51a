package admin

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/audit"
	"github.com/baize/baize/internal/problem"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"add": func(a, b int) int { return a + b },
	"json": func(text []byte) string {
		value := jsontext.Value(text).Clone()
		_ = value.Indent() // what cannot be indented is shown as it is
		return string(value)
	},
}).ParseFS(templateFiles, "templates/*.html"))

// page is what every template gets.
type page[Content any] struct {
	Title   string
	Who     web.Identity
	Content Content
}

func render[Content any](c echo.Context, status int, name string, p page[Content]) error {
	var html bytes.Buffer
	if err := templates.ExecuteTemplate(&html, name, p); err != nil {
		return err
	}
	return c.HTMLBlob(status, html.Bytes())
}

func (s server) mountPages() {
	staffPage(s, "/admin", "games.html", "Games", s.gamesPage)
	staffPage(s, "/admin/games/:id", "replay.html", "Replay", s.replayPage)
	staffPage(s, "/admin/games/:id/audit", "audit.html", "Audit", s.auditPage)
}

func staffPage[Content any](s server, path, name, title string, content func(echo.Context, web.Identity) (Content, error)) {
	s.Echo.GET(path, func(c echo.Context) error {
		who, err := s.Admit(c, web.Staff)
		p := page[Content]{Title: title, Who: who}
		if err == nil {
			p.Content, err = content(c, who)
		}
		if err == nil {
			return render(c, http.StatusOK, name, p)
		}
		trouble := s.Problem(c, err)
		if who.Role == "" {
			return s.askToSignIn(c, trouble.Status, "")
		}
		return render(c, trouble.Status, "problem.html", page[*problem.Problem]{Title: trouble.Title, Who: who, Content: trouble})
	})
}

func (s server) gamesPage(c echo.Context, _ web.Identity) (web.List[projections.GameSummary], error) {
	return s.Games(web.GameQuery{Page: web.Page{Limit: 50, Cursor: c.QueryParam("cursor")}}, "")
}

type replayContent struct {
	Game  projections.GameSummary
	Frame replay.Frame
}

func (s server) replayPage(c echo.Context, who web.Identity) (content replayContent, err error) {
	if content.Game, err = s.Reader.Find(games.ID(c.Param("id")), who.Viewer()); err != nil {
		return content, err
	}
	version, _ := strconv.Atoi(c.QueryParam("version"))
	frames, err := s.Reader.Frames(content.Game.ID, who.Viewer(), min(max(version, 1), content.Game.Version), 1)
	if err == nil {
		content.Frame = frames[0]
	}
	return content, err
}

type auditContent struct {
	Game    games.ID
	Verdict audit.Verdict
}

func (s server) auditPage(c echo.Context, who web.Identity) (content auditContent, err error) {
	content.Game = games.ID(c.Param("id"))
	content.Verdict, err = s.AuditGame(c.Request().Context(), content.Game, who.Viewer())
	return content, err
}
