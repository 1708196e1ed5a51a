// Command dice is Baize with one more game, and the worked example of docs/adding-a-game.md.
package main

import (
	"github.com/baize/baize/cmd"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/catalog"
)

func main() { cmd.Main(append(catalog.All(), games.KindOf(Dice{}))) }
