package gametest

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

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
		var choices []choice
		g.checkNothingChanges(t, func() { choices = g.choices(t, random) })
		g.step(t, random, choices)
	}
	if !g.Over() {
		g.end(t, n/4)
	}
	g.checkSeedsAreTold(t)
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
func (g *seatedGame) choices(t testing.TB, random *rand.Rand) (choices []choice) {
	odd := oddMoves(random, g.kind)
	for _, player := range players {
		listed := g.Table.Moves(g.seat(player))
		if advice, _ := g.Table.Advise(g.seat(player)); advice.Move != nil {
			g.judge(t, player, []json.RawMessage{*advice.Move}, nil)
		}
		g.Table.OwnView(player, g.Chance) // which must leave nothing behind in the state
		legal := slices.Concat(listed, g.judge(t, player, listed, odd))
		if g.Table.Roster().SeatOf(player) == 0 {
			if slices.ContainsFunc(legal, func(move json.RawMessage) bool { return !isSit(move) }) || (len(listed) > 0) != g.canSit(player) {
				t.Fatalf("%s has no seat, and can play %s; they may only sit, and only where the roster offers a seat", player, legal)
			}
			continue
		}
		if !slices.ContainsFunc(listed, isLeave) || slices.ContainsFunc(legal, isSit) {
			t.Fatalf("%s has a seat, and so can leave and cannot sit, but has the moves %s", player, legal)
		}
		if moves := slices.DeleteFunc(legal, isLeave); len(moves) > 0 {
			choices = append(choices, choice{player, moves})
		}
	}
	return choices
}

func isSit(text json.RawMessage) bool {
	var move games.MoveType
	return json.Unmarshal(text, &move) == nil && move.Type == games.Sit
}

// step does one thing that can happen at a table. Most often that is a move, by a bot or at random.
func (g *seatedGame) step(t testing.TB, random *rand.Rand, choices []choice) {
	someone := pick(random, players...)
	switch luck := random.IntN(20); {
	case luck == 0: // as by play at another table
		g.wallets[someone] = pick[games.Cents](random, 0, 3_00, 15_00, games.StartingBalance)
	case luck == 1 && g.Table.Roster().SeatOf(someone) != 0:
		g.leave(t, someone)
	case luck == 2 && g.OnTheClock():
		g.resume(t, pick[event.Time](random, 0, 3_600_000))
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
		g.void(t)
	}
	if !g.Over() {
		t.Fatalf("the game goes on after %s", how)
	}
}

// checkSeatedBots has tables of bots, if the game has a bot, play to the end.
func checkSeatedBots(t testing.TB, kind games.Kind) {
	for n, guests := range [][]games.PlayerID{players[1:3], players[1:]} {
		seed, _ := seeded(n)
		g := beginSeated(t, kind, "{}", seed)
		for _, player := range guests {
			if g.canSit(player) {
				g.sit(t, player)
			}
		}
		seated := g.Version()
		g.playBots(t, event.MaxGameEvents-1)
		hasBot := slices.ContainsFunc(g.log[seated:], func(e *event.Event) bool { return e.By.Player() != "" })
		switch {
		case !hasBot:
			continue
		case !g.Over():
			t.Fatalf("%d bots do not end their game: %s", g.Table.Roster().Taken(), g.Table.View(""))
		case kind.Abilities().Private && !g.hadHand:
			t.Fatalf("OwnView never reads chance, so the hands are in the facts, which everyone is given")
		}
		g.checkChips(t)
		g.checkAudit(t, kind)
	}
}
