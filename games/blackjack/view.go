package blackjack

import (
	"fmt"
	"slices"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// View is the table as the player sees it.
type View struct {
	Table     string      `json:"table"`
	Phase     Phase       `json:"phase" enum:"betting,insurance,playing,payout"`
	Dealer    DealerView  `json:"dealer"`
	Hands     []HandView  `json:"hands"`
	Active    int         `json:"active" doc:"The hand being played, from 0."`
	Insurance games.Cents `json:"insurance,omitzero" doc:"The price of insurance while it is offered."`
	Change    games.Cents `json:"change" doc:"What this round has done to the balance so far, insurance included."`
	Net       games.Cents `json:"net" doc:"What the settled rounds of this shoe have done to the balance."`
	CardsLeft int         `json:"cards_left"`
}

// DealerView is the dealer's hand.
type DealerView struct {
	Cards []cards.Card `json:"cards"`
	Total int          `json:"total" doc:"Of the cards showing."`
}

// HandView is one of the player's hands.
type HandView struct {
	Cards  []cards.Card `json:"cards"`
	Total  int          `json:"total"`
	Soft   bool         `json:"soft"`
	Bet    games.Cents  `json:"bet"`
	Result Result       `json:"result,omitzero" enum:"blackjack,win,push,lose,bust,surrender"`
}

// View shows the round in play, or the last one.
func (Rules) View(s *State, _ games.PlayerID) View {
	view := View{
		Table: s.table.name, Phase: s.phase, Active: int(max(min(s.active, s.handCount-1), 0)),
		Change: s.change, Net: s.net, CardsLeft: s.cardsLeft(), Hands: make([]HandView, s.handCount),
	}
	if s.phase == Insurance {
		view.Insurance = s.hands[0].bet / 2
	}
	// The hands share one allocation, as a simulation makes millions of views a second.
	shown := append(make([]cards.Card, 0, 16), s.dealer.cards[:s.dealer.count]...)
	if s.holeDown {
		shown = append(shown, cards.Hidden)
	}
	view.Dealer = DealerView{Cards: slices.Clip(shown), Total: s.dealer.total()}
	for i := range view.Hands {
		hand, from := &s.hands[i], len(shown)
		shown = append(shown, hand.cards[:hand.count]...)
		view.Hands[i] = HandView{
			Cards: slices.Clip(shown[from:]), Total: hand.total(), Soft: hand.soft(), Bet: hand.bet, Result: hand.result,
		}
	}
	return view
}

// Unveil turns the hole card up.
func (r Rules) Unveil(s *State, viewer games.PlayerID, chance games.Chance) View {
	open := round{State: *s, chance: chance}
	if s.holeDown {
		open.showHole()
	}
	return r.View(&open.State, viewer)
}

// ToCome names the hole card and the top of the shoe.
func (Rules) ToCome(s *State, chance games.Chance) string {
	next := make([]cards.Card, min(s.cardsLeft(), 10))
	for i := range next {
		next[i] = cards.At(chance, s.table.decks, s.dealt+i)
	}
	if s.holeDown {
		open := round{State: *s, chance: chance}
		return fmt.Sprintf("The hole card was %v, and the next cards in the shoe were %v.", open.hole(), next)
	}
	return fmt.Sprintf("The next cards in the shoe were %v.", next)
}
