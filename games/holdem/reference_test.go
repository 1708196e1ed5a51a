package holdem_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
	"github.com/baize/baize/games/holdem"
)

type referenceHand struct {
	ID                int
	Stacks, Finishing []games.Cents
	Holes             [][2]cards.Card
	Board             []cards.Card
	Moves             []struct {
		Seat     int
		Owes, To games.Cents
		Raise    []games.Cents
		Type     holdem.Action
	}
}

func (h referenceHand) deck() (order []cards.Card) {
	for round := range 2 {
		for _, hole := range h.Holes {
			order = append(order, hole[round])
		}
	}
	return append(order, h.Board...)
}

func TestPokerKitsHandsGiveTheSameMovesAndStacks(t *testing.T) {
	played := 0
	for line := range bytes.Lines(gametest.ReadReference(t, "holdem/hands.jsonl")) {
		var hand referenceHand
		if err := json.Unmarshal(line, &hand); err != nil {
			t.Fatal(err)
		}
		if err := playReference(hand); err != nil {
			t.Errorf("hand %d: %v", hand.ID, err)
		}
		played++
	}
	if played != 939 {
		t.Errorf("the file has %d hands", played)
	}
}

func playReference(hand referenceHand) error {
	rules, state := holdem.Rules{}, holdem.TableWith(hand.Stacks)
	chance, err := cards.Stack(gametest.Shuffles("rest"), 1, hand.deck())
	if err != nil {
		return err
	}
	play := func(player games.PlayerID, move holdem.Move) error {
		facts, err := rules.Decide(state, move, games.Turn{Seat: games.Seat{Player: player}, ByHouse: player == "", At: time.Unix(1, 0), Chance: chance})
		for _, fact := range facts {
			rules.Evolve(state, fact)
		}
		return err
	}
	if err := play("", holdem.Move{Type: holdem.Deal}); err != nil {
		return err
	}
	for i, step := range hand.Moves {
		player := rules.Roster(state).At(step.Seat)
		want := []holdem.Move{{Type: holdem.Call}}
		if step.Owes == 0 {
			want[0].Type = holdem.Check
		}
		for _, to := range slices.Compact(step.Raise) {
			want = append(want, holdem.Move{Type: holdem.Raise, To: to})
		}
		want = append(want, holdem.Move{Type: holdem.Fold}, holdem.Move{Type: holdem.SitOut}, holdem.Move{Type: holdem.Leave})
		if got, owes := rules.Moves(state, games.Seat{Player: player}), rules.View(state, player).ToCall; !slices.Equal(got, want) || owes != step.Owes {
			return fmt.Errorf("move %d: seat %d owes %v and has %v, want %v and %v", i, step.Seat, owes, got, step.Owes, want)
		}
		if err := play(player, holdem.Move{Type: step.Type, To: step.To}); err != nil {
			return fmt.Errorf("move %d: %w", i, err)
		}
	}
	view := rules.View(state, "")
	var stacks []games.Cents
	for _, seat := range view.Seats {
		stacks = append(stacks, seat.Stack)
	}
	if view.InPlay || !slices.Equal(stacks, hand.Finishing) || !slices.Equal(view.Board, hand.Board) {
		return fmt.Errorf("it ends with %v and the board %v, want %v and %v", stacks, view.Board, hand.Finishing, hand.Board)
	}
	return nil
}
