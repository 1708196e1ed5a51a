package gametest

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/fair"
)

// players come and go at a seated game. The first opens it.
var players = []games.PlayerID{Player, "p_ann", "p_bob", "p_cy", "p_di", "p_ed", "p_flo", "p_gus"}

// seatedGame is a loggedGame for several players, whose secrets and seeds are checked after each event.
type seatedGame struct {
	*loggedGame
	kind games.Kind
	// seeds are the players' in the order of sitting, and tableSeed the hash of those before the first look at chance.
	seeds       []string
	sealedSeeds int
	tableSeed   string
	// dealt gives the first event that looked at a place.
	dealt     map[place]int
	openCards map[string]bool
	hadHand   bool
}

func beginSeated(t testing.TB, kind games.Kind, options string, seed fair.Seed) *seatedGame {
	g := &seatedGame{loggedGame: setOut(t, kind, options, seed), kind: kind, dealt: map[place]int{}, openCards: map[string]bool{}}
	g.viewers, g.seeds = []games.PlayerID{"", Player, players[1]}, []string{g.Start.ClientSeed}
	for _, player := range players {
		g.wallets[player] = games.StartingBalance
	}
	g.order(t, *g.Start)
	if g.Table.Roster().SeatOf(Player) == 0 {
		t.Fatalf("Open does not seat the player who starts the game")
	}
	return g
}

func (g *seatedGame) order(t testing.TB, e event.Event) {
	chance := watch(g.Chance)
	g.Chance = chance
	g.loggedGame.order(t, e)
	g.Chance = chance.chance
	g.checkSeeds(t, *chance.read)
	for _, read := range *chance.read {
		if g.dealt[read] == 0 {
			g.dealt[read] = g.Version()
		}
	}
	if !g.Over() {
		g.checkCardsAreOpen(t)
		g.checkSecrets(t)
	}
}

func (g *seatedGame) move(t testing.TB, by event.Actor, move json.RawMessage) {
	g.order(t, event.Event{Type: event.Moved, By: by, Move: move})
}

func (g *seatedGame) sit(t testing.TB, player games.PlayerID) {
	seed := fmt.Sprint("seed-", g.Version())
	g.seeds = append(g.seeds, seed)
	g.move(t, event.Actor(player), fmt.Appendf(nil, `{"type":%q,"client_seed":%q}`, games.Sit, seed))
	if !g.Over() && g.Table.Roster().SeatOf(player) == 0 {
		t.Fatalf("%s has no seat after sitting down", player)
	}
}

func (g *seatedGame) canSit(player games.PlayerID) bool {
	_, err := g.Table.Roster().Offer(player, "")
	return err == nil && !g.Over()
}

func (g *seatedGame) leave(t testing.TB, player games.PlayerID) {
	g.move(t, event.Actor(player), event.LeaveMove)
	if !g.Over() && g.Table.Roster().SeatOf(player) != 0 {
		t.Fatalf("%s still has a seat after leaving", player)
	}
}

func (g *seatedGame) leaveAll(t testing.TB) {
	for _, player := range players {
		if !g.Over() && g.Table.Roster().SeatOf(player) != 0 {
			g.leave(t, player)
		}
	}
}

// playDue lets the running clock run out, or without one, the whole table go idle.
func (g *seatedGame) playDue(t testing.TB) {
	due, _ := g.Due()
	g.now = max(g.now, event.TimeOf(due.At))
	g.move(t, event.House, due.Move)
}

// resume plays the house's return from an outage, which may be longer or shorter than the time left on the clock.
func (g *seatedGame) resume(t testing.TB, down event.Time) {
	before, _ := g.Due()
	g.now += down
	g.move(t, event.House, event.ResumeMove)
	if after, _ := g.Due(); !g.OnTheClock() || after.At.Before(before.At) || !after.At.After(g.Last.At.Time()) {
		t.Fatalf("a clock that ran until %v is resumed at %v, and must run afresh, but runs until %v", before.At, g.Last.At, after.At)
	}
}

func (g *seatedGame) botMove(player games.PlayerID) (json.RawMessage, bool) {
	return g.kind.BotMove(g.Table.OwnView(player, g.Chance), g.Table.Moves(g.seat(player)))
}

// playBots has a bot play each seat, until the game is over, has reached a version, or waits for nobody.
func (g *seatedGame) playBots(t testing.TB, version int) {
	for !g.Over() && g.Version() < version {
		before := g.Version()
		for _, player := range players {
			if move, ok := g.botMove(player); ok && g.Version() < version {
				g.move(t, event.Actor(player), move)
			}
		}
		if g.Version() == before {
			if !g.OnTheClock() {
				return
			}
			g.playDue(t)
		}
	}
}

func (g *seatedGame) void(t testing.TB) {
	want := maps.Clone(g.wallets)
	for player := range want {
		want[player] += g.Table.AtStake(player)
	}
	g.order(t, event.Event{Type: event.Voided, By: event.Staff("test"), Reason: "test"})
	if !maps.Equal(g.wallets, want) {
		t.Fatalf("the void leaves %v, want %v", g.wallets, want)
	}
}

func (g *seatedGame) checkChips(t testing.TB) {
	net := map[games.PlayerID]games.Cents{}
	for _, e := range g.log {
		for _, chips := range e.Chips {
			net[chips.Player] += chips.Change
		}
	}
	for _, player := range players {
		sitter, _ := g.Table.Roster().Find(player)
		if stake := g.Table.AtStake(player); stake != 0 {
			t.Fatalf("%s still has %v at stake", player, stake)
		}
		if g.kind.Abilities().Chips && g.Void == nil && games.Cents(sitter.Score) != net[player] {
			t.Fatalf("the roster gives %s the score %d, and their wallet moved by %v", player, sitter.Score, net[player])
		}
	}
}
