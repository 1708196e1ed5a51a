package projections

import (
	"database/sql"
	"fmt"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var (
	addGame  = insert("INSERT INTO games (no, id, kind, variant, player, opener, follows, practice, commitment_seq, started_at)", 10, "")
	addRules = insert("INSERT OR IGNORE INTO rules (kind, version)", 2, "")
	endGame  = update("UPDATE games SET over = 1, result = ?, score = ?, ended_seq = ?, ranked = ?, untouched = ?, left_by = ? WHERE no = ?", 7)
	addSeat  = insert("INSERT INTO seats (player, game_no, kind, wagered, net)", 5, "ON CONFLICT DO UPDATE SET wagered = wagered + excluded.wagered, net = net + excluded.net")
	endSeats = update("UPDATE seats SET outcome = ? WHERE game_no = ? AND outcome = ''", 2)
)

func (p *projector) applyToGame(e *event.Event) (*event.Game, error) {
	game, err := p.gameBefore(e)
	if err != nil {
		return nil, err
	}
	var rounds int
	var seated seating
	if game != nil {
		rounds, seated = game.Status().Rounds, seatingOf(game)
	}
	game, err = event.Advance(p.config.Catalog, game, e)
	if err != nil {
		return nil, err
	}
	p.changed[e.Game] = game
	if e.Type == event.Started {
		if err := p.gatherStart(game); err != nil {
			return nil, err
		}
	}
	if player := e.By.Player(); player != "" && (e.Type == event.Started || game.Mode == event.ModePublic) {
		p.rows.add(addSeat, string(player), game.Start.Seq, game.Start.Kind, 0, 0)
	}
	for i := 0; i < len(e.Chips) && game.Mode == event.ModePublic; i++ {
		change := int64(e.Chips[i].Change)
		p.rows.add(addSeat, string(e.Chips[i].Player), game.Start.Seq, game.Start.Kind, max(-change, 0), change)
	}
	p.gatherSeats(game, seated)
	p.gatherRun(game)
	status := game.Status()
	for _, view := range specialViews {
		if view.settled != nil && status.Rounds > rounds {
			view.settled(p, game)
		}
		if view.seated != nil && game.Mode == event.ModeSeated {
			view.seated(p, game)
		}
	}
	if game.Over() {
		p.rows.add(endGame, string(status.Result), status.Score, e.Seq, status.Ranked, game.Untouched(), leftBy(game), game.Start.Seq)
		p.rows.add(endSeats, string(status.Result), game.Start.Seq)
		p.gatherStats(game)
		p.notifyOfEnd(game, seated.present)
		for _, view := range specialViews {
			if view.ended != nil && err == nil {
				err = view.ended(p, game)
			}
		}
	}
	return game, err
}

// leftBy returns who made the leave move on the player's behalf, if anyone did.
func leftBy(game *event.Game) string {
	switch by := game.Last.By; {
	case !game.Left() || by.Player() != "":
		return ""
	case by.IsStaff():
		return "staff"
	}
	return "house"
}

// gameBefore finds an event's game as it stood before the event: nil, if this starts it.
func (p *projector) gameBefore(e *event.Event) (*event.Game, error) {
	if game, ok := p.changed[e.Game]; ok || e.Type == event.Started {
		return game, nil
	}
	if game, ok := p.warm.Get(e.Game); ok {
		return game, nil
	}
	var game *event.Game
	_, err := query(p.db, func(rows *sql.Rows, seq *int64) error {
		var line []byte
		if err := rows.Scan(seq, &line); err != nil {
			return err
		}
		earlier, err := parseStored(line)
		if err == nil {
			game, err = event.Advance(p.config.Catalog, game, earlier)
		}
		return err
	}, selectGameLines, e.Game, 1, -1)
	return game, err
}

func (p *projector) gatherStart(game *event.Game) error {
	start := game.Start
	starter := start.By.Player()
	commitment, gathered := p.commitments[starter]
	if game.Mode == event.ModePublic || game.Mode.FromPurse() {
		commitment = 0
	} else if !gathered {
		found, err := query(p.db, column[int64], "SELECT commitment_seq FROM wallets WHERE player = ?", starter)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("player %s has not joined", starter)
		}
		commitment = found[0]
	}
	var opener games.PlayerID
	if game.Mode == event.ModeSeated {
		opener = starter
	}
	p.rows.add(addRules, start.Kind, start.RulesVersion)
	p.rows.add(addGame, start.Seq, string(start.Game), start.Kind, game.Status().Variant, string(game.Player()),
		string(opener), string(start.Follows), game.Mode == event.ModePractice, commitment, start.At.String())
	for _, view := range specialViews {
		if view.started != nil {
			view.started(p, game)
		}
	}
	return nil
}
