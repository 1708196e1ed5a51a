package browsertest_test

import (
	"testing"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/server"
)

// boardless is Blackjack under another name, with chips and cards and no board.
type boardless struct {
	games.Rules[blackjack.Options, blackjack.State, blackjack.Move, blackjack.Fact, blackjack.View]
	games.Banked[blackjack.State, blackjack.Fact]
	games.Dealt[blackjack.State]
}

func (b boardless) About() games.About {
	about := b.Rules.About()
	about.Kind, about.Title = "boardless", "Boardless"
	return about
}

func TestAGameWithoutABoardGetsThePlainOne(t *testing.T) {
	b := browsertest.Start(t, func(c *server.Config) {
		c.Catalog = append(c.Catalog, games.KindOf(boardless{blackjack.Rules{}, blackjack.Rules{}, blackjack.Rules{}}))
	})
	b.Visit("/")
	b.Find(`a[href="/play/boardless"]`)
	game := b.Sit(`{"kind":"boardless","practice":{"deck":["4H","QS","5D","9C"]}}`)
	b.Click(`.felt [data-key^="Bet"]`)
	b.Find(`.felt [data-card="4H"]`)
	b.Look("plain-board")
	// The board ignores a click that comes as quickly as the second half of a double tap.
	for !b.House.Game(game.Player, game.ID).Over {
		b.Click(`.felt [data-key="Leave"], .felt:has(button.primary) [data-card="4H"]`)
		b.Settle()
	}
	b.WantText("Play again")
	b.Visit("/games/" + string(game.ID) + "#v=2")
	b.Find(`.felt [data-card="4H"]`)
	b.Visit("/history")
	b.WantText("Boardless")
}
