// Package gametest lets the tests of a game read like play, and has the suite that every game must pass.
package gametest

import (
	"encoding/json"
	"errors"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Player is who sits at a test table.
const Player games.PlayerID = "p_test"

// Setup is how a test table starts. The zero Setup has the default options and a fixed shuffle.
type Setup struct {
	// Options is JSON.
	Options string
	// Deck is the first cards in dealing order, such as "TS 6H 8D AC". With sealed decks, it is on top in every deal.
	Deck string
	// Chance replaces the fixed shuffle.
	Chance games.Chance
	// ByHouse opens a public game.
	ByHouse bool
}

// Table is a game under test, played through the same JSON as the real one.
type Table[Move, Fact, View any] struct {
	games.Table
	// Turn is what the next move is judged with. A test may move its clock or change its seat.
	Turn games.Turn
	// Facts are those of the last move.
	Facts []Fact
	// Paid sums what other players than the seat's have been paid.
	Paid map[games.PlayerID]games.Cents
	// changes sums what has happened to the wallets of those whose turn it is not.
	changes map[games.PlayerID]games.Cents
	// secrets has the secret moves by their versions.
	secrets map[int]secret
	t       testing.TB
}

// Start opens a game with 200.00 in the player's wallet.
func Start[O, S, M, F, V any](t testing.TB, rules games.Rules[O, S, M, F, V], setup Setup) *Table[M, F, V] {
	t.Helper()
	table, err := games.KindOf(rules).NewTable(json.RawMessage(setup.Options))
	check(t, err)
	chance := setup.Chance
	if chance == nil {
		chance = Shuffles("test")
	}
	if setup.Deck != "" {
		deck, err := cards.Parse(setup.Deck)
		check(t, err)
		chance, err = cards.Stack(chance, table.Decks(), deck)
		check(t, err)
	}
	started := &Table[M, F, V]{Table: table, t: t, Paid: map[games.PlayerID]games.Cents{}, changes: map[games.PlayerID]games.Cents{}, Turn: games.Turn{
		Seat: games.Seat{Player: Player, Balance: games.StartingBalance}, ByHouse: setup.ByHouse,
		At: time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC), Chance: chance, ClientSeed: "test", Version: 1,
	}}
	started.secrets = map[int]secret{}
	if table.Kind().Abilities().Private {
		started.Turn.Chance = withSecrets{chance, started.secrets}
	}
	started.Accept(table.Open(started.Turn))
	started.Turn.ByHouse = false
	return started
}

// secret gives a secret move, or JudgeOwn's refusal of it.
type secret func() ([]byte, error)

// withSecrets is a chance from which the rules can read secret moves.
type withSecrets struct {
	games.Chance
	secrets map[int]secret
}

func (c withSecrets) Secret(version int) ([]byte, error) { return c.secrets[version]() }

// Decide judges a move as the house does: by the rules' Decide, and then by the player's own hand.
func (g *Table[Move, Fact, View]) Decide(move json.RawMessage, turn games.Turn) (games.Outcome, error) {
	g.secrets[turn.Version] = func() ([]byte, error) { return move, g.JudgeOwn(move, turn.Player, turn.Chance) }
	defer delete(g.secrets, turn.Version)
	outcome, err := g.Table.Decide(move, turn)
	if err == nil && !turn.ByHouse {
		err = g.JudgeOwn(move, turn.Player, turn.Chance)
	}
	return outcome, err
}

// As chooses who makes the following moves at a Seated game: a player, whose wallet starts at 200.00, or with "" the house.
func (g *Table[Move, Fact, View]) As(player games.PlayerID) *Table[Move, Fact, View] {
	g.changes[g.Turn.Player] = g.Turn.Balance - games.StartingBalance
	g.Turn.Seat, g.Turn.ByHouse = games.Seat{Player: player, Balance: games.StartingBalance + g.changes[player]}, player == ""
	return g
}

// PlayDue waits for the running clock to end, and makes the house's move.
func (g *Table[Move, Fact, View]) PlayDue() {
	g.t.Helper()
	due, running := g.Due()
	if !running {
		g.t.Fatalf("no clock is running\nview: %s", g.Table.View(g.Turn.Player))
	}
	g.Wait(max(due.At.Sub(g.Turn.At), 0))
	defer g.As(g.Turn.Player)
	g.As("")
	g.Accept(g.Decide(due.Move, g.Turn))
}

// Play makes moves that must be legal.
func (g *Table[Move, Fact, View]) Play(moves ...Move) {
	g.t.Helper()
	for _, move := range moves {
		outcome, err := g.Decide(encode(g.t, move), g.Turn)
		if err != nil {
			g.t.Fatalf("%s was refused: %v\nview: %s", encode(g.t, move), err, g.Table.View(g.Turn.Player))
		}
		g.Accept(outcome, nil)
	}
}

// Accept takes an outcome, which must not be an error, and moves its chips.
func (g *Table[Move, Fact, View]) Accept(outcome games.Outcome, err error) {
	g.t.Helper()
	check(g.t, err)
	outcome.Accept()
	if outcome.Secret != nil {
		g.secrets[g.Turn.Version] = func() ([]byte, error) { return outcome.Secret, nil }
	}
	g.Turn.Version++
	g.Facts = nil
	if outcome.Facts != nil {
		check(g.t, json.Unmarshal(outcome.Facts, &g.Facts))
	}
	for _, transfer := range outcome.Transfers {
		if transfer.Player == "" || transfer.Player == g.Turn.Player {
			g.Turn.Balance += transfer.Change
		} else {
			g.Paid[transfer.Player] += transfer.Change
			g.changes[transfer.Player] += transfer.Change
		}
	}
}

// Wait moves the clock on.
func (g *Table[Move, Fact, View]) Wait(d time.Duration) {
	g.Turn.At, g.Turn.Elapsed = g.Turn.At.Add(d), g.Turn.Elapsed+d
}

// WantRefused checks that a move is refused with a code, and is not among those offered.
func (g *Table[Move, Fact, View]) WantRefused(move Move, code string) {
	g.t.Helper()
	_, err := g.Decide(encode(g.t, move), g.Turn)
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != code {
		g.t.Fatalf("%s: got %#v, want the refusal %s", encode(g.t, move), err, code)
	}
	if g.Offers(move) {
		g.t.Fatalf("%s is refused but offered", encode(g.t, move))
	}
}

// Offers reports whether a move is among those that the player is offered.
func (g *Table[Move, Fact, View]) Offers(move Move) bool {
	g.t.Helper()
	want := string(encode(g.t, move))
	return slices.ContainsFunc(g.OwnMoves(g.Turn.Seat, g.Turn.Chance), func(listed json.RawMessage) bool { return string(listed) == want })
}

// WantBalance checks the player's wallet.
func (g *Table[Move, Fact, View]) WantBalance(want games.Cents) {
	g.t.Helper()
	if g.Turn.Balance != want {
		g.t.Fatalf("the balance is %v, want %v\nview: %s", g.Turn.Balance, want, g.Table.View(g.Turn.Player))
	}
}

// View is the table as the player sees it, with their own hand in a Private game.
func (g *Table[Move, Fact, View]) View() View {
	g.t.Helper()
	var view View
	check(g.t, json.Unmarshal(g.OwnView(g.Turn.Player, g.Turn.Chance), &view))
	return view
}

// Shuffles is a games.Chance that is fixed by its text.
type Shuffles string

// At implements games.Chance.
func (s Shuffles) At(label string, n, place int) int {
	seed := fnv.New64a()
	seed.Write([]byte(string(s) + ":" + label))
	return rand.New(rand.NewPCG(seed.Sum64(), 1)).Perm(n)[place]
}

// For implements games.Chance.
func (s Shuffles) For(clientSeed string) games.Chance { return s + ":" + Shuffles(clientSeed) }

func encode[T any](t testing.TB, value T) json.RawMessage {
	t.Helper()
	text, err := json.Marshal(value)
	check(t, err)
	return text
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
