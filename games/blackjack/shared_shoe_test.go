package blackjack_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
)

// sameCards deals one shoe, whatever the client seeds are.
type sameCards struct{ games.Chance }

func (s sameCards) For(string) games.Chance { return s }

func TestATableWithOneSeatTakenPlaysAsTheGameForOne(t *testing.T) {
	for n := range uint64(10) {
		setup := gametest.Setup{Options: fmt.Sprintf(`{"table":%q}`, []string{"vegas", "vegas_h17"}[n%2]), Chance: sameCards{gametest.Shuffles(fmt.Sprint(n))}}
		alone, shared := gametest.Start(t, blackjack.Rules{}, setup), gametest.Start(t, blackjack.TableRules{}, setup)
		alone.Turn.Balance, shared.Turn.Balance = 1e8, 1e8
		for random := rand.New(rand.NewPCG(n, 0)); !alone.Status().Over; {
			moves := alone.Moves(alone.Turn.Seat)
			if got := shared.Moves(shared.Turn.Seat); fmt.Sprintf("%s", got) != fmt.Sprintf("%s", moves) {
				t.Fatalf("shoe %d: the table lists %s, and the game for one %s", n, got, moves)
			}
			move := moves[random.IntN(len(moves)-1)]
			alone.Accept(alone.Decide(move, alone.Turn))
			shared.Accept(shared.Decide(move, shared.Turn))
			shared.WantBalance(alone.Turn.Balance)
			one, many := alone.View(), shared.View()
			if got, want := fmt.Sprint(many.Seats[0].Hands, many.Dealer, many.CardsLeft), fmt.Sprint(one.Hands, one.Dealer, one.CardsLeft); got != want {
				t.Fatalf("shoe %d, after %s: the table has %s, and the game for one %s", n, move, got, want)
			}
		}
		if got, want := shared.Status(), alone.Status(); !got.Over || got.Score != want.Score || got.Wagered != want.Wagered || got.Rounds != want.Rounds {
			t.Errorf("shoe %d: the table ends as %+v, and the game for one as %+v", n, got, want)
		}
	}
}

// twos is a shoe of nothing else: clubs up to a place, and then hearts. Its discards come out from the last.
type twos struct{ clubs int }

func (s twos) For(string) games.Chance { return s }

func (s twos) At(label string, n, place int) int {
	if label != games.DeckLabel {
		return n - 1 - place
	}
	pair, _ := cards.Parse("2C 2H")
	return pair[min(place/s.clubs, 1)].Value()
}

var sevenSeats = []string{"a", "b", "c", "d", "e", "f", "g"}

// nearTheCut has played ten rounds of 23 cards, and has 82 left.
func nearTheCut(t *testing.T) party {
	p := seat(t, `{"seats":7}`, "", sevenSeats[1:]...)
	p.Turn.Chance = twos{clubs: 230}
	for range 10 {
		p.all("bet")
		p.all("stand")
	}
	return p
}

func (p party) all(action string) {
	p.t.Helper()
	for _, name := range sevenSeats {
		p.play(name + " " + action)
	}
}

func TestTheRoundThatPassesTheCutIsTheLast(t *testing.T) {
	p := nearTheCut(t)
	p.all("bet")
	if view := p.View(); view.CardsLeft != 66 || p.Status().Over {
		t.Fatalf("a round that has passed the cut has %d cards left: %+v", view.CardsLeft, p.Status())
	}
	p.all("stand")
	if _, running := p.Due(); running || !p.Status().Over || p.Status().Rounds != 11 || p.Status().Score != -11*70_00 {
		t.Errorf("after that round: %+v", p.Status())
	}
	p.refuse("a bet", "game_over")
}

func TestARoundThatEmptiesTheShoeGoesOnWithTheEarlierRoundsCards(t *testing.T) {
	p := nearTheCut(t)
	p.all("bet")
	for _, name := range sevenSeats {
		for range 8 {
			p.play(name + " hit")
		}
		if name != "g" {
			p.play(name + " hit")
		}
	}
	p.play("g stand")
	view := p.View()
	shuffled := slices.ContainsFunc(p.Facts, func(f blackjack.TableFact) bool { return f.Type == blackjack.DiscardsShuffled })
	if dealer := cards.Join(view.Dealer.Cards); dealer != "2H 2H 2H 2H 2H 2H 2C 2C 2C" || !shuffled || view.CardsLeft != 0 || view.Seats[6].Change != 10_00 || !p.Status().Over {
		t.Errorf("the dealer has %s, at the table %+v", dealer, view)
	}
}

func TestAVoidReturnsWhatEachHasAtStake(t *testing.T) {
	for _, c := range []struct{ phase, deck, script, want string }{
		{"betting", "", "b bet", "[{b 10.00}]"},
		{"betting, with a bet left behind", "", "b bet, b leave", "[{b 10.00}]"},
		{"insurance", "TS 9D AH 9S 8D 7H", "a bet, b bet, b insure", "[{p_test 10.00} {b 15.00}]"},
		{"playing, after a split", "8S TD 6H 8D 9D TC 3C", "a bet, b bet, a split", "[{p_test 20.00} {b 10.00}]"},
		{"playing, after a natural was paid", "AS TD 6H KS 9D TC", "a bet, b bet", "[{b 10.00}]"},
		{"payout", "TS TD 9H 9S 9D 8H", "a bet, b bet, a stand, b stand", "[]"},
	} {
		p := seat(t, "", c.deck, "b")
		p.play(c.script)
		outcome, err := p.Void()
		p.Accept(outcome, err)
		_, running := p.Due()
		if got := fmt.Sprint(outcome.Transfers); got != c.want || running || !p.Status().Over || p.AtStake(gametest.Player)+p.AtStake("b") != 0 {
			t.Errorf("%s: the void pays %s, want %s, and leaves %+v", c.phase, got, c.want, p.View())
		}
	}
}

func TestAdviceIsForTheSeatThatAsks(t *testing.T) {
	p := seat(t, "", "8S 6D AH 8D 5D 7H", "b")
	want := func(player games.PlayerID, move string) {
		t.Helper()
		advice, _ := p.Advise(games.Seat{Player: player, Balance: 200_00})
		var got json.RawMessage
		if advice.Move != nil {
			got = *advice.Move
		}
		if string(got) != move || advice.Why == "" {
			t.Errorf("%s is advised %s (%s), want %s", player, got, advice.Why, move)
		}
	}
	want("stranger", "")
	p.play("a bet")
	want(gametest.Player, "")
	want("b", `{"type":"bet","cents":500}`)
	p.play("b bet, a decline")
	want(gametest.Player, "")
	want("b", `{"type":"decline"}`)
	p.play("b decline")
	want(gametest.Player, `{"type":"split"}`)
	want("b", "")
	p.play("a stand")
	want("b", `{"type":"hit"}`)
}
