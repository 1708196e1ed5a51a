package gametest

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
	"github.com/baize/baize/internal/proof/audit"
)

// loggedGame is dealt by the house's own dealer, and remembers what was logged and shown.
type loggedGame struct {
	*dealer.Dealer
	seed    fair.Seed
	wallets map[games.PlayerID]games.Cents
	now     event.Time
	log     []*event.Event
	// views has, for each event, what the viewers saw after it.
	viewers []games.PlayerID
	views   []string
}

const idleMS = 60_000

func begin(t testing.TB, kind games.Kind, options string, seed fair.Seed) *loggedGame {
	g := setOut(t, kind, options, seed)
	g.order(t, *g.Start)
	return g
}

// setOut gives a game whose start event has not been dealt yet.
func setOut(t testing.TB, kind games.Kind, options string, seed fair.Seed) *loggedGame {
	start := event.Event{
		Type: event.Started, At: event.TimeOf(time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC)), Game: "g_test", By: event.Actor(Player),
		Kind: kind.About().Kind, RulesVersion: kind.About().Version, Options: json.RawMessage(options),
		Commitment: seed.Commitment(), ClientSeed: "playthrough", IdleMS: idleMS,
	}
	opened, err := event.NewGame(games.Catalog{kind}, &start)
	if err != nil {
		t.Fatalf("%s: %v", options, err)
	}
	start.Options = opened.Table.Options()
	g := &loggedGame{seed: seed, wallets: map[games.PlayerID]games.Cents{Player: games.StartingBalance}, now: start.At, viewers: []games.PlayerID{Player}}
	g.Dealer, err = dealer.New(opened, seed, fair.Chain{})
	check(t, err)
	return g
}

func (g *loggedGame) seat(player games.PlayerID) games.Seat {
	return games.Seat{Player: player, Balance: g.wallets[player]}
}

func (g *loggedGame) turn(player games.PlayerID, chance games.Chance) games.Turn {
	return games.Turn{Seat: g.seat(player), At: g.now.Time(), Version: g.Version() + 1, Elapsed: g.now.Time().Sub(g.Start.At.Time()), Chance: chance}
}

// peek is the chance from which a seat's own view is made.
func (g *loggedGame) peek() *dealer.Peek { return dealer.NewPeek(g.Game, g.seed) }

// ownMoves lists what a player is offered.
func (g *loggedGame) ownMoves(player games.PlayerID) []json.RawMessage {
	return g.OwnMoves(g.seat(player))
}

func (g *loggedGame) shown(table games.Table) string {
	views := lo.Map(g.viewers, func(viewer games.PlayerID, _ int) string { return string(table.View(viewer)) })
	return strings.Join(views, "\n")
}

func (g *loggedGame) snapshot() string {
	return fmt.Sprintf("%s %s %+v %+v", g.shown(g.Table), g.Table.Moves(g.seat(Player)), g.Table.Status(), g.Table.Roster())
}

func (g *loggedGame) logIfFailed(t testing.TB) {
	if t.Failed() {
		for _, e := range g.log {
			t.Logf("event %d by %s: %s%s gave %s", e.Version, e.By, e.Options, e.Move, e.Facts)
		}
	}
}

// order deals an order, and keeps its event as it would come back from the log.
func (g *loggedGame) order(t testing.TB, e event.Event) {
	e.Seq, e.At = int64(len(g.log)+3), g.now
	if err := g.Deal(&e, func(player games.PlayerID) (games.Cents, bool) { return g.wallets[player], true }); err != nil {
		t.Fatalf("%s %s by %s: %v", e.Type, e.Move, e.By, err)
	}
	line, err := e.Encode()
	check(t, err)
	stored, err := event.Parse(line)
	check(t, err)
	g.log, g.views = append(g.log, stored), append(g.views, g.shown(g.Table))
	for _, chips := range e.Chips {
		g.wallets[chips.Player] = chips.Balance
	}
	g.now += 1000
}

func (g *loggedGame) end(t testing.TB, how string) {
	switch how {
	case "leave":
		g.order(t, event.Event{Type: event.Moved, By: event.Actor(Player), Move: event.LeaveMove})
	case "idle":
		g.now += idleMS
		g.order(t, event.Event{Type: event.Moved, By: event.House, Move: event.LeaveMove})
	case "void":
		g.void(t, g.order)
	}
	if !g.Over() {
		t.Fatalf("the game goes on after %s", how)
	}
}

// void has staff void the game through order, which must return every stake.
func (g *loggedGame) void(t testing.TB, order func(testing.TB, event.Event)) {
	want := lo.MapValues(g.wallets, func(balance games.Cents, player games.PlayerID) games.Cents { return balance + g.Table.AtStake(player) })
	order(t, event.Event{Type: event.Voided, By: event.Staff("test"), Reason: "test"})
	if !maps.Equal(g.wallets, want) {
		t.Fatalf("the void leaves %v, want %v", g.wallets, want)
	}
}

func (g *loggedGame) checkChips(t testing.TB) {
	sum := games.StartingBalance
	for _, e := range g.log {
		for _, chips := range e.Chips {
			sum += chips.Change
			if chips.Balance != sum || sum < 0 {
				t.Fatalf("event %d leaves %v, and the changes add up to %v", e.Version, chips.Balance, sum)
			}
		}
	}
	status := g.Status()
	if stake := g.Table.AtStake(Player); stake != 0 || sum != g.wallets[Player] {
		t.Fatalf("%v is still at stake, and the balance is %v for changes of %v", stake, g.wallets[Player], sum)
	}
	if net := sum - games.StartingBalance; g.Void == nil && (status.Wagered > 0 || net != 0) && games.Cents(status.Score) != net {
		t.Fatalf("the game scores %d and moved %v", status.Score, net)
	}
}

func (g *loggedGame) checkReplay(t testing.TB, kind games.Kind) {
	var replayed *event.Game
	var copies []*event.Game
	for i, e := range g.log {
		var err error
		// Each event is applied to a copy, and afterwards to the game that was copied.
		if replayed != nil {
			copies = append(copies, replayed)
			replayed = replayed.Copy()
		}
		if replayed, err = event.Advance(games.Catalog{kind}, replayed, e); err != nil {
			t.Fatalf("event %d: %v", e.Version, err)
		}
		if view := g.shown(replayed.Table); view != g.views[i] || !json.Valid(replayed.Table.Unveil(Player, dealer.NewPeek(replayed, g.seed))) {
			t.Fatalf("event %d replays as\n%s\nand was shown as\n%s", e.Version, view, g.views[i])
		}
	}
	for i, earlier := range copies {
		before := g.shown(earlier.Table)
		if _, err := event.Advance(nil, earlier, g.log[i+1]); err != nil || before != g.views[i] || g.shown(earlier.Table) != g.views[i+1] {
			t.Fatalf("the table after event %d was changed by the events of its copy: %v", i+1, err)
		}
	}
}

func (g *loggedGame) checkAudit(t testing.TB, kind games.Kind) {
	commitment := &event.Event{Seq: 2, At: g.Start.At, Type: event.Committed, Player: Player, Commitment: g.Start.Commitment}
	if verdict, err := (audit.Auditor{Catalog: games.Catalog{kind}}).Game(audit.Record{Commitment: commitment, Events: g.log}); err != nil || !verdict.OK {
		t.Fatalf("the audit gives %+v, %v", verdict, err)
	}
}
