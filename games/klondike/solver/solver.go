// Package solver decides whether a position of Klondike can be won, with every card known and the
// waste turned over as often as needed. It may answer that it does not know, and is never wrong.
package solver

import (
	"context"
	"slices"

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

// What a deal lays out, which no later position exceeds. The key of a state has room for no more.
const (
	columns  = 7
	maxDown  = 21
	maxTalon = 24
)

// Deal lays out a deck, given in dealing order, as the rules do.
func Deal(draw int, deck [cards.PerDeck]cards.Card) Position {
	position := Position{Draw: draw, Stock: deck[:]}
	for row := range columns {
		position.Columns[row].Up = []cards.Card{position.Stock[0]}
		for i := row + 1; i < columns; i++ {
			position.Columns[i].Down = append(position.Columns[i].Down, position.Stock[i-row])
		}
		position.Stock = position.Stock[columns-row:]
	}
	return position
}

func (p *Position) wellFormed() bool {
	all := slices.Concat(p.Waste, p.Stock)
	talon, down := len(all), 0
	for _, column := range p.Columns {
		if len(column.Up) == 0 && len(column.Down) > 0 {
			return false
		}
		for i := 1; i < len(column.Up); i++ {
			if under, over := column.Up[i-1], column.Up[i]; under.Rank() != over.Rank()+1 || under.Red() == over.Red() {
				return false
			}
		}
		down += len(column.Down)
		all = append(append(all, column.Down...), column.Up...)
	}
	for suit, height := range p.Foundations {
		if height < 0 || height > ranks {
			return false
		}
		for rank := range height {
			all = append(all, cards.Of(cards.Rank(rank+1), cards.Suit(suit)))
		}
	}
	slices.Sort(all)
	for value, c := range all {
		if c.Value() != value {
			return false
		}
	}
	return len(all) == cards.PerDeck && talon <= maxTalon && down <= maxDown && (p.Draw == 1 || p.Draw == 3)
}

// abstract splits a position into the deal, which play cannot change, and the state, which it can.
func abstract(p Position) (*deal, state) {
	d, s := &deal{draw: p.Draw}, state{waste: uint8(len(p.Waste))}
	for suit, height := range p.Foundations {
		s.height[suitOrder[suit]] = uint8(height)
	}
	for i, c := range slices.Concat(p.Waste, p.Stock) {
		d.talon[i], d.talonBit[cardOf(c)] = cardOf(c), 1<<i
		s.talon |= 1 << i
	}
	s.slots[spaces] = columns
	for i, column := range p.Columns {
		if len(column.Up) == 0 {
			continue
		}
		for _, c := range slices.Concat(column.Down, column.Up[:1]) {
			d.piles[i], d.pileOf[cardOf(c)] = append(d.piles[i], cardOf(c)), uint8(i)
		}
		s.depth[i] = uint8(len(d.piles[i]))
		s.slots[spaces]--
		d.turnUp(&s, uint8(i))
		for _, c := range column.Up[1:] {
			s.build(cardOf(c))
		}
	}
	return d, s
}
