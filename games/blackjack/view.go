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
func (Rules) View(s *State, _ games.PlayerID) (view View) {
	s.fillView(&view)
	return view
}

// fillView overwrites a view, and reuses the memory of its slices.
func (s *State) fillView(view *View) {
	view.Table, view.Phase, view.Active = s.table.name, s.phase, int(max(min(s.active, s.handCount-1), 0))
	view.Change, view.Net, view.CardsLeft, view.Insurance = s.change, s.net, s.cardsLeft(), 0
	if s.phase == Insurance {
		view.Insurance = s.insurancePrice()
	}
	view.Dealer.Cards, view.Dealer.Total = append(view.Dealer.Cards[:0], s.dealer.cards[:s.dealer.count]...), s.dealer.total()
	if s.holeDown {
		view.Dealer.Cards = append(view.Dealer.Cards, cards.Hidden)
	}
	view.Hands = slices.Grow(view.Hands[:0], int(s.handCount))[:s.handCount]
	for i := range view.Hands {
		hand, shown := &s.hands[i], &view.Hands[i]
		shown.Cards = append(shown.Cards[:0], hand.cards[:hand.count]...)
		shown.Total, shown.Soft, shown.Bet, shown.Result = hand.total(), hand.soft(), hand.bet, hand.result
	}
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
