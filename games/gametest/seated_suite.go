package gametest

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

func playSeatedAtRandom(t testing.TB, kind games.Kind, n int) {
	seed, random := seeded(n)
	g := beginSeated(t, kind, anyOptions(random, kind), seed)
	defer g.logIfFailed(t)
	for _, player := range players[1 : 1+random.IntN(len(players))] {
		if g.canSit(player) {
			g.sit(t, player)
		}
	}
	steps := []int{1, 6, 20, 60}[n%4]
	for step := 0; step < steps && !g.Over(); step++ {
		var turns, anyTime []choice
		g.checkNothingChanges(t, func() { turns, anyTime = g.choices(t, random) })
		g.step(t, random, turns, anyTime)
	}
	if !g.Over() {
		g.end(t, n/4)
	}
	g.checkSeedsAreTold(t)
	g.checkPlaces(t)
	g.checkChips(t)
	g.checkReplay(t, kind)
	g.checkAudit(t, kind)
}

// choice is what a seated player could do, other than leave.
type choice struct {
	player games.PlayerID
	moves  []json.RawMessage
}

// choices judges the listed, advised and some odd moves of everyone, with a seat or without.
// It gives the moves for which the table waits apart from those that can be made at any time.
func (g *seatedGame) choices(t testing.TB, random *rand.Rand) (turns, anyTime []choice) {
	odd := oddMoves(random, g.kind)
	for _, player := range players {
		listed := g.ownMoves(player)
		if advice, _ := g.Table.Advise(g.seat(player)); advice.Move != nil {
			g.judge(t, player, []json.RawMessage{*advice.Move}, nil)
		}
		g.Table.OwnView(player, g.peek()) // which must leave nothing behind in the state
		// What Moves lists and the player's own hand rules out is the likeliest move to be refused after a look.
		ruledOut := slices.DeleteFunc(g.Table.Moves(g.seat(player)), func(move json.RawMessage) bool {
			return slices.ContainsFunc(listed, func(own json.RawMessage) bool { return bytes.Equal(own, move) })
		})
		legal := slices.Concat(listed, g.judge(t, player, listed, slices.Concat(odd, ruledOut)))
		if g.Table.Roster().SeatOf(player) == 0 {
			g.checkStranger(t, player, legal)
			continue
		}
		if !slices.ContainsFunc(listed, isLeave) || slices.ContainsFunc(legal, isSit) != slices.ContainsFunc(listed, isSit) {
			t.Fatalf("%s has a seat, and so can leave, and can sit only where that is listed, but has the moves %s", player, legal)
		}
		aside, inTurn := lo.FilterReject(slices.DeleteFunc(legal, isLeave), func(move json.RawMessage, _ int) bool {
			return isSit(move) || g.shapeOf(move).AnyTime
		})
		if len(inTurn) > 0 {
			turns = append(turns, choice{player, inTurn})
		}
		if len(aside) > 0 {
			anyTime = append(anyTime, choice{player, aside})
		}
	}
	return turns, anyTime
}

// checkStranger lets a player without a seat do nothing but take one that the roster offers, if they can afford it.
func (g *seatedGame) checkStranger(t testing.TB, player games.PlayerID, legal []json.RawMessage) {
	mayEnter := g.Table.Roster().Offers(player)
	if mayEnter && len(legal) == 0 {
		sit := json.RawMessage(`{"type":"` + games.Sit + `"}`)
		turn := g.turn(player, g.Chance)
		turn.Chance = g.PeekFor(sit, turn)
		_, err := g.Table.Decide(sit, turn)
		refusal, isRefused := errors.AsType[*games.Refusal](err)
		mayEnter = !isRefused || refusal.Code != "insufficient_funds"
	}
	if slices.ContainsFunc(legal, func(move json.RawMessage) bool { return !mayEnter || !isSit(move) }) || g.canSit(player) != mayEnter {
		t.Fatalf("%s has no seat, and can play %s; they may only sit, wherever the roster offers a seat that Turn.Afford does not refuse", player, legal)
	}
}

// step does one thing that can happen at a table. Most often that is a move, by a bot or at random.
func (g *seatedGame) step(t testing.TB, random *rand.Rand, choices, anyTime []choice) {
	someone := pick(random, players...)
	switch luck := random.IntN(20); {
	case luck == 0: // as by play at another table
		g.wallets[someone] = pick[games.Cents](random, 0, 3_00, 15_00, games.StartingBalance)
	case luck == 1 && g.Table.Roster().SeatOf(someone) != 0:
		g.leave(t, someone)
	case luck == 2 && g.OnTheClock():
		g.resume(t, pick[event.Time](random, 0, 3_600_000))
	case luck >= 17 && len(anyTime) > 0:
		chosen := pick(random, anyTime...)
		g.move(t, event.Actor(chosen.player), pick(random, chosen.moves...))
	case (luck == 3 || len(choices) == 0) && g.OnTheClock():
		g.playDue(t)
	case (luck < 7 || len(choices) == 0) && g.canSit(someone):
		g.sit(t, someone)
	case len(choices) > 0:
		chosen := pick(random, choices...)
		move, ok := g.botMove(chosen.player)
		if !ok || pick(random, true, false) {
			move = pick(random, chosen.moves...)
		}
		g.checkMoveIsShown(t, chosen.player, move, pick(random, chosen.moves...))
		g.move(t, event.Actor(chosen.player), move)
	}
}

// mostTimeOuts is more than any table should need to find that all its players have gone.
const mostTimeOuts = 1000

// end ends the game in the nth of the ways that there are.
func (g *seatedGame) end(t testing.TB, n int) {
	how := []string{"everyone has left", "everyone has gone idle", "staff have ended it", "a void"}[n%4]
	switch n % 4 {
	case 0:
		g.leaveAll(t)
	case 1:
		for i := 0; i < mostTimeOuts && !g.Over(); i++ {
			g.playDue(t)
		}
	case 2:
		g.order(t, event.Event{Type: event.Moved, By: event.Staff("test"), Move: event.LeaveMove, Reason: "test"})
	case 3:
		g.void(t, g.order)
	}
	if !g.Over() {
		t.Fatalf("the game goes on after %s", how)
	}
}

// checkSeatedBots has tables of bots, if the game has a bot, play to the end, and runs a simulation.
func checkSeatedBots(t testing.TB, kind games.Kind) {
	checkBotTable(t, kind, 0, "{}", players[1:3])
	checkBotTable(t, kind, 1, "{}", players[1:])
	if autoplay, err := kind.Autoplay(nil); err == nil {
		_, err = autoplay(Shuffles("simulation"), 20)
		check(t, err)
	}
}

// enoughEvents is how long bots play at a table that settles round after round, and so need never end.
const enoughEvents = 400

func checkBotTable(t testing.TB, kind games.Kind, n int, options string, guests []games.PlayerID) *seatedGame {
	seed, _ := seeded(n)
	g := beginSeated(t, kind, options, seed)
	for _, player := range guests {
		if g.canSit(player) {
			g.sit(t, player)
		}
	}
	seated := g.Version()
	g.playBots(t, enoughEvents)
	if g.Table.Status().Rounds > 0 {
		g.leaveAll(t)
	}
	g.playBots(t, event.MaxGameEvents-1)
	hasBot := slices.ContainsFunc(g.log[seated:], func(e *event.Event) bool { return e.By.Player() != "" && !isLeave(e.Move) })
	switch {
	case !hasBot:
		return g
	case !g.Over():
		t.Fatalf("%d bots do not end their game, nor settle a round: %s", g.Table.Roster().Taken(), g.Table.View(""))
	case kind.Abilities().Private && !g.hadHand && len(g.secrets) == 0:
		t.Fatalf("OwnView never reads chance, so the hands are in the facts, which everyone is given")
	}
	g.checkChips(t)
	g.checkPlaces(t)
	g.checkAudit(t, kind)
	return g
}
