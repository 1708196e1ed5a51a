package browsertest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/baize/baize/api/browsertest"
)

func TestBackReturnsToThePlaceInALongList(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	player := d.Sit(`{"kind":"blackjack"}`).Player
	for range 55 {
		game := d.House.Begin(player, "lotto", "").ID
		d.House.Play(player, game, `{"type":"buy","quick_picks":1}`)
		d.House.Play(player, game, `{"type":"leave"}`)
	}
	d.Narrow()
	for _, path := range []string{"/history", "/account"} {
		d.Visit(path)
		d.press("older")
		d.Until(`document.querySelectorAll("tbody tr").length === 50`)
		d.Find("tbody tr:nth-child(45) a")
		d.Click("tbody tr:nth-child(45) a")
		d.Until(`location.pathname.startsWith("/games/")`)
		d.back()
		d.Until(`document.querySelectorAll("tbody tr").length === 50`)
		d.Until(`(({ top }) => top > 0 && top < innerHeight)(document.querySelector("tbody tr:nth-child(45)").getBoundingClientRect())`)
		d.Until(`/\d:\d\d/.test(document.querySelector("tbody tr").innerText)`) // a phone shows when
	}
}

func TestALeftTableHasItsScoreAtOnce(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	player, other := d.Sit(`{"kind":"blackjack"}`).Player, d.House.Join()
	table := d.House.Begin(player, "blackjack_table", "").ID
	for before := d.House.Balance(player); d.House.Balance(player) == before; {
		game := d.House.Play(player, table, `{"type":"bet","cents":1000}`)
		for _, move := range []string{`{"type":"decline"}`, `{"type":"stand"}`} {
			if strings.Contains(fmt.Sprintf("%s", game.Moves), move) {
				game = d.House.Play(player, table, move)
			}
		}
	}
	d.House.Play(other, table, `{"type":"sit","client_seed":"other"}`)
	d.House.Play(player, table, `{"type":"leave"}`)
	d.Visit("/history")
	d.Until(`/You left\s+\S?1[05]\.00/.test(document.querySelector("tbody tr").innerText)`)
}

func TestAPageThatArrivesInPartSaysSo(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.Sit(`{"kind":"blackjack"}`)
	d.ExpectError("502")
	for _, lost := range []string{"/blackjack/board.css", "/play/bundle.js", "/assets/frame.css"} {
		d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
			if strings.HasSuffix(r.URL.Path, lost) {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			site.ServeHTTP(w, r)
		}))
		d.emptyCache()
		d.Visit("/play/blackjack")
		d.WantText("Part of this page did not arrive")
		d.Between.Store(nil)
		d.Until(`!document.querySelector("#incomplete button").click()`)
		d.Until(`document.querySelector("#incomplete").hidden && document.querySelector(".felt button")`)
	}
}
