package event

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/baize/baize/games"
)

// MaxGameEvents is the most events that a game has, unless it is public. The last of them is a leave.
const MaxGameEvents = 10_000

// LeaveMove is what the house plays for a player who has gone away.
var LeaveMove = json.RawMessage(`{"type":"` + games.Leave + `"}`)

// ResumeMove is what the house plays at a table whose clock ran while the house was down.
var ResumeMove = json.RawMessage(`{"type":"` + games.Resume + `"}`)

// ErrEntriesClosed refuses an entry, or a move in one, that comes too late.
var ErrEntriesClosed = games.Refuse("contest_closed", "This contest has closed.")

// Game is a game as its events tell it. It needs no seed, and knows no card that was not shown.
type Game struct {
	// Start and Last are the game's first and latest events. They are never changed.
	Start, Last *Event
	Mode        Mode
	Table       games.Table
	// Void is the event that voided the game, if one did.
	Void *Event
	// Transfers are the stakes and payments of Last, one by one. Its Chips have only each wallet's net change.
	Transfers []games.Transfer
	Secrets   Secrets
	// frozen is set on a snapshot.
	frozen    bool
	keepsSeed bool
}

// NewGame sets out the table for a started event. That event has yet to be applied.
func NewGame(catalog games.Catalog, start *Event) (*Game, error) {
	if start.Type != Started {
		return nil, fmt.Errorf("game %s begins with a %s event", start.Game, start.Type)
	}
	kind, err := catalog.Find(start.Kind, start.RulesVersion)
	if err != nil {
		return nil, err
	}
	table, err := kind.NewTable(start.Options)
	if err != nil {
		return nil, err
	}
	mode, abilities := ModeOf(start), kind.Abilities()
	if abilities.Seats {
		if mode != ModeSolo {
			return nil, games.Invalid("no_practice", "%s is opened by a player, for others to join, and cannot be for practice.", kind.About().Title)
		}
		mode = ModeSeated
	}
	return &Game{Start: start, Mode: mode, Table: table, keepsSeed: abilities.Sealed}, nil
}

// Advance returns a game after its next event. Given no game yet, it opens one. It changes g, unless that is a snapshot.
func Advance(catalog games.Catalog, g *Game, e *Event) (*Game, error) {
	if g == nil {
		var err error
		if g, err = NewGame(catalog, e); err != nil {
			return nil, err
		}
	}
	if err := g.Follows(e); err != nil {
		return nil, err
	}
	if e.After != nil {
		return e.After, nil
	}
	if g.frozen {
		g = g.Copy()
	}
	transfers, err := g.Table.Apply(e.Facts)
	if err != nil {
		return nil, err
	}
	g.Record(e, transfers)
	return g, nil
}

// Copy gives a game that advances apart from this one.
func (g *Game) Copy() *Game {
	copied := *g
	copied.Table, copied.frozen = g.Table.Copy(), false
	return &copied
}

// Snapshot returns a copy that never changes, so that any number of goroutines may share it.
func (g *Game) Snapshot() *Game {
	snapshot := g.Copy()
	snapshot.frozen = true
	return snapshot
}

// Follows checks that e can be the game's next event.
func (g *Game) Follows(e *Event) error {
	switch {
	case e.Game != g.ID():
		return fmt.Errorf("it is not an event of game %s", g.ID())
	case g.Over():
		return fmt.Errorf("game %s was already over", g.ID())
	case e.Version != g.Version()+1:
		return fmt.Errorf("it is version %d of game %s, where version %d is next", e.Version, g.ID(), g.Version()+1)
	case e.Type == Started && g.Last != nil:
		return fmt.Errorf("game %s was already started", g.ID())
	}
	return nil
}

// Record notes an event whose facts the table has taken.
func (g *Game) Record(e *Event, transfers []games.Transfer) {
	g.Last, g.Transfers = e, transfers
	g.Secrets.record(e)
	if e.Type == Voided {
		g.Void = e
	}
}

// EndsWith reports whether an event whose facts the table has taken is the last, and so must reveal
// the seed, unless that is a contest's or is kept. A void ends a game at once, unless the rules leave the house refunds to make.
func (g *Game) EndsWith(e *Event) bool {
	_, moreToDo := g.Table.Due()
	return g.Table.Status().Over || e.Type == Voided && (!moreToDo || g.Mode == ModeSeated || g.Mode == ModeEntry)
}

// KeepsSeed reports whether the game has sealed decks, and so never reveals its seed.
func (g *Game) KeepsSeed() bool { return g.keepsSeed }

// ID is the game's id.
func (g *Game) ID() games.ID { return g.Start.Game }

// Player is whose game this is. A public or seated game is nobody's.
func (g *Game) Player() games.PlayerID {
	if g.Mode.Shared() {
		return ""
	}
	return g.Start.By.Player()
}

// Present lists the players for whom the game is live: its own, or at a table all who have a seat or a stake.
func (g *Game) Present() (present []games.PlayerID) {
	switch {
	case g.Over() || g.Mode == ModePublic:
	case g.Mode != ModeSeated:
		return []games.PlayerID{g.Player()}
	default:
		for _, sitter := range g.Table.Roster().Sitters() {
			if sitter.Seat != 0 || g.Table.AtStake(sitter.Player) > 0 {
				present = append(present, sitter.Player)
			}
		}
	}
	return present
}

// OnTheClock reports whether a table is waiting for a player whose time can run out.
func (g *Game) OnTheClock() bool {
	if g.Mode != ModeSeated || g.Over() || g.Full() {
		return false
	}
	_, running := g.Table.Due()
	return running
}

// Access is all that decides who may see a game, move in it and find it in a list.
type Access struct {
	// Owner is the player of a one-player game.
	Owner games.PlayerID
	// Revealed is set once the game is over. For an entry, its contest must have closed too.
	Revealed bool
	// Listed is set for a game that is offered to everyone: a public one, or a listed table with a free seat.
	Listed bool
	// SecretEntry is set for an entry in a contest that is still open. Whoever saw its cards could enter and win.
	SecretEntry bool
	// OpenToOutsiders is set for a game that a members' house shows to strangers.
	OpenToOutsiders bool
}

// Access says who may see the game. Its own events do not show whether a contest has closed, so an entry is taken for secret.
func (g *Game) Access() Access {
	roster := g.Table.Roster()
	return Access{
		Owner: g.Player(), Revealed: g.Over() && g.Mode != ModeEntry, SecretEntry: g.Mode == ModeEntry,
		Listed: g.Mode == ModePublic || roster.Listed && roster.Open() && !g.Over(),
	}
}

// Version counts the game's events.
func (g *Game) Version() int {
	if g.Last == nil {
		return 0
	}
	return g.Last.Version
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Last != nil && g.Last.Ends() }

// Left reports whether the game ended with a leave.
func (g *Game) Left() bool { return g.Over() && bytes.Equal(g.Last.Move, LeaveMove) }

// Untouched reports whether the game's only move was the leave, as when its player starts again with other options.
func (g *Game) Untouched() bool { return g.Left() && g.Version() == 2 }

// Balance is the balance or purse that the latest event records, if it records one.
func (g *Game) Balance() games.Cents {
	if g.Last == nil || g.Last.Balance == nil {
		return 0
	}
	return *g.Last.Balance
}

// Full reports whether only the closing leave still fits into the game.
func (g *Game) Full() bool { return g.Mode != ModePublic && g.Version() >= MaxGameEvents-1 }

// Status is the table's status, with what only the platform knows: voids and practice.
func (g *Game) Status() games.Status {
	status := g.Table.Status()
	status.Over = g.Over()
	switch {
	case !status.Over:
		status.Result = ""
	case g.Void != nil:
		status.Result = games.Voided
	case g.Mode.Shared():
		status.Result = games.Ended
	}
	status.Ranked = status.Ranked && status.Over && g.Void == nil && g.Mode != ModePractice && !g.Mode.Shared() && !g.Untouched()
	return status
}

// ResultFor is the game's result as a player has it, which at a table is their own.
func (g *Game) ResultFor(player games.PlayerID) games.Result {
	result := g.Status().Result
	roster := g.Table.Roster()
	if sitter, _ := roster.Find(player); sitter.Played && result == games.Ended {
		return sitter.Result()
	}
	return result
}

// EndsWhenIdle reports whether the move that Due gives is the end of an idle game. The house plays
// that later by as long as it has been down.
func (g *Game) EndsWhenIdle() bool {
	if g.Over() || g.Full() || g.Mode == ModeEntry || g.Mode == ModePublic {
		return false
	}
	_, ruled := g.Table.Due()
	return !ruled
}

// Due is the house's next move: the one that the rules ask for, or else the end of an idle game
// or of an entry whose contest has closed.
func (g *Game) Due() (games.Appointment[json.RawMessage], bool) {
	if g.Over() {
		return games.Appointment[json.RawMessage]{}, false
	}
	if g.Full() {
		return games.Appointment[json.RawMessage]{At: g.Last.At.Time(), Move: LeaveMove}, true
	}
	due, ok := g.Table.Due()
	if closes := g.Start.ClosesAt.Time(); g.Mode == ModeEntry && (!ok || !due.At.Before(closes)) {
		return games.Appointment[json.RawMessage]{At: closes, Move: LeaveMove}, true
	}
	if ok || g.Mode == ModePublic {
		return due, ok
	}
	return games.Appointment[json.RawMessage]{At: g.Last.At.Time().Add(g.Start.IdleLimit()), Move: LeaveMove}, true
}
