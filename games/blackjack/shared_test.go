package blackjack_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
)

// party is a shared table. Its opener is gametest.Player, who is "a" in a script.
type party struct {
	*gametest.Table[blackjack.TableMove, blackjack.TableFact, blackjack.TableView]
	t *testing.T
}

func seat(t *testing.T, options, deck string, others ...string) party {
	p := party{gametest.Start(t, blackjack.TableRules{}, gametest.Setup{Options: options, Deck: deck}), t}
	for _, name := range others {
		p.play(name + " sit")
	}
	return p
}

// order reads "b hit", or "house time_out".
func (p party) order(text string) blackjack.TableMove {
	name, action, _ := strings.Cut(text, " ")
	p.Turn.Seat, p.Turn.ByHouse = games.Seat{Player: games.PlayerID(name), Balance: 200_00}, name == "house"
	switch name {
	case "a":
		p.Turn.Player = gametest.Player
	case "house":
		p.Turn.Seat = games.Seat{}
	}
	move := blackjack.TableMove{Type: blackjack.Action(action)}
	switch move.Type {
	case blackjack.Bet:
		move.Cents = 10_00
	case blackjack.Sit:
		move.ClientSeed = "seed-" + name
	}
	return move
}

func (p party) play(script string) {
	p.t.Helper()
	for text := range strings.SplitSeq(script, ", ") {
		p.Wait(time.Second)
		p.Play(p.order(text))
	}
}

func (p party) refuse(text, code string) {
	p.t.Helper()
	p.WantRefused(p.order(text), code)
}

// want compares the table with "phase turn | dealer | seat: hands change | …".
func (p party) want(want string) {
	p.t.Helper()
	view := p.View()
	parts := []string{strings.TrimSpace(fmt.Sprint(view.Phase, " ", view.Turn)), cards.Join(view.Dealer.Cards)}
	for i, seat := range append(view.Seats, view.Departed...) {
		text := fmt.Sprint(seat.Seat, ":")
		if i >= len(view.Seats) {
			text = "gone " + text
		}
		for _, hand := range seat.Hands {
			text += strings.TrimRight(fmt.Sprint(" ", cards.Join(hand.Cards), " ", hand.Result), " ")
		}
		parts = append(parts, fmt.Sprint(text, " ", seat.Change))
	}
	if got := strings.ReplaceAll(strings.Join(parts, " | "), string(gametest.Player), "a"); got != want {
		p.t.Fatalf("the table is\n%s\nwant\n%s", got, want)
	}
}

func TestSeatsAreDealtAndPlayInOrder(t *testing.T) {
	p := seat(t, "", "8S AS TS 6H 8D KS 6S TC 3C TD 9D 2H", "b", "c")
	p.play("c bet, a bet")
	p.refuse("a bet", "already_bet")
	p.refuse("d bet", "not_seated")
	p.play("b bet, d sit")
	p.want("playing a | 6H ?? | 1: 8S 8D -10.00 | 2: AS KS blackjack 15.00 | 3: TS 6S -10.00 | 4: 0.00")
	for _, early := range []string{"c hit", "b stand", "d bet", "c bet"} {
		p.refuse(early, "not_your_turn")
	}
	p.play("a split, a double, a stand, c surrender")
	p.want("payout | 6H TC 2H | 1: 8S 3C TD win 8D 9D lose 10.00 | 2: AS KS blackjack 15.00 | 3: TS 6S surrender -5.00 | 4: 0.00")
	if status := p.Status(); status.Score != 20_00 || status.Wagered != 30_00 || status.Rounds != 1 {
		t.Errorf("the status is %+v", status)
	}
}

func TestInsuranceIsAskedOfAllAtOnce(t *testing.T) {
	p := seat(t, "", "TS AD AH 9S KD KH", "b")
	p.play("a bet, b bet, b insure")
	p.refuse("b decline", "not_your_turn")
	p.refuse("a hit", "insurance_first")
	p.play("a decline")
	p.want("payout | AH KH | 1: TS 9S lose -10.00 | 2: AD KD push 10.00")
}

func TestSomeoneWhoWalksAwayCostsOneClockARound(t *testing.T) {
	p := seat(t, `{"turn_seconds":30}`, "TS 8D AH 9S 8C 7H", "b", "c")
	p.play("a bet")
	due, _ := p.Due()
	p.play("b bet")
	if again, _ := p.Due(); again.At != due.At || due.At.Sub(p.Turn.At) != 29*time.Second {
		t.Errorf("the clock of the bets ends at %v, and then at %v", due.At, again.At)
	}
	p.play("house time_out, b decline, house time_out")
	p.want("playing b | AH ?? | 1: TS 9S -10.00 | 2: 8D 8C -10.00 | 3: 0.00")
	p.play("house resume")
	if due, _ := p.Due(); due.At.Sub(p.Turn.At) != 30*time.Second {
		t.Errorf("a resumed clock ends at %v", due.At)
	}
	p.play("house time_out")
	p.want("payout | AH 7H | 1: TS 9S win 10.00 | 2: 8D 8C lose -10.00 | 3: 0.00")
	for round := 2; round <= 3; round++ {
		if len(p.View().Seats) != 3 {
			t.Fatalf("a seat was freed before round %d", round)
		}
		for p.play("a bet, b bet"); p.View().Phase != blackjack.Payout; {
			p.play("house time_out")
		}
	}
	p.refuse("c bet", "not_seated")
}

func TestLeavingFreesTheSeatAndSavesNoStake(t *testing.T) {
	p := seat(t, `{"seats":2}`, "TS TD 9H 5S 9D 8H 2C 3C 4C 5C", "b")
	p.refuse("c sit", "table_full")
	p.play("a bet, a leave, c sit")
	p.refuse("c bet", "not_your_turn")
	p.play("b bet")
	p.want("playing b | 9H ?? | 1: 0.00 | 2: TD 9D -10.00 | gone 1: TS 5S -10.00")
	p.play("b stand")
	p.want("payout | 9H 8H | 1: 0.00 | 2: TD 9D win 10.00 | gone 1: TS 5S lose -10.00")
	p.play("b leave, c bet, c leave")
	if !p.Status().Over || p.AtStake("c") != 0 || p.Status().Rounds != 2 {
		t.Errorf("after the last player has left: %+v", p.Status())
	}
}

func TestTheShoeIsShuffledByAllWhoSatBeforeTheFirstCard(t *testing.T) {
	p := seat(t, "", "", "b", "c")
	p.play("b leave, a bet, c bet, d sit")
	seed := fmt.Sprintf("%x", sha256.Sum256([]byte("test\nseed-b\nseed-c\n")))
	view := p.View()
	if first := cards.At(p.Turn.Chance.For(seed), 6, 0); view.ClientSeed != seed || view.Seats[0].Hands[0].Cards[0] != first {
		t.Errorf("the shoe of %s begins with %v, and the table is %+v", seed, first, view)
	}
	if _, err := p.Decide(json.RawMessage(`{"type":"sit","client_seed":"a\nb"}`), games.Turn{Seat: games.Seat{Player: "e"}}); err == nil {
		t.Error("one player gave two lines of the seed")
	}
}
