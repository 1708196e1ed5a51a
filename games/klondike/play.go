package klondike

import (
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Open deals, which shows the top card of each tableau pile.
func (Rules) Open(s *State, turn games.Turn) ([]Fact, error) {
	tops := make([]cards.Card, columns)
	for i := range tops {
		tops[i] = cards.At(turn.Chance, 1, dealtPlace(spot(i), i))
	}
	return []Fact{{Type: Dealt, Cards: tops, Points: s.tariff.deal}}, nil
}

// Decide charges for the time since the last move, and then plays this one.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	if err := move.checkForm(); err != nil {
		return nil, err
	}
	p := play{position: s.position, chance: turn.Chance, facts: make([]Fact, 0, 3)}
	if now := int(turn.Elapsed / time.Second); now > p.seconds {
		p.note(Fact{Type: TimePassed, Seconds: now, Points: p.tariff.forTime(p.seconds, now)})
	}
	var err error
	switch move.Type {
	case Draw, MoveCards, Flip:
		err = p.follow(move)
	case Undo:
		if s.history == nil {
			return nil, errNothingToUndo
		}
		p.note(p.undone(*s.history))
	case Finish:
		err = p.finish()
	case Leave:
		p.note(Fact{Type: Left})
	}
	if err != nil {
		return nil, err
	}
	return p.facts, nil
}

// play works a move out on a copy of the position, noting each fact as it happens.
type play struct {
	position
	chance games.Chance
	facts  []Fact
}

// note applies the floor to a fact's points, so that the points in the log add up to the score.
func (p *play) note(fact Fact) {
	fact.Points = p.tariff.change(p.score, fact.Points)
	p.facts = append(p.facts, fact)
	p.evolve(&fact)
}

// follow plays a draw, a flip or a move of cards.
func (p *play) follow(move Move) error {
	switch move.Type {
	case Draw:
		return p.draw()
	case Flip:
		return p.flip(move.Pile.spot())
	}
	return p.move(move.From.spot(), move.To.spot(), move.count())
}

func (p *play) draw() error {
	if err := p.checkDraw(&p.tariff); err != nil {
		return err
	}
	if p.stockSize() == 0 {
		p.note(Fact{Type: Recycled, Points: p.tariff.forRecycle(p.recycles)})
		return nil
	}
	turned := make([]cards.Card, min(p.options.Draw, p.stockSize()))
	for i := range turned {
		turned[i] = p.talonCard(int(p.wasteSize)+i, p.chance)
	}
	p.note(Fact{Type: Drawn, Cards: turned})
	return nil
}

// talonCard reads a card of the waste or the stock, from the shuffle if it has never been shown.
func (l *layout) talonCard(index int, chance games.Chance) cards.Card {
	if card := l.talon[index]; card != cards.Hidden {
		return card
	}
	return cards.At(chance, 1, l.stockPlace(index))
}

func (p *play) move(from, to spot, count int) error {
	if err := p.checkCarry(from, to, count); err != nil {
		return err
	}
	p.note(Fact{
		Type: Moved, From: from.pile(), To: to.pile(),
		Cards: slices.Clone(p.top(from, count)), Points: p.tariff.forCarry(from, to),
	})
	switch {
	case p.won():
		p.note(Fact{Type: Won, Points: p.tariff.forWin(p.seconds)})
	case p.options.AutoFlip && p.awaitsFlip(from):
		return p.flip(from)
	}
	return nil
}

func (p *play) flip(at spot) error {
	if !p.awaitsFlip(at) {
		return errNothingToFlip
	}
	card := cards.At(p.chance, 1, dealtPlace(at, int(p.tableau[at].down)-1))
	p.note(Fact{Type: TurnedUp, Pile: at.pile(), Cards: []cards.Card{card}, Points: p.tariff.turnUp})
	return nil
}

// finish plays ordinary moves, so it scores just as they would by hand.
func (p *play) finish() error {
	line, err := p.finishingLine()
	if err != nil {
		return err
	}
	for _, next := range line {
		if next.draw {
			err = p.draw()
		} else {
			err = p.move(next.from, next.to, 1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
