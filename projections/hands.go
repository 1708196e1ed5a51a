package projections

import (
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
)

var addHand = insert("INSERT INTO hands (seq, hand, game_no, round, cards, total, dealer_cards, dealer_total, bet, result)", 10, "")

var handsView = specialView{changes: []*change{addHand}, settled: (*projector).gatherHands, schema: `
-- Blackjack: one row for each settled hand.
CREATE TABLE hands (
    seq          INTEGER NOT NULL,
    hand         INTEGER NOT NULL,
    game_no      INTEGER NOT NULL,
    round        INTEGER NOT NULL,
    cards        TEXT NOT NULL,
    total        INTEGER NOT NULL,
    dealer_cards TEXT NOT NULL,
    dealer_total INTEGER NOT NULL,
    bet          INTEGER NOT NULL,
    result       TEXT NOT NULL,
    PRIMARY KEY (seq, hand)
) WITHOUT ROWID;
`}

func (p *projector) gatherHands(game *event.Game) {
	shoe, ok := games.StateOf[blackjack.State](game.Table)
	if !ok {
		return
	}
	view := blackjack.Rules{}.View(shoe, game.Player())
	for i, hand := range view.Hands {
		p.rows.add(addHand, game.Last.Seq, i, game.Start.Seq, shoe.Rounds(), cards.Join(hand.Cards), hand.Total,
			cards.Join(view.Dealer.Cards), view.Dealer.Total, int64(hand.Bet), string(hand.Result))
	}
}
