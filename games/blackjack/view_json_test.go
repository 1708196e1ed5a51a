package blackjack_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/gametest"
)

func TestAViewWritesWhatTheEncoderWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for shoe := range 10 {
		table := gametest.Start(t, blackjack.Rules{}, gametest.Setup{Options: `{"table":"vegas"}`, Chance: gametest.Shuffles(fmt.Sprint(shoe))})
		for table.Turn.Balance = 1e9; !table.Status().Over; {
			if got, want := table.View().AppendJSON(nil), table.Table.View(gametest.Player); string(got) != string(want) {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
			moves := table.Moves(table.Turn.Seat)
			table.Accept(table.Decide(moves[random.IntN(len(moves)-1)], table.Turn))
		}
	}
}
