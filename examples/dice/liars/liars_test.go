package liars

import (
	"fmt"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
)

func TestTheCommonSuite(t *testing.T) { gametest.Suite(t, games.KindOf(Rules{})) }

// loaded rolls its digits, whatever the seeds are.
type loaded string

func (l loaded) For(string) games.Chance { return l }

func (l loaded) At(label string, _, _ int) int {
	var place int
	_, _ = fmt.Sscanf(label, "die %d", &place)
	return int(l[place] - '1')
}

const opener = gametest.Player

var sit, start, call, leave = Move{Type: games.Sit}, Move{Type: "start"}, Move{Type: "call"}, Move{Type: games.Leave}

func bid(count, face int) Move { return Move{Type: "bid", Count: count, Face: face} }

type table = gametest.Table[Move, Fact, View]

// three has rolled four fives among three players.
func three(t *testing.T) *table {
	g := gametest.Start(t, Rules{}, gametest.Setup{Options: `{"seats":3}`, Chance: loaded("55123" + "52266" + "53344")})
	g.As("ann").Play(sit)
	g.As("bob").Play(sit)
	return g
}

// wantSeats compares each seat's dice and points, as the player sees them.
func wantSeats(t *testing.T, g *table, want string) {
	t.Helper()
	got := ""
	for _, seat := range g.View().Seats {
		got += fmt.Sprintf("%v%d ", seat.Dice, seat.Points)
	}
	if got != want+" " {
		t.Errorf("%s sees %s, want %s", g.Turn.Player, got, want)
	}
}

func TestEachSeesOnlyTheirOwnDice(t *testing.T) {
	g := three(t)
	wantSeats(t, g.As(opener), "[5 5 1 2 3]0 []0 []0")
	wantSeats(t, g.As("ann"), "[]0 [5 2 2 6 6]0 []0")
	wantSeats(t, g.As("stranger"), "[]0 []0 []0")
}

func TestACallIsLostToABidThatIsMetExactly(t *testing.T) {
	g := three(t)
	g.As(opener).Play(bid(4, 5))
	g.As("ann").Play(call)
	wantSeats(t, g.As("stranger"), "[5 5 1 2 3]1 [5 2 2 6 6]-1 [5 3 3 4 4]0")

	g = three(t)
	g.As(opener).Play(bid(5, 5))
	g.As("ann").Play(call)
	wantSeats(t, g, "[5 5 1 2 3]-1 [5 2 2 6 6]1 [5 3 3 4 4]0")
}

func TestBidsRiseInTurn(t *testing.T) {
	g := three(t)
	g.As("ann").WantRefused(bid(1, 1), "not_your_turn")
	g.As(opener).WantRefused(call, "no_bid")
	g.WantRefused(bid(16, 1), "invalid_bid")
	g.WantRefused(bid(1, 7), "invalid_bid")
	g.Play(bid(2, 3))
	g.As("ann").WantRefused(bid(2, 3), "bid_too_low")
	g.WantRefused(bid(1, 6), "bid_too_low")
	g.Play(bid(2, 4))
	g.As("bob").Play(bid(15, 6))
	if moves := fmt.Sprintf("%s", g.Moves(g.As(opener).Turn.Seat)); moves != `[{"type":"call"} {"type":"leave"}]` {
		t.Errorf("after the highest bid the moves are %s", moves)
	}
}

func TestTheOpenerOrWhoeverStaysCanStartEarly(t *testing.T) {
	g := gametest.Start(t, Rules{}, gametest.Setup{})
	g.WantRefused(start, "too_few_players")
	g.As("ann").Play(sit)
	g.WantRefused(start, "not_your_turn")
	g.As("bob").Play(sit)
	g.As(opener).Play(leave)
	g.As("ann").Play(start)
	g.WantRefused(start, "already_started")
	g.As(opener).WantRefused(sit, "table_closed")
	if view := g.View(); view.Turn != "ann" || view.DiceInPlay != 10 {
		t.Errorf("the table is %+v", view)
	}
}

func TestALeaverLosesAndTheirDiceStillCount(t *testing.T) {
	g := three(t)
	g.As(opener).Play(bid(4, 5), leave)
	g.As("ann").Play(call)
	wantSeats(t, g, "[5 5 1 2 3]-1 [5 2 2 6 6]-1 [5 3 3 4 4]0")
}

func TestTheLastWhoseTimeHasNotRunOutWins(t *testing.T) {
	g := three(t)
	g.Wait(time.Hour)
	g.As("").Play(Move{Type: games.Resume})
	if view := g.View(); view.Turn != opener || view.Deadline.Sub(g.Turn.At) != 45*time.Second {
		t.Errorf("the resumed table is %+v", view)
	}
	g.PlayDue()
	g.As(opener).WantRefused(bid(1, 1), "not_your_turn")
	g.PlayDue()
	wantSeats(t, g.As("stranger"), "[]-1 []-1 []1")
}

func TestTheBotBidsWhatItHoldsAndCallsWhatIsUnlikely(t *testing.T) {
	for standing, want := range map[Move]string{bid(3, 2): `{"type":"bid","count":3,"face":6}`, bid(3, 6): `{"type":"call"}`} {
		g := three(t)
		g.As(opener).Play(standing)
		g.As("ann")
		got, _ := games.BotMove(games.KindOf(Rules{}), games.OwnViewOf(g.Table, "ann", g.Turn.Chance), g.Moves(g.Turn.Seat))
		if string(got) != want {
			t.Errorf("after %+v the bot plays %s", standing, got)
		}
	}
}
