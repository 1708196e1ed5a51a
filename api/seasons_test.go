package api_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/contests"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// club is a house with an organiser, an admin and four players.
type club struct {
	*ht.House
	t                          *testing.T
	stranger, organiser, admin ht.Caller
	players                    []ht.Caller
	ids                        []games.PlayerID
}

func startClub(t *testing.T) *club {
	h, stranger := serve(t)
	c := &club{House: h, t: t, stranger: stranger, organiser: staff(h, stranger, keys.Organiser), admin: staff(h, stranger, keys.Admin)}
	for i := range 4 {
		c.players = append(c.players, stranger.Join())
		c.ids = append(c.ids, ht.As[api.Player](c.players[i].Get("/me")).ID)
	}
	return c
}

// takeHome has each player in turn win the case of a given worth, from 0 for the lowest, and open the others from the lowest up.
func (c *club) takeHome(contest projections.Contest, worths ...int) {
	opening, err := c.Views.Contest(contest.ID)
	c.Check(err)
	chance, caseOf := fair.NewChance(c.Seed(opening.Opening), contest.ClientSeed), make([]int, 26)
	for place := range caseOf {
		caseOf[chance.At("cases", 26, place)] = place + 1
	}
	for i, worth := range worths {
		id := ht.As[replay.Game](c.players[i].Post("/games", entering(contest))).ID
		c.Play(c.ids[i], id, fmt.Sprintf(`{"type":"pick","case":%d}`, caseOf[worth]))
		for _, number := range slices.Delete(slices.Clone(caseOf), worth, worth+1)[:24] {
			if game := c.Play(c.ids[i], id, fmt.Sprintf(`{"type":"open","case":%d}`, number)); bytes.Contains(game.Facts, []byte("offer_made")) {
				c.Play(c.ids[i], id, `{"type":"no_deal"}`)
			}
		}
		c.Play(c.ids[i], id, `{"type":"keep"}`)
	}
}

func (c *club) rule(contest projections.Contest, what string, player int, headers ...string) ht.Reply {
	return c.organiser.Post("/admin/contests/"+string(contest.ID)+"/"+what, fmt.Sprintf(`{"player":%q,"reason":"knew the deal"}`, c.ids[player]), headers...)
}

// wantGains compares each wallet with the starting balance.
func (c *club) wantGains(want ...games.Cents) {
	c.t.Helper()
	for i, gain := range want {
		if got := c.Balance(c.ids[i]) - games.StartingBalance; got != gain {
			c.t.Errorf("player %d has gained %v, want %v", i, got, gain)
		}
	}
}

// wantPoints checks a season's table, and that the audit works the same one out.
func (c *club) wantPoints(season games.ID, want ...int64) {
	c.t.Helper()
	table := ht.As[api.SeasonStandingList](c.stranger.Get("/seasons/" + string(season) + "/standings")).Items
	verdict, err := audit.Auditor{Catalog: c.Catalog, Season: season}.Verify(c.t.Context(), bytes.NewReader(c.Export()))
	c.Check(err)
	if !verdict.OK || len(verdict.SeasonTable) != len(table) {
		c.t.Fatalf("the table is %+v, and the audit gives %+v", table, verdict)
	}
	got := make([]int64, len(c.ids))
	for i, line := range table {
		got[slices.Index(c.ids, line.Player)] = line.Points
		if line.Line != verdict.SeasonTable[i] {
			c.t.Errorf("the table has %+v, and the audit %+v", line, verdict.SeasonTable[i])
		}
	}
	if !slices.Equal(got, want) {
		c.t.Errorf("the points are %v, want %v", got, want)
	}
}

func TestASeasonAddsUpItsClosedContests(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	season := ht.As[projections.Season](c.organiser.Post("/admin/seasons", `{"title":"Spring","best":2}`).Want(201)).ID
	get := func(id games.ID) projections.Contest {
		return ht.As[projections.Contest](c.stranger.Get("/contests/" + string(id)))
	}
	isEmpty := func() bool { return ht.As[projections.Season](c.stranger.Get("/seasons/" + string(season))).Empty }
	wasEmpty := isEmpty()
	first := openContest(c.organiser, `"kind":"deal","repeat":true,"season":"`+string(season)+`"`)
	if !wasEmpty || isEmpty() {
		t.Errorf("the season is empty: %t before its first contest, and %t after", wasEmpty, isEmpty())
	}
	c.takeHome(first, 9, 5, 5, 1)
	c.wantPoints(season, 0, 0, 0, 0)
	second := get(closeContest(c.House, c.stranger, first).Next)
	c.wantPoints(season, 4, 2, 2, 1)
	c.takeHome(second, 1, 2, 3)
	third := get(closeContest(c.House, c.stranger, second).Next)
	c.takeHome(third, 3, 2)
	closeContest(c.House, c.stranger, third)
	c.wantPoints(season, 6, 4, 5, 1)
	if you := ht.As[api.SeasonStandingList](c.players[1].Get("/seasons/" + string(season) + "/standings?limit=1")).You; you.Rank != 3 || you.Results != 3 || you.Counted != 2 {
		t.Errorf("a player's own line is %+v", you)
	}
	c.rule(first, "disqualify", 3).Want(200)
	c.wantPoints(season, 5, 3, 4, 0)
	c.admin.Post("/admin/contests/"+string(second.ID)+"/void", `{"reason":"the deal got out"}`).Want(200)
	c.wantPoints(season, 5, 2, 1, 0)
	c.admin.Post("/admin/players/"+string(c.ids[1])+"/ban", `{"reason":"rude"}`).Want(200)
	c.wantPoints(season, 3, 0, 1, 0)
	openContest(c.organiser, `"kind":"deal"`)
	if listed := ht.As[web.List[projections.Contest]](c.stranger.Get("/contests?season=" + string(season))).Items; len(listed) != 4 {
		t.Errorf("the season has %d contests", len(listed))
	}
}

func TestPrizesFollowTheRanksAndArePaidOnce(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	contest := openContest(c.organiser, `"kind":"deal","prizes":[50000,3001]`)
	c.takeHome(contest, 25, 5, 5, 24)
	c.rule(contest, "disqualify", 3).Want(200)
	c.wantGains(0, 0, 0, 0)
	closeContest(c.House, c.stranger, contest)
	c.wantGains(500_00, 15_01, 15_00, 0)

	// Two organisers press at once, after the cheat has lost some of the prize.
	c.admin.Post("/admin/players/"+string(c.ids[0])+"/debit", `{"cents":30000,"reason":"spent"}`).Want(200)
	var group sync.WaitGroup
	statuses := make([]int, 2)
	for i := range statuses {
		group.Go(func() { statuses[i] = c.rule(contest, "disqualify", 0).Status })
	}
	group.Wait()
	if slices.Sort(statuses); !slices.Equal(statuses, []int{200, 409}) {
		t.Errorf("the answers are %v", statuses)
	}
	c.wantGains(-200_00, 265_01, 265_00, 0)
	lines := ht.As[api.StandingList](c.stranger.Get("/contests/" + string(contest.ID) + "/standings")).Items
	if cheat := lines[2]; lines[1].Rank != 1 || lines[0].Prize != 265_01 || cheat.Rank != 0 || cheat.Disqualified != "knew the deal" || cheat.Prize != 100_00 {
		t.Errorf("the standings are %+v", lines)
	}
	for range 2 {
		c.rule(contest, "reinstate", 0, "Idempotency-Key", "sorry").Want(200)
		c.wantGains(200_00, 15_01, 15_00, 0)
	}
	c.rule(contest, "reinstate", 0).WantProblem(409, "not_disqualified")
	if ledger := c.players[1].Get("/me/ledger").Body; strings.Count(ledger, string(contest.ID)) != 3 {
		t.Errorf("the ledger is %s", ledger)
	}
	var told []string
	for _, notice := range ht.As[web.List[projections.Notice]](c.players[0].Get("/me/notices")).Items {
		told = append(told, fmt.Sprint(notice.Type, " ", notice.Cents, " ", notice.Title))
		if notice.Reranked {
			told = append(told, "reranked")
		}
	}
	if got := strings.Join(told, ", "); got != "prize 400.00 Daily, reranked, reinstated 0.00 Daily, prize_lost 400.00 Daily, disqualified 0.00 Daily, debit 300.00 , prize 500.00 Daily, place 0.00 Daily" {
		t.Errorf("the notices are %s", got)
	}

	c.Rebuild()
	c.Check(c.Contests.Close(t.Context(), contest.ID))
	c.wantGains(200_00, 15_01, 15_00, 0)
	_, err := c.Contests.Void(t.Context(), contest.ID, house.Act{By: event.Staff("club"), Reason: "the deal got out"})
	c.Check(err)
	c.wantGains(-200_00, 0, 0, 0)
}

func TestAScheduledContestTakesEntriesFromItsOpening(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	opens := c.Now().Add(48 * time.Hour)
	contest := openContest(c.organiser, `"kind":"deal","prizes":[100],"opens_at":"`+opens.Format(time.RFC3339)+`"`)
	if !contest.Scheduled || !contest.ClosesAt.Time().Equal(opens.Add(time.Hour)) {
		t.Errorf("it closes at %v", contest.ClosesAt)
	}
	c.players[0].Post("/games", entering(contest)).WantProblem(409, "contest_not_open")

	// A restore voids the deal, and the contest is scheduled again on another.
	c.Check(c.House.House.LogRestore(t.Context(), house.Act{By: event.Staff("operator"), Reason: "a drill"}, ""))
	c.Check(c.Contests.Close(t.Context(), contest.ID))
	next := ht.As[projections.Contest](c.stranger.Get("/contests/" + string(contest.ID))).Next
	again := ht.As[projections.Contest](c.stranger.Get("/contests/" + string(next)))
	if again.OpensAt != contest.OpensAt || again.ClosesAt != contest.ClosesAt || again.Commitment == contest.Commitment {
		t.Errorf("%+v became %+v", contest, again)
	}
	c.Advance(48 * time.Hour)
	c.takeHome(again, 3)
	if closeContest(c.House, c.stranger, again).Next != "" {
		t.Error("it has become a series")
	}
	c.wantGains(100)
}

func TestBadTermsAndRulingsAreRefused(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	contest := openContest(c.organiser, `"kind":"deal"`)
	before := len(c.Events())
	for _, fields := range []string{
		`"prizes":[0]`, `"prizes":[-5]`, `"prizes":[1,2]`, `"prizes":[100000001]`, `"prizes":[1` + strings.Repeat(",1", 100) + `]`,
		`"opens_at":"2026-01-01T00:00:00Z"`, `"opens_at":"1960-01-01T00:00:00Z"`, `"opens_at":"2030-01-01T00:00:00Z"`,
	} {
		c.organiser.Post("/admin/contests", `{"title":"No","kind":"deal","closes_in":"1h",`+fields+`}`).WantProblem(422, "invalid_value")
	}
	c.organiser.Post("/admin/contests", `{"title":"No","kind":"deal","opens_at":"2026-04-02T00:00:00Z","closes_at":"2026-04-01T00:00:00Z"}`).WantProblem(422, "invalid_value")
	c.organiser.Post("/admin/contests", `{"title":"No","kind":"deal","closes_in":"1h","season":"s_none"}`).WantProblem(404, "season_not_found")
	c.organiser.Post("/admin/seasons", `{"title":"No","best":-1}`).Want(422)
	c.organiser.Post("/admin/seasons", `{"title":" "}`).Want(422)
	c.stranger.Get("/seasons/s_none/standings").WantProblem(404, "season_not_found")
	c.rule(contest, "disqualify", 0).WantProblem(404, "entry_not_found")
	c.rule(projections.Contest{ID: "c_none"}, "disqualify", 0).WantProblem(404, "contest_not_found")
	c.organiser = staff(c.House, c.stranger, keys.Auditor)
	c.rule(contest, "disqualify", 0).Want(403)
	if after := len(c.Events()); after != before {
		t.Errorf("%d events were logged", after-before)
	}
}

func TestStaffSeeUnlikelyEntriesOnlyAfterTheClose(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	contest := openContest(c.organiser, `"kind":"deal"`)
	path := "/admin/contests/" + string(contest.ID) + "/unlikely"
	c.takeHome(contest, 25)
	c.players[1].Post(begin(c.players[1], entering(contest))+"/moves", `{"type":"pick","case":1}`).Want(200)
	c.organiser.Get(path).WantProblem(409, "contest_open")

	// An auditor's export withholds the entry that this ruling is on.
	c.rule(contest, "disqualify", 1).Want(200)
	export := staff(c.House, c.stranger, keys.Auditor).Get("/admin/log").Want(200).Body
	verdict, err := audit.Auditor{Catalog: c.Catalog, AllowWithheld: true}.Verify(t.Context(), strings.NewReader(export))
	if err != nil || !verdict.OK || verdict.Withheld == 0 {
		t.Errorf("the audit gives %+v, %v", verdict, err)
	}

	closeContest(c.House, c.stranger, contest)
	c.players[0].Get(path).Want(403)
	found := ht.As[contests.Screening](c.organiser.Get(path))
	if len(found.Items) != 1 || found.Entries != 2 || found.Items[0].Player != c.ids[0] || !found.Items[0].Flagged || len(found.Items[0].Notes) != 24 {
		t.Errorf("the screening is %+v", found)
	}
	if top := ht.As[api.StandingList](c.stranger.Get("/contests/" + string(contest.ID) + "/standings")).Items[0]; top.Rank != 1 || top.Player != c.ids[0] {
		t.Errorf("the evidence alone has changed the standings: %+v", top)
	}
}

// playHand finishes a game of Blackjack after one round, and gives what it won.
func (c *club) playHand(player int) int64 {
	id := c.Begin(c.ids[player], "blackjack", "").ID
	before := c.Balance(c.ids[player])
	c.Play(c.ids[player], id, `{"type":"bet","cents":1000}`)
	c.Play(c.ids[player], id, `{"type":"leave"}`)
	return int64(c.Balance(c.ids[player]) - before)
}

func TestALeaderboardWithChipsRanksNetWinnings(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	var net, best [2]int64
	best[0], best[1] = -1e9, -1e9
	for round := range 16 {
		won := c.playHand(round % 2)
		net[round%2] += won
		best[round%2] = max(best[round%2], won)
		if round < 5 {
			continue // so that the leaderboards begin from stored sums, and then follow each game
		}
		for query, want := range map[string][2]int64{"": net, "?period=day": net, "?variant=classic": net, "?by=best": best, "?by=best&period=week": best} {
			lines := ht.As[api.LeaderList](c.stranger.Get("/leaderboards/blackjack" + query)).Items
			if len(lines) != 2 || lines[0].Score != slices.Max(want[:]) || lines[1].Score != want[slices.Index(c.ids, lines[1].Player)] {
				t.Fatalf("%q gives %+v, want %v", query, lines, want)
			}
		}
	}
	c.stranger.Get("/leaderboards/deal?by=net").WantProblem(422, "invalid_parameter")
}

func TestALeaderboardsDayBeginsAtTheHousesMidnight(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	for _, day := range []struct{ zone, date, begins, ends string }{
		{"Europe/Berlin", "2026-03-29", "2026-03-28T23:00:00Z", "2026-03-29T22:00:00Z"},
		{"America/Santiago", "2026-09-06", "2026-09-06T04:00:00Z", "2026-09-07T03:00:00Z"}, // its clocks skip that midnight
	} {
		c.admin = staff(c.House, c.stranger, keys.Admin)
		c.admin.Do("PATCH", "/admin/settings", `{"time_zone":"`+day.zone+`"}`).Want(200)
		begins, _ := time.Parse(time.RFC3339, day.begins)
		ends, _ := time.Parse(time.RFC3339, day.ends)
		for player, at := range []time.Time{begins.Add(-time.Second), begins, ends.Add(-time.Second), ends} {
			c.Advance(at.Sub(c.Now()))
			c.playHand(player)
			if today := ht.As[api.LeaderList](c.stranger.Get("/leaderboards/blackjack?period=day")).From; (today == day.date) != (player == 1 || player == 2) {
				t.Errorf("at %v, today in %s is %s", at, day.zone, today)
			}
		}
		list := c.stranger.Get("/leaderboards/blackjack?period=day&date=" + day.date).Body
		for player, id := range c.ids {
			if strings.Contains(list, string(id)) != (player == 1 || player == 2) {
				t.Errorf("%s in %s has %s, where player %d is %s", day.date, day.zone, list, player, id)
			}
		}
	}
}

func TestABotStaysOutOfPeoplesContestsAndLeaderboards(t *testing.T) {
	t.Parallel()
	c := startClub(t)
	c.playHand(0)
	for _, listed := range []int{1, 0} {
		if total := ht.As[api.LeaderList](c.stranger.Get("/leaderboards/blackjack")).Total; total != listed {
			t.Errorf("the leaderboard has %d players, want %d", total, listed)
		}
		c.players[0].Do("PATCH", "/me", `{"bot":true}`).Want(200)
	}
	c.players[0].Post("/games", entering(openContest(c.organiser, `"kind":"deal"`))).WantProblem(403, "people_only")
	open := openContest(c.organiser, `"kind":"deal","bots":true`)
	c.takeHome(open, 1)
	if lines := ht.As[api.StandingList](c.stranger.Get("/contests/" + string(open.ID) + "/standings")).Items; !lines[0].Bot {
		t.Errorf("the standings do not mark the bot: %+v", lines)
	}
}
