package api_test

import (
	"context"
	"fmt"
	"iter"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/coach"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// solverAdvice asks again while the solver runs out of time, as it may on a busy machine.
func solverAdvice(player ht.Caller, path string) (advice coach.Advice) {
	for range 5 {
		if advice = ht.As[coach.Advice](player.Get(path + "/advice")); advice.Outlook != games.Unknown {
			break
		}
	}
	return advice
}

func TestTheHouseFindsAWinnableDeal(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	player := stranger.Join()
	path := begin(player, `{"kind":"klondike","options":{"draw":1},"practice":{"winnable":true}}`)
	if advice := solverAdvice(player, path); advice.Outlook != games.Winnable {
		t.Errorf("the advice is %+v", advice)
	}
	for _, wish := range []string{`"kind":"deal"`, `"kind":"klondike","options":{"scoring":"vegas"}`} {
		player.Post("/games", `{`+wish+`,"practice":{"winnable":true}}`).WantProblem(422, "no_solver")
	}
}

func TestAWinnableDealIsWonByFollowingTheAdvice(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	player := stranger.Join()
	// The solver wins this deal in a small part of its budget.
	path := begin(player, `{"kind":"klondike","options":{"draw":1},"client_seed":"easy","practice":{"server_seed":"`+strings.Repeat("ab", 32)+`"}}`)
	var game replay.Game
	for moves := 0; !game.Over; moves++ {
		advice := solverAdvice(player, path)
		if advice.Outlook != games.Winnable || advice.Source != "solver" || moves > 2000 {
			t.Fatalf("after %d moves: %+v", moves, advice)
		}
		game = ht.As[replay.Game](player.Post(path+"/moves", string(advice.Move)))
	}
	if review := ht.As[games.Review](stranger.Get(path + "/review")); game.Result != games.Won || !game.Practice || review.Outlook != games.Winnable {
		t.Errorf("the game was %s, and the review is %+v", game.Result, review)
	}
	player.Get(path+"/advice").WantProblem(409, "game_over")
}

func TestALiveRealGameIsAdvisedFromItsViewAndNotReviewed(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	player := stranger.Join()
	for _, kind := range []string{"klondike", "blackjack", "deal"} {
		path := begin(player, `{"kind":"`+kind+`"}`)
		advice := ht.As[coach.Advice](player.Get(path + "/advice"))
		if advice.Source != "view" || advice.Outlook != "" || advice.Why == "" {
			t.Errorf("%s: %+v", kind, advice)
		}
		player.Post(path+"/moves", string(advice.Move)).Want(200)
		player.Get(path+"/review").WantProblem(409, "game_not_over")
		stranger.Get(path+"/advice").WantProblem(404, "game_not_found")
	}
	draw := begin(player, `{"kind":"lotto"}`)
	player.Get(draw+"/advice").WantProblem(409, "no_advice")
	player.Post(draw+"/moves", `{"type":"leave"}`).Want(200)
	player.Get(draw+"/review").WantProblem(409, "no_review")
}

func TestAReviewNamesADepartureFromBasicStrategy(t *testing.T) {
	t.Parallel()
	_, stranger := serve(t)
	player := stranger.Join()
	// The player has just enough left to double, as they should, and stands.
	path := begin(player, `{"kind":"blackjack","options":{"table":"vegas"},"practice":{"deck":["6S","6H","5D","TC","2C"]}}`)
	for _, move := range []string{`{"type":"bet","cents":10000}`, `{"type":"stand"}`, `{"type":"leave"}`} {
		player.Post(path+"/moves", move).Want(200)
	}
	notes := ht.As[games.Review](stranger.Get(path + "/review")).Notes
	if len(notes) != 1 || notes[0].Version != 3 || notes[0].Tone != games.Bad || !strings.Contains(string(notes[0].Better[0]), "double") {
		t.Errorf("the notes are %+v", notes)
	}
}

// reviewer is a game whose first review runs out of time. Its next version has no review.
type reviewer struct {
	faulty
	asked *atomic.Int32
}

func (r reviewer) Review(context.Context, *faultyState, iter.Seq[games.Step[faultyMove]], games.Chance) games.Review {
	asked := r.asked.Add(1)
	return games.Review{Summary: fmt.Sprint("try ", asked), Partial: asked == 1}
}

type secondVersion struct{ faulty }

func (secondVersion) About() games.About {
	about := faulty{}.About()
	about.Version = 2
	return about
}

func TestAReviewIsByTheGamesOwnRulesAndIsRememberedOnlyWhenWhole(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t, func(c *server.Config) {
		c.Catalog = games.Catalog{games.KindOf(reviewer{asked: new(atomic.Int32)}), c.Catalog[0]}
	})
	player := stranger.Join()
	game := begin(player, `{"kind":"faulty"}`)
	player.Post(game+"/moves", `{"type":"leave"}`).Want(200)
	h.Stop()
	h.Catalog[1] = games.KindOf(secondVersion{})
	h.Restart()
	h.Sync()
	upgraded := httptest.NewServer(siteOf(h, web.Policy{}))
	defer upgraded.Close()
	player.URL = upgraded.URL + web.Prefix
	for _, want := range []string{"try 1", "try 2", "try 2"} {
		if review := ht.As[games.Review](player.Get(game + "/review")); review.Summary != want {
			t.Errorf("the review is %+v, want %s", review, want)
		}
	}
}
