package api

import (
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/lottery"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
	"github.com/baize/baize/projections"
)

type drawListParams struct {
	DrawQuery
	web.Page
	State projections.DrawState `query:"state" enum:"open,closed,drawn,void" default:"drawn" doc:"A house draw is closed from its seal or void until everyone has been paid. A real lottery's is void where staff said that there was none."`
	Open  bool                  `query:"open" doc:"Short for state=open: the house's draws that are on sale."`
}

type ticketParams struct {
	DrawQuery
	web.Page
	White    string `query:"white" required:"true" maxLength:"200" example:"3,14,25,36,47"`
	Specials string `query:"specials" maxLength:"200" example:"8" doc:"May be left out."`
}

type ownDrawParams struct {
	web.Page
	Over bool `query:"over" doc:"Only those that are drawn or void."`
}

type lotteryParams struct {
	web.Page
	WithResults bool `query:"with_results" doc:"Only those for which this house has results."`
}

func (s server) mountDraws() {
	web.Handle(s.Site, drawsTag.Get(web.Anyone, "/draws", "list-draws", "Winning numbers, the newest first"), s.draws)
	web.Handle(s.Site, drawsTag.Get(web.Anyone, "/draws/stats", "draw-stats", "Frequencies and findings, era by era"), s.drawStats)
	web.Handle(s.Site, drawsTag.Get(web.Anyone, "/draws/check", "check-ticket", "The draws that a ticket would have matched, the best first"), s.checkTicket)
	web.Handle(s.Site, drawsTag.Get(web.Anyone, "/lotteries", "list-lotteries", "The real lotteries that this house knows"), s.lotteries)
	web.Handle(s.Site, drawsTag.Get(web.Anyone, "/draws/odds", "draw-odds", "The prizes and odds under each set of rules"), s.odds)
	web.Handle(s.Site, drawsTag.Get(web.Players, "/me/draws", "own-draws", "The public draws in which you have tickets, the newest first"), s.ownDraws)
	web.HandleStream(s.Site, drawsTag.Get(web.Insiders, "/draws/{id}/tickets", "draw-tickets",
		"A draw's sealed list, whose SHA-256 is its tickets_hash"), echo.MIMETextPlain, s.tickets)
}

func (s server) draws(c *web.Call, p *drawListParams) (list web.List[projections.Draw], err error) {
	stretch, err := p.Stretch(s.Lottery)
	if err != nil {
		return list, err
	}
	if stretch.Filter.Lottery == projections.HouseLottery {
		s.Draws.Offer(c)
	}
	state := p.State
	if p.Open {
		state = projections.DrawOpen
	}
	found, err := s.Views.Draws(stretch.Filter, state, p.Position(), p.Limit+1)
	return web.PageOf(p.Page, found, func(d projections.Draw) int64 { return d.No }), err
}

func (s server) ownDraws(c *web.Call, p *ownDrawParams) (list web.List[projections.OwnDraw], err error) {
	found, err := s.Views.DrawsOf(c.Player, p.Over, p.Position(), p.Limit+1)
	return web.PageOf(p.Page, found, func(own projections.OwnDraw) int64 { return own.Draw.No }), err
}

func (s server) drawStats(c *web.Call, q *DrawQuery) (results.Report, error) {
	stretch, err := q.Stretch(s.Lottery)
	if err != nil {
		return results.Report{}, err
	}
	return s.Lottery.Audit(c, stretch)
}

func (s server) checkTicket(c *web.Call, p *ticketParams) (checked results.Checked, err error) {
	stretch, err := p.Stretch(s.Lottery)
	if err != nil {
		return checked, err
	}
	checked, err = s.Lottery.Check(c, stretch, p.White, p.Specials, int(p.Position())+p.Limit+1)
	if err != nil {
		return checked, err
	}
	page := web.Slice(p.Page, checked.Items)
	checked.Items, checked.Next = slices.Clone(page.Items), page.Next
	for i := 0; i < len(checked.Items) && err == nil && stretch.Filter.Lottery == projections.HouseLottery; i++ {
		var draw projections.Draw
		draw, err = s.Views.HouseDraw(games.ID(checked.Items[i].ID))
		checked.Items[i].ClosesAt = draw.ClosesAt.String()
	}
	return checked, err
}

func (s server) lotteries(_ *web.Call, p *lotteryParams) (list web.List[results.Lottery], err error) {
	all := s.Lottery.Lotteries
	if p.WithResults {
		all, err = s.Lottery.WithResults()
	}
	return web.Slice(p.Page, all), err
}

func (s server) odds(_ *web.Call, page *web.Page) (web.List[lotto.Odds], error) {
	var odds []lotto.Odds
	for _, plan := range lotto.Plans() {
		odds = append(odds, plan.Odds())
	}
	return web.Slice(*page, odds), nil
}

func (s server) tickets(c *web.Call, p *web.GamePath) (web.Stream, error) {
	list, err := s.Draws.Tickets(c, p.ID)
	return list.Write, err
}

// DrawQuery is the parameters that pick a stretch of a lottery's history.
type DrawQuery struct {
	Lottery string `query:"lottery" default:"house" doc:"house, or the name of one of GET /lotteries."`
	Era     string `query:"era" doc:"Keeps to one era: its name, or else the day it began."`
	web.Period
}

// Stretch reads the parameters.
func (q DrawQuery) Stretch(service *lottery.History) (lottery.Stretch, error) {
	from, until, err := q.HistoricalBounds()
	if err != nil {
		return lottery.Stretch{}, err
	}
	return service.Stretch(q.Lottery, q.Era, from, until)
}

const drawsTile = `[{"needs": "lotto", "href": "/draws", "title": "Public draws", "picture": "/assets/games/lotto/draws.svg",
	"summary": "One draw for everyone, with a jackpot that rolls over."}]`

// drawPages gives the lotto's own pages and their tiles in the lobby, or none in a house without it.
func drawPages(catalog games.Catalog) (routes []pages.Route, tiles string) {
	if _, err := catalog.Newest(lotto.Kind); err != nil {
		return nil, ""
	}
	return []pages.Route{{Path: "/draws", Title: "Draws", Script: "draws/page", Section: "/draws", Link: "Draws", Kind: lotto.Kind}}, drawsTile
}
