package admin

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/internal/web/pages"
)

// drawPages gives the lotto's own pages, or none in a house without it.
func drawPages(catalog games.Catalog) []pages.Route {
	if _, err := catalog.Newest(lotto.Kind); err != nil {
		return nil
	}
	return []pages.Route{{Path: "/admin/draws", Title: "Draws", Script: "draws/page", Section: "/admin/draws", Link: "Draws"}}
}
