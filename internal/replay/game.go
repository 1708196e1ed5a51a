// Package replay shows games from their events: as they stand, and move by move.
// It reads what the log says happened, and needs a live game's seed only to show a seat its own hand.
package replay

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

// Game is a game as one viewer sees it at one version.
type Game struct {
	ID         games.ID       `json:"id"`
	Kind       string         `json:"kind"`
	Version    int            `json:"version" doc:"Counts the game's events."`
	Over       bool           `json:"over"`
	Practice   bool           `json:"practice"`
	Player     games.PlayerID `json:"player,omitzero" doc:"Left out of a public or seated game."`
	Name       string         `json:"name,omitzero" doc:"The player's, in the GET of another's finished game that is ranked or an entry."`
	Viewer     games.PlayerID `json:"viewer,omitzero" doc:"In a public or seated game, the player whose view this is."`
	Players    []Sitter       `json:"players,omitzero" doc:"In a seated game, everyone who has sat, in the order in which they first did."`
	SeatFree   bool           `json:"seat_free,omitzero" doc:"Whether a newcomer could sit down at this table now."`
	Tournament bool           `json:"tournament,omitzero" doc:"It is a table that plays for places."`
	Follows    games.ID       `json:"follows,omitzero" doc:"The table that this one comes after. For a redraw, the first draw or the redraw before it."`
	// FollowedBy is not in the game's own events, so it is for the caller to add.
	FollowedBy games.ID `json:"followed_by,omitzero" doc:"In the GET of a finished table or draw: the one that comes after it, once that is open."`
	// Season is for the caller to add too.
	Season games.ID `json:"season,omitzero" doc:"In the GET of a tournament: the season in which its places count."`
	event.PartOf
	Options  json.RawMessage   `json:"options"`
	Result   games.Result      `json:"result,omitzero" enum:"won,lost,even,voided,ended" doc:"At a table, the viewer's own, or ended for one who did not play."`
	At       event.Time        `json:"at" format:"date-time" doc:"The time of the last event."`
	View     json.RawMessage   `json:"view"`
	Moves    []json.RawMessage `json:"moves" doc:"Each can be posted as it is. Where the choices are endless, the usual ones."`
	Facts    json.RawMessage   `json:"facts" doc:"What the last move caused, in order."`
	Balance  games.Cents       `json:"balance" doc:"The player's wallet, or the purse of a practice game or an entry."`
	Fairness Fairness          `json:"fairness"`
	Deal     *OwnDeal          `json:"deal,omitzero" doc:"In a game with sealed decks."`
	Receipt  Receipt           `json:"receipt"`
}

// Sitter is a player who has had a seat at a table.
type Sitter struct {
	Player games.PlayerID `json:"player"`
	Name   string         `json:"name"`
	Bot    bool           `json:"bot,omitzero" doc:"The player has declared that it is a program."`
	Seat   int            `json:"seat,omitzero" doc:"From 1. Left out once they have left."`
	Score  int64          `json:"score" doc:"Their own so far: cents won, or points."`
	Place  int            `json:"place,omitzero" doc:"Where they finished in a tournament."`
}

// SittersOf lists a seated game's players, without their names.
func SittersOf(g *event.Game) (all []Sitter) {
	for _, sitter := range g.Table.Roster().Sitters() {
		all = append(all, Sitter{Player: sitter.Player, Seat: sitter.Seat, Score: sitter.Score, Place: sitter.Place})
	}
	return all
}

// HasFreeSeat reports whether a game is a live table at which a newcomer could sit down.
func HasFreeSeat(g *event.Game) bool {
	return !g.Over() && g.Table.Roster().Open()
}

// Fairness is what a player needs to check the shuffle.
type Fairness struct {
	Commitment string `json:"commitment"`
	ClientSeed string `json:"client_seed"`
	ServerSeed string `json:"server_seed,omitzero" doc:"Only once the game is over, and for an entry once nobody can play its deal any more. A game with sealed decks never has it."`
	MoveSeed   string `json:"move_seed,omitzero" doc:"In a game with sealed decks: the client seed that the last move gave to the shuffle. Check that it is the one you sent."`
}

// Receipt is the house's signed statement that an event is in its log.
type Receipt struct {
	Seq        int64  `json:"seq"`
	Checkpoint string `json:"checkpoint" doc:"A signed note that covers the event."`
}

// Frame is one event of a game, with the table just after it.
type Frame struct {
	Version int             `json:"version"`
	Seq     int64           `json:"seq"`
	At      event.Time      `json:"at" format:"date-time"`
	Type    event.Type      `json:"type" enum:"started,moved,voided"`
	By      event.Actor     `json:"by"`
	Move    json.RawMessage `json:"move,omitzero"`
	Reason  string          `json:"reason,omitzero" doc:"Why staff acted."`
	Facts   json.RawMessage `json:"facts"`
	View    json.RawMessage `json:"view"`
	Balance games.Cents     `json:"balance" doc:"Of the game's player after the event; in a public or seated game, of the player who moved. A public game without chips has 0."`
	Change  games.Cents     `json:"change" doc:"What the event did to that balance."`
	Over    bool            `json:"over"`
	Sealed  *event.Sealed   `json:"sealed,omitzero" doc:"What the event seals and opens."`
	Deal    *OwnDeal        `json:"deal,omitzero" doc:"In a game with sealed decks."`
	Line    string          `json:"line,omitzero" doc:"The event as it was logged, if that was asked for."`

	// These are only in the stream of a seated game, so that a seat need not ask for the Game after each move.
	Players  []Sitter `json:"players,omitzero" doc:"In a table's stream: in the first frame, and whenever they have changed."`
	SeatFree bool     `json:"seat_free,omitzero" doc:"In a table's stream, whether a newcomer could sit down."`
	Yours    *Yours   `json:"yours,omitzero" doc:"In a table's stream, for a player."`
}

// FrameList is a page of a game's frames.
type FrameList struct {
	Items   []Frame  `json:"items"`
	Next    string   `json:"next,omitzero" doc:"The cursor of the next page. The last page has none."`
	Players []Sitter `json:"players,omitzero" doc:"In a seated game, everyone who has sat so far."`
}

// Yours is what the watcher of a stream can do after a frame.
type Yours struct {
	Moves   []json.RawMessage `json:"moves"`
	Balance games.Cents       `json:"balance" doc:"Their wallet as the stream began, with what this table has done to it since."`
}

// Show gives a game as the seat sees it, without any private hand. The caller adds the receipt's checkpoint.
func Show(ctx context.Context, g *event.Game, seat games.Seat) (Game, error) {
	view, err := ViewOf(ctx, g, seat.Player, nil)
	if err != nil {
		return Game{}, err
	}
	shown := Game{
		ID: g.ID(), Kind: g.Start.Kind, Version: g.Version(), Over: g.Over(), Practice: g.Mode == event.ModePractice, Player: g.Player(),
		Options: g.Start.Options, Result: g.ResultFor(seat.Player), At: g.Last.At, Players: SittersOf(g), Follows: g.Start.Follows,
		PartOf: g.PartOf(), SeatFree: HasFreeSeat(g), Tournament: g.Table.Roster().Tournament, Deal: DealOf(g),
		View: view, Moves: LegalMoves(g, seat), Facts: factsOf(g.Last), Balance: seat.Balance,
		Fairness: Fairness{Commitment: g.Start.Commitment, ClientSeed: g.Start.ClientSeed, ServerSeed: g.Last.ServerSeed},
		Receipt:  Receipt{Seq: g.Last.Seq},
	}
	if g.Mode.Shared() {
		shown.Viewer = seat.Player
	}
	if g.KeepsSeed() {
		shown.Fairness.MoveSeed = event.ClientSeedOf(g.Last.Move)
	}
	return shown, nil
}

// FrameOf gives the frame of a game's last event, with a null view.
func FrameOf(g *event.Game) Frame {
	e := g.Last
	return Frame{
		Version: e.Version, Seq: e.Seq, At: e.At, Type: e.Type, By: e.By, Move: e.Move, Reason: e.Reason,
		Facts: factsOf(e), View: json.RawMessage("null"), Balance: g.Balance(), Change: lastChange(g), Over: g.Over(),
		Sealed: e.Sealed, Deal: DealOf(g),
	}
}

// ViewOf renders a view, and yields the processor between pieces of a large one.
func ViewOf(ctx context.Context, g *event.Game, viewer games.PlayerID, unveil games.Chance) (json.RawMessage, error) {
	view := countedText{ctx: ctx}
	err := g.Table.WriteView(&view, viewpoint(g, viewer), unveil)
	return view.text, err
}

type countedText struct {
	ctx  context.Context
	text []byte
}

func (c *countedText) Write(more []byte) (int, error) {
	c.text = append(c.text, more...)
	return len(more), games.YieldAfter(c.ctx, len(more))
}

// LegalMoves lists what a seat can play.
func LegalMoves(g *event.Game, seat games.Seat) []json.RawMessage {
	if !Plays(g, seat.Player) || g.Over() {
		return nil
	}
	return g.Table.Moves(seat)
}

// HasTurn reports whether a table waits for the seat that has these moves: one of them is more than coming, going or an aside.
func HasTurn(g *event.Game, moves []json.RawMessage) bool {
	declared := g.Table.Kind().About().Moves
	return slices.ContainsFunc(moves, func(move json.RawMessage) bool {
		var listed struct{ Type string }
		return json.Unmarshal(move, &listed) == nil && listed.Type != games.Sit && listed.Type != games.Leave &&
			!slices.ContainsFunc(declared, func(m games.MoveType) bool { return m.Type == listed.Type && m.AnyTime })
	})
}

// MoverOf is the seat of whoever made a game's last event.
func MoverOf(g *event.Game) games.Seat {
	return games.Seat{Player: g.Last.By.Player(), Balance: g.Balance()}
}

func lastChange(g *event.Game) (change games.Cents) {
	if g.Mode.FromPurse() { // a purse has no entry in chips
		for _, transfer := range g.Transfers {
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
func viewpoint(g *event.Game, viewer games.PlayerID) games.PlayerID {
	if g.Mode.Shared() {
		return viewer
	}
	return g.Player()
}

func factsOf(e *event.Event) json.RawMessage {
	if e.Facts == nil {
		return json.RawMessage("[]")
	}
	return e.Facts
}
