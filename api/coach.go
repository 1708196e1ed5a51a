package api

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/coach"
	"github.com/baize/baize/internal/web"
)

func (s server) mountCoach() {
	web.Handle(s.Site, gamesTag.Get(web.Insiders, "/games/{id}/advice", "advice",
		"A hint: from the view alone in a real game, and from the solver in a practice one"),
		func(c *web.Call, p *web.GamePath) (coach.Advice, error) { return s.Coach.Advise(c, p.ID, c.Viewer()) })
	web.Handle(s.Site, replayTag.Get(web.Anyone, "/games/{id}/review", "review", "Where a finished game was won or lost"),
		func(c *web.Call, p *web.GamePath) (games.Review, error) { return s.Coach.Review(c, p.ID, c.Viewer()) })
}
