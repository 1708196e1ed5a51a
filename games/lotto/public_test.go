package lotto_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/lotto"
)

type table = gametest.Table[lotto.Move, lotto.Fact, lotto.View]

// openDraw closes in ten minutes, has a jackpot of 13,000,000, and will draw 1 2 3 4 5 and 1.
func openDraw(t *testing.T) *table {
	return gametest.Start(t, lotto.Rules{}, gametest.Setup{ByHouse: true, Chance: inOrder{},
		Options: `{"public":{"closes_at":"2026-03-01T18:10:00Z","jackpot":1300000000,"scheduled":true,"previous":"g_before"}}`})
}

func sellTo(draw *table, players int, ticket lotto.Move) {
	for i := range players {
		draw.Turn.Seat = games.Seat{Player: games.PlayerID(fmt.Sprint("p_", i)), Balance: 1_00}
		draw.Play(ticket)
	}
}

// finish makes the house's moves, and gives each with the number of its facts.
func finish(draw *table) (steps string) {
	draw.Turn.Seat, draw.Turn.ByHouse = games.Seat{}, true
	for due, ok := draw.Due(); ok; due, ok = draw.Due() {
		draw.Accept(draw.Decide(due.Move, draw.Turn))
		steps += fmt.Sprintf("%s %d; ", due.Move[9:len(due.Move)-2], len(draw.Facts))
	}
	return steps
}

func state(draw *table) *lotto.State {
	s, _ := games.StateOf[lotto.State](draw.Table)
	return s
}

func TestPlayersOnlyBuyAndOnlyBeforeTheClose(t *testing.T) {
	draw := openDraw(t)
	draw.WantRefused(nextBall, "public_draw")
	draw.WantRefused(leave, "public_draw")
	draw.WantRefused(lotto.Move{Type: lotto.Seal}, "house_move")
	draw.Wait(10*time.Minute - time.Millisecond)
	draw.Play(buy(7, 9, 8, 7, 6, 10))
	draw.Wait(time.Millisecond)
	draw.WantRefused(buy(7, 9, 8, 7, 6, 10), "sales_closed")
	finish(draw)
	var list bytes.Buffer
	sealed, _ := state(draw).SealedList()
	if err := sealed.Write(&list); err != nil || list.String() != "1 p_test 6 7 8 9 10 7 1\n" {
		t.Errorf("the list is %q", &list)
	}
}

func TestPrizesAndRefundsGoOutAThousandPlayersAtATime(t *testing.T) {
	for want, void := range map[string]bool{"seal 1; draw 6; pay 1000; pay 1000; pay 2; ": false, "refund 1000; refund 2; ": true} {
		draw := openDraw(t)
		each := games.Cents(2_00)
		if sellTo(draw, 2001, buy(1, 6, 7, 8, 9, 10)); void {
			each, draw.Turn.Seat = 1_00, games.Seat{}
			draw.Accept(draw.Void())
		}
		if steps := finish(draw); steps != want || len(draw.Paid) != 2001 || !draw.Status().Over {
			t.Errorf("%d players were paid in: %s", len(draw.Paid), steps)
		}
		for player, paid := range draw.Paid {
			if paid != each {
				t.Fatalf("%s got %v", player, paid)
			}
		}
	}
}

func TestTheJackpotRollsOver(t *testing.T) {
	unwon, won, void := openDraw(t), openDraw(t), openDraw(t)
	sellTo(unwon, 3, buy(2, 1, 2, 3, 4, 5))
	sellTo(won, 3, buy(1, 1, 2, 3, 4, 5))
	sellTo(void, 3, buy(1, 1, 2, 3, 4, 5))
	void.Accept(void.Void())
	for draw, want := range map[*table]games.Cents{unwon: 13_000_001_50, won: 12_000_000_00, void: 13_000_000_00} {
		if finish(draw); state(draw).NextJackpot() != want {
			t.Errorf("the next jackpot is %v, want %v", state(draw).NextJackpot(), want)
		}
	}
	if top := won.View().Winners[0]; top.Tickets != 3 || top.Prize != 4_333_333_33 || won.Paid["p_0"] != top.Prize {
		t.Errorf("the jackpot went to %+v", top)
	}
}

func TestNobodyCanSayWhichBallsTheDiceWouldHaveGiven(t *testing.T) {
	draw := gametest.Start(t, lotto.Rules{}, gametest.Setup{ByHouse: true, Chance: inOrder{},
		Options: `{"public":{"closes_at":"2026-03-01T18:10:00Z","jackpot":1200000000,"room":true}}`})
	if got, want := draw.ToCome(inOrder{}), "The balls would have come from dice rolled after the close."; got != want {
		t.Errorf("a void would say %q, want %q", got, want)
	}
}
