package lotto_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/lotto"
)

var (
	nextBall = lotto.Move{Type: lotto.NextBall}
	leave    = lotto.Move{Type: lotto.Leave}
)

func buy(mega int, white ...int) lotto.Move {
	return lotto.Move{Type: lotto.Buy, White: white, Mega: &mega}
}

func quickPicks(count int) lotto.Move { return lotto.Move{Type: lotto.Buy, QuickPicks: &count} }

// inOrder draws 1 2 3 4 5 and mega ball 1, and gives every ticket the lowest multiplier.
type inOrder struct{}

func (inOrder) At(_ string, _, place int) int { return place }
func (inOrder) For(string) games.Chance       { return inOrder{} }

func TestEveryTierPays(t *testing.T) {
	tickets := []lotto.Move{
		buy(1, 5, 4, 3, 2, 1), buy(2, 1, 2, 3, 4, 5), buy(1, 1, 2, 3, 4, 9), buy(2, 1, 2, 3, 4, 9), buy(1, 1, 2, 3, 8, 9),
		buy(2, 1, 2, 3, 8, 9), buy(1, 1, 2, 7, 8, 9), buy(1, 1, 6, 7, 8, 9), buy(1, 10, 6, 7, 8, 9), buy(2, 1, 2, 7, 8, 9),
	}
	for rules, prizes := range map[string][]games.Cents{
		"2005": {12_000_000_00, 250_000_00, 10_000_00, 150_00, 150_00, 7_00, 10_00, 3_00, 2_00, 0},
		"2025": {50_000_000_00, 2_000_000_00, 20_000_00, 1_000_00, 400_00, 20_00, 20_00, 14_00, 10_00, 0},
	} {
		table := gametest.Start(t, lotto.Rules{}, gametest.Setup{Options: `{"rules":"` + rules + `"}`, Chance: inOrder{}})
		table.Play(tickets...)
		want := table.Turn.Balance
		table.Play(leave)
		for i, ticket := range table.View().Tickets {
			if want += prizes[i]; ticket.Prize != prizes[i] || !slices.IsSorted(ticket.White[:]) {
				t.Errorf("%s: %+v, want a prize of %v", rules, ticket, prizes[i])
			}
		}
		table.WantBalance(want)
	}
}

func TestWinnersShareTheJackpotAndTheHouseKeepsTheOddCents(t *testing.T) {
	table := gametest.Start(t, lotto.Rules{}, gametest.Setup{Chance: inOrder{}})
	table.Play(quickPicks(7), leave)
	table.WantBalance(193_00 + 7*1_714_285_71)
}

func TestBallsComeOneAtATimeAndTheFirstEndsSales(t *testing.T) {
	table := gametest.Start(t, lotto.Rules{}, gametest.Setup{})
	table.Play(quickPicks(2))
	for drawn := 1; drawn <= 5; drawn++ {
		table.Play(nextBall)
		if view := table.View(); len(view.White) != drawn || view.Mega != 0 || table.Status().Over {
			t.Fatalf("after %d balls: %+v", drawn, view)
		}
		table.WantRefused(quickPicks(1), "sales_closed")
	}
	if table.Play(nextBall); table.View().Mega == 0 || !table.Status().Over {
		t.Errorf("after six balls: %+v", table.View())
	}
}

func TestBadTicketsAreRefused(t *testing.T) {
	table := gametest.Start(t, lotto.Rules{}, gametest.Setup{})
	both := buy(1, 1, 2, 3, 4, 5)
	both.QuickPicks = new(1)
	for _, move := range []lotto.Move{
		buy(1, 1, 2, 3, 4, 99), buy(1, 0, 2, 3, 4, 5), buy(1, 1, 2, 3, 4, 4), buy(1, 1, 2, 3, 4), buy(47, 1, 2, 3, 4, 5),
		buy(0, 1, 2, 3, 4, 5), quickPicks(0), quickPicks(101), {Type: lotto.Buy}, both,
	} {
		table.WantRefused(move, "invalid_ticket")
	}
	table.Play(quickPicks(100), quickPicks(100))
	table.WantRefused(quickPicks(1), "insufficient_funds")
}

// The figures are those that Mega Millions published under each set of rules.
func TestOdds(t *testing.T) {
	var got []string
	for _, plan := range lotto.Plans() {
		odds := plan.Odds()
		got = append(got, fmt.Sprintf("%s %.0f %.2f", odds.Rules, odds.Tiers[0].OneIn, odds.AnyOneIn))
	}
	if want := []string{"2005 175711536 39.89", "2025 290472336 23.07"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMultipliersFollowTheirWeights(t *testing.T) {
	counts := map[int]int{}
	for below := range 32 {
		table := gametest.Start(t, lotto.Rules{}, gametest.Setup{Options: `{"rules":"2025"}`, Chance: always(below)})
		table.Play(buy(1, 1, 2, 3, 4, 5))
		counts[table.View().Tickets[0].Multiplier]++
	}
	if got := fmt.Sprint(counts); got != "map[2:15 3:10 4:4 5:2 10:1]" {
		t.Errorf("got %s", got)
	}
}

type always int

func (a always) At(string, int, int) int { return int(a) }
func (a always) For(string) games.Chance { return a }
