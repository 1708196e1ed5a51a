package holdem_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/holdem"
)

// party is a table whose players are a, b, c and so on, in the order of their seats. a has the first button.
type party struct {
	*gametest.Table[holdem.Move, holdem.Fact, holdem.View]
	t *testing.T
}

func idOf(name string) games.PlayerID {
	if name == "a" {
		return gametest.Player
	}
	return games.PlayerID(name)
}

// seat opens a table. Every hand is dealt from the deck: one card each from the button's left, another each, and the board.
func seat(t *testing.T, options, deck string, players int) party {
	p := party{gametest.Start(t, holdem.Rules{}, gametest.Setup{Options: options, Deck: deck}), t}
	for i := 1; i < players; i++ {
		p.play(string(rune('a'+i)) + " sit")
	}
	return p
}

// order reads "b raise 300", and makes it b's turn to send a move.
func (p party) order(text string) holdem.Move {
	words := append(strings.Fields(text), "0")
	to, _ := strconv.Atoi(words[2])
	p.As(idOf(words[0]))
	return holdem.Move{Type: holdem.Action(words[1]), To: games.Cents(to)}
}

// play takes orders with commas between them. "wait" lets the clock run out, which between hands deals the next.
func (p party) play(script string) {
	p.t.Helper()
	for text := range strings.SplitSeq(script, ", ") {
		if text == "wait" {
			p.PlayDue()
		} else {
			p.Play(p.order(text))
		}
	}
}

func (p party) refuse(text, code string) {
	p.t.Helper()
	p.WantRefused(p.order(text), code)
}

func (p party) want(what string, got any, want string) {
	p.t.Helper()
	if text := fmt.Sprint(got); text != want {
		p.t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

func (p party) stacks() (all []games.Cents) {
	for _, seat := range p.View().Seats {
		all = append(all, seat.Stack)
	}
	return all
}

func (p party) wallet(name string) games.Cents { return p.As(idOf(name)).Turn.Balance }

func (p party) places() (all []int) {
	for _, sitter := range p.Roster().Sitters() {
		all = append(all, sitter.Place)
	}
	return all
}

// bWins gives b, on the button's left, a pair of aces at a table of two.
const bWins = "AS 7C AH 2D KD 9S 5H 4C JH"

func TestWithTwoPlayersTheButtonPostsTheSmallBlindAndActsFirst(t *testing.T) {
	p := seat(t, "", bWins, 2)
	p.play("wait")
	p.want("stacks", p.stacks(), "[99.50 99.00]")
	p.refuse("b check", "not_your_turn")
	p.refuse("a check", "cannot_check")
	p.refuse("a raise 199", "raise_too_small")
	p.refuse("a raise 10001", "raise_too_large")
	p.play("a call")
	p.refuse("b call", "nothing_to_call")
	p.play("b check, b check, a check, b raise 100, a call, b check, a check")
	result := p.View().Result
	p.want("stacks", p.stacks(), "[98.00 102.00]")
	p.want("the winner", []any{result.Seats[0].Holds, cards.Join(result.Seats[0].Best), result.Pots}, "[a pair AS AH KD 9S JH [{4.00 [2 1] [2]}]]")
	p.play("wait")
	p.want("the next button", p.View().Button, "2")
}

func TestASmallAllInDoesNotReopenTheBetting(t *testing.T) {
	p := seat(t, `{"buy_in":1000}`, "", 3)
	p.play("wait, a fold, b fold, wait") // b is now the button, with 9.50
	p.play("b call, c call, a check, c raise 800, a call, b raise 850")
	p.refuse("c raise 950", "cannot_raise")
	p.play("c call")
}

func TestSidePotsGoToTheBestHandThatPaidIntoThem(t *testing.T) {
	// From the second hand's small blind: c has nothing, a kings and b, the shortest stack, aces.
	p := seat(t, `{"buy_in":1000}`, "7C KS AS 2D KH AH 3D 9S 5H 4C JH", 3)
	p.play("wait, a fold, b fold, wait, b raise 950, c raise 1050, a call")
	p.want("stacks", p.stacks(), "[1.00 28.50 0.50]")
	result := p.View().Result
	p.want("pots", result.Pots, "[{28.50 [3 1 2] [2]} {1.00 [3 1] [1]}]")
	p.want("what c won, which is the bet that nobody called", result.Seats[0].Won, "0.50")
}

func TestOddCentsGoToTheButtonsLeft(t *testing.T) {
	p := seat(t, `{"big_blind":2}`, "2C 3C 4C 2D 3D 4D AS KS QS JS TS", 3)
	p.play("wait, a call, b fold, c check, c check, a check, c check, a check, c check, a check")
	p.want("stacks", p.stacks(), "[2.00 1.99 2.01]")
}

func TestAClockThatRunsOutChecksOrFoldsAndThenSitsThePlayerOut(t *testing.T) {
	p := seat(t, "", bWins, 2)
	p.play("wait, a call, wait")
	p.want("after b's first", []any{len(p.View().Board), p.View().Seats[1].SittingOut}, "[3 false]")
	p.play("wait, a raise 100, wait")
	if _, running := p.Due(); running || !p.View().Seats[1].SittingOut {
		t.Errorf("a hand is to be dealt to a player who has gone: %+v", p.View())
	}
	p.want("stacks", p.stacks(), "[101.00 99.00]")
	p.refuse("b sit_out", "already_sitting_out")
	p.play("b sit, wait")
	p.refuse("b sit", "already_seated")
}

func TestASeatThatMissesTwentyHandsIsFreed(t *testing.T) {
	p := seat(t, "", "", 3)
	p.play("c sit_out")
	for range 20 {
		p.want("c's wallet", p.wallet("c"), "100.00")
		p.play("wait")
		p.As(p.View().Turn).Play(holdem.Move{Type: holdem.Fold})
	}
	p.want("c's wallet and seat", []any{p.wallet("c"), p.Roster().SeatOf("c")}, "[200.00 0]")
}

func TestAPlayerWhoLeavesInMidHandKeepsTheirStackAndIsFoldedInTurn(t *testing.T) {
	p := seat(t, "", "", 3)
	p.play("wait, c leave")
	p.want("c's wallet and stake", []any{p.wallet("c"), p.AtStake("c")}, "[199.00 1.00]")
	p.play("d sit, a call, b call")
	view := p.As("d").View()
	p.want("the newcomer in that seat", []any{view.Seats[2].Stack, view.Seats[2].DealtIn, view.YourCards, len(view.Board), view.Pot}, "[100.00 false [] 3 3.00]")
}

func TestAPlayerWhoLeavesAllInIsPaidInTheirWallet(t *testing.T) {
	p := seat(t, "", bWins, 2)
	p.play("wait, a call, b raise 10000, b leave, a call")
	p.want("b's wallet", p.wallet("b"), "300.00")
	p.play("a top_up")
	p.want("a", []any{p.stacks(), p.wallet("a")}, "[[100.00] 0.00]")
	p.refuse("a top_up", "cannot_top_up")
}

func TestTheBuyInIsFixed(t *testing.T) {
	p := seat(t, "", "", 2)
	p.As("c").Turn.Balance = 99_99
	p.WantRefused(holdem.Move{Type: holdem.Sit}, "insufficient_funds")
	p.play("wait")
	p.refuse("a top_up", "cannot_top_up")
}

func TestOnlyItsHolderSeesAFoldedHandUntilTheyShowIt(t *testing.T) {
	p := seat(t, "", bWins, 2)
	p.play("wait")
	p.refuse("a show", "cannot_show")
	p.play("a fold")
	seenBy := func(name string) string {
		seats := p.As(idOf(name)).View().Seats
		return fmt.Sprint(seats[0].Cards, seats[1].Cards)
	}
	p.want("a, b and a watcher", []string{seenBy("a"), seenBy("b"), seenBy("z")}, "[[7C 2D] [] [] [AS AH] [] []]")
	p.play("b show")
	p.want("a watcher", seenBy("z"), "[] [AS AH]")
	p.refuse("b show", "cannot_show")
}

func TestNobodyPaysTheBigBlindTwiceInARow(t *testing.T) {
	for _, leaver := range []string{"a", "b", "c"} {
		p := seat(t, "", "", 3)
		p.play("wait, a fold, b fold, " + leaver + " leave, wait")
		for _, seat := range p.View().Seats {
			if seat.Player == "c" && seat.Paid == 1_00 {
				t.Errorf("after %s has left, c pays it again", leaver)
			}
		}
	}
}

func TestATournamentGivesPlacesAndMovesNoChips(t *testing.T) {
	p := seat(t, `{"tournament":true,"seats":5,"level_hands":1}`, "AS 7C 8C 3H AH 2D 2H 8D KD 9S 5H 4C JH", 4)
	p.refuse("b start", "cannot_start")
	p.play("a start")
	p.refuse("e sit", "table_closed")
	p.play("wait, d raise 10000, a fold, b call, c call")
	p.want("places, with two out on equal stacks", p.places(), "[0 0 3 3]")
	p.want("the blinds", []any{p.View().BigBlind, *p.View().Tournament}, "[2.00 {true 3.00 3}]")
	p.refuse("a top_up", "cannot_top_up")
	p.play("wait, a leave")
	p.want("the end", []any{p.places(), p.Status().Over, p.wallet("a"), p.wallet("b")}, "[[2 1 3 3] true 200.00 200.00]")
}

func TestATournamentTakesTheBlindsOfThoseWhoSitOutAndWaitsIfAllDo(t *testing.T) {
	p := seat(t, `{"tournament":true,"seats":2}`, "", 2)
	p.play("a sit_out, wait")
	p.want("stacks", p.stacks(), "[99.50 100.50]")
	p.play("b sit_out")
	if _, running := p.Due(); running {
		t.Error("it plays on with nobody there")
	}
	p.As("").Play(holdem.Move{Type: holdem.Leave})
	p.want("places by the stacks", p.places(), "[2 1]")
}

func TestOptionsOutOfRangeAreRefused(t *testing.T) {
	for _, options := range []string{`{"seats":10}`, `{"big_blind":101}`, `{"big_blind":0}`, `{"buy_in":100}`, `{"buy_in":-1}`, `{"pause_seconds":11}`, `{"level_hands":0}`, `{"turn_seconds":1}`} {
		if _, err := games.KindOf(holdem.Rules{}).NewTable([]byte(options)); err == nil {
			t.Errorf("%s is taken", options)
		}
	}
}

func TestChipsAreNeverMadeOrLost(t *testing.T) {
	names := strings.Fields("a b c d e f g")
	for seed := range uint64(40) {
		random, p := rand.New(rand.NewPCG(seed, 0)), seat(t, `{"buy_in":700,"seats":5}`, "", 1)
		for step := 0; !p.Status().Over; step++ {
			moves := p.Moves(p.As(idOf(names[random.IntN(len(names))])).Turn.Seat)
			_, isClockRunning := p.Due()
			switch luck := random.IntN(12); {
			case step == 400:
				p.Accept(p.Void())
			case luck == 0 && isClockRunning:
				p.PlayDue()
			case len(moves) == 1, luck == 1 && len(moves) > 0 && p.Roster().Taken() > 1:
				p.Accept(p.Decide(moves[len(moves)-1], p.Turn))
			case len(moves) > 2:
				p.Accept(p.Decide(moves[random.IntN(len(moves)-2)], p.Turn))
			}
			var sum games.Cents
			for _, name := range names {
				sum += p.wallet(name) + p.AtStake(idOf(name))
			}
			if sum != 7*games.StartingBalance || slices.ContainsFunc(p.stacks(), func(stack games.Cents) bool { return stack < 0 }) {
				t.Fatalf("seed %d, step %d: there are %v in all, after %+v", seed, step, sum, p.Facts)
			}
		}
	}
}

func TestAHandInThePokerHandHistoryFormat(t *testing.T) {
	p := seat(t, "", "AS 7C 8C AH 2D 2H KD 9S 5H 4C JH", 3)
	p.play("wait, a raise 300, b call, c fold, b raise 9700, a call")
	state, _ := games.StateOf[holdem.State](p.Table.Table)
	hand, _ := state.LastHand()
	var text strings.Builder
	hand.WritePHH(&text, func(id games.PlayerID) string { return `"` + string(id) })
	p.want("the file", text.String(), `[1]
variant = "NT"
hand = 1
min_bet = 100
antes = [0,0,0]
blinds_or_straddles = [50,100,0]
starting_stacks = [10000,10000,10000]
actions = ["d dh p1 AsAh","d dh p2 ????","d dh p3 8c2h","p3 cbr 300","p1 cc","p2 f","d db Kd9s5h","p1 cbr 9700","p3 cc","p1 sm AsAh","p3 sm 8c2h","d db 4c","d db Jh"]
seats = [2,3,1]
players = ["\"b","\"c","\"p_test"]
finishing_stacks = [20100,9900,0]

`)
}
