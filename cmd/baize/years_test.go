package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/lottery/results"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// What happens on each day of a busy house.
const (
	day            = 24 * time.Hour
	newcomersADay  = 26
	returnersADay  = 17
	drawsADay      = 29
	ticketsADay    = 40
	creditsADay    = 6
	entrantsAnItem = 8
)

// landmarks are the things in a filled house that requests can name.
type landmarks struct {
	// Regular has played on every day, and Lapsed only on the first.
	Regular, Lapsed games.PlayerID
	// These are of the first day, but for LiveGame.
	OldGame, LiveGame, Table, Holdem, Draw, Raffle, Contest games.ID
	FirstDay, LastDay                                       time.Time
}

// years plays out a house's life, a day at a time. Its choices are seeded, and the cards are the house's own.
type years struct {
	*ht.House
	landmarks
	t       testing.TB
	random  *rand.Rand
	url     string
	players []games.PlayerID
	season  games.ID
	// work runs a day's visits together, so that they share commits.
	work errgroup.Group
}

func mountSite(h *ht.House) *web.Site {
	site := web.New(h.Services(), web.Policy{})
	api.Mount(site, h.Features)
	admin.Mount(site, h.Features)
	return site
}

// fillHouse makes a house that has been busy for so many days, up to an hour ago.
func fillHouse(t testing.TB, data string, days int) landmarks {
	first := time.Now().Add(-time.Duration(days)*day - time.Hour).Truncate(time.Second)
	h := ht.Start(t, ht.StartingAt(first), func(c *server.Config) { c.DataDir, c.Idle = data, day })
	defer h.Stop()
	site := httptest.NewServer(mountSite(h))
	defer site.Close()
	y := &years{House: h, t: t, random: rand.New(rand.NewPCG(5, 1826)), url: site.URL + web.Prefix}
	y.FirstDay, y.Regular, y.Lapsed = first, h.Join(), h.Join()
	y.players = []games.PlayerID{h.Join()}
	y.OldGame = y.playTen(y.Regular)
	h.Play(y.Regular, y.OldGame, string(event.LeaveMove))
	y.staff("founder", "POST", "/admin/players/"+string(y.Lapsed)+"/credit", `{"cents":500,"reason":"a welcome"}`)
	y.importResults(time.Date(1992, 4, 22, 0, 0, 0, 0, time.UTC))
	for n := 0; n < days && !t.Failed(); n++ {
		y.LastDay = h.Now()
		y.liveDay(n)
	}
	y.LiveGame = y.playTen(y.Regular)
	y.openEvents(300*day, 1, true)
	h.Sync()
	return y.landmarks
}

// keptHouse fills a data folder, unless an earlier run has.
func keptHouse(t testing.TB, data string, days int) (marks landmarks) {
	file := data + ".json"
	if text, err := os.ReadFile(file); err == nil {
		must(t, json.Unmarshal(text, &marks))
		return marks
	}
	if _, err := os.Stat(data); err == nil {
		t.Fatalf("%s was not filled to the end; delete it", data)
	}
	marks = fillHouse(t, data, days)
	text, err := json.Marshal(marks)
	if t.Failed() {
		t.FailNow()
	}
	must(t, errors.Join(err, os.WriteFile(file, text, 0o600)))
	return marks
}

// playTen starts a game that has the same length in every house.
func (y *years) playTen(player games.PlayerID) games.ID {
	game := y.Begin(player, "deal", "")
	for range 10 {
		game = y.Play(player, game.ID, string(game.Moves[len(game.Moves)-2])) // which is never "deal" or "leave"
	}
	return game.ID
}

// staff makes a request that must succeed, and returns the id in its answer. Any goroutine may call it.
func (y *years) staff(name, method, path, body string) games.ID {
	token := y.Keys.Tokens.Issue(keys.Claims{Role: keys.Admin, Subject: name, Issued: y.Now()})
	reply, err := ht.Caller{T: y.t, URL: y.url, Token: token}.Try(method, path, body)
	var made struct{ ID games.ID }
	if err != nil || reply.Status >= 300 || json.Unmarshal([]byte(reply.Body), &made) != nil {
		y.t.Errorf("%s %s gives %d %s: %v", method, path, reply.Status, reply.Body, err)
	}
	return made.ID
}

// later adds a task to the day's work, with chance of its own. A refusal is part of play.
func (y *years) later(task func(*rand.Rand) error) {
	random := rand.New(rand.NewPCG(y.random.Uint64(), 0))
	y.work.Go(func() error {
		if err := task(random); !games.RefusedForNow(err) {
			return err
		}
		return nil
	})
}

func (y *years) actLater(method, path, body string) {
	name := []string{"Ash", "Ash", "Rowan", "Hazel"}[y.random.IntN(4)]
	y.work.Go(func() error {
		y.staff(name, method, path, body)
		return nil
	})
}

// somebody picks a player. Those who joined lately come most often.
func (y *years) somebody() games.PlayerID {
	return y.players[len(y.players)-1-y.random.IntN(1+y.random.IntN(len(y.players)))]
}

func (y *years) move(player games.PlayerID, game games.ID, move string) error {
	_, err := y.House.House.Play(y.t.Context(), house.Move{Game: game, Player: player, Move: json.RawMessage(move)})
	return err
}

func (y *years) liveDay(n int) {
	isWeekly := n%7 == 0
	if n%91 == 0 {
		y.season = y.staff("Rowan", "POST", "/admin/seasons", `{"title":"A quarter"}`)
	}
	if n%7 == 3 {
		y.actLater("POST", "/admin/players/"+string(y.players[n])+"/ban", `{"reason":"rudeness"}`)
		y.players = slices.Delete(y.players, n, n+1)
	}
	draws, contest, raffle := y.openEvents(day, drawsADay, isWeekly)
	for range returnersADay {
		y.visit(y.somebody(), "")
	}
	y.visit(y.Regular, "")
	y.visit(y.Regular, contest)
	joined := y.welcomeNewcomers()
	for i := range ticketsADay {
		buyer, draw := y.somebody(), draws[y.random.IntN(len(draws))]
		if i == 0 {
			buyer, draw = y.Regular, draws[0]
		}
		y.later(func(r *rand.Rand) error {
			return y.move(buyer, draw, fmt.Sprintf(`{"type":"buy","quick_picks":%d}`, 1+r.IntN(4)))
		})
	}
	for range entrantsAnItem {
		player := y.somebody()
		y.visit(player, contest)
		if isWeekly {
			y.later(func(*rand.Rand) error { return y.move(player, raffle, `{"type":"enter"}`) })
		}
	}
	var table, holdem games.ID
	sitters := []games.PlayerID{y.Regular, y.somebody(), y.somebody()}
	y.later(func(*rand.Rand) (err error) {
		const bet, stand = `{"type":"bet","cents":500}`, `{"type":"stand"}`
		table, err = y.playTable(sitters, "blackjack_table", `{}`, bet, stand, bet, stand)
		return err
	})
	y.later(func(*rand.Rand) (err error) {
		holdem, err = y.playHoldem(sitters, isWeekly)
		return err
	})
	y.staffDay(n)
	y.Check(y.work.Wait())
	y.players = append(y.players, joined...)
	if n == 0 {
		y.Draw, y.Contest, y.Raffle, y.Table, y.Holdem = draws[0], contest, raffle, table, holdem
	}
	if n%45 == 20 {
		y.staff("Ash", "POST", "/admin/games/"+string(draws[1])+"/void", `{"reason":"opened by mistake"}`)
	}
	y.Advance(day)
	for _, id := range draws {
		y.work.Go(func() error { return y.House.House.PlayDueMoves(y.t.Context(), id) })
	}
	y.Check(y.work.Wait())
	y.Check(y.PlayDueMoves())
	y.Check(y.Contests.Close(y.t.Context(), contest))
	if isWeekly {
		y.importResults(y.Now().Add(-7 * day))
	}
}

func (y *years) openEvents(open time.Duration, count int, withRaffles bool) (draws []games.ID, contest, raffle games.ID) {
	closes := fmt.Sprintf(`"closes_in":%q`, open)
	draws = make([]games.ID, count)
	for i := range draws {
		y.work.Go(func() error {
			draws[i] = y.staff("Ash", "POST", "/admin/draws", "{"+closes+"}")
			return nil
		})
	}
	kind := []string{"deal", "blackjack"}[y.random.IntN(2)]
	contest = y.staff("Rowan", "POST", "/admin/contests", fmt.Sprintf(`{"title":"Cup of the day","kind":%q,"season":%q,"members_only":false,%s}`, kind, y.season, closes))
	if withRaffles {
		var entrants []string
		for range 60 {
			entrants = append(entrants, fmt.Sprintf(`{"label":%q}`, madeUpName(y.random)+fmt.Sprint(" ", len(entrants))))
		}
		terms := `{"title":"Weekly raffle","prizes":["A hamper","A mug"],` + closes
		y.staff("Hazel", "POST", "/admin/raffles", terms+`,"entrants":[`+strings.Join(entrants, ",")+`]}`)
		raffle = y.staff("Hazel", "POST", "/admin/raffles", terms+`,"members_only":false}`)
	}
	y.Check(y.work.Wait())
	return draws, contest, raffle
}

func madeUpName(random *rand.Rand) string {
	syllables := strings.Fields("an bel cor da el fin gra ho is jo ka lu mar ne ol pe ri sa tor vi")
	word := func() (text string) {
		for range 2 + random.IntN(2) {
			text += syllables[random.IntN(len(syllables))]
		}
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return word() + " " + word()
}

func (y *years) welcomeNewcomers() (joined []games.PlayerID) {
	for range newcomersADay {
		player := house.NewPlayerID()
		joined = append(joined, player)
		y.later(func(random *rand.Rand) error {
			_, err := y.House.House.Join(y.t.Context(), player)
			if err == nil && random.IntN(4) > 0 {
				err = y.Accounts.SetName(y.t.Context(), player, madeUpName(random))
			}
			if err != nil {
				return err
			}
			return y.playAtRandom(player, "", random)
		})
	}
	return joined
}

func (y *years) visit(player games.PlayerID, contest games.ID) {
	y.later(func(random *rand.Rand) error { return y.playAtRandom(player, contest, random) })
}

// playAtRandom plays a few legal moves and leaves. Now and then the player walks away, and the house ends the game.
func (y *years) playAtRandom(player games.PlayerID, contest games.ID, random *rand.Rand) error {
	ctx := y.t.Context()
	if _, err := y.House.House.Refill(ctx, player, nil); err != nil && !games.RefusedForNow(err) {
		return err
	}
	kinds := []string{"blackjack", "blackjack", "blackjack", "blackjack", "klondike", "klondike", "deal", "lotto", "deal_tracker"}
	start := house.Start{Player: player, Kind: kinds[random.IntN(len(kinds))], ClientSeed: fmt.Sprint(random.Uint64())}
	begin := func() (replay.Game, error) { return y.House.House.Start(ctx, start) }
	if contest != "" {
		begin = func() (replay.Game, error) { return y.Contests.Enter(ctx, contest, house.Start{Player: player}) }
	}
	game, err := begin()
	for left := 1 + random.IntN(1+random.IntN(18)); err == nil && !game.Over; left-- {
		moves := slices.DeleteFunc(game.Moves, func(move json.RawMessage) bool { return string(move) == string(event.LeaveMove) })
		if left == 0 && random.IntN(50) == 0 && player != y.Regular {
			return nil
		}
		move := event.LeaveMove
		if left > 0 && len(moves) > 0 {
			move = moves[random.IntN(1+random.IntN(len(moves)))]
		}
		game, err = y.House.House.Play(ctx, house.Move{Game: game.ID, Player: player, Move: move})
	}
	return err
}

// playTable has each player try each move in turn. Those that the cards do not allow are refused.
func (y *years) playTable(sitters []games.PlayerID, kind, options string, moves ...string) (games.ID, error) {
	table, err := y.House.House.Start(y.t.Context(), house.Start{Player: sitters[0], Kind: kind, Options: json.RawMessage(options), ClientSeed: "table"})
	for _, move := range slices.Concat([]string{`{"type":"sit","client_seed":"seat"}`}, moves, []string{string(event.LeaveMove)}) {
		for i := 0; i < len(sitters) && err == nil; i++ {
			if refusal := y.move(sitters[i], table.ID, move); !games.RefusedForNow(refusal) {
				err = refusal
			}
		}
		if err == nil {
			err = y.House.House.PlayDueMoves(y.t.Context(), table.ID)
		}
	}
	return table.ID, err
}

// playHoldem plays a few hands for chips, and gives their table. A tournament that counts in the season may come first.
func (y *years) playHoldem(sitters []games.PlayerID, withTournament bool) (games.ID, error) {
	moves := slices.Repeat([]string{`{"type":"call"}`, `{"type":"check"}`}, 10)
	if withTournament {
		id, err := y.playTable(sitters, "holdem", `{"seats":3,"pause_seconds":0,"tournament":true}`, moves...)
		if err != nil {
			return "", err
		}
		y.staff("Rowan", "PATCH", "/admin/games/"+string(id), fmt.Sprintf(`{"season":%q}`, y.season))
	}
	return y.playTable(sitters, "holdem", `{"big_blind":2,"pause_seconds":0}`, moves...)
}

func (y *years) staffDay(n int) {
	for range creditsADay {
		y.actLater("POST", "/admin/players/"+string(y.somebody())+"/credit", `{"cents":2500,"reason":"a prize"}`)
	}
	y.actLater("POST", "/admin/players/"+string(y.Regular)+"/credit", `{"cents":5000,"reason":"for helping"}`)
	y.actLater("PUT", fmt.Sprint("/admin/members/m", n), fmt.Sprintf(`{"name":%q}`, madeUpName(y.random)))
	y.actLater("POST", "/admin/players/"+string(y.somebody())+"/links", `{"reason":"a lost phone"}`)
}

// importResults imports made-up Powerball results, from a date up to yesterday.
func (y *years) importResults(from time.Time) {
	lottery, _ := results.BuiltIn().Named("powerball")
	file := results.File{Name: "results.csv", Lottery: lottery}
	for date := from; date.Before(y.Now().Add(-day)); date = date.Add(day) {
		if lottery.Calendar.DrawsOn(results.DateOf(date)) == 0 {
			continue
		}
		white := y.random.Perm(45)[:5]
		for i := range white {
			white[i]++
		}
		slices.Sort(white)
		file.Draws = append(file.Draws, results.Draw{Date: results.DateOf(date), White: white, Specials: []int{1 + y.random.IntN(26)}})
	}
	_, err := y.Lottery.Import(y.t.Context(), file, house.Act{By: event.Staff("Hazel"), Reason: "new results"}, false)
	y.Check(err)
}
