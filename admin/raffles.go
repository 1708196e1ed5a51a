package admin

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/internal/web/pages"
	"github.com/baize/baize/projections"
)

// NewRedraw is the body of a redraw.
type NewRedraw struct {
	Prize    int          `json:"prize" minimum:"1" doc:"Its number in this raffle."`
	ClosesIn string       `json:"closes_in,omitzero" default:"5s"`
	Chance   games.Source `json:"chance,omitzero" enum:"beacon,room,house" doc:"The default is that of the raffle."`
	Why
}

// RaffleEntrant is an entry with its label.
type RaffleEntrant struct {
	Number int64          `json:"number"`
	Label  string         `json:"label,omitzero"`
	Weight uint32         `json:"weight"`
	Player games.PlayerID `json:"player,omitzero"`
}

// RaffleWinners is a raffle as staff see it.
type RaffleWinners struct {
	projections.Raffle
	Winners []raffles.Winner `json:"winners"`
	Labels  raffles.Source   `json:"labels" enum:"players,list,erased" doc:"Where its labels come from."`
	Link    string           `json:"link" doc:"Its public page."`
}

type entrantsParams struct {
	web.GamePath
	BOM      bool `query:"bom" doc:"Begins with a byte order mark, without which Excel misreads names."`
	ByPerson bool `query:"by_person" doc:"Gives each person one row, with all their numbers, so that a mail merge writes to them once."`
}

type erasureParams struct {
	web.GamePath
	Reason string `query:"reason" maxLength:"500" doc:"Staff and auditors read it, in the list of acts. It should name nobody."`
}

func (s server) mountRaffles() {
	s.mountRaffleOpening()
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/raffles/{id}/redraw", "redraw-prize",
		"Open a raffle for one prize again, among those who have not won").WithKey().WithStatus(http.StatusCreated), withAct(s.redraw))
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/raffles/{id}/void", "void-raffle",
		"End a raffle before its close, with no winner").WithKey(), s.onGame(s.voidRaffle))
	web.HandleBody(s.Site, tag.Post(web.Organisers, "/admin/raffles/{id}/roll", "roll-raffle",
		"Draw a closed raffle with the dice that the room has seen rolled").WithKey(), s.rollRaffle)
	web.Handle(s.Site, tag.Get(web.Organisers, "/admin/raffles/{id}/entrants", "list-entrants",
		"Who is in a raffle so far, the highest number first"), s.listEntrants)
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/raffles/{id}", "raffle-winners", "A raffle, with its winners by label"), s.raffleWinners)
	web.HandleStream(s.Site, tag.Get(web.Organisers, "/admin/raffles/{id}/entrants.csv", "raffle-entrants",
		"Each entrant's number, label, salt and link"), web.CSV, s.entrantsCSV)
	web.Handle(s.Site, tag.Delete(web.Organisers, "/admin/raffles/{id}/entrants", "erase-entrants",
		"Erase the labels and salts of a raffle and its redraws; the proof stays whole"), s.eraseEntrants)
}

func (s server) redraw(c *web.Call, p *web.GamePath, body NewRedraw, act house.Act) (replay.Game, error) {
	closesIn, err := lengthOf("closes_in", cmp.Or(body.ClosesIn, raffles.RedrawIn.String()))
	if err != nil {
		return replay.Game{}, err
	}
	c.Allow(web.UploadWait)
	return s.Raffles.Redraw(c, p.ID, body.Prize, closesIn, body.Chance, act)
}

// rollRaffle keeps an organiser from drawing any other game.
func (s server) rollRaffle(c *web.Call, p *web.GamePath, sent web.Sent[Roll]) (replay.Game, error) {
	if _, err := s.Raffles.Find(p.ID); err != nil {
		return replay.Game{}, err
	}
	return s.roll(c, p, sent)
}

func (s server) listEntrants(c *web.Call, p *web.GamePage) (list web.List[RaffleEntrant], err error) {
	before := p.Position()
	found, err := s.Raffles.Find(p.ID)
	if err != nil {
		return list, err
	}
	all, err := s.Raffles.EntrantsAsShown(c, found)
	// A position is a number plus one, since there can be a ticket 0.
	var page []RaffleEntrant
	for _, entrant := range slices.Backward(all) {
		if len(page) <= p.Limit && (before == 0 || entrant.Number+1 < before) {
			page = append(page, RaffleEntrant{entrant.Number, entrant.Label, entrant.Weight, entrant.Player()})
		}
	}
	return web.PageOf(p.Page, page, func(e RaffleEntrant) int64 { return e.Number + 1 }), err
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
		shown.Link = api.RaffleLink(s.Site, c, p.ID)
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
	page := api.RaffleLink(s.Site, c, found.ID)
	return c.Download("entrants-"+string(found.ID)+".csv", func(w io.Writer) error {
		if p.BOM {
			_, _ = io.WriteString(w, "\ufeff") // the next write meets the same error
		}
		return writeEntrants(w, all, page, p.ByPerson)
	}), err
}

func writeEntrants(w io.Writer, all []raffles.Labelled, page string, byPerson bool) error {
	type person struct{ label, salt string }
	numbers := map[person][]string{}
	if byPerson {
		for _, entrant := range all {
			who := person{entrant.Label, entrant.Salt}
			numbers[who] = append(numbers[who], strconv.FormatInt(entrant.Number, 10))
		}
	}
	sheet := csv.NewWriter(w)
	err := sheet.Write([]string{"number", "label", "salt", "link"})
	for i := 0; i < len(all) && err == nil; i++ {
		entrant := all[i]
		number := strconv.FormatInt(entrant.Number, 10)
		if byPerson && entrant.Label != "" && entrant.Salt != "" {
			theirs := numbers[person{entrant.Label, entrant.Salt}]
			if theirs[0] != number {
				continue
			}
			number = strings.Join(theirs, ", ")
		}
		err = sheet.Write([]string{number, web.AsText(entrant.Label), entrant.Salt, entrantLink(page, entrant)})
	}
	sheet.Flush()
	return cmp.Or(err, sheet.Error())
}

// entrantLink puts the salt and the label in the fragment, which no server or proxy is sent.
func entrantLink(page string, entrant raffles.Labelled) string {
	switch {
	case entrant.Salt == "":
		return page
	case entrant.Label == "":
		return page + "#ticket=" + strconv.FormatInt(entrant.Number, 10)
	default:
		// The salt comes last, since a chat takes a closing full stop or bracket off a link.
		return page + "#label=" + url.QueryEscape(entrant.Label) + "&salt=" + entrant.Salt
	}
}

// rafflePages returns the raffles' pages, or none in a house without raffles.
func rafflePages(catalog games.Catalog) []pages.Route {
	if _, err := catalog.Newest(raffle.Kind); err != nil {
		return nil
	}
	return []pages.Route{
		{Path: "/admin/raffles", Title: "Raffles", Script: "raffles/list-page", Section: "/admin/raffles", Link: "Raffles"},
		{Path: "/admin/raffles/new", Title: "Open a raffle", Script: "raffles/new-page", Section: "/admin/raffles"},
		{Path: "/admin/raffles/:id", Title: "Raffle", Script: "raffles/page", Section: "/admin/raffles"},
		{Path: "/admin/raffles/:id/screen", Title: "Big screen", Script: "raffles/screen-page", Section: "/admin/raffles"},
		{Path: "/admin/raffles/:id/certificate", Title: "Certificate", Script: "raffles/certificate-page", Section: "/admin/raffles"},
	}
}

// RaffleActedOn names the raffle of an act.
type RaffleActedOn struct {
	Title  string `json:"title"`
	Redraw bool   `json:"redraw,omitzero"`
}

func (s server) raffleActedOn(game games.ID) (RaffleActedOn, error) {
	found, err := s.Views.Raffle(game)
	if errors.Is(err, projections.ErrNotFound) {
		return RaffleActedOn{}, nil
	}
	return RaffleActedOn{Title: found.Title, Redraw: found.Redraw != nil}, err
}
