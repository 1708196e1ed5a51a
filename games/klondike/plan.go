package klondike

import (
	"context"
	"fmt"
	"slices"

	"github.com/baize/baize/games"
)

const vegasNotCovered = "The solver does not cover Vegas scoring's limit on passes through the stock"

// Solve says whether the game can still be won, and gives a move that leads to the win.
func (Rules) Solve(ctx context.Context, s *State, chance games.Chance) games.Advice[Move] {
	if s.over {
		return games.Advice[Move]{Why: "The game is over."}
	}
	var advice games.Advice[Move]
	var line []Move
	if _, err := s.finishingLine(); err == nil {
		advice.Outlook, line = games.Winnable, []Move{{Type: Finish}}
	} else {
		advice.Outlook, line = s.solve(ctx, chance)
	}
	view := s.view()
	switch advice.Outlook {
	case games.Winnable:
		advice.Move = new(s.nextOnPlan(ctx, chance, line))
		advice.Why = fmt.Sprintf("This game can be won: %s.", view.inWords(*advice.Move))
		return advice
	case games.Unwinnable:
		advice.Why = "This game cannot be won from here, however it is played."
	case games.Inapplicable:
		advice.Why = vegasNotCovered + ", so it cannot say whether this game can be won."
	default:
		advice.Why = "The solver could not tell in time whether this game can be won."
	}
	// A flip can never do harm, so it needs no verdict.
	if flip, ok := s.pendingFlip(); ok {
		advice.Move = &flip
		advice.Why += fmt.Sprintf(" Meanwhile, %s.", view.inWords(flip))
	}
	return advice
}

// nextOnPlan picks the move to advise, given a line that has just been found.
//
// Nothing stops the first moves of fresh lines undoing one another. So until a card is next uncovered
// or taken from the waste, which nothing reverses, the advice keeps to one line: that from where
// this last happened or, if the player has strayed, from where they strayed. Nothing is remembered
// between calls, since the history and the solver give the same line again. If there is no time to
// find it again, the fresh line has to do.
func (s *State) nextOnPlan(ctx context.Context, chance games.Chance, fresh []Move) Move {
	first := fresh[0]
	if first.Type == Finish || first.Type == Flip || first.From == Waste {
		return first
	}
	here := s.named(chance)
	plans := map[layout]plan{here: s.planOf(fresh, chance)}
	var current plan
	for _, at := range s.sinceProgress(chance) {
		named := at.named(chance)
		if _, onPlan := current[named]; onPlan {
			continue
		}
		if plans[named] == nil {
			outlook, line := at.solveWithin(ctx, 2, chance)
			if outlook != games.Winnable {
				return first
			}
			plans[named] = at.planOf(line, chance)
		}
		current = plans[named]
	}
	return current[here]
}

// plan is the move to make at each layout along a line.
type plan map[layout]Move

// planOf keeps the later move where a line passes a layout twice, so a plan has no loop.
func (p *position) planOf(line []Move, chance games.Chance) plan {
	ahead, moves := play{position: *p, chance: chance}, plan{}
	for _, move := range line {
		if move.Type != Flip {
			moves[ahead.named(chance)] = move
		}
		_ = ahead.follow(move) // solve has played this line already
	}
	return moves
}

// sinceProgress lists the positions since a card was last uncovered or taken from the waste, ending
// with the present one.
func (s *State) sinceProgress(chance games.Chance) []position {
	back, trail := *s, []position{s.position}
	for buried := s.named(chance).buried(); back.history != nil; trail = append(trail, back.position) {
		back.takeBack()
		if back.named(chance).buried() != buried {
			break
		}
	}
	slices.Reverse(trail)
	return trail
}

// buried counts the cards that lie face down or in the talon.
func (l layout) buried() int {
	count := int(l.talonSize)
	for i := range l.tableau {
		count += int(l.tableau[i].down)
	}
	return count
}
