package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

type drawListParams struct {
	web.DrawQuery
	web.Page
	State projections.DrawState `query:"state" enum:"open,closed,drawn,void" default:"drawn" doc:"A house draw is closed from its seal or void until everyone has been paid."`
	Open  bool                  `query:"open" doc:"Short for state=open: the house's draws that are on sale."`
}

func (s server) mountDraws() {
	route := func(path, id, summary string) web.Route {
		return web.Route{Method: http.MethodGet, Path: path, ID: id, Tag: "Draws", Summary: summary}
	}
	web.Handle(s.Site, route("/draws", "list-draws", "Winning numbers, the newest first"), s.draws)
	web.Handle(s.Site, route("/draws/stats", "draw-stats", "Frequencies and findings, era by era"), s.drawStats)
	web.Handle(s.Site, route("/draws/odds", "draw-odds", "The prizes and odds under each set of rules"), s.odds)
	tickets := route("/draws/{id}/tickets", "draw-tickets", "A draw's sealed list, whose SHA-256 is its tickets_hash")
	tickets.Produces = echo.MIMETextPlain
	web.HandleStream(s.Site, tickets, s.tickets)
}

func (s server) draws(_ *web.Call, p *drawListParams) (list web.List[projections.Draw], err error) {
	filter, err := p.Filter()
	if err != nil {
		return list, err
	}
	after, err := p.Position()
	if err != nil {
		return list, err
	}
	state := p.State
	if p.Open {
		state = projections.DrawOpen
	}
	found, err := s.Views.Draws(filter, state, after, p.Limit+1)
	return web.PageOf(p.Page, found, func(d projections.Draw) int64 { return d.No }), err
}

func (s server) drawStats(c *web.Call, q *web.DrawQuery) (results.Report, error) {
	filter, err := q.Filter()
	if err != nil {
		return results.Report{}, err
	}
	return s.Draws.Audit(c, filter)
}

func (s server) odds(_ *web.Call, page *web.Page) (web.List[lotto.Odds], error) {
	var odds []lotto.Odds
	for _, plan := range lotto.Plans() {
		odds = append(odds, plan.Odds())
	}
	return web.Slice(*page, odds)
}

func (s server) tickets(c *web.Call, p *web.GamePath) (web.Stream, error) {
	list, err := s.Draws.Tickets(c, p.ID)
	return func(w *echo.Response) error { return list.Write(w) }, err
}
