package api

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/web/pages"
)

const drawsTile = `[{"needs": "lotto", "href": "/draws", "title": "Public draws", "picture": "/assets/games/lotto/draws.svg",
	"summary": "One draw for everyone, with a jackpot that rolls over."}]`

// drawPages gives the lotto's own pages and their tiles in the lobby, or none in a house without it.
func drawPages(catalog games.Catalog) (routes []pages.Route, tiles string) {
	if _, err := catalog.Newest(lotto.Kind); err != nil {
		return nil, ""
	}
	return []pages.Route{{Path: "/draws", Title: "Draws", Script: "draws/page", Section: "/draws", Link: "Draws", Kind: lotto.Kind}}, drawsTile
}
