package games

import (
	"encoding/json"

	jsonv2 "github.com/go-json-experiment/json"
)

// Seated is a game for several players. One of them opens it, and the rules seat that one in Open.
// Anyone with its id may watch, and any player may send a move, so the rules say whose turn it is.
//
// It takes the moves Sit and Leave. A Leave with no seat in its Turn is the house's or staff's, and ends
// the game for everyone. A turn clock is a Hosted move, and such a game also takes Resume.
type Seated[State any] interface {
	Roster(*State) Roster
}

// Private is a Seated game in which a seat sees what the others do not. Its facts and state name a
// private card or die only by its place in the shuffle. It is Secretive too, so that a replay shows every hand.
type Private[State, View any] interface {
	// OwnView is the view with one player's own hand turned up. It is given to that player alone.
	OwnView(*State, PlayerID, Chance) View
}

// The moves of a Seated game.
const (
	// Sit takes the lowest free seat, and may bring a "client_seed".
	Sit = "sit"
	// Resume is the house's move after it was down. It starts the running clock afresh.
	Resume = "resume"
)

// seatedTable is a table of KindOf, which may or may not be of a Seated game.
type seatedTable interface {
	roster() (Roster, bool)
	isPrivate() bool
	ownView(PlayerID, Chance) json.RawMessage
}

// RosterOf gives a table's roster, if its game is Seated.
func RosterOf(t Table) (Roster, bool) {
	if own, ok := t.(seatedTable); ok {
		return own.roster()
	}
	return Roster{}, false
}

// IsPrivate reports whether a table's game is Private.
func IsPrivate(t Table) bool {
	own, ok := t.(seatedTable)
	return ok && own.isPrivate()
}

// OwnViewOf gives a player's view with their own hand turned up, in a game that is Private.
func OwnViewOf(t Table, player PlayerID, chance Chance) json.RawMessage {
	if !IsPrivate(t) {
		return t.View(player)
	}
	return t.(seatedTable).ownView(player, chance)
}

func (t *table[O, S, M, F, V]) roster() (Roster, bool) {
	if t.seated == nil {
		return Roster{}, false
	}
	return t.seated.Roster(t.state), true
}

func (t *table[O, S, M, F, V]) isPrivate() bool { return t.private != nil }

func (t *table[O, S, M, F, V]) ownView(player PlayerID, chance Chance) json.RawMessage {
	return encode(t.private.OwnView(t.state, player, chance))
}

// BotMove asks a game's bot for a move from a view and its listed moves, as a player is given them.
// At a table, it is not asked while the only choice is to come or go.
func BotMove(k Kind, view json.RawMessage, moves []json.RawMessage) (json.RawMessage, bool) {
	if own, ok := k.(interface {
		botMove(json.RawMessage, []json.RawMessage) (json.RawMessage, bool)
	}); ok {
		return own.botMove(view, moves)
	}
	return nil, false
}

func (k *kind[O, S, M, F, V]) botMove(shown json.RawMessage, listed []json.RawMessage) (json.RawMessage, bool) {
	bot, ok := k.rules.(Botted[M, V])
	var view V
	if !ok || jsonv2.Unmarshal(shown, &view) != nil {
		return nil, false
	}
	var moves []M
	hasChoice := false
	for _, text := range listed {
		move, err := k.read(text)
		if err != nil {
			return nil, false
		}
		moves = append(moves, move.value)
		hasChoice = hasChoice || k.seated == nil || move.shape.Type != Sit && move.shape.Type != Leave
	}
	if !hasChoice {
		return nil, false
	}
	return encode(bot.Bot(view, moves)), true
}
