package api_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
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
	t.Parallel()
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
				move, _ := rules.BotMove(game.View, game.Moves)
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
	t.Parallel()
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

// This goes through every GET of the document, so that a new route is tried too.
func TestAContestClosesAtTheTimeThatWasNamed(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	closing := func(at time.Time, more string) string {
		return fmt.Sprintf(`{"title":"Evening","kind":"deal","closes_at":%q%s}`, at.Format(time.RFC3339), more)
	}
	at := h.Now().Add(3 * time.Hour).Truncate(time.Hour)
	for _, bad := range []string{
		closing(h.Now().Add(-time.Minute), ""), closing(time.Unix(0, 0), ""), closing(at.AddDate(2, 0, 0), ""),
		closing(at, `,"closes_in":"1h"`), closing(at, `,"repeat":true`), `{"title":"Evening","kind":"deal"}`,
	} {
		organiser.Post("/admin/contests", bad).WantProblem(422, "invalid_value")
	}
	first := ht.As[projections.Contest](organiser.Post("/admin/contests", closing(at, `,"repeat":true,"every":"24h"`)).Want(201))
	second := ht.As[projections.Contest](stranger.Get("/contests/" + string(closeContest(h, stranger, first).Next)).Want(200))
	if !first.ClosesAt.Time().Equal(at) || !second.ClosesAt.Time().Equal(at.Add(24*time.Hour)) {
		t.Errorf("a series for %v closes at %v and %v", at, first.ClosesAt.Time(), second.ClosesAt.Time())
	}
}

func TestNoRouteGivesAContestsDealAway(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	contest := openContest(organiser, `"kind":"klondike"`)
	finished, rival := stranger.Join(), stranger.Join()
	entry := begin(finished, entering(contest))
	shown := finished.Post(entry+"/moves", `{"type":"draw"}`).Body + finished.Post(entry+"/moves", `{"type":"leave"}`).Body
	id := strings.TrimPrefix(entry, "/games/")
	seen := map[string]string{}
	for path, methods := range parse[document](t, servedDocument(stranger)).Paths {
		if methods["get"] == nil || path == web.Prefix+"/me/events" { // that stream never ends
			continue
		}
		path = strings.NewReplacer(web.Prefix, "", "{kind}", "klondike", "/contests/{id}", "/contests/"+string(contest.ID), "{id}", id).Replace(path)
		for _, query := range []string{"", "?unveil=true&raw=true", "?player=" + string(ht.As[api.Player](finished.Get("/me")).ID)} {
			seen["entrant"] += finished.Get(path + query).Body
			for _, other := range []ht.Caller{rival, stranger} {
				reply := other.Get(path + query)
				if seen["others"] += reply.Body; strings.Contains(path, id) && reply.Status < 400 {
					t.Errorf("%s%s is open to others: %s", path, query, reply.Body)
				}
			}
		}
	}
	finished.Get(entry+"/review").WantProblem(409, "contest_open")
	finished.Get(entry+"/replay?unveil=true").WantProblem(409, "contest_open")
	rival.Post(entry+"/moves", `{"type":"draw"}`).WantProblem(404, "game_not_found")
	rival.Post("/games", fmt.Sprintf(`{"kind":"klondike","contest":%q,"practice":{}}`, contest.ID)).WantProblem(422, "invalid_value")
	rival.Post("/games", fmt.Sprintf(`{"kind":"klondike","contest":%q,"options":{"scoring":"vegas"}}`, contest.ID)).WantProblem(422, "invalid_option")
	rival.Post("/games", `{"kind":"klondike","contest":"c_none"}`).WantProblem(404, "contest_not_found")
	if advice := rival.Get(begin(rival, entering(contest)) + "/advice").Body; !strings.Contains(advice, `"source":"view"`) || strings.Contains(advice, "verdict") {
		t.Errorf("an entry's hint is %s", advice)
	}

	card := regexp.MustCompile(`\b[A2-9TJQK][CDHS]\b\\?"`)
	for _, named := range card.FindAllString(seen["entrant"], -1) {
		if !strings.Contains(shown, `"`+named[:2]+`"`) {
			t.Errorf("the entrant is told of %s, which their game did not show", named)
		}
	}
	seed := closeContest(h, stranger, contest).ServerSeed
	if strings.Contains(shown+seen["entrant"]+seen["others"], seed) || card.MatchString(seen["others"]) || !card.MatchString(seen["entrant"]) {
		t.Errorf("the seed is %s, and others were told %q", seed, card.FindAllString(seen["others"], -1))
	}
	stranger.Get(entry + "/replay?unveil=true").Want(200)
}

func TestLeavingAnEntryAtOnceTurnsNothingUp(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	organiser := staff(h, stranger, keys.Organiser)
	for _, kind := range []string{"blackjack", "klondike", "deal", "lotto"} {
		var facts []string
		for player := stranger.Join(); len(facts) < 2; {
			entry := begin(player, entering(openContest(organiser, `"kind":"`+kind+`"`)))
			facts = append(facts, string(ht.As[replay.Game](player.Post(entry+"/moves", `{"type":"leave"}`)).Facts))
		}
		if facts[0] != facts[1] {
			t.Errorf("leaving %s tells two deals apart: %s", kind, facts)
		}
	}
}

func TestTwoRequestsAtOnceMakeOneEntry(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, func(c *server.Config) { c.Cached = 1 })
	contest, player := openContest(staff(h, stranger, keys.Organiser), `"kind":"blackjack"`), stranger.Join()
	var entered atomic.Int32
	var sending sync.WaitGroup
	for range 4 {
		sending.Go(func() {
			if reply, _ := player.Try("POST", "/games", entering(contest)); reply.Status == 201 {
				entered.Add(1)
			}
		})
	}
	sending.Wait()
	if contest = ht.As[projections.Contest](player.Get("/contests/" + string(contest.ID))); entered.Load() != 1 || contest.Entries != 1 || contest.Yours == nil {
		t.Errorf("%d requests entered %+v", entered.Load(), contest)
	}
}

func TestStandingsShareRanksAndLeaveTheAssistedUnranked(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	admin := staff(h, stranger, keys.Admin)
	contest := openContest(admin, `"kind":"klondike"`)
	path := "/contests/" + string(contest.ID) + "/standings"
	var players []ht.Caller
	for _, moves := range []string{"draw undo", "draw", "", "draw", "draw"} {
		player := stranger.Join()
		entry := begin(player, entering(contest))
		for move := range strings.FieldsSeq(moves) {
			player.Post(entry+"/moves", `{"type":"`+move+`"}`).Want(200)
		}
		players = append(players, player)
	}
	admin.Post("/admin/players/"+string(ht.As[api.Player](players[4].Get("/me")).ID)+"/ban", `{"reason":"a second guest"}`).Want(200)
	closeContest(h, stranger, contest)
	standings := ht.As[api.StandingList](players[0].Get(path))
	verdict, err := audit.Auditor{Catalog: h.Catalog, StandingsOf: contest.ID}.Verify(t.Context(), bytes.NewReader(h.Export()))
	h.Check(err)
	var ranks []int64
	for i, line := range standings.Items {
		if checked := verdict.Standings[i]; int64(checked.Rank) != line.Rank || checked.Game != line.Game || checked.Score != line.Score {
			t.Errorf("the house has %+v where the log gives %+v", line, checked)
		}
		ranks = append(ranks, line.Rank)
	}
	if fmt.Sprint(ranks) != "[1 1 0 0]" || len(verdict.Standings) != 4 || *standings.You != standings.Items[2] {
		t.Errorf("the standings are %+v", standings)
	}
	if stats := players[1].Get("/me/stats").Body + stranger.Get("/leaderboards/klondike").Body; strings.Contains(stats, "score") || strings.Contains(stats, "played") {
		t.Errorf("an entry counts outside its contest: %s", stats)
	}
	admin.Post("/admin/contests/"+string(contest.ID)+"/void", `{"reason":"found out later"}`).Want(200)
	admin.Post("/admin/contests/"+string(contest.ID)+"/void", `{"reason":"again"}`).WantProblem(409, "already_void")
	if body := stranger.Get(path).Body; strings.Contains(body, `"rank"`) {
		t.Errorf("a void contest ranks: %s", body)
	}
}

func TestAContestClosesOnceWhereverItIsCutOff(t *testing.T) {
	t.Parallel()
	for _, fate := range []ht.Fate{ht.Lost, ht.ReplyLost} {
		for commits := range 3 {
			h, stranger := serve(t)
			contest := openContest(staff(h, stranger, keys.Organiser), `"kind":"blackjack","repeat":true`)
			for range 5 {
				player := stranger.Join()
				player.Post(begin(player, entering(contest))+"/moves", `{"type":"bet","cents":1000}`).Want(200)
			}
			h.Wire.Doom(append(make([]ht.Fate, commits), fate)...)
			h.Advance(time.Hour)
			// The house's own closer is at work too, until the restart cuts it off.
			_ = h.Contests.Close(t.Context(), contest.ID)
			h.Restart()
			ht.Await(t, "the close", func() bool { return len(h.Contests.Due()) == 0 && h.House.Ready() })
			h.Check(h.House.AwaitQueue(t.Context()))
			export := string(h.Export())
			if strings.Count(export, `"contest_closed"`) != 1 || strings.Count(export, `"contest_opened"`) != 2 || strings.Count(export, `"over":true`) != 5 {
				t.Errorf("with fate %d after %d commits, the log is\n%s", fate, commits, export)
			}
		}
	}
}
