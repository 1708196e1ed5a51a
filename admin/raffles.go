package admin

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"net/http"
	"net/url"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// NewRedraw is the body of a redraw.
type NewRedraw struct {
	Prize    int    `json:"prize" minimum:"1" doc:"Its number in this raffle."`
	ClosesIn string `json:"closes_in,omitzero" default:"5s"`
	Why
}

// RaffleWinners is a raffle as staff see it.
type RaffleWinners struct {
	projections.Raffle
	Winners []raffles.Winner `json:"winners"`
	Labels  raffles.Source   `json:"labels" enum:"players,list,erased" doc:"Where its labels come from."`
}

type entrantsParams struct {
	web.GamePath
	BOM bool `query:"bom" doc:"Begins with a byte order mark, without which Excel misreads names."`
}

type erasureParams struct {
	web.GamePath
	Reason string `query:"reason" maxLength:"500" doc:"Staff and auditors read it, in the list of acts. It should name nobody."`
}

func (s server) mountRaffles() {
	route := func(method, path, id, summary string) web.Route {
		return web.Route{Method: method, Path: "/admin/raffles" + path, ID: id, Tag: tag, Summary: summary, Access: web.Organisers, Keyed: method == http.MethodPost}
	}
	s.mountRaffleOpening()
	redraw := route(http.MethodPost, "/{id}/redraw", "redraw-prize", "Open a raffle for one prize again, among those who have not won")
	redraw.Status = http.StatusCreated
	web.HandleBody(s.Site, redraw, s.redraw)
	web.HandleBody(s.Site, route(http.MethodPost, "/{id}/void", "void-raffle", "End a raffle before its close, with no winner"), s.onGame(s.voidRaffle))
	winners := route(http.MethodGet, "/{id}", "raffle-winners", "A raffle, with its winners by label")
	winners.Access = web.Staff
	web.Handle(s.Site, winners, s.raffleWinners)
	links := route(http.MethodGet, "/{id}/entrants.csv", "raffle-entrants", "Each entrant's number, label, salt and link")
	links.Produces = "text/csv"
	web.HandleStream(s.Site, links, s.entrantsCSV)
	web.Handle(s.Site, route(http.MethodDelete, "/{id}/entrants", "erase-entrants", "Erase the labels and salts of a raffle and its redraws; the proof stays whole"), s.eraseEntrants)
}

func (s server) redraw(c *web.Call, p *web.GamePath, sent web.Sent[NewRedraw]) (replay.Game, error) {
	closesIn, err := lengthOf("closes_in", cmp.Or(sent.Body.ClosesIn, raffles.RedrawIn.String()))
	if err != nil {
		return replay.Game{}, err
	}
	act, err := actOf(c, sent.Body.Why, sent.Key)
	if err != nil {
		return replay.Game{}, err
	}
	c.Allow(web.UploadWait)
	return s.Raffles.Redraw(c, p.ID, sent.Body.Prize, closesIn, act)
}

// voidRaffle keeps an organiser from voiding any other game.
func (s server) voidRaffle(ctx context.Context, id games.ID, act house.Act) (replay.Game, error) {
	if _, err := s.Raffles.Find(id); err != nil {
		return replay.Game{}, err
	}
	return s.House.Void(ctx, id, act)
}

func (s server) raffleWinners(c *web.Call, p *web.GamePath) (shown RaffleWinners, err error) {
	shown.Raffle, err = s.Raffles.Find(p.ID)
	if err == nil {
		api.NameStaffInRaffle(s.Site, c, &shown.Raffle)
		shown.Winners, shown.Labels, err = s.Raffles.Winners(c, shown.Raffle)
	}
	// A label on an organiser's list is often an e-mail address, as an outside id is.
	if shown.Labels == raffles.FromList && !readsOutsideIDs(c) {
		for i := range shown.Winners {
			shown.Winners[i].Label = ""
		}
	}
	return shown, err
}

func (s server) eraseEntrants(c *web.Call, p *erasureParams) (RaffleWinners, error) {
	c.Allow(web.UploadWait)
	err := s.Raffles.Erase(c, p.ID, func() error {
		return s.record(c, accounts.Act{Type: accounts.EntrantsErased, Game: p.ID, Reason: p.Reason})
	})
	if err != nil {
		return RaffleWinners{}, err
	}
	return s.raffleWinners(c, &p.GamePath)
}

func (s server) entrantsCSV(c *web.Call, p *entrantsParams) (web.Stream, error) {
	found, err := s.Raffles.Find(p.ID)
	if err != nil {
		return nil, err
	}
	all, source, err := s.Raffles.Entrants(c, found)
	if source == raffles.Erased {
		return nil, games.Refuse("entrants_erased", "This raffle's labels have been erased. The links that entrants have still work.")
	}
	page := s.BaseURL(c.Echo) + "/raffles/" + string(found.ID)
	return web.Download("entrants-"+string(found.ID)+".csv", func(w *echo.Response) error {
		if p.BOM {
			_, _ = io.WriteString(w, "\ufeff") // the next write meets the same error
		}
		return writeEntrants(w, all, page)
	}), err
}

// writeEntrants puts the salt and the label in each link's fragment, which no server or proxy is sent.
func writeEntrants(w io.Writer, all []raffles.Labelled, page string) error {
	sheet := csv.NewWriter(w)
	err := sheet.Write([]string{"number", "label", "salt", "link"})
	for i := 0; i < len(all) && err == nil; i++ {
		entrant, link := all[i], page
		if entrant.Salt != "" {
			// The salt comes last, since a chat takes a closing full stop or bracket off a link.
			link += "#label=" + url.QueryEscape(entrant.Label) + "&salt=" + entrant.Salt
		}
		err = sheet.Write([]string{strconv.Itoa(i + 1), asText(entrant.Label), entrant.Salt, link})
	}
	sheet.Flush()
	return cmp.Or(err, sheet.Error())
}
