package projections

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var (
	addGame  = insert("INSERT INTO games (no, id, kind, variant, player, opener, follows, contest, practice, commitment_seq, started_at)", 11, "")
	addRules = insert("INSERT OR IGNORE INTO rules (kind, version)", 2, "")
	endGame  = update("UPDATE games SET over = 1, result = ?, score = ?, ended_seq = ?, ranked = ?, untouched = ?, left_by = ? WHERE no = ?", 7)
	addSeat  = insert("INSERT INTO seats (player, game_no, wagered, net)", 4, "ON CONFLICT DO UPDATE SET wagered = wagered + excluded.wagered, net = net + excluded.net")
	setBoard = insert("REPLACE INTO boards (game_no, version, last_seq, updated_at, due_at, view)", 6, "")
)

func (p *projector) applyToGame(e *event.Event, after *event.Game) (*event.Game, error) {
	game, err := p.gameBefore(e)
	if err != nil {
		return nil, err
	}
	var rounds int
	var seated seating
	if game != nil {
		rounds, seated = game.Status().Rounds, seatingOf(game)
	}
	if after != nil {
		game, _ = after.Copy() // it is a copy itself
	} else if game, err = event.Advance(p.config.Catalog, game, e); err != nil {
		return nil, err
	}
	p.changed[e.Game] = game
	if e.Type == event.Started {
		if err := p.gatherStart(game); err != nil {
			return nil, err
		}
	}
	if player := e.By.Player(); player != "" && (e.Type == event.Started || game.Public()) {
		p.rows.add(addSeat, string(player), game.Start.Seq, 0, 0)
	}
	for i := 0; i < len(e.Chips) && game.Public(); i++ {
		change := int64(e.Chips[i].Change)
		p.rows.add(addSeat, string(e.Chips[i].Player), game.Start.Seq, max(-change, 0), change)
	}
	p.gatherSeats(game, seated)
	status := game.Status()
	for _, view := range specialViews {
		if view.settled != nil && status.Rounds > rounds {
			view.settled(p, game)
		}
	}
	if game.Over() {
		p.rows.add(endGame, string(status.Result), status.Score, e.Seq, status.Ranked, game.Untouched(), leftBy(game), game.Start.Seq)
		p.gatherStats(game)
	}
	return game, nil
}

// leftBy says who left a game for its player, if anyone did.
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
	err := eachLine(p.db.queryLines, e.Game, 1, parsing(func(earlier *event.Event, _ []byte) (more bool, err error) {
		game, err = event.Advance(p.config.Catalog, game, earlier)
		return true, err
	}))
	return game, err
}

func (p *projector) gatherStart(game *event.Game) error {
	start := game.Start
	starter := start.By.Player()
	commitment, gathered := p.commitments[starter]
	if game.Public() || game.FromPurse() {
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
	if game.Seated() {
		opener = starter
	}
	p.rows.add(addRules, start.Kind, start.RulesVersion)
	p.rows.add(addGame, start.Seq, string(start.Game), start.Kind, game.Status().Variant, string(game.Player()),
		string(opener), string(start.Follows), string(start.Contest), game.Practice(), commitment, start.At.String())
	if game.Entry() {
		p.rows.add(countEntry, string(start.Contest))
	}
	return nil
}

// gatherBoards writes each changed game's view once a transaction, however many moves it made.
// A public game's is the view of someone without tickets, which stays small.
func (p *projector) gatherBoards() {
	for id, game := range p.changed {
		var dueAt sql.NullString
		// A contest leaves its own entries at the close, a few at a time.
		if due, ok := game.Due(); ok && (!game.Entry() || event.TimeOf(due.At) < game.Start.ClosesAt) {
			dueAt = sql.NullString{String: event.TimeOf(due.At).String(), Valid: true}
		}
		p.rows.add(setBoard, game.Start.Seq, game.Version(), game.Last.Seq, game.Last.At.String(), dueAt, boardView(game))
		for _, view := range specialViews {
			if view.changed != nil {
				view.changed(p, game)
			}
		}
		if game.Over() {
			p.warm.Remove(id)
		} else {
			p.warm.Add(id, game)
		}
	}
}

// maxBoardBytes is the largest view that is stored. Every read waits for the projector, so it must
// not spend long on one game. Nothing is served from these views.
const maxBoardBytes = 16 << 10

var errLargeBoard = errors.New("the view is too large to store")

type boardText struct{ strings.Builder }

func (b *boardText) Write(text []byte) (int, error) {
	if b.Len()+len(text) > maxBoardBytes {
		return 0, errLargeBoard
	}
	return b.Builder.Write(text)
}

// boardView is null for a view that is too large, or that the rules cannot make. Their fault is
// reported to whoever asks for the game, and is no reason to stop the views.
func boardView(game *event.Game) (view string) {
	defer func() {
		if recover() != nil {
			view = "null"
		}
	}()
	var text boardText
	if games.WriteView(&text, game.Table, game.Player(), nil) != nil {
		return "null"
	}
	return text.String()
}

// DueGames lists games in which the house should have moved by now, the most overdue first.
func (v *Views) DueGames(now time.Time, limit int) ([]games.ID, error) {
	return selectAll(v, column[games.ID],
		`SELECT id FROM boards JOIN games ON no = game_no WHERE due_at <= ? ORDER BY due_at LIMIT ?`,
		event.TimeOf(now).String(), limit)
}

// CheckRules refuses a catalog that lacks the rules of a game in the views.
func (v *Views) CheckRules() error {
	_, err := selectAll(v, func(rows *sql.Rows, kind *string) error {
		var version int
		if err := rows.Scan(kind, &version); err != nil {
			return err
		}
		_, err := v.config.Catalog.Find(*kind, version)
		return err
	}, `SELECT kind, version FROM rules`)
	if errors.Is(err, ErrUnreadable) {
		return nil // the rebuild that this starts meets every game
	}
	return err
}

// LivePublicGames lists the public games that are not over.
func (v *Views) LivePublicGames() ([]games.ID, error) {
	return selectAll(v, column[games.ID], `SELECT id FROM games WHERE over = 0 AND player = '' AND opener = '' ORDER BY no`)
}
