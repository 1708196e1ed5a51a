// Package events keeps the log in a JetStream stream: it commits behind a fence, and checks all that
// it reads. What the log holds is defined in package event, whose names it also has.
package events

import (
	"time"

	"golang.org/x/mod/sumdb/note"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
)

//revive:disable:exported Each name is documented in package event.

type (
	Actor      = event.Actor
	Beacon     = event.Beacon
	Checkpoint = event.Checkpoint
	Chips      = event.Chips
	Event      = event.Event
	Game       = event.Game
	Head       = event.Head
	Import     = event.Import
	Node       = event.Node
	Practice   = event.Practice
	Request    = event.Request
	Result     = event.Result
	Time       = event.Time
	Tree       = event.Tree
	Type       = event.Type
)

const (
	Format        = event.Format
	MaxEventBytes = event.MaxEventBytes
	MaxGameEvents = event.MaxGameEvents
	House         = event.House
	LogOpened     = event.LogOpened
	Joined        = event.Joined
	Committed     = event.Committed
	Started       = event.Started
	Moved         = event.Moved
	Voided        = event.Voided
	Refilled      = event.Refilled
	Credited      = event.Credited
	Banned        = event.Banned
	Imported      = event.Imported
	LogRestored   = event.LogRestored
)

var ErrUnknown, LeaveMove = event.ErrUnknown, event.LeaveMove

func Staff(name string) Actor                                   { return event.Staff(name) }
func ParseCheckpoint(signed string) (Checkpoint, error)         { return event.ParseCheckpoint(signed) }
func Sign(signer note.Signer, tree *Tree) (Checkpoint, error)   { return event.Sign(signer, tree) }
func Parse(line []byte) (*Event, error)                         { return event.Parse(line) }
func Advance(c games.Catalog, g *Game, e *Event) (*Game, error) { return event.Advance(c, g, e) }
func NewGame(c games.Catalog, start *Event) (*Game, error)      { return event.NewGame(c, start) }
func RequestOf(key string, body []byte) *Request                { return event.RequestOf(key, body) }
func TimeOf(t time.Time) Time                                   { return event.TimeOf(t) }
func TreeFromPeaks(size int64, packed []byte) (Tree, error)     { return event.TreeFromPeaks(size, packed) }
