package klondike

import (
	"context"
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/klondike/solver"
)

// solve asks the solver about a game that is not yet won. A line comes only with games.Winnable.
func (p *position) solve(ctx context.Context, chance games.Chance) (games.Outlook, []Move) {
	result := solver.Solve(ctx, p.forSolver(chance))
	switch {
	case result.Verdict == games.Unwinnable:
		// What cannot be won with unlimited passes cannot be won with fewer.
		return games.Unwinnable, nil
	case p.tariff.limited:
		return games.Inapplicable, nil
	case result.Verdict == games.Winnable:
		if line, won := p.playOut(result.Line, chance); won {
			return games.Winnable, line
		}
	}
	return games.Unknown, nil
}

// solveWithin is solve with the time left divided by parts, so that a hard position leaves time for the next.
func (p *position) solveWithin(ctx context.Context, parts time.Duration, chance games.Chance) (games.Outlook, []Move) {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/parts)
		defer cancel()
	}
	return p.solve(ctx, chance)
}

// named is the layout as the solver has it: every card known, every flip made and no count of
// passes. It keeps nothing beyond the end of a pile, so two that look alike are equal.
func (l *layout) named(chance games.Chance) layout {
	named := layout{foundations: l.foundations, talonSize: l.talonSize, wasteSize: l.wasteSize}
	for i := range int(l.talonSize) {
		named.talon[i] = l.talonCard(i, chance)
	}
	for at := range spot(columns) {
		column := &named.tableau[at]
		column.size, column.down = l.tableau[at].size, l.tableau[at].down
		copy(column.cards[:], l.tableau[at].cards[:column.size])
		for row := range int(column.down) {
			column.cards[row] = cards.At(chance, 1, dealtPlace(at, row))
		}
		if named.awaitsFlip(at) {
			column.down--
		}
	}
	return named
}

func (p *position) forSolver(chance games.Chance) solver.Position {
	named := p.named(chance)
	asked := solver.Position{
		Draw: p.options.Draw, Waste: slices.Clone(named.faceUp(wasteSpot)), Stock: named.talon[named.wasteSize:named.talonSize],
	}
	for suit, rank := range named.foundations {
		asked.Foundations[suit] = int(rank)
	}
	for at := range spot(columns) {
		column := &named.tableau[at]
		asked.Columns[at] = solver.Column{Down: slices.Clone(column.cards[:column.down]), Up: named.faceUp(at)}
	}
	return asked
}

// playOut turns the solver's steps into moves, with the flips that it leaves out. It plays them by
// the real rules, so that no player is shown a line that does not win.
func (p *position) playOut(steps []string, chance games.Chance) (line []Move, won bool) {
	ahead := play{position: *p, chance: chance}
	for !ahead.won() {
		move, waiting := ahead.pendingFlip()
		if !waiting {
			if len(steps) == 0 {
				return nil, false
			}
			var err error
			if move, err = ParseStep(steps[0], ahead.view()); err != nil {
				return nil, false
			}
			steps = steps[1:]
		}
		if ahead.follow(move) != nil {
			return nil, false
		}
		line = append(line, move)
	}
	return line, true
}

func (l *layout) pendingFlip() (Move, bool) {
	for at := range spot(columns) {
		if l.awaitsFlip(at) {
			return Move{Type: Flip, Pile: at.pile()}, true
		}
	}
	return Move{}, false
}

func (p *position) view() View { return Rules{}.View(&State{position: *p}, "") }
