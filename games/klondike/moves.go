package klondike

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Refusals with fixed words are made once, since Moves asks about every pair of piles on every turn.
var (
	errSamePile        = games.Invalid("same_pile", "A card must move to a different pile.")
	errToWaste         = games.Invalid("invalid_pile", "Cards reach the waste only by a draw. Move to t1 to t7 or to a foundation.")
	errAcrossSuits     = games.Invalid("invalid_pile", "A card cannot move from one foundation to another.")
	errFlipTableau     = games.Invalid("invalid_pile", "Only the tableau piles, t1 to t7, have cards to flip.")
	errCount           = games.Invalid("invalid_count", "A move carries from 1 to 13 cards.")
	errOneCard         = games.Invalid("invalid_count", "Several cards move together only between tableau piles. Move one at a time.")
	errEmptyPile       = games.Refuse("empty_pile", "That pile has no card to move.")
	errTooFewCards     = games.Refuse("too_few_cards", "That pile does not have so many cards.")
	errMoveFaceDown    = games.Refuse("face_down", "Only face-up cards can move.")
	errOntoFaceDown    = games.Refuse("face_down", "Flip the top card of that pile before you build on it.")
	errKingsOnly       = games.Refuse("kings_only", "Only a king, or a run that starts with one, can fill a space.")
	errTableauOrder    = games.Refuse("does_not_fit", "In the tableau a card goes on one that is a rank higher and of the other colour.")
	errFoundationOrder = games.Refuse("does_not_fit", "A foundation takes the cards of its own suit in order, from the ace up.")
	errNothingToDraw   = games.Refuse("nothing_to_draw", "The stock and the waste are both empty.")
	errNoPassesLeft    = games.Refuse("no_passes_left", "Vegas scoring allows no more passes through the stock.")
	errNothingToFlip   = games.Refuse("nothing_to_flip", "That pile has no face-down card on top.")
	errNothingToUndo   = games.Refuse("nothing_to_undo", "There is no move to take back.")
	errFinishUnseen    = games.Refuse("cannot_finish", "You can finish only once all 52 cards have been shown.")
	errFinishBlocked   = games.Refuse("cannot_finish", "Drawing and moving to the foundations is not yet enough to win. Play on.")
)

// checkForm turns down a move that would be wrong however the cards lay.
func (m Move) checkForm() error {
	switch m.Type {
	case MoveCards:
		if err := m.From.check(); err != nil {
			return err
		}
		if err := m.To.check(); err != nil {
			return err
		}
		return checkRoute(m.From.spot(), m.To.spot(), m.count())
	case Flip:
		if err := m.Pile.check(); err != nil {
			return err
		}
		if !m.Pile.spot().inTableau() {
			return errFlipTableau
		}
	}
	return nil
}

func checkRoute(from, to spot, count int) error {
	switch {
	case from == to:
		return errSamePile
	case to == wasteSpot:
		return errToWaste
	case from.isFoundation() && to.isFoundation():
		return errAcrossSuits
	case count < 1 || count > longestRun:
		return errCount
	case count > 1 && (!from.inTableau() || !to.inTableau()):
		return errOneCard
	}
	return nil
}

// checkCarry reads only face-up cards, so no refusal can give a hidden one away.
func (l *layout) checkCarry(from, to spot, count int) error {
	up := l.faceUp(from)
	switch {
	case count <= len(up):
		return l.checkLanding(up[len(up)-count], to)
	case from.inTableau() && count <= int(l.tableau[from].size):
		return errMoveFaceDown
	case len(up) == 0 && !l.awaitsFlip(from):
		return errEmptyPile
	}
	return errTooFewCards
}

func (l *layout) checkLanding(card cards.Card, to spot) error {
	onto := l.faceUp(to)
	switch {
	case to.isFoundation():
		if card.Suit() != to.suit() || int(card.Rank()) != len(onto)+1 {
			return errFoundationOrder
		}
	case l.awaitsFlip(to):
		return errOntoFaceDown
	case len(onto) == 0:
		if card.Rank() != cards.King {
			return errKingsOnly
		}
	case !buildsOn(card, onto[len(onto)-1]):
		return errTableauOrder
	}
	return nil
}

func buildsOn(card, under cards.Card) bool {
	return card.Rank()+1 == under.Rank() && card.Red() != under.Red()
}

func (l *layout) checkDraw(t *tariff) error {
	switch {
	case l.talonSize == 0:
		return errNothingToDraw
	case l.stockSize() == 0 && t.limited && t.freeAfter(l.recycles) == 0:
		return errNoPassesLeft
	}
	return nil
}

// Moves lists every legal move, with leave last.
func (Rules) Moves(s *State, _ games.Seat) []Move {
	moves := make([]Move, 0, 8)
	if s.checkDraw(&s.tariff) == nil {
		moves = append(moves, Move{Type: Draw})
	}
	for from := range wasteSpot + 1 {
		if s.awaitsFlip(from) {
			moves = append(moves, Move{Type: Flip, Pile: from.pile()})
		}
		movable := len(s.faceUp(from))
		if !from.inTableau() {
			movable = min(movable, 1)
		}
		for count := 1; count <= movable; count++ {
			for to := range wasteSpot {
				if checkRoute(from, to, count) == nil && s.checkCarry(from, to, count) == nil {
					moves = append(moves, Carry(from.pile(), to.pile(), count))
				}
			}
		}
	}
	if _, err := s.finishingLine(); err == nil {
		moves = append(moves, Move{Type: Finish})
	}
	if s.history != nil {
		moves = append(moves, Move{Type: Undo})
	}
	return append(moves, Move{Type: Leave})
}
