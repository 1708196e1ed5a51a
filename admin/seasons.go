package admin

import (
	"net/http"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// NewSeason is the body of POST /admin/seasons.
type NewSeason struct {
	Title string `json:"title" minLength:"1" maxLength:"100" doc:"It is logged for good, so it should name nobody."`
	Best  int    `json:"best,omitzero" minimum:"0" maximum:"10000" doc:"Counts only this many of each player's results. Left out or 0, all count."`
}

func (s server) mountSeasons() {
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/seasons", "open-season",
		"Open a season, which adds up the contests and tournaments that join it").WithKey().WithStatus(http.StatusCreated), s.openSeason)
}

func (s server) openSeason(c *web.Call, _ *web.None, sent web.Sent[NewSeason]) (none projections.Season, err error) {
	title, err := accounts.Clean("title", sent.Body.Title, maxTitle)
	if err != nil {
		return none, err
	}
	if best := sent.Body.Best; best < 0 || best > 10_000 {
		return none, games.Invalid("invalid_value", "\"best\" must be from 1 to 10,000, or left out for all results to count.")
	}
	return s.Seasons.Open(c, title, sent.Body.Best, house.Act{By: c.By, Key: sent.Key})
}
