package klondike

import (
	"fmt"
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// wasteShown is how much of the waste is fanned out.
const wasteShown = 3

// View is the table as the player sees it.
type View struct {
	Options     Options        `json:"options"`
	Stock       int            `json:"stock" doc:"How many cards are in the stock."`
	StockCards  []cards.Card   `json:"stock_cards,omitzero" doc:"Only in an unveiled game: the stock, the next card to be drawn first."`
	Waste       []cards.Card   `json:"waste" doc:"The top three cards at most, top last."`
	WasteCount  int            `json:"waste_count" doc:"How many cards are in the waste."`
	Foundations Foundations    `json:"foundations"`
	Tableau     [][]cards.Card `json:"tableau" doc:"The piles t1 to t7, each top last. A face-down card is ??."`
	FaceDown    []int          `json:"face_down" doc:"How many cards of each tableau pile lie face down."`
	PassesLeft  *int           `json:"passes_left,omitzero" doc:"How many more times the waste may be turned over. Left out if there is no limit."`
	IdleDraws   int            `json:"idle_draws" doc:"The draws since a card was last moved or flipped. Turning the waste over counts as one."`
	Seconds     int            `json:"seconds" doc:"The whole seconds from the start of the game to its last event."`
	Score       int            `json:"score" doc:"The points as of the last event."`
	Assisted    bool           `json:"assisted" doc:"A move has been undone, so the game is unranked."`
	Won         bool           `json:"won"`
}

// Foundations are the four suits as far as they have been built, each top last.
type Foundations struct {
	Clubs    []cards.Card `json:"C"`
	Diamonds []cards.Card `json:"D"`
	Hearts   []cards.Card `json:"H"`
	Spades   []cards.Card `json:"S"`
}

// Of gives the foundation of a suit.
func (f *Foundations) Of(suit cards.Suit) []cards.Card {
	return [suits][]cards.Card{f.Clubs, f.Diamonds, f.Hearts, f.Spades}[suit]
}

// pile gives what the view shows of a pile, top last.
func (v *View) pile(at spot) []cards.Card {
	switch {
	case at.inTableau():
		return v.Tableau[at]
	case at.isFoundation():
		return v.Foundations.Of(at.suit())
	}
	return v.Waste
}

// View shows what lies face up, and no card that an undo has turned down again.
func (Rules) View(s *State, _ games.PlayerID) View {
	// The piles share one allocation, as a simulation makes a view for every move.
	shown := make([]cards.Card, 0, cards.PerDeck)
	show := func(pile []cards.Card) []cards.Card {
		shown = append(shown, pile...)
		return slices.Clip(shown[len(shown)-len(pile):])
	}
	foundation := func(suit cards.Suit) []cards.Card { return show(s.faceUp(foundationSpot(suit))) }
	view := View{
		Options: s.options, Stock: s.stockSize(),
		Waste: show(s.top(wasteSpot, min(int(s.wasteSize), wasteShown))), WasteCount: int(s.wasteSize),
		Foundations: Foundations{foundation(cards.Clubs), foundation(cards.Diamonds), foundation(cards.Hearts), foundation(cards.Spades)},
		Tableau:     make([][]cards.Card, columns), FaceDown: make([]int, columns),
		IdleDraws: s.idleDraws, Seconds: s.seconds, Score: s.score, Assisted: s.assisted, Won: s.won(),
	}
	for i := range s.tableau {
		column := &s.tableau[i]
		view.Tableau[i], view.FaceDown[i] = show(column.cards[:column.size]), int(column.down)
		clear(view.Tableau[i][:column.down])
	}
	if s.tariff.limited {
		view.PassesLeft = new(s.tariff.freeAfter(s.recycles))
	}
	return view
}

// Unveil names the face-down cards of the tableau, and lays the stock out.
func (r Rules) Unveil(s *State, viewer games.PlayerID, chance games.Chance) View {
	view := r.View(s, viewer)
	for i, down := range view.FaceDown {
		for row := range down {
			view.Tableau[i][row] = cards.At(chance, 1, dealtPlace(spot(i), row))
		}
	}
	view.StockCards = make([]cards.Card, view.Stock)
	for i := range view.StockCards {
		view.StockCards[i] = s.talonCard(view.WasteCount+i, chance)
	}
	return view
}

// ToCome names the cards that lay face down.
func (r Rules) ToCome(s *State, chance games.Chance) string {
	view := r.Unveil(s, "", chance)
	for i, down := range view.FaceDown {
		view.Tableau[i] = view.Tableau[i][:down]
	}
	return fmt.Sprintf("Face down in t1 to t7, top last, were %v, and the next cards in the stock were %v.", view.Tableau, view.StockCards)
}
