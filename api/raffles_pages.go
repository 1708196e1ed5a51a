package api

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/web/pages"
)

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
