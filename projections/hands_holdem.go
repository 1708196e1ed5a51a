package projections

import (
	"database/sql"
	"encoding/json"
	"math/bits"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/holdem"
)

var (
	// A hand's row is written again when a player shows their cards after it.
	setHoldemHand = insert("INSERT INTO holdem_hands (game_no, hand, first_version, last_version, record)", 5,
		"ON CONFLICT DO UPDATE SET last_version = excluded.last_version, record = excluded.record WHERE record != excluded.record")
	addLoss = insert("INSERT INTO losses (one, other, cents, lost, won)", 5,
		"ON CONFLICT DO UPDATE SET cents = cents + excluded.cents, lost = lost + excluded.lost, won = won + excluded.won")
)

var holdemView = specialView{changes: []*change{setHoldemHand, addLoss}, seated: (*projector).gatherHoldemHand, settled: (*projector).gatherLosses, schema: `
-- Hold'em: one row for each finished hand. It has only the cards that were shown.
CREATE TABLE holdem_hands (
    game_no       INTEGER NOT NULL,
    hand          INTEGER NOT NULL,
    first_version INTEGER NOT NULL,
    last_version  INTEGER NOT NULL,
    record        TEXT NOT NULL, -- JSON, as GET /games/{id}/hands gives it
    PRIMARY KEY (game_no, hand)
);

-- Hold'em for chips: one row for each two players between whom any have passed. The lower id is one.
CREATE TABLE losses (
    one   TEXT NOT NULL,
    other TEXT NOT NULL,
    cents INTEGER NOT NULL, -- what one has lost to other, less what they have won from them
    lost  INTEGER NOT NULL, -- the hands in which one lost to other
    won   INTEGER NOT NULL,
    PRIMARY KEY (one, other)
) WITHOUT ROWID;
CREATE INDEX losses_of_other ON losses (other);
CREATE INDEX losses_by_size ON losses (abs(cents));
`}

func lastHoldemHand(game *event.Game) (holdem.Hand, bool) {
	if state, ok := games.StateOf[holdem.State](game.Table); ok {
		return state.LastHand()
	}
	return holdem.Hand{}, false
}

func (p *projector) gatherHoldemHand(game *event.Game) {
	if hand, ok := lastHoldemHand(game); ok {
		record, _ := json.Marshal(hand) // it holds only texts and numbers
		p.rows.add(setHoldemHand, game.Start.Seq, hand.Hand, game.Secrets.Current.BegunAt, game.Version(), string(record))
	}
}

// gatherLosses shares each player's loss in a hand among its winners, in proportion to their gains. It rounds down.
func (p *projector) gatherLosses(game *event.Game) {
	hand, _ := lastHoldemHand(game)
	var gains games.Cents
	for _, seat := range hand.Seats {
		gains += max(seat.Won-seat.Paid, 0)
	}
	for _, loser := range hand.Seats {
		for _, winner := range hand.Seats {
			if loser.Won >= loser.Paid || winner.Won <= winner.Paid {
				continue
			}
			high, low := bits.Mul64(uint64(loser.Paid-loser.Won), uint64(winner.Won-winner.Paid))
			cents, _ := bits.Div64(high, low, uint64(gains))
			if loser.Player < winner.Player {
				p.rows.add(addLoss, string(loser.Player), string(winner.Player), int64(cents), 1, 0)
			} else {
				p.rows.add(addLoss, string(winner.Player), string(loser.Player), -int64(cents), 0, 1)
			}
		}
	}
}

// FinishedHand is a hand of Hold'em, with its place in the game's replay.
type FinishedHand struct {
	holdem.Hand
	FirstVersion int `json:"first_version" doc:"Of the event that dealt it."`
	LastVersion  int `json:"last_version"`
}

// HoldemHands lists a table's finished hands from a number on.
func (v *Views) HoldemHands(game GameSummary, from int64, limit int) ([]FinishedHand, error) {
	return selectAll(v, func(rows *sql.Rows, h *FinishedHand) error {
		return rows.Scan(&h.FirstVersion, &h.LastVersion, asJSON(&h.Hand))
	}, `SELECT first_version, last_version, record FROM holdem_hands WHERE game_no = ? AND hand >= ? ORDER BY hand LIMIT ?`, game.No, from, limit)
}

// Loss is what one player has lost to another at Hold'em, over all their hands for chips.
type Loss struct {
	Loser     games.PlayerID `json:"loser"`
	Winner    games.PlayerID `json:"winner"`
	Cents     games.Cents    `json:"cents" doc:"What the loser has lost to the winner, less what they have won back."`
	HandsLost int            `json:"hands_lost" doc:"The hands in which chips went from the loser to the winner."`
	HandsWon  int            `json:"hands_won" doc:"The hands in which chips went the other way."`
}

// Losses lists pairs of players, the largest loss first. If player is set, it lists only the pairs that they are in.
func (v *Views) Losses(player games.PlayerID, skip int64, limit int) ([]Loss, error) {
	source := `losses INDEXED BY losses_by_size WHERE ?1 = ''`
	if player != "" {
		source = `losses WHERE (one = ?1 OR other = ?1)`
	}
	return selectAll(v, func(rows *sql.Rows, l *Loss) error {
		err := rows.Scan(&l.Loser, &l.Winner, &l.Cents, &l.HandsLost, &l.HandsWon)
		if l.Cents < 0 {
			*l = Loss{Loser: l.Winner, Winner: l.Loser, Cents: -l.Cents, HandsLost: l.HandsWon, HandsWon: l.HandsLost}
		}
		return err
	}, `SELECT one, other, cents, lost, won FROM `+source+` AND abs(cents) > 0 ORDER BY abs(cents) DESC, one DESC, other DESC LIMIT ?2 OFFSET ?3`, player, limit, skip)
}
