package api_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// playOut makes the first listed move until the game is over.
func playOut(player ht.Caller, path string) replay.Game {
	game := ht.As[replay.Game](player.Get(path))
	for !game.Over {
		game = ht.As[replay.Game](player.Post(path+"/moves", string(game.Moves[0])))
	}
	return game
}

func TestLeaderboardsRankEachPlayersBestRealGame(t *testing.T) {
	h, stranger := serve(t)
	best := map[games.PlayerID]int64{}
	for range 3 {
		player := stranger.Join()
		for _, body := range []string{`{"kind":"deal"}`, `{"kind":"deal","options":{"board":"uk"}}`, `{"kind":"deal","practice":{}}`} {
			if game := playOut(player, begin(player, body)); !game.Practice {
				summary, err := h.Views.Game(h.Game(game.Player, game.ID).ID)
				h.Check(err)
				best[game.Player] = max(best[game.Player], summary.Score)
			}
		}
		stats := ht.As[web.List[projections.Stats]](player.Get("/me/stats")).Items
		if me := ht.As[api.Player](player.Get("/me")); len(stats) != 1 || stats[0].Played != 2 || *stats[0].Best != best[me.ID] || me.Balance != 200_00 {
			t.Errorf("%+v has %+v", me, stats)
		}
	}
	first := ht.As[web.List[api.Leader]](stranger.Get("/leaderboards/deal?limit=2"))
	leaders := slices.Concat(first.Items, ht.As[web.List[api.Leader]](stranger.Get("/leaderboards/deal?cursor="+first.Next)).Items)
	for i, leader := range leaders {
		if len(leaders) != 3 || leader.Rank != int64(i+1) || leader.Score != best[leader.Player] || i > 0 && leader.Score > leaders[i-1].Score {
			t.Errorf("got %+v for %v", leaders, best)
		}
	}
	for _, leader := range ht.As[web.List[api.Leader]](stranger.Get("/leaderboards/deal?variant=uk-mean")).Items {
		if leader.Variant != "uk-mean" {
			t.Errorf("the UK board has %+v", leader)
		}
	}
	stranger.Get("/leaderboards/poker").WantProblem(422, "unknown_kind")
}

func TestAnAssistedGameIsNotRanked(t *testing.T) {
	_, stranger := serve(t)
	player := stranger.Join()
	for ranked, moves := range [][]string{{"draw", "undo", "leave"}, {"draw", "leave"}} {
		path := begin(player, `{"kind":"klondike"}`)
		for _, move := range moves {
			player.Post(path+"/moves", `{"type":"`+move+`"}`).Want(200)
		}
		if leaders := ht.As[web.List[api.Leader]](stranger.Get("/leaderboards/klondike")).Items; len(leaders) != ranked {
			t.Errorf("after %v: %+v", moves, leaders)
		}
	}
}

func TestANameStaysOutOfTheLogAndCanBeErased(t *testing.T) {
	h, stranger := serve(t)
	player := stranger.Join()
	me := ht.As[api.Player](player.Do("PATCH", "/me", `{"name":"Night Owl"}`))
	playOut(player, begin(player, `{"kind":"deal"}`))
	if board := stranger.Get("/leaderboards/deal").Body; !strings.Contains(board, "Night Owl") {
		t.Errorf("the board is %s", board)
	}
	staff(h, stranger, keys.Admin).Do("DELETE", "/admin/players/"+string(me.ID)+"/name", "").Want(200)
	seen := stranger.Get("/leaderboards/deal").Body + player.Get("/me").Body
	for seq := range h.Views.Head().Size() {
		line, err := h.Views.Line(seq + 1)
		h.Check(err)
		seen += string(line)
	}
	if strings.Contains(seen, "Night Owl") {
		t.Error("the name is still there")
	}
}
