package klondike

import "github.com/baize/baize/games/cards"

// FactType says what happened.
type FactType string

// The facts.
const (
	Dealt      FactType = "dealt"
	TimePassed FactType = "time_passed"
	Drawn      FactType = "drawn"
	Recycled   FactType = "recycled"
	Moved      FactType = "moved"
	TurnedUp   FactType = "turned_up"
	Undone     FactType = "undone"
	Won        FactType = "won"
	Left       FactType = "left"
)

// Fact is one thing that happened at the table.
type Fact struct {
	Type    FactType     `json:"type" enum:"dealt,time_passed,drawn,recycled,moved,turned_up,undone,won,left"`
	Undid   Action       `json:"undid,omitzero" enum:"draw,move,flip" doc:"The type of move that an undo took back."`
	From    Pile         `json:"from,omitzero" doc:"The pile that the cards left."`
	To      Pile         `json:"to,omitzero" doc:"The pile that the cards went to."`
	Pile    Pile         `json:"pile,omitzero" doc:"The pile in which a card was turned up or, by an undo, down."`
	Cards   []cards.Card `json:"cards,omitzero" doc:"The cards shown or moved, top last. For the deal, the top cards of t1 to t7."`
	Seconds int          `json:"seconds,omitzero" doc:"The whole seconds since the game started."`
	Points  int          `json:"points,omitzero" doc:"What this did to the score."`
}

// State is everything that has been shown of a game, with the history that undo needs.
type State struct {
	position
	// history is the last move that has not been undone, or nil.
	history *step
}

// Copy shares the history, whose steps never change.
func (Rules) Copy(s *State) *State { return new(*s) }

// position is the state without its history. Assignment copies it, so Decide can play ahead.
type position struct {
	options Options
	tariff  tariff
	layout
	score     int
	seconds   int
	idleDraws int
	assisted  bool
	over      bool
}

// Evolve applies a fact.
func (Rules) Evolve(s *State, f Fact) {
	if f.Type == Undone {
		s.takeBack()
	} else {
		s.remember(&f)
	}
	s.evolve(&f)
}

func (p *position) evolve(f *Fact) {
	p.score += f.Points
	switch f.Type {
	case Dealt:
		p.talonSize = talonCards
		for i := range p.tableau {
			p.tableau[i].cards[i] = f.Cards[i]
			p.tableau[i].down, p.tableau[i].size = int8(i), int8(i+1)
		}
	case TimePassed:
		p.seconds = f.Seconds
	case Drawn:
		p.wasteSize += int8(copy(p.talon[p.wasteSize:p.talonSize], f.Cards))
		p.idleDraws++
	case Recycled:
		p.recycle()
		p.idleDraws++
	case Moved:
		p.carry(f.From.spot(), f.To.spot(), len(f.Cards))
		p.idleDraws = 0
	case TurnedUp:
		column := &p.tableau[f.Pile.spot()]
		column.down--
		column.cards[column.down] = f.Cards[0]
		p.idleDraws = 0
	case Undone:
		p.assisted = true
	case Won, Left:
		p.over = true
	}
}
