package blackjack

import (
	"slices"
	"strings"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// table is one set of house rules.
type table struct {
	name  string
	decks int
	// cut ends the shoe after the hand that leaves fewer cards than this.
	cut        int
	hitsSoft17 bool
	// liberal allows doubling on any two cards, splitting and late surrender.
	liberal bool
	// bets are the stakes on offer. With anyWhole, so is every whole amount between them.
	bets     []games.Cents
	anyWhole bool
	// edge is the house's, in percent, under basic strategy and dealt to the cut.
	edge float64
}

var (
	vegasBets = []games.Cents{5_00, 10_00, 25_00, 50_00, 100_00, 500_00}

	classic  = &table{name: "classic", decks: 1, cut: 13, bets: []games.Cents{10_00, 20_00, 50_00}, edge: 0.611}
	vegas    = &table{name: "vegas", decks: 6, cut: 78, liberal: true, bets: vegasBets, anyWhole: true, edge: 0.355}
	vegasH17 = &table{name: "vegas_h17", decks: 6, cut: 78, hitsSoft17: true, liberal: true, bets: vegasBets, anyWhole: true, edge: 0.558}

	tables = []*table{classic, vegas, vegasH17}
)

func tableNamed(name string) *table {
	for _, t := range tables {
		if t.name == name {
			return t
		}
	}
	return nil
}

func (t *table) size() int { return t.decks * cards.PerDeck }

// checkBet allows only whole amounts, so that 3:2, insurance and surrender leave no odd cent.
func (t *table) checkBet(stake games.Cents) error {
	least, most := t.bets[0], t.bets[len(t.bets)-1]
	switch {
	case t.anyWhole && (stake < least || stake > most || stake%100 != 0):
		return games.Invalid("invalid_bet", "This table takes whole amounts from %v to %v.", least, most)
	case !t.anyWhole && !slices.Contains(t.bets, stake):
		return games.Invalid("invalid_bet", "This table takes bets of %s.", t.betsInWords())
	}
	return nil
}

func (t *table) betsInWords() string {
	words := make([]string, len(t.bets))
	for i, bet := range t.bets {
		words[i] = bet.String()
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
