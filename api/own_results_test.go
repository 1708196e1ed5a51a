package api_test

import (
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

func TestAGameThatWasOnlyLeftCountsNowhere(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	for _, kind := range h.Catalog.Startable() {
		player.Post(begin(player, `{"kind":"`+kind.About().Kind+`"}`)+"/moves", `{"type":"leave"}`).Want(200)
	}
	begin(player, `{"kind":"klondike","options":{"scoring":"vegas"}}`)
	h.Wait(2 * time.Hour)
	listed := ht.As[web.List[projections.GameSummary]](player.Get("/games")).Items
	for i, game := range listed {
		leaders := ht.As[web.List[api.Leader]](player.Get("/leaderboards/" + game.Kind)).Items
		if !game.Untouched || (game.LeftBy == "house") != (i == 0) || len(leaders) > 0 {
			t.Errorf("%+v has the leaders %+v", game, leaders)
		}
	}
	if stats := ht.As[web.List[projections.Stats]](player.Get("/me/stats")).Items; len(stats) > 0 || len(listed) < 6 {
		t.Errorf("%d games give the statistics %+v", len(listed), stats)
	}
}

func TestAPublicDrawIsListedAndCountedAsEachPlayersOwn(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	draw := ht.As[replay.Game](staff(h, stranger, keys.Admin).Post("/admin/draws", `{"closes_in":"1m"}`)).ID
	players := map[games.Cents]ht.Caller{1_00: stranger.Join(), 200_00: stranger.Join()}
	players[1_00].Post("/games/"+string(draw)+"/moves", `{"type":"buy","quick_picks":1}`).Want(200)
	for range 2 {
		players[200_00].Post("/games/"+string(draw)+"/moves", `{"type":"buy","quick_picks":100}`).Want(200)
	}
	h.Wait(time.Minute)
	for paid, player := range players {
		net := ht.As[api.Player](player.Get("/me")).Balance - games.StartingBalance
		listed := ht.As[web.List[projections.GameSummary]](player.Get("/games")).Items
		stats := ht.As[web.List[projections.Stats]](player.Get("/me/stats")).Items
		if games.Cents(listed[0].Score) != net || len(stats) != 1 || stats[0].Played != 1 || stats[0].Wagered != paid || stats[0].Net != net || stats[0].Best != nil {
			t.Errorf("a net of %v is listed as %+v, and counted as %+v", net, listed, stats)
		}
	}
}
