package projections

import (
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

var setBoard = insert("REPLACE INTO boards (game_no, version, last_seq, updated_at, due_at, idle_ms, view)", 7, "")

// gatherBoards writes each changed game's view once a transaction, however many moves it made.
// A public game's is the view of someone without tickets, which stays small.
func (p *projector) gatherBoards() {
	for id, game := range p.changed {
		var dueAt sql.NullString
		// An entry's close is no deadline here: its feature ends the live entries, a few at a time.
		if due, ok := game.Due(); ok && (game.Mode != event.ModeEntry || event.TimeOf(due.At) < game.Start.ClosesAt) {
			dueAt = sql.NullString{String: event.TimeOf(due.At).String(), Valid: true}
		}
		idle := sql.NullInt64{Int64: game.Start.IdleLimit().Milliseconds(), Valid: game.EndsWhenIdle()}
		p.rows.add(setBoard, game.Start.Seq, game.Version(), game.Last.Seq, game.Last.At.String(), dueAt, idle, boardView(game))
		for _, view := range specialViews {
			if view.changed != nil {
				view.changed(p, game)
			}
		}
		if game.Mode == event.ModePublic {
			p.listChanged(game.Start.Kind)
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
	if game.Table.WriteView(&text, game.Player(), nil) != nil {
		return "null"
	}
	return text.String()
}

const selectDue = `
	SELECT id FROM boards CROSS JOIN games ON no = game_no
	WHERE due_at <= ? AND idle_ms IS NULL AND (player = '' AND opener = '') = ? ORDER BY due_at LIMIT ?`

// DueDraws lists the public games in which the house should have moved by now, the most overdue first.
func (v *Views) DueDraws(now time.Time) ([]games.ID, error) {
	return selectAll(v, column[games.ID], selectDue, event.TimeOf(now).String(), true, -1)
}

// DueGames lists the other games in which the house should have moved. It leaves out those that are only idle.
func (v *Views) DueGames(now time.Time, limit int) ([]games.ID, error) {
	return selectAll(v, column[games.ID], selectDue, event.TimeOf(now).String(), false, limit)
}

// IdleGames lists games that have been idle for their limit. idleSince gives, for a limit, the time
// since which a game must have had no event.
func (v *Views) IdleGames(idleSince func(time.Duration) time.Time, most int) (idle []games.ID, err error) {
	for limit := int64(0); len(idle) < most; {
		limit, err = orZero(selectOne(v, column[int64], `SELECT idle_ms FROM boards WHERE idle_ms > ? ORDER BY idle_ms LIMIT 1`, limit))
		if limit == 0 {
			return idle, err
		}
		some, err := selectAll(v, column[games.ID],
			`SELECT id FROM boards CROSS JOIN games ON no = game_no WHERE idle_ms = ? AND updated_at <= ? ORDER BY updated_at LIMIT ?`,
			limit, event.TimeOf(idleSince(time.Duration(limit)*time.Millisecond)).String(), most-len(idle))
		if err != nil {
			return nil, err
		}
		idle = append(idle, some...)
	}
	return idle, nil
}

// LongLiveGames lists the live games of over a thousand events that were played last.
func (v *Views) LongLiveGames(limit int) ([]games.ID, error) {
	return selectAll(v, column[games.ID], `SELECT id FROM games INDEXED BY games_live CROSS JOIN boards ON game_no = no
		WHERE over = 0 AND version > 1000 ORDER BY last_seq DESC LIMIT ?`, limit)
}
