// Package catalog lists the games that Baize offers.
package catalog

import (
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/games/klondike"
	"github.com/baize/baize/games/lotto"
	"github.com/baize/baize/games/raffle"
)

// All gives every version of every game. A version that was ever played is never taken out.
func All() games.Catalog {
	return games.Catalog{
		games.KindOf(blackjack.Rules{}),
		games.KindOf(klondike.Rules{}),
		games.KindOf(deal.Rules{}),
		games.KindOf(deal.TrackerRules{}),
		games.KindOf(lotto.Rules{}),
		games.KindOf(blackjack.TableRules{}),
		games.KindOf(holdem.Rules{}),
		games.KindOf(raffle.FirstRules{}),
		games.KindOf(raffle.Rules{}),
	}
}
