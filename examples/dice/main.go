// Command dice is Baize with three more games, the worked examples of docs/adding-a-game.md.
package main

import (
	"example.com/dice/liars"
	"example.com/dice/whist"

	"github.com/baize/baize/cmd"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
)

func main() {
	cmd.Main(append(catalog.All(), games.KindOf(Dice{}), games.KindOf(liars.Rules{}), games.KindOf(whist.Rules{})))
}
