package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// pokerTable has a player in each of its first seats. The first has the first button.
type pokerTable struct {
	*ht.House
	t              *testing.T
	stranger, boss ht.Caller
	path           string
	seats          []ht.Caller
	ids            []games.PlayerID
}

func openHoldem(t *testing.T, options string, players int) *pokerTable {
	p := &pokerTable{t: t}
	p.House, p.stranger = serve(t)
	p.boss = staff(p.House, p.stranger, keys.Admin)
	for i := range players {
		p.seats = append(p.seats, p.stranger.Join())
		p.ids = append(p.ids, ht.As[api.Player](p.seats[i].Get("/me")).ID)
		if i == 0 {
			p.path = begin(p.seats[0], `{"kind":"holdem","options":`+options+`}`)
		} else {
			p.move(i, "sit")
		}
	}
	return p
}

func (p *pokerTable) id() games.ID { return games.ID(strings.TrimPrefix(p.path, "/games/")) }

func (p *pokerTable) move(seat int, action string) replay.Game {
	p.t.Helper()
	return ht.As[replay.Game](p.seats[seat].Post(p.path+"/moves", `{"type":"`+action+`","client_seed":"`+fair.NewNonce()+`"}`).Want(200))
}

func (p *pokerTable) deal() { p.Wait(4 * time.Second) }

func (p *pokerTable) view(c ht.Caller) (view holdem.View) {
	p.Check(json.Unmarshal(ht.As[replay.Game](c.Get(p.path).Want(200)).View, &view))
	return view
}

func (p *pokerTable) wallets() (all []games.Cents) {
	for _, id := range p.ids {
		all = append(all, p.Balance(id))
	}
	return all
}

func (p *pokerTable) want(what string, got any, want string) {
	p.t.Helper()
	if text := fmt.Sprint(got); text != want {
		p.t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

// everythingFor asks every route that reads about the table and its first player, in every form that there is.
func (p *pokerTable) everythingFor(c ht.Caller, over bool) string {
	var all strings.Builder
	for _, op := range everyRoute(p.stranger) {
		isStream := op.OperationID == "follow" && !over || op.OperationID != "follow" && (strings.HasSuffix(op.Path, "/events") || strings.HasSuffix(op.Path, "/feed"))
		if op.Method != http.MethodGet || isStream {
			continue
		}
		for _, subject := range []string{string(p.id()), string(p.ids[0])} {
			for _, query := range []string{"", "?unveil=true&raw=true", "?player=" + string(p.ids[0]), "?format=csv", "?format=phh"} {
				all.WriteString(c.Get(op.at(subject)+query, "Last-Event-ID", "0").Body)
			}
		}
	}
	return all.String()
}

func TestAFoldedCardIsGivenToNobodyButItsHolder(t *testing.T) {
	t.Parallel()
	p := openHoldem(t, `{}`, 3)
	p.deal()
	own := p.move(0, "fold")
	table, err := p.Reader.Current(t.Context(), p.id(), replay.Viewer{})
	p.Check(err)
	hole, seed := p.view(p.seats[0]).YourCards, p.Seed(table.Start).Reveal()
	asPHH := regexp.MustCompile(`[CDHS]`).ReplaceAllStringFunc(hole[0].String()+hole[1].String(), strings.ToLower) + `"`
	secrets := []string{own.Deal.Cards[0].Salt, own.Deal.Cards[1].Salt, `"` + hole[0].String() + `"`, `"` + hole[1].String() + `"`, asPHH}
	p.move(1, "call")
	p.move(2, "check")
	for range 3 {
		p.move(1, "check")
		p.move(2, "check")
	}
	check := func(when string, over bool) {
		for who, c := range map[string]ht.Caller{"a rival": p.seats[1], "a stranger": p.stranger, "an admin": p.boss} {
			all := p.everythingFor(c, over)
			if at := slices.IndexFunc(append(secrets, seed), func(secret string) bool { return strings.Contains(all, secret) }); at >= 0 {
				t.Errorf("%s, %s is given secret %d", when, who, at)
			}
		}
		all := p.everythingFor(p.seats[0], over)
		if slices.ContainsFunc(secrets, func(secret string) bool { return !strings.Contains(all, secret) }) || strings.Contains(all, seed) {
			t.Errorf("%s, the holder lacks their cards or has the seed", when)
		}
	}
	check("after the showdown", false)
	p.boss.Post("/admin"+p.path+"/void", `{"reason":"a test"}`).Want(200)
	for range 3 { // each start begins an epoch, and erases those that no live game needs
		p.Restart()
	}
	restarted := httptest.NewServer(siteOf(p.House, web.Policy{}))
	defer restarted.Close()
	p.stranger.URL = restarted.URL + web.Prefix
	p.boss.URL, p.seats[0].URL, p.seats[1].URL = p.stranger.URL, p.stranger.URL, p.stranger.URL
	cut, err := p.Writer.CutForBackup(t.Context())
	if p.Check(err); cut.Secrets[1] != "" {
		t.Fatal("the table's epoch has not been erased")
	}
	check("long after the end", true)
	p.WantAuditPasses()
}

func TestTheListOfHands(t *testing.T) {
	t.Parallel()
	p := openHoldem(t, `{}`, 2)
	p.deal()
	p.seats[0].Post(p.path+"/moves", `{"type":"raise","to":500}`).Want(200)
	p.move(1, "fold")
	p.move(0, "show")
	p.deal()
	p.move(1, "fold")
	p.deal()
	first := ht.As[api.HandList](p.stranger.Get(p.path + "/hands?limit=1").Want(200))
	hand := first.Items[0]
	loser, winner := hand.Seats[0], hand.Seats[1]
	p.want("the first hand", []any{hand.Hand.Hand, hand.FirstVersion, hand.LastVersion, loser.Seat, loser.Paid, loser.Won, loser.Folded, len(loser.Cards)}, "[1 3 6 2 1.00 0.00 true 0]")
	p.want("its winner", []any{winner.Paid, winner.Won, len(winner.Cards)}, "[5.00 6.00 2]")
	rest := ht.As[api.HandList](p.stranger.Get(p.path + "/hands?cursor=" + first.Next))
	p.want("the rest", []any{len(rest.Items), rest.Items[0].Hand.Hand, rest.Next}, "[1 2 ]")
	file := p.seats[1].Get(p.path + "/hands?format=phh&limit=1").Want(200).Body
	p.want("the file", regexp.MustCompile(`(?m)^\[\d\]|\?{4}`).FindAllString(file, -1), "[[1] [2] ????]")
	p.stranger.Get(p.path+"/hands?format=pdf").WantProblem(422, "invalid_parameter")
	p.seats[0].Get(begin(p.seats[0], `{"kind":"klondike"}`)+"/hands").WantProblem(422, "not_holdem")

	losses := ht.As[web.List[admin.NamedLoss]](p.boss.Get("/admin/losses?player=" + string(p.ids[0]))).Items
	p.want("losses", losses[0].Loss, fmt.Sprint(projections.Loss{Loser: p.ids[1], Winner: p.ids[0], Cents: 1_50, HandsLost: 2}))
	p.seats[0].Get("/admin/losses").Want(403)
	p.move(0, "leave")
	p.move(1, "leave")
	leaders := ht.As[api.LeaderList](p.stranger.Get("/leaderboards/holdem?period=day")).Items
	p.want("the leaderboard", []any{len(leaders), leaders[0].Player == p.ids[0], leaders[0].Score, leaders[1].Score}, "[2 true 100 -100]")
	p.want("that of all time", ht.As[api.LeaderList](p.stranger.Get("/leaderboards/holdem")).Items, fmt.Sprint(leaders))
	p.WantViewsEqualARebuild()
}

func TestNoChipIsLostInMidHand(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		interrupt func(*pokerTable)
		wallets   string
	}{
		"a void":       {func(p *pokerTable) { p.boss.Post("/admin"+p.path+"/void", `{"reason":"a test"}`).Want(200) }, "[200.00 200.00 200.00]"},
		"staff end it": {func(p *pokerTable) { p.boss.Post("/admin"+p.path+"/end", `{"reason":"a test"}`).Want(200) }, "[200.00 200.00 200.00]"},
		"a restore": {func(p *pokerTable) {
			p.Check(p.House.House.LogRestore(p.t.Context(), house.Act{By: "staff:operator", Reason: "a test"}, ""))
			p.seats[1].Post(p.path+"/moves", `{"type":"call"}`).WantProblem(409, "game_over")
		}, "[200.00 200.00 200.00]"},
		"a ban, and a restart": {func(p *pokerTable) {
			p.boss.Post("/admin/players/"+string(p.ids[1])+"/ban", `{"reason":"a test"}`).Want(200)
			p.Restart()
			p.Wait(0)
			p.Wait(30 * time.Second)
			p.Play(p.ids[0], p.id(), `{"type":"leave"}`)
			p.Wait(24 * time.Hour)
		}, "[201.50 199.50 199.00]"},
	} {
		t.Run(name, func(t *testing.T) {
			p := openHoldem(t, `{}`, 3)
			p.deal()
			p.seats[0].Post(p.path+"/moves", `{"type":"raise","to":2000}`).Want(200)
			p.move(2, "leave")
			c.interrupt(p)
			p.want("wallets", p.wallets(), c.wallets)
			p.WantAuditPasses()
		})
	}
}

func TestATournamentsPlacesCountInASeason(t *testing.T) {
	t.Parallel()
	p := openHoldem(t, `{"tournament":true,"seats":4}`, 3)
	season := ht.As[projections.Season](p.boss.Post("/admin/seasons", `{"title":"Winter"}`)).ID
	count := func(c ht.Caller, path string, season games.ID) ht.Reply {
		return c.Do(http.MethodPatch, "/admin"+path, `{"season":"`+string(season)+`"}`)
	}
	count(p.seats[0], p.path, season).Want(403)
	count(p.boss, p.path, "s_none").WantProblem(404, "season_not_found")
	count(p.boss, begin(p.seats[1], `{"kind":"holdem"}`), season).WantProblem(409, "not_a_tournament")
	p.seats[0].Do(http.MethodPut, p.path+"/bots", `{"count":0}`).Want(200)
	count(p.boss, p.path, season).Want(200)
	count(p.boss, p.path, season).Want(200)
	p.seats[0].Do(http.MethodPut, p.path+"/bots", `{"count":1}`).WantProblem(403, "bots_not_allowed")
	p.move(0, "start")
	p.move(1, "leave")
	p.move(0, "leave")
	points := func() (all []int64) {
		for _, line := range ht.As[api.SeasonStandingList](p.stranger.Get("/seasons/" + string(season) + "/standings")).Items {
			all = append(all, int64(slices.Index(p.ids, line.Player)), line.Points)
		}
		verdict, err := audit.Auditor{Catalog: p.Catalog, Season: season}.Verify(t.Context(), strings.NewReader(string(p.Export())))
		if p.Check(err); !verdict.OK || 2*len(verdict.SeasonTable) != len(all) || len(all) > 0 && verdict.SeasonTable[0].Points != all[1] {
			t.Errorf("the audit has %+v", verdict)
		}
		return all
	}
	p.want("each player and their points", points(), "[2 3 0 2 1 1]")
	game := ht.As[replay.Game](p.seats[0].Get(p.path))
	notice := ht.As[web.List[projections.Notice]](p.seats[0].Get("/me/notices")).Items[0]
	p.want("the opener's end", []any{game.Season == season, game.Result, game.Players[0].Place, notice.Type, notice.Place, notice.Of}, "[true lost 2 place 2 3]")
	p.boss.Post("/admin/players/"+string(p.ids[1])+"/ban", `{"reason":"a test"}`).Want(200)
	p.want("without the banned", points(), "[2 2 0 1]")
	count(p.boss, p.path, "").Want(200)
	p.want("taken out", points(), "[]")
	p.WantViewsEqualARebuild()
}

func TestTheOpenerSeatsTheHousesBots(t *testing.T) {
	t.Parallel()
	p := openHoldem(t, `{"seats":4}`, 2)
	bots := func(c ht.Caller, count int) ht.Reply {
		return c.Do(http.MethodPut, p.path+"/bots", fmt.Sprintf(`{"count":%d}`, count))
	}
	bots(p.seats[1], 1).WantProblem(403, "not_the_opener")
	bots(p.seats[0], 3).WantProblem(409, "table_full")
	bots(p.seats[0], -1).WantProblem(422, "invalid_value")
	bots(p.seats[0], 2).Want(200)
	players := ht.As[replay.Game](bots(p.seats[0], 2).Want(200)).Players
	p.want("the last seat, after asking twice", []any{len(players), players[3].Name, players[3].Bot}, "[4 Bot 2 true]")
	p.move(0, "sit_out")
	p.move(1, "sit_out")
	p.deal()
	for p.view(p.stranger).InPlay {
		p.Check(p.Tables.PlayBots(t.Context(), p.id()))
	}
	if own := p.view(p.seats[0]); own.YourCards != nil || own.Hand != 1 {
		t.Errorf("the opener, who sat out, has %+v", own)
	}
	p.move(0, "leave")
	p.move(1, "leave")
	p.Sync()
	p.Check(p.Tables.PlayBots(t.Context(), p.id()))
	if !ht.As[replay.Game](p.stranger.Get(p.path)).Over {
		t.Error("the bots play on by themselves")
	}

	p.path = begin(p.seats[0], `{"kind":"holdem"}`)
	p.want("the bot at the next table", ht.As[replay.Game](bots(p.seats[0], 1).Want(200)).Players[1].Name, "Bot 1")
	p.boss.Do(http.MethodPatch, "/admin/settings", `{"refills":"none"}`).Want(200)
	bots(p.seats[0], 2).WantProblem(409, "no_bot")
	p.WantAuditPasses()
}
