package dealer_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/fair"
)

// The values on that page were worked out by a separate program, from its text alone.
func TestTheLogFormatsWorkedValuesForASealedDeck(t *testing.T) {
	page, err := os.ReadFile("../../docs/log-format.md")
	if err != nil {
		t.Fatal(err)
	}
	var seed fair.Seed
	start := &event.Event{Type: event.Started, Game: "g", By: "ann", Kind: holdem.Kind, RulesVersion: 1, Commitment: seed.Commitment(), ClientSeed: "unused"}
	game, _ := event.NewGame(games.Catalog{games.KindOf(holdem.Rules{})}, start)
	d, _ := dealer.New(game, seed, fair.Chain{})
	for _, e := range []*event.Event{
		start,
		{Type: event.Moved, By: "bob", Move: []byte(`{"type":"sit","client_seed":"a"}`)},
		{Type: event.Moved, By: "cy", Move: []byte(`{"type":"sit","client_seed":"b"}`)},
		{Type: event.Moved, By: event.House, Move: []byte(`{"type":"deal"}`), At: 4000},
	} {
		if err := d.Deal(e, func(games.PlayerID) (games.Cents, bool) { return games.StartingBalance, true }); err != nil {
			t.Fatal(err)
		}
	}
	peek := dealer.NewPeek(game, seed)
	game.Table.OwnView("bob", peek)
	first, deck := peek.Opened.Cards[0], start.Sealed.Deck
	for _, value := range []string{
		game.Last.Sealed.ClientSeed, cards.FromValue(first.Card).String(),
		fmt.Sprintf("slot:%d:%d:%s", first.Slot, first.Card, first.Salt),
		base64.StdEncoding.EncodeToString(deck.Slots[first.Slot]), base64.StdEncoding.EncodeToString(deck.Cards[first.Card]),
	} {
		if !strings.Contains(string(page), "`"+value+"`") {
			t.Errorf("the page lacks %s", value)
		}
	}
}
