package house

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/dealer"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/projections"
)

// Writer is the house as a feature has it. Beyond what a handler can do, it decides on the writer's goroutine
// and looks at a deal before that is played. It can derive any game's seed, so no handler is given one.
type Writer struct{ *House }

// Book is the state that a feature keeps in the writer's memory. The writer has it check and apply every event,
// on the writer's goroutine. The feature itself may use it only inside a function that it gives to Decide or the like.
type Book interface {
	event.Book
	// Load forgets the state and reads it from views that have the whole log. Each term begins with it.
	Load(*projections.Views) error
	// Restored records what the feature must log in the same commit as a log_restored event.
	Restored(t *Term, restored *event.Event) error
}

// AddBook registers a feature's state. Call it before Run.
func (w Writer) AddBook(book Book) { w.books = append(w.books, book) }

// AddMoveCheck registers a function that can refuse a player's move from the state of its game. Call it before Run.
func (w Writer) AddMoveCheck(check func(*event.Game) error) {
	w.moveChecks = append(w.moveChecks, check)
}

// AddPrelude registers a function that gives untimed moves, which the house makes just before a game's due move and in
// the same commit. It runs on the writer's goroutine. Call it before Run.
func (w Writer) AddPrelude(moves func(*event.Game) []json.RawMessage) {
	w.preludes = append(w.preludes, moves)
}

// AddStartCheck registers a function that can refuse a started event before its game is dealt. Call it before Run.
func (w Writer) AddStartCheck(check func(start *event.Event) error) {
	w.startChecks = append(w.startChecks, check)
}

// Decide runs a function on the writer's goroutine, and returns when what it recorded is on disk.
// The function must not wait for anything. It is run again if it returns the error of Term.Game or Term.Wallet,
// so it asks for those before it records. Unless Decide returns nil, the caller must not read what the function wrote.
func (w Writer) Decide(ctx context.Context, decide func(*Term) error) error {
	_, err := w.submit(ctx, request{decide: decide})
	return err
}

// DecideEvent is Decide for a request that makes one event. A retry under the same key gets the event that was made before.
func (w Writer) DecideEvent(ctx context.Context, key *event.Request, decide func(*Term) (*event.Event, error)) (*event.Event, error) {
	return w.submitForEvent(ctx, key, decide)
}

// DecideGame is DecideEvent for a request that starts a game, and answers with that game as the viewer sees it.
func (w Writer) DecideGame(ctx context.Context, key *event.Request, viewer replay.Viewer, decide func(*Term) (*LiveGame, error)) (replay.Game, error) {
	return w.submitForGame(ctx, request{key: key, viewer: viewer}, decide)
}

// Record logs an event that needs no deciding. If it has a key, a retry logs nothing.
func (w Writer) Record(ctx context.Context, e *event.Event) error {
	_, err := w.submit(ctx, request{key: e.Request, decide: func(t *Term) error { return t.Record(e) }})
	return err
}

// CurrentTerm gives the term that is running, or nil. It is only for comparing with the Term that a decision gets:
// if they differ, what was read from the views in between may lack a commit whose fate was in doubt.
func (w Writer) CurrentTerm() *Term { return w.term.Load() }

// StartedUnder gives the game that an earlier request with this key started, if one did.
func (w Writer) StartedUnder(ctx context.Context, key *event.Request, viewer replay.Viewer) (game replay.Game, found bool, err error) {
	seq, err := w.storedRequest(request{key: key})
	if err != nil || seq == 0 {
		return game, false, err
	}
	done, err := w.repeat(ctx, key, seq)
	if err != nil {
		return game, false, err
	}
	game, err = w.Reader.Answer(ctx, done.earlier, viewer)
	return game, true, err
}

var errNotPractice = errors.New("only a practice game's deal can be looked at before it is over")

// NewNonce makes a nonce of the current epoch.
func (w Writer) NewNonce() string { return w.seeds.epoch().NewNonce() }

// Chance gives a practice game's shuffle.
func (w Writer) Chance(game *event.Game) (games.Chance, error) {
	if game.Mode != event.ModePractice {
		return nil, errNotPractice
	}
	d, err := w.dealerFor(game)
	if err != nil {
		return nil, err
	}
	return d.Chance, nil
}

// Rehearse deals the practice game that StartRehearsed would, and logs nothing. It needs a ClientSeed.
func (w Writer) Rehearse(s Start, nonce string) (*dealer.Dealer, error) {
	if s.Practice == nil {
		return nil, errNotPractice
	}
	start := &event.Event{By: event.Actor(s.Player), Kind: s.Kind, Options: s.Options, ClientSeed: s.ClientSeed, Nonce: nonce, Practice: s.Practice}
	game, err := w.newGame(start)
	if err != nil {
		return nil, err
	}
	return game.Dealer, game.Deal(start, nil) // a practice game asks no bank
}

// StartRehearsed starts the practice game that was rehearsed with a nonce.
func (w Writer) StartRehearsed(ctx context.Context, s Start, nonce string) (replay.Game, error) {
	s.nonce = nonce
	return w.Start(ctx, s)
}
