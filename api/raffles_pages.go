package api

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/raffle"
	"github.com/baize/baize/internal/web/pages"
)

// rafflePages gives the raffles' own pages, or none in a house without them.
func rafflePages(catalog games.Catalog) []pages.Route {
	if _, err := catalog.Newest(raffle.Kind); err != nil {
		return nil
	}
	return []pages.Route{
		{Path: "/raffles", Title: "Raffles", Script: "raffles", Section: "/raffles", Link: "Raffles"},
		{Path: "/raffles/:id", Title: "Raffle", Script: "raffle", Section: "/raffles"},
	}
}
