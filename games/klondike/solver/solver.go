// Package solver decides whether a position of Klondike can be won, with every card known and the
// waste turned over as often as needed. It may answer that it does not know, and is never wrong.
package solver

import (
	"context"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Position is a table with every card named. Any that the rules can reach may be given.
type Position struct {
	// Draw is 1 or 3.
	Draw int
	// Foundations counts the cards on each, by cards.Suit.
	Foundations [4]int
	Columns     [7]Column
	// Stock has the next card to be drawn first, and Waste its top card last.
	Stock, Waste []cards.Card
}

// Column is one pile of the tableau, each part from the bottom up. Up is empty only if Down is.
type Column struct {
	Down, Up []cards.Card
}

// Result is a verdict: games.Winnable, games.Unwinnable or games.Unknown.
type Result struct {
	Verdict games.Outlook
	// Line wins a winnable position. It is in the notation that klondike.ParseStep reads, one step
	// for each move, draws included, with exposed cards turning up by themselves.
	Line []string
}

// Solve searches on the caller's goroutine, in bounded memory, until it knows or ctx ends.
// A position that is not one deck laid out as the rules allow is unknown.
func Solve(ctx context.Context, position Position) Result {
	if !position.wellFormed() {
		return Result{Verdict: games.Unknown}
	}
	deal, start := abstract(position)
	search := search{deal: deal, ctx: ctx}
	search.visit(start)
	switch search.verdict {
	case games.Winnable:
		return Result{Verdict: games.Winnable, Line: write(position, deal.tidy(start, search.line))}
	case games.Unknown:
		return Result{Verdict: games.Unknown}
	}
	return Result{Verdict: games.Unwinnable}
}
