package api_test

import (
	"fmt"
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

func openContest(organiser ht.Caller, fields string) projections.Contest {
	organiser.T.Helper()
	return ht.As[projections.Contest](organiser.Post("/admin/contests", `{"title":"Daily","closes_in":"1h",`+fields+`}`).Want(201))
}

func entering(c projections.Contest) string {
	return fmt.Sprintf(`{"kind":%q,"contest":%q}`, c.Kind, c.ID)
}

// closeContest lets a contest's time pass, and gives it once it has closed.
func closeContest(h *ht.House, anyone ht.Caller, c projections.Contest) projections.Contest {
	anyone.T.Helper()
	h.Advance(max(c.ClosesAt.Time().Sub(h.House.Time()), 0))
	h.Check(h.Contests.Close(anyone.T.Context(), c.ID))
	return ht.As[projections.Contest](anyone.Get("/contests/" + string(c.ID)).Want(200))
}

func TestEveryGameWithChanceCanBeAContest(t *testing.T) {
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	var suited []string
	for _, kind := range ht.As[web.List[api.GameKind]](stranger.Get("/catalog")).Items {
		if !kind.Contests {
			organiser.Post("/admin/contests", `{"title":"No","closes_in":"1h","kind":"`+kind.Kind+`"}`).WantProblem(422, "no_contest")
			continue
		}
		suited = append(suited, kind.Kind)
		contest := openContest(organiser, `"kind":"`+kind.Kind+`"`)
		rules, _ := h.Catalog.Newest(kind.Kind)
		var plays []string
		var entries []games.ID
		for range 2 {
			player := stranger.Join()
			game, play := ht.As[replay.Game](player.Post("/games", entering(contest)).Want(201)), ""
			for moves := 0; moves < 12 && !game.Over; moves++ {
				move, _ := games.BotMove(rules, game.View, game.Moves)
				game = ht.As[replay.Game](player.Post("/games/"+string(game.ID)+"/moves", string(move)).Want(200))
				play += fmt.Sprint(strings.ReplaceAll(string(game.Facts), string(game.Player), ""), game.Balance, game.Fairness)
			}
			plays, entries = append(plays, play), append(entries, game.ID)
			player.Post("/games", entering(contest)).WantProblem(409, "already_entered")
			if me := ht.As[api.Player](player.Get("/me")); me.Balance != games.StartingBalance {
				t.Errorf("an entry in %s left the wallet at %v", kind.Kind, me.Balance)
			}
		}
		if plays[0] != plays[1] {
			t.Errorf("two entrants who play alike were dealt\n%s\nand\n%s", plays[0], plays[1])
		}
		closed := closeContest(h, stranger, contest)
		path := "/games/" + string(entries[0])
		if game := ht.As[replay.Game](stranger.Get(path).Want(200)); !game.Over || closed.ServerSeed == "" || game.Fairness.ServerSeed != closed.ServerSeed {
			t.Errorf("after the close of %+v, an entry is %+v", closed, game)
		}
		if verdict := stranger.Get(path + "/audit").Body; !strings.HasPrefix(verdict, `{"ok":true`) || !strings.Contains(verdict, "dealt again from the seed") {
			t.Errorf("its audit is %s", verdict)
		}
		stranger.Get(path + "/replay?unveil=true").Want(200)
		stranger.Join().Post("/games", entering(contest)).WantProblem(409, "contest_closed")
		if lines := ht.As[api.StandingList](stranger.Get("/contests/" + string(contest.ID) + "/standings")).Items; len(lines) != 2 || lines[0].Rank != lines[1].Rank {
			t.Errorf("the standings of equal play are %+v", lines)
		}
	}
	if fmt.Sprint(suited) != "[blackjack klondike deal lotto]" {
		t.Errorf("these can be contests: %v", suited)
	}
}

func TestASeriesKeepsToItsTimeUntilItIsStopped(t *testing.T) {
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	get := func(id games.ID) projections.Contest {
		return ht.As[projections.Contest](stranger.Get("/contests/" + string(id)).Want(200))
	}
	first := openContest(organiser, `"kind":"klondike","repeat":true,"every":"24h"`)
	h.Advance(50 * time.Hour)
	second := get(closeContest(h, stranger, first).Next)
	if !second.Winnable || second.Commitment == first.Commitment || second.ClosesAt.Time().Sub(first.ClosesAt.Time()) != 72*time.Hour {
		t.Errorf("after %+v comes %+v", first, second)
	}
	player := stranger.Join()
	entry := begin(player, entering(second))
	organiser.Post("/admin/contests/"+string(second.ID)+"/void", `{"reason":"the deal got out"}`).Want(200)
	player.Post(entry+"/moves", `{"type":"draw"}`).Want(409)
	h.Check(h.Contests.Close(t.Context(), second.ID))
	second = get(second.ID)
	third := get(second.Next)
	if !second.Over || second.VoidReason != "the deal got out" || third.ClosesAt != second.ClosesAt || ht.As[replay.Game](player.Get(entry)).Result != games.Voided {
		t.Errorf("after %+v comes %+v", second, third)
	}
	organiser.Post("/admin/contests/"+string(second.ID)+"/stop", `{"reason":"holidays"}`).WantProblem(409, "contest_closed")
	organiser.Post("/admin/contests/"+string(third.ID)+"/stop", `{"reason":"holidays"}`).Want(200)
	if last := closeContest(h, stranger, third); !last.Over || last.Next != "" || last.StopReason != "holidays" {
		t.Errorf("the last is %+v", last)
	}
}
