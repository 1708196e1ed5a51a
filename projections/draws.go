package projections

import (
	"fmt"
	"strings"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/lotto"
)

var addDraw = insert("INSERT INTO draws (id, lottery, date, rules, white, mega)", 6, "")

// gatherDraw adds a finished lotto game to the draw history. A practice draw chose its own seed.
func (p *projector) gatherDraw(game *events.Game) {
	draw, ok := games.StateOf[lotto.State](game.Table)
	if !ok || game.Practice() {
		return
	}
	if view := (lotto.Rules{}).View(draw, ""); view.Mega != 0 {
		white := strings.ReplaceAll(fmt.Sprint(view.White), " ", ",")
		p.rows.add(addDraw, string(game.ID()), "private", game.Last.At.String(), view.Rules, white, view.Mega)
	}
}
