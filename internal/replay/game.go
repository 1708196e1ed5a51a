// Package replay shows games from their events: as they stand, and move by move.
// It reads what the log says happened, and never has a live game's seed.
package replay

import (
	"context"
	"encoding/json"

	"github.com/baize/baize/events"
	"github.com/baize/baize/games"
)

// Game is a game as one viewer sees it at one version.
type Game struct {
	ID       games.ID          `json:"id"`
	Kind     string            `json:"kind"`
	Version  int               `json:"version" doc:"Counts the game's events."`
	Over     bool              `json:"over"`
	Practice bool              `json:"practice"`
	Player   games.PlayerID    `json:"player,omitzero" doc:"Left out of a public game."`
	Viewer   games.PlayerID    `json:"viewer,omitzero" doc:"In a public game, the player whose view this is."`
	Options  json.RawMessage   `json:"options"`
	Result   games.Result      `json:"result,omitzero" enum:"won,lost,even,voided,ended"`
	At       events.Time       `json:"at" format:"date-time" doc:"The time of the last event."`
	View     json.RawMessage   `json:"view"`
	Moves    []json.RawMessage `json:"moves" doc:"Each can be posted as it is. Where the choices are endless, the usual ones."`
	Facts    json.RawMessage   `json:"facts" doc:"What the last move caused, in order."`
	Balance  games.Cents       `json:"balance" doc:"The player's wallet, or a practice game's purse."`
	Fairness Fairness          `json:"fairness"`
	Receipt  Receipt           `json:"receipt"`
}

// Fairness is what a player needs to check the shuffle.
type Fairness struct {
	Commitment string `json:"commitment"`
	ClientSeed string `json:"client_seed"`
	ServerSeed string `json:"server_seed,omitzero" doc:"Only once the game is over."`
}

// Receipt is the house's signed word that an event is in its log.
type Receipt struct {
	Seq        int64  `json:"seq"`
	Checkpoint string `json:"checkpoint" doc:"A signed note that covers the event."`
}

// Frame is one event of a game, with the table just after it.
type Frame struct {
	Version int             `json:"version"`
	Seq     int64           `json:"seq"`
	At      events.Time     `json:"at" format:"date-time"`
	Type    events.Type     `json:"type" enum:"started,moved,voided"`
	By      events.Actor    `json:"by"`
	Move    json.RawMessage `json:"move,omitzero"`
	Reason  string          `json:"reason,omitzero" doc:"Why staff acted."`
	Facts   json.RawMessage `json:"facts"`
	View    json.RawMessage `json:"view"`
	Balance games.Cents     `json:"balance" doc:"Of the game's player after the event; in a public game, of the player who moved."`
	Change  games.Cents     `json:"change" doc:"What the event did to that balance."`
	Over    bool            `json:"over"`
	Line    string          `json:"line,omitzero" doc:"The event as it was logged, if that was asked for."`
}

// Show gives a game as the seat sees it. The caller adds the receipt's checkpoint.
func Show(ctx context.Context, g *events.Game, seat games.Seat) (Game, error) {
	view, err := viewOf(ctx, g, seat.Player, nil)
	if err != nil {
		return Game{}, err
	}
	shown := Game{
		ID: g.ID(), Kind: g.Start.Kind, Version: g.Version(), Over: g.Over(), Practice: g.Practice(), Player: g.Player(),
		Options: g.Start.Options, Result: g.Status().Result, At: g.Last.At,
		View: view, Facts: factsOf(g.Last), Balance: seat.Balance,
		Fairness: Fairness{Commitment: g.Start.Commitment, ClientSeed: g.Start.ClientSeed, ServerSeed: g.Last.ServerSeed},
		Receipt:  Receipt{Seq: g.Last.Seq},
	}
	if g.Public() {
		shown.Viewer = seat.Player
	}
	shown.Moves = LegalMoves(g, seat)
	return shown, nil
}

// LegalMoves lists what a seat can play.
func LegalMoves(g *events.Game, seat games.Seat) []json.RawMessage {
	if !Plays(g, seat.Player) || g.Over() {
		return nil
	}
	return g.Table.Moves(seat)
}

// MoverOf is the seat of whoever made a game's last event.
func MoverOf(g *events.Game) games.Seat {
	return games.Seat{Player: g.Last.By.Player(), Balance: g.Balance()}
}

// Plays reports whether a player may move in a game.
func Plays(g *events.Game, player games.PlayerID) bool {
	return player != "" && (g.Public() || g.Player() == player)
}

func lastChange(g *events.Game) (change games.Cents) {
	if g.Practice() { // a purse has no entry in chips
		for _, transfer := range g.Table.Transfers(g.Last.Facts) {
			change += transfer.Change
		}
	}
	for _, chips := range g.Last.Chips {
		if chips.Player == viewpoint(g, g.Last.By.Player()) {
			return chips.Change
		}
	}
	return change
}

// viewpoint is whose view to show. Everyone sees a one-player game as its player did.
func viewpoint(g *events.Game, viewer games.PlayerID) games.PlayerID {
	if g.Public() {
		return viewer
	}
	return g.Player()
}

func factsOf(e *events.Event) json.RawMessage {
	if e.Facts == nil {
		return json.RawMessage("[]")
	}
	return e.Facts
}
