package api

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/labstack/echo/v4"
	"github.com/samber/lo"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
	"github.com/baize/baize/projections"
)

type raffleListParams struct {
	web.Page
	Phase   raffle.Phase `query:"phase" enum:"open,listing,sealed,drawn,void"`
	Open    string       `query:"open" enum:"true,false" doc:"true lists those that are not over, and false those that are."`
	Related games.ID     `query:"related" doc:"Only the raffles with this one's title: itself, its redraws, and any that was held again."`
	Family  games.ID     `query:"family" doc:"Only this one's first raffle, and all its redraws."`
	Near    games.ID     `query:"near" doc:"Only the other raffles that opened within a day of this one's first raffle. Their redraws are left out."`
}

func (s server) mountRaffles() {
	web.Handle(s.Site, rafflesTag.Get(web.Anyone, "/raffles", "list-raffles", "Every raffle, void ones and redraws too, the newest first"), s.raffles)
	web.Handle(s.Site, rafflesTag.Get(web.Anyone, "/raffles/{id}", "get-raffle", "One raffle; GET /games/{id} has its prizes and your entry"), s.raffle)
	web.HandleStream(s.Site, rafflesTag.Get(web.Anyone, "/raffles/{id}/entries", "raffle-entries",
		"A raffle's sealed list, whose SHA-256 is its entries_hash"), echo.MIMETextPlain, s.entries)
	web.HandleShort(s.Site, rafflesTag.Get(web.Anyone, "/raffles/{id}/qr.png", "raffle-qr",
		"A QR code of the raffle's public page"), "image/png", s.raffleQR)
}

// RaffleLink is the address of a raffle's public page.
func RaffleLink(site *web.Site, c *web.Call, id games.ID) string {
	return site.BaseURL(c.Echo) + "/raffles/" + string(id)
}

func (s server) raffleQR(c *web.Call, p *web.GamePath) ([]byte, error) {
	if _, err := s.Raffles.Find(p.ID); err != nil {
		return nil, err
	}
	return web.QRCode(RaffleLink(s.Site, c, p.ID))
}

func (s server) raffle(c *web.Call, p *web.GamePath) (projections.Raffle, error) {
	found, err := s.Raffles.Find(p.ID)
	NameStaffInRaffle(s.Site, c, &found)
	return found, err
}

func (s server) raffles(c *web.Call, p *raffleListParams) (list web.List[projections.Raffle], err error) {
	filter := projections.RaffleFilter{Phase: p.Phase, Before: p.Position(), Limit: p.Limit + 1}
	if p.Open != "" {
		filter.Over = new(p.Open == "false")
	}
	if err := s.filterByRelation(&filter, p); err != nil {
		return list, err
	}
	found, err := s.Views.Raffles(filter)
	for i := range found {
		NameStaffInRaffle(s.Site, c, &found[i])
	}
	if err == nil && c.Player != "" {
		var entered []games.ID
		entered, err = s.Raffles.EnteredBy(c.Player)
		for i := range found {
			found[i].Entered = slices.Contains(entered, found[i].ID)
		}
	}
	return web.PageOf(p.Page, found, func(r projections.Raffle) int64 { return r.No }), err
}

// filterByRelation narrows a filter by the parameters that name another raffle.
func (s server) filterByRelation(filter *projections.RaffleFilter, p *raffleListParams) error {
	var failure error
	find := func(id games.ID) (found projections.Raffle) {
		if id != "" && failure == nil {
			found, failure = s.Raffles.Find(id)
		}
		return found
	}
	filter.Title, filter.First = find(p.Related).Title, find(p.Family).First()
	if p.Near != "" {
		filter.Near = new(find(find(p.Near).First()))
	}
	return failure
}

// addEntrantsBalance completes the answer to a move in a raffle, whose events have no balance.
func (s server) addEntrantsBalance(c *web.Call, game *replay.Game) error {
	if game.Kind != raffle.Kind {
		return nil
	}
	wallet, err := s.wallet(c, c.Player)
	game.Balance = wallet.Balance
	return err
}

// assureFamily weakens a raffle's assurance to that of its family's weakest draw. It leaves any other game's as it is.
func (s server) assureFamily(game projections.GameSummary, own audit.Assured) (audit.Assured, error) {
	if game.Kind != raffle.Kind {
		return own, nil
	}
	found, err := s.Raffles.Find(game.ID)
	if err != nil {
		return own, err
	}
	family, err := s.Views.Raffles(projections.RaffleFilter{First: found.First(), Limit: -1})
	others := lo.FilterMap(family, func(other projections.Raffle, _ int) (games.Source, bool) {
		return other.Chance, other.ID != game.ID && (!other.Over || len(other.Winners) > 0)
	})
	return audit.AssureFamily(own, others), err
}

func (s server) entries(c *web.Call, p *web.GamePath) (web.Stream, error) {
	list, err := s.Raffles.Entries(c, p.ID)
	return list.Write, err
}

// NameStaffInRaffle names who opened a raffle, and who voided it, for a caller who is staff.
func NameStaffInRaffle(site *web.Site, c *web.Call, r *projections.Raffle) {
	r.OpenedBy = site.NameStaff(c, r.OpenedBy)
	if r.Void != nil {
		r.Void.By = site.NameStaff(c, r.Void.By)
	}
}

// rafflePages gives the raffles' own pages and their part of the lobby, or none in a house without them.
func rafflePages(catalog games.Catalog) (routes []pages.Route, lobbyPart string) {
	if _, err := catalog.Newest(raffle.Kind); err != nil {
		return nil, ""
	}
	return []pages.Route{
		{Path: "/raffles", Title: "Raffles", Script: "raffles/list-page", Section: "/raffles", Link: "Raffles", Kind: raffle.Kind, Open: true},
		{Path: "/raffles/:id", Title: "Raffle", Script: "raffles/page", Section: "/raffles", Open: true},
		{Path: "/raffles/:id/certificate", Title: "Certificate", Script: "raffles/certificate-page", Section: "/raffles", Open: true},
	}, "/assets/play/raffles/list.js"
}

var enterMove = []byte(`"` + raffle.Enter + `"`)

// play makes a move, and first checks one that enters a raffle. A move's JSON is canonical by now, so its type has one spelling.
func (s server) play(ctx context.Context, move house.Move) (replay.Game, error) {
	if !bytes.Contains(move.Move, enterMove) {
		return s.House.Play(ctx, move)
	}
	if err := s.Sync(ctx); err != nil {
		return replay.Game{}, err
	}
	found, err := s.Raffles.Find(move.Game)
	if err != nil && !errors.Is(err, raffles.ErrNoRaffle) {
		return replay.Game{}, err
	}
	return s.Members.Enter(ctx, move.Player, move.Game, found.MembersOnly, func(ctx context.Context) (replay.Game, error) { return s.House.Play(ctx, move) })
}
