package gametest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/samber/lo"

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
	// secrets has the secret moves by their versions.
	secrets map[int]secretMove
}

func beginSeated(t testing.TB, kind games.Kind, options string, seed fair.Seed) *seatedGame {
	g := &seatedGame{loggedGame: setOut(t, kind, options, seed), kind: kind, dealt: map[place]int{}, openCards: map[string]bool{}, secrets: map[int]secretMove{}}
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
	g.noteSecretMove(e)
	chance := watch(g.Chance)
	g.Chance = chance
	g.loggedGame.order(t, e)
	g.Chance = chance.chance
	g.checkSeeds(t, *chance.read)
	for _, read := range append(*chance.read, placesIn(g.Last.Sealed)...) {
		if g.dealt[read] == 0 {
			g.dealt[read] = g.Version()
		}
	}
	if !g.Over() || g.KeepsSeed() {
		g.checkCardsAreOpen(t)
		g.checkSecretMovesWait(t)
		g.checkSecrets(t)
		g.checkOpenedCardsAreShown(t)
	}
}

// shapeOf gives the declaration of a move's type.
func (g *seatedGame) shapeOf(move json.RawMessage) games.MoveType {
	name := typeOf(move)
	shape, _ := lo.Find(g.kind.About().Moves, func(m games.MoveType) bool { return m.Type == name })
	return shape
}

// move makes a move. Where decks are sealed, most of the players' moves bring a seed, as a page's do.
func (g *seatedGame) move(t testing.TB, by event.Actor, move json.RawMessage) {
	if g.KeepsSeed() && by.Player() != "" && g.Version()%3 != 0 && !bytes.Contains(move, []byte(`"client_seed"`)) {
		move = fmt.Appendf(slices.Clone(move[:len(move)-1]), `,"client_seed":"seed-%d"}`, g.Version())
	}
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
	return g.Table.Roster().SeatOf(player) == 0 && g.isOffered(player, games.Sit)
}

func (g *seatedGame) isOffered(player games.PlayerID, moveType string) bool {
	return !g.Over() && slices.ContainsFunc(g.ownMoves(player), func(move json.RawMessage) bool { return typeOf(move) == moveType })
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
	return g.kind.BotMove(g.Table.OwnView(player, g.peek()), g.ownMoves(player))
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
	if g.Table.Roster().Tournament && len(net) > 0 {
		t.Fatalf("a tournament is played for places, and this one moved the wallets by %v", net)
	}
}

// checkPlaces requires each place to be one more than the number of players who finished higher.
func (g *seatedGame) checkPlaces(t testing.TB) {
	placed := lo.Filter(g.Table.Roster().Sitters(), func(s games.Sitter, _ int) bool { return s.Place != 0 })
	for _, sitter := range placed {
		higher := lo.CountBy(placed, func(other games.Sitter) bool { return other.Place < sitter.Place })
		if g.Void == nil && sitter.Place != higher+1 {
			t.Fatalf("%s has place %d, and %d finished higher", sitter.Player, sitter.Place, higher)
		}
	}
}
