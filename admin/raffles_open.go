package admin

import (
	"cmp"
	"net/http"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/raffles"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/sheet/roster"
	"github.com/baize/baize/internal/web"
)

const maxPrize = 200

// HowDrawn is part of the body that opens a raffle.
type HowDrawn struct {
	Chance     games.Source      `json:"chance,omitzero" enum:"beacon,room,house" doc:"The default is beacon, or house on a server with --beacon off."`
	PrizesEach raffle.PrizesEach `json:"prizes_each,omitzero" enum:"one,any" doc:"With one, the default, a person with several tickets or rows wins once. With any, each ticket can win."`
}

// RaffleDefaults is how a raffle is drawn if its organiser does not say.
type RaffleDefaults struct {
	Chance     games.Source      `json:"chance" enum:"beacon,house" doc:"It is house only where the beacon is turned off."`
	PrizesEach raffle.PrizesEach `json:"prizes_each" enum:"one"`
}

// NewRaffle is the body of POST /admin/raffles.
type NewRaffle struct {
	Title    string   `json:"title" minLength:"1" maxLength:"100" doc:"It is logged for good, as the prizes are, so it should name nobody."`
	Prizes   []string `json:"prizes" minItems:"1" maxItems:"100" doc:"Each has up to 200 characters. The first is drawn first."`
	ClosesIn string   `json:"closes_in" example:"1h" doc:"The time until the draw, as in 30s, 10m or 48h."`
	HowDrawn
	WhoMayEnter
	EntrantList
}

func (s server) mountRaffleOpening() {
	web.HandleLargeBody(s.Site, tag.Post(web.Organisers, "/admin/raffles", "open-raffle",
		"Open a raffle, among a list or for players to enter").WithKey().WithStatus(http.StatusCreated), maxListMB, s.openRaffle)
	web.HandleLargeBody(s.Site, tag.Post(web.Organisers, "/admin/raffles/preview", "preview-entrants",
		"Say how a list would be read, and keep nothing"), maxListMB, s.previewEntrants)
	web.Handle(s.Site, tag.Get(web.Staff, "/admin/raffles/defaults", "raffle-defaults", "How a raffle is drawn if its organiser does not say"),
		func(*web.Call, *web.None) (RaffleDefaults, error) {
			return RaffleDefaults{s.Raffles.UsualChance(), raffle.OnePrize}, nil
		})
}

// previewEntrants takes the body of an opening too, so that one can be tried as it is.
func (s server) previewEntrants(c *web.Call, _ *web.None, sent web.Sent[EntrantPreview]) (roster.Preview, error) {
	list, err := sent.Body.read(c)
	if err != nil {
		return roster.Preview{}, err
	}
	return list.Preview(), nil
}

// EntrantPreview is the body of a preview, in which only the list counts.
type EntrantPreview struct {
	Title    string   `json:"title,omitzero"`
	Prizes   []string `json:"prizes,omitzero"`
	ClosesIn string   `json:"closes_in,omitzero"`
	HowDrawn
	WhoMayEnter
	EntrantList
}

func (s server) openRaffle(c *web.Call, _ *web.None, sent web.Sent[NewRaffle]) (none replay.Game, err error) {
	body, plan := sent.Body, raffles.Plan{Prizes: sent.Body.Prizes, Chance: sent.Body.Chance, PrizesEach: sent.Body.PrizesEach}
	if len(body.Prizes) == 0 || len(body.Prizes) > raffle.MaxPrizes {
		return none, games.Invalid("invalid_prizes", "\"prizes\" must list 1 to %d prizes.", raffle.MaxPrizes)
	}
	if each := body.PrizesEach; each != "" && each != raffle.OnePrize && each != raffle.AnyPrizes {
		return none, games.Invalid("invalid_value", "\"prizes_each\" must be one or any.")
	}
	for i := 0; i < len(body.Prizes) && err == nil; i++ {
		plan.Prizes[i], err = accounts.Clean("prizes", body.Prizes[i], maxPrize)
	}
	var titleErr, closeErr error
	plan.Title, titleErr = accounts.Clean("title", body.Title, maxTitle)
	plan.ClosesIn, closeErr = lengthOf("closes_in", body.ClosesIn)
	if err := cmp.Or(titleErr, err, closeErr); err != nil {
		return none, err
	}
	if body.given() {
		list, err := body.read(c)
		if err != nil {
			return none, err
		}
		plan.Entrants = list.Entrants
	} else {
		plan.MembersOnly = s.membersOnly(body.WhoMayEnter)
	}
	if sent.Key != nil { // the log keeps the body's hash, against which anyone could try a guess at the labels
		sent.Key.Body = s.Tokens.Blind(sent.Key.Body)
	}
	return s.Raffles.Open(c, plan, house.Act{By: c.By, Key: sent.Key})
}
