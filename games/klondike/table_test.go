package klondike_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
)

var (
	_ games.Opener[klondike.State, klondike.Fact]    = klondike.Rules{}
	_ games.Dealt[klondike.State]                    = klondike.Rules{}
	_ games.Secretive[klondike.State, klondike.View] = klondike.Rules{}
	_ games.Botted[klondike.Move, klondike.View]     = klondike.Rules{}
)

// deal names the top cards of each tableau pile, top last, and the first cards of the stock.
type deal struct {
	tableau [7]string
	stock   string
}

// deck is the deal in dealing order, with the cards that it does not name filling the gaps.
func (d deal) deck() string {
	var order []string
	for row := range 7 {
		for column := row; column < 7; column++ {
			named := strings.Fields(d.tableau[column])
			order = append(order, slices.Concat(make([]string, column+1-len(named)), named)[row])
		}
	}
	order = append(order, strings.Fields(d.stock)...)
	for value := range cards.PerDeck {
		card := cards.FromValue(value).String()
		if gap := slices.Index(order, ""); gap >= 0 && !slices.Contains(order, card) {
			order[gap] = card
		}
	}
	return strings.Join(order, " ")
}

// opening offers a move of every kind.
var opening = deal{
	tableau: [7]string{"AH", "KD 2S", "5H 3H", "3S", "2H", "9D", "TC"},
	stock:   "8S 7H 8C AS 6D AD",
}

// lowCards deals the aces to the sevens so that clearTableau sends them all to the foundations.
func lowCards(stock string) deal {
	return deal{stock: stock, tableau: [7]string{
		"7D", "7H 6H", "7S 6S 5S", "4S 3S 2S AS", "5H 4H 3H 2H AH", "6D 5D 4D 3D 2D AD", "7C 6C 5C 4C 3C 2C AC",
	}}
}

// clearTableau scores 385 under standard scoring: 28 cards to the foundations and 21 turned up.
var clearTableau = times(7, "t7>f") + times(6, "t6>f") + times(5, "t5>f") + times(4, "t4>f") +
	times(3, "t3>f") + times(2, "t2>f") + "t1>f "

var (
	ascending  = lowCards("8C 9C TC JC QC KC 8D 9D TD JD QD KD 8H 9H TH JH QH KH 8S 9S TS JS QS KS")
	descending = lowCards("KS QS JS TS 9S 8S KH QH JH TH 9H 8H KD QD JD TD 9D 8D KC QC JC TC 9C 8C")
)

func times(n int, line string) string { return strings.Repeat(line+" ", n) }

type table struct {
	*gametest.Table[klondike.Move, klondike.Fact, klondike.View]
	t *testing.T
}

func start(t *testing.T, setup gametest.Setup) table {
	t.Helper()
	return table{gametest.Start(t, klondike.Rules{}, setup), t}
}

func sit(t *testing.T, options string, d deal) table {
	t.Helper()
	return start(t, gametest.Setup{Options: options, Deck: d.deck()})
}

func (g table) parse(step string) klondike.Move {
	g.t.Helper()
	move, err := klondike.ParseStep(step, g.View())
	if err != nil {
		g.t.Fatalf("%s: %v", step, err)
	}
	return move
}

// play makes the moves of a line, each of which must also be listed.
func (g table) play(line string) {
	g.t.Helper()
	for step := range strings.FieldsSeq(line) {
		move := g.parse(step)
		listed := g.Offers(move)
		if g.Play(move); !listed {
			g.t.Fatalf("%s was accepted but not listed", step)
		}
	}
}

func (g table) refuses(step, code string) {
	g.t.Helper()
	g.WantRefused(g.parse(step), code)
}

func (g table) wantScore(want int) {
	g.t.Helper()
	if view, status := g.View().Score, g.Status().Score; view != want || status != int64(want) {
		g.t.Fatalf("the view scores %d and the status %d, want %d", view, status, want)
	}
}

func (g table) wantCards(pile []cards.Card, want string) {
	g.t.Helper()
	if got := cards.Join(pile); got != want {
		g.t.Fatalf("the cards are %q, want %q", got, want)
	}
}

func (g table) wantWon() {
	g.t.Helper()
	if status := g.Status(); !status.Over || status.Result != games.Won || !g.View().Won {
		g.t.Fatalf("the game is not won: %+v", status)
	}
}
