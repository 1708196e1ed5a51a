package blackjack_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	bj "github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
)

var (
	bet10     = bet(10_00)
	hit       = bj.Move{Type: bj.Hit}
	stand     = bj.Move{Type: bj.Stand}
	double    = bj.Move{Type: bj.Double}
	split     = bj.Move{Type: bj.Split}
	surrender = bj.Move{Type: bj.Surrender}
	insure    = bj.Move{Type: bj.Insure}
	decline   = bj.Move{Type: bj.Decline}
	leave     = bj.Move{Type: bj.Leave}
)

func bet(cents games.Cents) bj.Move { return bj.Move{Type: bj.Bet, Cents: cents} }

// sit deals from deck: player, dealer's up card, player, hole card, and then the rest.
func sit(t *testing.T, table, deck string) *gametest.Table[bj.Move, bj.Fact, bj.View] {
	return gametest.Start(t, bj.Rules{}, gametest.Setup{Options: `{"table":"` + table + `"}`, Deck: deck})
}

func TestRoundsPayAsTheRulesSay(t *testing.T) {
	for _, c := range []struct {
		name, table, deck string
		moves             []bj.Move
		results, dealer   string
		change            games.Cents
	}{
		{"the dealer stands on soft 17", "classic", "TS 6H 8D AC", []bj.Move{stand}, "win", "6H AC", 10_00},
		{"the dealer hits soft 17 at vegas_h17", "vegas_h17", "TS 6H 8D AC 4C", []bj.Move{stand}, "lose", "6H AC 4C", -10_00},
		{"the dealer stands on hard 17 at vegas_h17", "vegas_h17", "TS 6H 8D TC AC", []bj.Move{stand}, "win", "6H TC AC", 10_00},
		{"equal totals push", "classic", "TS 9H 9D TC", []bj.Move{stand}, "push", "9H TC", 0},
		{"a natural pays 3:2 and the dealer does not draw", "classic", "AS 6H KD 5C", nil, "blackjack", "6H 5C", 15_00},
		{"the dealer peeks under a ten", "classic", "5S KH 6D AC", nil, "lose", "KH AC", -10_00},
		{"two naturals push", "classic", "AS KH QD AC", nil, "push", "KH AC", 0},
		{"a lost stake is taken once, and a bust hand stops the dealer", "classic", "TS 6H 6D 5C KC", []bj.Move{hit}, "bust", "6H 5C", -10_00},
		{"21 stands by itself", "classic", "TS TH 6D 9C 5C", []bj.Move{hit}, "win", "TH 9C", 10_00},
		{"a drawn 21 pushes a drawn 21", "classic", "TS 6H 6D 5S 5C KC", []bj.Move{hit}, "push", "6H 5S KC", 0},
		{"a double takes one card", "classic", "5S 6H 4D TC 2C KC", []bj.Move{double}, "win", "6H TC KC", 20_00},
		{"surrender returns half", "vegas", "TS TH 6D 9C", []bj.Move{surrender}, "surrender", "TH 9C", -5_00},
		{"insurance pays 2:1 and ends the round", "classic", "TS AH 9D KC", []bj.Move{insure}, "lose", "AH KC", 0},
		{"lost insurance, then a win", "classic", "TS AH TD 8C", []bj.Move{insure, stand}, "win", "AH 8C", 5_00},
		{"an insured natural gets even money against a natural", "classic", "AS AH KD KC", []bj.Move{insure}, "push", "AH KC", 10_00},
		{"an insured natural gets even money otherwise", "classic", "AS AH KD 5C", []bj.Move{insure}, "blackjack", "AH 5C", 10_00},
		{"21 after a split is not a natural", "vegas", "AS 9H AD TC KC QC", []bj.Move{split}, "win win", "9H TC", 20_00},
		{"split aces get one card each", "vegas", "AS 9H AD TC AC 2C", []bj.Move{split}, "lose lose", "9H TC", -20_00},
		{"tens split by value, and a hand doubles after", "vegas", "KS 7H TD TC 2C 7C 9C", []bj.Move{split, double, stand}, "win win", "7H TC", 30_00},
		{"one bust hand of two still loses when the dealer busts", "vegas", "8S 6H 8D TC TS KS TD KD", []bj.Move{split, hit, stand}, "bust win", "6H TC KD", 0},
		{"leaving declines and stands", "classic", "TS AH 6D 9C", []bj.Move{leave}, "lose", "AH 9C", -10_00},
		{"leaving stands every split hand", "vegas", "8S 7H 8D TC TS 2C", []bj.Move{split, leave}, "win lose", "7H TC", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			table := sit(t, c.table, c.deck)
			table.Play(bet10)
			table.Play(c.moves...)
			view := table.View()
			var results []string
			for _, hand := range view.Hands {
				results = append(results, string(hand.Result))
			}
			if got := strings.Join(results, " "); got != c.results || cards.Join(view.Dealer.Cards) != c.dealer || view.Change != c.change || view.Phase != bj.Payout {
				t.Errorf("got %+v, want %s against %s for %v", view, c.results, c.dealer, c.change)
			}
			table.WantBalance(200_00 + c.change)
			table.WantRefused(hit, map[bool]string{false: "no_hand", true: "game_over"}[table.Status().Over])
		})
	}
}

func TestSeveralAces(t *testing.T) {
	for _, c := range []struct {
		deck  string
		total int
		soft  bool
	}{{"AS 9H AD 9C AC 6C", 19, true}, {"5S 9H AD 9C AC 5C", 12, false}} {
		table := sit(t, "classic", c.deck)
		table.Play(bet10, hit, hit)
		if hand := table.View().Hands[0]; hand.Total != c.total || hand.Soft != c.soft {
			t.Errorf("%v counts as %d (soft: %v), want %d (%v)", hand.Cards, hand.Total, hand.Soft, c.total, c.soft)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name, table, deck string
		before            []bj.Move
		move              bj.Move
		code              string
	}{
		{"a bet that is not on offer", "classic", "", nil, bet(15_00), "invalid_bet"},
		{"a bet with odd cents", "vegas", "", nil, bet(5_50), "invalid_bet"},
		{"a bet over the limit", "vegas", "", nil, bet(501_00), "invalid_bet"},
		{"a bet over the balance", "vegas", "", nil, bet(201_00), "insufficient_funds"},
		{"a second bet", "classic", "TS 6H 8D 5C", []bj.Move{bet10}, bet10, "hand_in_play"},
		{"a hit before insurance is answered", "classic", "TS AH 2D 5C", []bj.Move{bet10}, hit, "insurance_first"},
		{"insurance after a hit", "classic", "2S AH 2D 5C 3C", []bj.Move{bet10, decline, hit}, insure, "no_insurance"},
		{"insurance under a ten", "classic", "2S TH 2D 5C", []bj.Move{bet10}, insure, "no_insurance"},
		{"a double on 8 at classic", "classic", "5S 6H 3D 5C", []bj.Move{bet10}, double, "cannot_double"},
		{"a double on soft 20 at classic", "classic", "AS 6H 9D 5C", []bj.Move{bet10}, double, "cannot_double"},
		{"a double on three cards", "vegas", "2S 6H 3D 5C 5D", []bj.Move{bet10, hit}, double, "cannot_double"},
		{"a split at classic", "classic", "8S 6H 8D 5C", []bj.Move{bet10}, split, "cannot_split"},
		{"a split of two values", "vegas", "8S 6H 9D 5C", []bj.Move{bet10}, split, "cannot_split"},
		{"a fifth hand", "vegas", "8S 6H 8D 5C 8C 8H 8S", []bj.Move{bet10, split, split, split}, split, "cannot_split"},
		{"surrender at classic", "classic", "TS TH 6D 5C", []bj.Move{bet10}, surrender, "cannot_surrender"},
		{"surrender after a hit", "vegas", "TS TH 2D 5C 4C", []bj.Move{bet10, hit}, surrender, "cannot_surrender"},
		{"surrender after a split", "vegas", "8S TH 8D 5C 7C", []bj.Move{bet10, split}, surrender, "cannot_surrender"},
		{"a split that overdraws", "vegas", "8S 6H 8D 5C", []bj.Move{bet(101_00)}, split, "insufficient_funds"},
		{"a double that overdraws", "vegas", "8S 6H 3D 5C", []bj.Move{bet(101_00)}, double, "insufficient_funds"},
		{"insurance that overdraws", "vegas", "8S AH 3D 5C", []bj.Move{bet(134_00)}, insure, "insufficient_funds"},
	} {
		t.Run(c.name, func(t *testing.T) {
			table := sit(t, c.table, c.deck)
			table.Play(c.before...)
			table.WantRefused(c.move, c.code)
		})
	}
}

func TestASplitHandGetsItsSecondCardInItsTurn(t *testing.T) {
	table := sit(t, "vegas", "8S 6H 8D TC 3C")
	table.Play(bet10, split)
	view := table.View()
	if got := cards.Join(view.Hands[0].Cards) + " | " + cards.Join(view.Hands[1].Cards); got != "8S 3C | 8D" || view.Active != 0 {
		t.Errorf("the hands are %s, with hand %d active", got, view.Active)
	}
	if got := cards.Join(view.Dealer.Cards); got != "6H ??" || view.Dealer.Total != 6 {
		t.Errorf("the dealer shows %s for %d", got, view.Dealer.Total)
	}
}

func TestAShoeThatRunsOutDealsFromItsDiscards(t *testing.T) {
	// Eight rounds take 39 cards. The 13 that are left are so low that one round needs more.
	earlier := "KS KH KD KC 4S  QS QH QD QC  JS JH JD JC  TS TH TD TC  9S 9H 9D 9C  8S 8H 8D 8C 7H  " +
		"7S 7D 7C 6S 6H  4H 6D 4D 5S 5C 6C 5H 5D"
	deck, _ := cards.Parse(earlier)
	table := sit(t, "classic", earlier+" 2S 2H 2D 2C 3S 3H 3D 3C AS AH AD AC 4C")
	table.Play(bet10, hit)
	table.Play(slices.Repeat([]bj.Move{bet10, stand}, 6)...)
	table.Play(bet10, hit, hit, stand)
	if left := table.View().CardsLeft; left != 13 || table.Status().Over {
		t.Fatalf("the earlier rounds left %d cards", left)
	}
	table.Play(bet10, hit, hit, hit, hit, hit, hit, hit, hit, stand)
	view := table.View()
	want := deck[table.Turn.Chance.At("discards", 39, 0)]
	if view.Dealer.Cards[3] != want || !slices.Contains(table.Facts, bj.Fact{Type: bj.DiscardsShuffled}) {
		t.Errorf("the dealer has %v, want %v as the fourth card", view.Dealer.Cards, want)
	}
	if !table.Status().Over || view.CardsLeft != 0 {
		t.Errorf("the shoe goes on, with %d cards", view.CardsLeft)
	}
}

func TestAVoidReturnsEveryOpenStake(t *testing.T) {
	table := sit(t, "vegas", "8S 6H 8D TC 3C 9C 2C")
	table.Play(bet10, split, double)
	table.WantBalance(170_00)
	table.Accept(table.Void())
	table.WantBalance(200_00)
	if stake := table.AtStake(gametest.Player); stake != 0 || !table.Status().Over {
		t.Errorf("%v is still at stake", stake)
	}
}
