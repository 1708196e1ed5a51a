package api_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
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

// playOut makes the first listed move until the game is over.
func playOut(player ht.Caller, path string) replay.Game {
	game := ht.As[replay.Game](player.Get(path))
	for !game.Over {
		game = ht.As[replay.Game](player.Post(path+"/moves", string(game.Moves[0])))
	}
	return game
}

func TestLeaderboardsRankEachPlayersBestRealGame(t *testing.T) {
	t.Parallel()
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
		if len(leaders) != 3 || leader.Rank != int64(1+slices.IndexFunc(leaders, func(l api.Leader) bool { return l.Score == leader.Score })) || leader.Score != best[leader.Player] || i > 0 && leader.Score > leaders[i-1].Score {
			t.Errorf("got %+v for %v", leaders, best)
		}
	}
	for _, leader := range ht.As[web.List[api.Leader]](stranger.Get("/leaderboards/deal?variant=uk-mean")).Items {
		if leader.Variant != "uk-mean" {
			t.Errorf("the UK variant's leaderboard has %+v", leader)
		}
	}
	stranger.Get("/leaderboards/poker").WantProblem(422, "unknown_kind")
}

// The leaderboards stay in memory between reads, and are held here to a count made afresh after each change.
func TestLeaderboardsAgreeWithAPlainCount(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	admin, random := staff(h, stranger, keys.Admin), rand.New(rand.NewPCG(20, 0))
	type played struct {
		player  games.PlayerID
		variant string
		at      time.Time
		score   int64
	}
	var all []played
	var players []ht.Caller
	var ids []games.PlayerID
	for range 6 {
		players = append(players, stranger.Join())
		ids = append(ids, ht.As[api.Player](players[len(ids)].Get("/me")).ID)
		admin.Post("/admin/players/"+string(ids[len(ids)-1])+"/credit", `{"cents":100000,"reason":"a test"}`).Want(200)
	}
	hidden := map[games.PlayerID]bool{}
	for step := range 24 {
		h.Advance(time.Duration(random.IntN(4)*random.IntN(30)) * time.Hour)
		n, variant := random.IntN(len(ids)), []string{"classic", "vegas"}[random.IntN(2)]
		if !hidden[ids[n]] {
			game := h.Begin(ids[n], "blackjack", `{"table":"`+variant+`"}`)
			h.Play(ids[n], game.ID, `{"type":"bet","cents":1000}`)
			all = append(all, played{ids[n], variant, h.House.Time(), int64(h.Play(ids[n], game.ID, `{"type":"leave"}`).Balance - game.Balance)})
		}
		switch step {
		case 10, 20:
			hidden[ids[0]] = step == 10
			admin.Post("/admin/players/"+string(ids[0])+map[int]string{10: "/ban", 20: "/unban"}[step], `{"reason":"a test"}`).Want(200)
		case 15:
			hidden[ids[1]] = true
			players[1].Do("DELETE", "/me", "").Want(204)
		}
		now := h.House.Time().UTC()
		for period, within := range map[string]func(time.Time) bool{
			"all":   func(time.Time) bool { return true },
			"day":   func(at time.Time) bool { return at.YearDay() == now.YearDay() },
			"week":  func(at time.Time) bool { return fmt.Sprint(at.ISOWeek()) == fmt.Sprint(now.ISOWeek()) },
			"month": func(at time.Time) bool { return at.Month() == now.Month() },
		} {
			best := map[games.PlayerID]int64{}
			for _, game := range all {
				if earlier, has := best[game.player]; game.variant == variant && within(game.at.UTC()) && !hidden[game.player] && (!has || game.score > earlier) {
					best[game.player] = game.score
				}
			}
			path := "/leaderboards/blackjack?by=best&limit=4&variant=" + variant + "&period=" + period
			leaderboard := ht.As[api.LeaderList](players[2].Get(path))
			if leaderboard.Next != "" {
				leaderboard.Items = append(leaderboard.Items, ht.As[api.LeaderList](stranger.Get(path+"&cursor="+leaderboard.Next)).Items...)
			}
			if _, isOn := best[ids[2]]; len(leaderboard.Items) != len(best) || leaderboard.Total != len(best) || isOn != (leaderboard.You != nil) || isOn && !slices.Contains(leaderboard.Items, *leaderboard.You) {
				t.Fatalf("step %d, %s: %+v for %v", step, period, leaderboard, best)
			}
			for _, line := range leaderboard.Items {
				rank := int64(1)
				for _, score := range best {
					if score > line.Score {
						rank++
					}
				}
				if line.Rank != rank || line.Score != best[line.Player] {
					t.Fatalf("step %d, %s: %+v for %v", step, period, leaderboard.Items, best)
				}
			}
		}
	}
	if first := ht.As[api.LeaderList](stranger.Get("/leaderboards/blackjack?period=week&date=2026-03-01")); first.From != "2026-02-23" || first.To != "2026-03-01" || len(first.Variants) != 2 {
		t.Errorf("the first week is %+v", first)
	}
}

func TestAnAssistedGameIsNotRanked(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	h, stranger := serve(t)
	player := stranger.Join()
	me := ht.As[api.Player](player.Do("PATCH", "/me", `{"name":"Night Owl"}`))
	playOut(player, begin(player, `{"kind":"deal"}`))
	if leaderboard := stranger.Get("/leaderboards/deal").Body; !strings.Contains(leaderboard, "Night Owl") {
		t.Errorf("the leaderboard is %s", leaderboard)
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
