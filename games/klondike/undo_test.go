package klondike_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/klondike"
)

func TestUndoingADrawOfThreePutsTheCardsBackInOrder(t *testing.T) {
	g := sit(t, "", opening)
	g.refuses("undo", "nothing_to_undo")
	g.play("draw undo")
	g.wantCards(g.View().Waste, "")
	g.refuses("w>t6", "empty_pile")
	g.play("draw draw undo")
	g.wantCards(g.View().Waste, "8S 7H 8C")
	g.refuses("w>fD", "does_not_fit")
	g.play("draw")
	g.wantCards(g.View().Waste, "AS 6D AD")
}

func TestUndoHidesTheCardThatAMoveTurnedUp(t *testing.T) {
	g := sit(t, "", opening)
	g.play("t2>t3 undo")
	g.wantCards(g.View().Tableau[1], "?? 2S")
	if f := g.Facts[0]; f.Undid != klondike.MoveCards || f.From != "t3" || f.To != "t2" || f.Pile != "t2" || !g.View().Assisted {
		t.Errorf("the undo's fact is %+v and its view %+v", f, g.View())
	}
}

func TestUndoRetracesRandomPlayToTheDeal(t *testing.T) {
	for seed := range uint64(12) {
		options := fmt.Sprintf(`{"scoring":"vegas","draw":%d,"auto_flip":%t}`, 1+seed%2*2, seed%4 < 2)
		g := start(t, gametest.Setup{Options: options, Chance: gametest.Shuffles(fmt.Sprint(seed))})
		state, _ := games.StateOf[klondike.State](g.Table.Table)
		random := rand.New(rand.NewPCG(seed, 0))
		var views []klondike.View
		for range 150 {
			moves := slices.DeleteFunc(klondike.Rules{}.Moves(state, g.Turn.Seat), func(m klondike.Move) bool {
				return m.Type == klondike.Undo || m.Type == klondike.Leave || m.Type == klondike.Finish
			})
			if len(moves) == 0 {
				break
			}
			views = append(views, g.View())
			g.Play(moves[random.IntN(len(moves))])
		}
		for _, want := range slices.Backward(views) {
			g.Play(klondike.Move{Type: klondike.Undo})
			if want.Assisted = true; !reflect.DeepEqual(g.View(), want) {
				t.Fatalf("seed %d: undo gave\n%+v, want\n%+v", seed, g.View(), want)
			}
		}
		g.refuses("undo", "nothing_to_undo")
	}
}
