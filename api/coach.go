package api

import (
	"net/http"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/coach"
	"github.com/baize/baize/internal/web"
)

func (s server) mountCoach() {
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/games/{id}/advice", ID: "advice", Tag: "Games",
		Summary: "A hint: from the view alone in a real game, and from the solver in a practice one",
	}, func(c *web.Call, p *web.GamePath) (coach.Advice, error) { return s.Coach.Advise(c, p.ID, c.Viewer()) })
	web.Handle(s.Site, web.Route{
		Method: http.MethodGet, Path: "/games/{id}/review", ID: "review", Tag: "Replay and audit", Summary: "Where a finished game was won or lost",
		Access: web.Anyone,
	}, func(c *web.Call, p *web.GamePath) (games.Review, error) { return s.Coach.Review(c, p.ID, c.Viewer()) })
}
