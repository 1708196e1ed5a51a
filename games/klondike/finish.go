package klondike

import (
	"slices"

	"github.com/baize/baize/games/cards"
)

// finishingMove is a draw, or else one card going to its foundation.
type finishingMove struct {
	draw     bool
	from, to spot
}

// attempt is a layout that the search for a finish has reached, and how it got there.
type attempt struct {
	layout
	before *attempt
	move   finishingMove
}

// finishingLine finds the win by draws and foundation moves that turns the waste over least often.
//
// It has to search: in draw 3, taking a card from the waste changes which cards later passes bring
// to the top, so taking every card that fits can lose a game that passing one by would win.
// Stored games are audited against the line that it finds, so its order is part of the rules.
func (p *position) finishingLine() ([]finishingMove, error) {
	if !p.allShown() {
		return nil, errFinishUnseen
	}
	// Cards only go to the foundations, so those say what is left in every other pile.
	type visit struct {
		foundations [suits]cards.Rank
		wasteSize   int8
	}
	visited := map[visit]bool{}
	// Each pass is searched to its end before the next, so a first visit has the fewest recycles.
	thisPass, nextPass := []*attempt{{layout: p.layout}}, []*attempt(nil)
	for len(thisPass)+len(nextPass) > 0 {
		if len(thisPass) == 0 {
			thisPass, nextPass = nextPass, thisPass
		}
		at := thisPass[len(thisPass)-1]
		thisPass = thisPass[:len(thisPass)-1]
		if at.won() {
			return at.line(), nil
		}
		here := visit{at.foundations, at.wasteSize}
		if visited[here] {
			continue
		}
		visited[here] = true

		home, found := at.firstToFoundation()
		// Only a waste card in draw 3 can be worth passing by.
		mayDraw := !found || home.from == wasteSpot && p.options.Draw == 3
		if mayDraw && at.checkDraw(&p.tariff) == nil {
			if drawn := at.after(finishingMove{draw: true}, p.options); drawn.recycles > at.recycles {
				nextPass = append(nextPass, drawn)
			} else {
				thisPass = append(thisPass, drawn)
			}
		}
		if found {
			thisPass = append(thisPass, at.after(home, p.options))
		}
	}
	return nil, errFinishBlocked
}

// firstToFoundation finds a card that can go to its foundation, from the tableau before the waste.
func (l *layout) firstToFoundation() (finishingMove, bool) {
	for from := range wasteSpot + 1 {
		if up := l.faceUp(from); len(up) > 0 && !from.isFoundation() {
			card := up[len(up)-1]
			if to := foundationSpot(card.Suit()); l.checkLanding(card, to) == nil {
				return finishingMove{from: from, to: to}, true
			}
		}
	}
	return finishingMove{}, false
}

func (a *attempt) after(move finishingMove, options Options) *attempt {
	next := &attempt{layout: a.layout, before: a, move: move}
	switch {
	case !move.draw:
		next.carry(move.from, move.to, 1)
		// A card that an undo turned down again has been shown, so the search may turn it up.
		if options.AutoFlip && next.awaitsFlip(move.from) {
			next.tableau[move.from].down--
		}
	case next.stockSize() == 0:
		next.recycle()
	default:
		next.wasteSize += int8(min(options.Draw, next.stockSize()))
	}
	return next
}

func (a *attempt) line() []finishingMove {
	var line []finishingMove
	for at := a; at.before != nil; at = at.before {
		line = append(line, at.move)
	}
	slices.Reverse(line)
	return line
}
