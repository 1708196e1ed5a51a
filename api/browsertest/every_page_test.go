package browsertest_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server/housetest"
)

// notPages are the routes outside the API that are not pages of Baize's own. /docs is Swagger UI.
var notPages = []string{"/assets/*", "/favicon.ico", "/logo/:id", "/healthz", "/readyz", "/metrics", "/openapi.json", "/admin/", "/docs", "/docs/", "/docs/:file"}

// tourStop is one address of a page, with a name that holds no id.
type tourStop struct{ name, path string }

// everyPage fills the house, signs the browser in as a player and as an admin, and lists an address for every page that
// the site has a route to. A new route with a parameter fails the test until it is given an example here.
func (d desk) everyPage() []tourStop {
	examples := d.examplePages()
	var stops []tourStop
	for _, route := range d.Site.Echo.Routes() {
		if route.Method != http.MethodGet || strings.HasPrefix(route.Path, "/api/") || slices.Contains(notPages, route.Path) {
			continue
		}
		before, parameter, varies := strings.Cut(route.Path, ":")
		if !varies {
			stops = append(stops, tourStop{route.Path, route.Path})
			continue
		}
		if len(examples[before]) == 0 {
			d.t.Fatalf("%s has no example in examplePages", route.Path)
		}
		_, after, hasMore := strings.Cut(parameter, "/")
		if hasMore {
			after = "/" + after
		}
		for name, value := range examples[before] {
			stops = append(stops, tourStop{before + name + after, before + value + after})
		}
	}
	slices.SortFunc(stops, func(a, b tourStop) int { return strings.Compare(a.name, b.name) })
	return stops
}

// examplePages gives, for the part of each route before its parameter, the parameter's values by their names.
func (d desk) examplePages() map[string]map[string]string {
	h := d.House
	player := d.Sit(`{"kind":"blackjack"}`).Player
	kinds, finished, tables := map[string]string{}, map[string]string{}, map[string]string{}
	for _, kind := range d.Site.Catalog.Current() {
		name := kind.About().Kind
		if kind.Abilities().HouseOnly {
			continue
		}
		kinds[name] = name
		game := h.Begin(player, name, "")
		if kind.Abilities().Seats {
			tables[name] = string(game.ID)
			continue
		}
		h.Play(player, game.ID, string(game.Moves[0]))
		if !h.Game(player, game.ID).Over {
			h.Play(player, game.ID, `{"type":"leave"}`)
		}
		finished[name] = string(game.ID)
	}
	past := lottoOpen(d.Browser, "2025", time.Minute)
	h.Play(player, past, `{"type":"buy","quick_picks":2}`)
	h.Wait(2 * time.Minute)
	draw := lottoOpen(d.Browser, "2025", time.Hour)
	d.importResults("euromillions", "stars.csv", starsResults)
	raffle := d.openRaffle(`{"title":"Spring fair","prizes":["A mug"],"closes_in":"1h"}`)
	plan := fmt.Sprintf(`{"title":"Friday","kind":"klondike","closes_at":%q}`, h.Now().Add(time.Hour).Format(time.RFC3339))
	contest := housetest.As[replay.Game](d.organiser().Post("/admin/contests", plan).Want(http.StatusCreated)).ID
	season := housetest.As[replay.Game](d.organiser().Post("/admin/seasons", `{"title":"Winter"}`).Want(http.StatusCreated)).ID
	d.SignIn()
	one := func(id games.ID) map[string]string { return map[string]string{"ID": string(id)} }
	return map[string]map[string]string{
		"/play/": kinds, "/tables/": tables, "/games/": finished, "/draws/": {"open": string(draw), "drawn": string(past)},
		"/raffles/": one(raffle), "/contests/": one(contest), "/admin/raffles/": one(raffle), "/admin/contests/": one(contest),
		"/seasons/": one(season), "/admin/seasons/": one(season),
		"/admin/games/": one(games.ID(finished["blackjack"])), "/admin/players/": one(games.ID(player)),
	}
}

// pageIsDrawn is true once a page has its content, and nothing in it is busy.
const pageIsDrawn = `document.querySelector("#page > *, main > .sign-in") && !document.querySelector('[aria-busy="true"]')`
