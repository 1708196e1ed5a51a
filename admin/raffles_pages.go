package admin

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/web/pages"
)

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
