package whist

import (
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
)

func TestTheCommonSuite(t *testing.T) { gametest.Suite(t, games.KindOf(Rules{})) }

const opener = gametest.Player

func bid(tricks int) Move { return Move{Type: "bid", Tricks: &tricks} }

func play(position int, card string) Move {
	parsed, _ := cards.Parse(card)
	return Move{Type: "play", Position: position, Card: parsed[0]}
}

type testTable = gametest.Table[Move, Fact, View]

func two(t *testing.T) *testTable {
	g := gametest.Start(t, Rules{}, gametest.Setup{Options: `{"seats":2}`, Deck: "KS 2H 9D 3C 4C  AS 5S AH KH 2C"})
	g.As("ann").Play(Move{Type: games.Sit})
	return g
}

func wantPoints(t *testing.T, g *testTable, openers, anns int64) {
	t.Helper()
	first, _ := g.Roster().Find(opener)
	second, _ := g.Roster().Find("ann")
	if first.Score != openers || second.Score != anns {
		t.Errorf("the points are %d and %d, want %d and %d", first.Score, second.Score, openers, anns)
	}
}

func TestABidIsJudgedAndShownOnlyToItsPlayer(t *testing.T) {
	g := two(t)
	g.WantRefused(bid(6), "invalid_bid")
	g.WantRefused(Move{Type: "bid"}, "missing_field")
	g.Play(bid(0))
	g.WantRefused(bid(1), "not_your_turn")
	if own, other := g.View().YourBid, g.As(opener).View().YourBid; own == nil || *own != 0 || other != nil {
		t.Errorf("the bidder is shown %v, and the other player %v", own, other)
	}
	g.WantRefused(play(1, "KS"), "not_your_turn")
}

func TestADealIsPlayedBySuitAndScoredByTheBids(t *testing.T) {
	g := two(t)
	g.As("ann").Play(bid(4))
	g.As(opener).Play(bid(3), play(1, "KS"))
	g.As("ann").WantRefused(play(3, "AH"), "must_follow_suit")
	g.WantRefused(play(1, "5S"), "wrong_card")
	g.WantRefused(play(6, "5S"), "no_such_card")
	g.Play(play(1, "AS"), play(2, "AH"))
	g.As(opener).Play(play(1, "2H"))
	g.As("ann").Play(play(3, "2C"))
	g.As(opener).Play(play(2, "3C"), play(1, "9D"))
	g.As("ann").Play(play(2, "KH")) // she has no diamond, and her king does not beat the suit that was led
	g.As(opener).Play(play(1, "4C"))
	g.As("ann").Play(play(1, "5S"))
	wantPoints(t, g, 4, -2)
	if view := g.View(); view.Deal != 2 || len(view.YourCards) != handSize || view.YourBid != nil || *view.Seats[0].LastBid != 3 {
		t.Errorf("the next deal is %+v", view)
	}
}

func TestLeavingOrRunningOutOfTimeForfeitsEveryDealThatIsLeft(t *testing.T) {
	g := two(t)
	g.Play(Move{Type: games.Leave})
	wantPoints(t, g, 0, -15)

	g = two(t)
	g.Play(bid(1))
	g.PlayDue()
	wantPoints(t, g, -15, 0)
}
