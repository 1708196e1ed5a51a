package klondike

import "slices"

// step is what it takes to reverse one move. A long game keeps thousands of these, so it is the
// difference that the move made and not a copy of the table.
type step struct {
	before *step
	// These three are as they stood just before the move.
	score, seconds, idleDraws int32

	kind     stepKind
	from, to spot
	count    int8
	// turnedUp says that the move turned up a card in from.
	turnedUp bool
}

type stepKind int8

const (
	drawStep stepKind = iota
	recycleStep
	carryStep
	flipStep
)

// remember adds to the history the step that reverses a fact which is about to be applied.
func (s *State) remember(f *Fact) {
	back := step{before: s.history, score: int32(s.score), seconds: int32(s.seconds), idleDraws: int32(s.idleDraws), count: int8(len(f.Cards))}
	switch f.Type {
	case Drawn:
		back.kind = drawStep
	case Recycled:
		back.kind = recycleStep
	case Moved:
		back.kind, back.from, back.to = carryStep, f.From.spot(), f.To.spot()
	case TurnedUp:
		if s.options.AutoFlip {
			// The card turned as part of the move that uncovered it, and one undo takes back both.
			back = *s.history
			back.turnedUp = true
			break
		}
		back.kind, back.from, back.turnedUp = flipStep, f.Pile.spot(), true
	default:
		return
	}
	s.history = new(back)
}

// takeBack puts the cards where they were before the last move. The points of the Undone fact restore the score.
func (s *State) takeBack() {
	last := s.history
	s.history = last.before
	s.idleDraws = int(last.idleDraws)
	if last.turnedUp {
		s.tableau[last.from].down++
	}
	switch last.kind {
	case drawStep:
		s.wasteSize -= last.count
	case recycleStep:
		s.wasteSize = s.talonSize
		s.recycles--
	case carryStep:
		s.carry(last.to, last.from, int(last.count))
	}
}

// undone is the fact that takes a step back.
func (p *position) undone(last step) Fact {
	// The earlier score had paid for the time up to that move, so it owes only for the time since.
	restored := int(last.score) + p.tariff.forTime(int(last.seconds), p.seconds) + p.tariff.undo
	fact := Fact{Type: Undone, Points: restored - p.score}
	if last.turnedUp {
		fact.Pile = last.from.pile()
	}
	switch last.kind {
	case drawStep:
		fact.Undid, fact.Cards = Draw, slices.Clone(p.top(wasteSpot, int(last.count)))
	case recycleStep:
		fact.Undid = Draw
	case carryStep:
		fact.Undid, fact.Cards = MoveCards, slices.Clone(p.top(last.to, int(last.count)))
		fact.From, fact.To = last.to.pile(), last.from.pile()
	case flipStep:
		fact.Undid = Flip
	}
	return fact
}
