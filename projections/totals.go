package projections

import (
	"database/sql"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// A sum that passes 64 bits becomes a float in SQLite, and min brings it back to the greatest integer.
var addTotals = insert("INSERT INTO totals (kind, variant, games, moves, chips_in, chips_out, wagered, net)", 8, `
	ON CONFLICT DO UPDATE SET
		games = games + excluded.games, moves = moves + excluded.moves,
		chips_in = min(chips_in + excluded.chips_in, 0x7fffffffffffffff),
		chips_out = min(chips_out + excluded.chips_out, 0x7fffffffffffffff),
		wagered = wagered + excluded.wagered, net = net + excluded.net`)

// Play is a kind of game and a variant of it.
type Play struct {
	Kind    string `json:"kind"`
	Variant string `json:"variant"`
}

// Totals sums the real games of one variant.
type Totals struct {
	Play
	Games    int64       `json:"games"`
	Moves    int64       `json:"moves"`
	ChipsIn  games.Cents `json:"chips_in" doc:"The stakes that moves took from wallets, also those that the same move paid back."`
	ChipsOut games.Cents `json:"chips_out" doc:"What moves paid into wallets."`
	Wagered  games.Cents `json:"wagered" doc:"The first stakes of finished games, voids and untouched games aside."`
	Net      games.Cents `json:"net" doc:"What players won on those stakes."`
}

// countInTotals adds an event to the totals. game is nil for an event outside any.
func (p *projector) countInTotals(e *event.Event, game *event.Game) {
	var play Play
	var status games.Status
	if game != nil {
		if game.Mode.FromPurse() {
			return
		}
		status = game.Status()
		play = Play{game.Start.Kind, status.Variant}
	}
	t := p.totals[play]
	switch e.Type {
	case event.Started, event.Joined:
		t.Games++
	case event.Moved:
		t.Moves++
	}
	for _, transfer := range transfersOf(e, game) {
		t.ChipsIn, t.ChipsOut = t.ChipsIn.PlusCapped(max(-transfer.Change, 0)), t.ChipsOut.PlusCapped(max(transfer.Change, 0))
	}
	if status.Over {
		wagered, net := settledStakes(game)
		t.Wagered, t.Net = t.Wagered+wagered, t.Net+net
	}
	p.totals[play] = t
}

// settledStakes returns what a finished game staked and won, or nothing for one that says nothing of the house's edge.
func settledStakes(game *event.Game) (wagered, net games.Cents) {
	status := game.Status()
	if status.Result == games.Voided || status.Wagered <= 0 || game.Untouched() {
		return 0, 0
	}
	return status.Wagered, games.Cents(status.Score)
}

// transfersOf lists an event's stakes and payments one by one. Its Chips have only each wallet's net change,
// which leaves out the stake of a hand that is settled by the move that bets on it.
func transfersOf(e *event.Event, game *event.Game) (transfers []games.Transfer) {
	if game != nil && len(e.Chips) > 0 {
		return game.Transfers
	}
	for _, chips := range e.Chips {
		transfers = append(transfers, games.Transfer{Change: chips.Change})
	}
	return transfers
}

func (p *projector) gatherTotals() {
	for play, t := range p.totals {
		p.rows.add(addTotals, play.Kind, play.Variant, t.Games, t.Moves, int64(t.ChipsIn), int64(t.ChipsOut), int64(t.Wagered), int64(t.Net))
	}
	clear(p.totals)
}

// Totals gives a row for each variant. The first, of no kind, is what happened outside games: its
// Games counts players, and its ChipsOut is what they were given.
func (v *Views) Totals() ([]Totals, error) {
	return selectAll(v, func(rows *sql.Rows, t *Totals) error {
		return rows.Scan(&t.Kind, &t.Variant, &t.Games, &t.Moves, &t.ChipsIn, &t.ChipsOut, &t.Wagered, &t.Net)
	}, `SELECT kind, variant, games, moves, chips_in, chips_out, wagered, net FROM totals ORDER BY kind, variant`)
}
