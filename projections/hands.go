package projections

import (
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
)

var addHand = insert("INSERT INTO hands (seq, hand, game_no, player, round, cards, total, dealer_cards, dealer_total, bet, result)", 11, "")

var handsView = specialView{changes: []*change{addHand}, settled: (*projector).gatherHands, schema: `
-- Blackjack: one row for each settled hand.
CREATE TABLE hands (
    seq          INTEGER NOT NULL,
    hand         INTEGER NOT NULL,
    game_no      INTEGER NOT NULL,
    player       TEXT NOT NULL,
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
	var dealer blackjack.DealerView
	var seats []blackjack.SeatView
	if shoe, ok := games.StateOf[blackjack.State](game.Table); ok {
		view := blackjack.Rules{}.View(shoe, game.Player())
		dealer, seats = view.Dealer, []blackjack.SeatView{{Player: game.Player(), Hands: view.Hands}}
	} else if table, ok := games.StateOf[blackjack.TableState](game.Table); ok {
		view := blackjack.TableRules{}.View(table, "")
		dealer, seats = view.Dealer, slices.Concat(view.Seats, view.Departed)
	}
	n := 0
	for _, seat := range seats {
		for _, hand := range seat.Hands {
			p.rows.add(addHand, game.Last.Seq, n, game.Start.Seq, string(seat.Player), game.Table.Status().Rounds, cards.Join(hand.Cards), hand.Total,
				cards.Join(dealer.Cards), dealer.Total, int64(hand.Bet), string(hand.Result))
			n++
		}
	}
}
