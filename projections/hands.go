package projections

import (
	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
)

var addHand = insert("INSERT INTO hands (seq, hand, game_no, round, cards, total, dealer_cards, dealer_total, bet, result)", 10, "")

// roundsSettled is 0 for anything but a game of Blackjack.
func roundsSettled(game *events.Game) int {
	if game != nil {
		if shoe, ok := games.StateOf[blackjack.State](game.Table); ok {
			return shoe.Rounds()
		}
	}
	return 0
}

func (p *projector) gatherHands(game *events.Game) {
	shoe, _ := games.StateOf[blackjack.State](game.Table)
	view := blackjack.Rules{}.View(shoe, game.Player())
	for i, hand := range view.Hands {
		p.rows.add(addHand, game.Last.Seq, i, game.Start.Seq, shoe.Rounds(), cards.Join(hand.Cards), hand.Total,
			cards.Join(view.Dealer.Cards), view.Dealer.Total, int64(hand.Bet), string(hand.Result))
	}
}
