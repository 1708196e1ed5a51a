package games

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
)

// Table is one game in progress, with JSON on the outside. Any number of goroutines may read a table
// that none of them changes.
//
// Open, Decide and Void only judge: the table changes when their Outcome is accepted.
type Table interface {
	Kind() Kind
	// Copy returns a table that can be advanced without changing this one.
	Copy() Table
	// Options gives the table's options with their defaults filled in.
	Options() json.RawMessage
	Open(Turn) (Outcome, error)
	Decide(move json.RawMessage, turn Turn) (Outcome, error)
	Void() (Outcome, error)
	// Apply brings the table up to date with facts from the log, and returns the chips that they move.
	Apply(facts json.RawMessage) ([]Transfer, error)

	View(PlayerID) json.RawMessage
	// OwnView is View with the player's own hand turned up, in a Private game.
	OwnView(PlayerID, Chance) json.RawMessage
	// WriteView writes the view a little at a time, so that w can pace a large one or stop it. If
	// unveil is not nil, it writes what Unveil gives.
	WriteView(w io.Writer, viewer PlayerID, unveil Chance) error
	// Roster is empty unless the game is Seated.
	Roster() Roster
	// Sealing reports false unless the game is a draw.
	Sealing() (Sealing, bool)
	// Report is empty unless the game is Audited.
	Report() Report
	Moves(Seat) []json.RawMessage
	// OwnMoves is Moves as the seat's own hand allows them, in a HandJudged game.
	OwnMoves(Seat, Chance) []json.RawMessage
	// JudgeOwn follows Decide for a player's move in a Private game. It judges what Decide may not see.
	JudgeOwn(move json.RawMessage, player PlayerID, chance Chance) error
	// Deals gives zeros unless the game has SealedDecks.
	Deals() (begun, cards int)
	Status() Status
	AtStake(PlayerID) Cents
	Due() (Appointment[json.RawMessage], bool)
	// Decks is 0 in a game without cards.
	Decks() int
	Unveil(PlayerID, Chance) json.RawMessage
	// ToCome is empty in a game that hides nothing.
	ToCome(Chance) string
	// Bot is the move that the game's bot would make, if there is a bot and a move.
	Bot(Seat) (json.RawMessage, bool)
	// Advise and Solve report false in a game without that ability.
	Advise(Seat) (Advice[json.RawMessage], bool)
	Solve(context.Context, Chance) (Advice[json.RawMessage], bool)
	// Review and Screen play a finished game on this table, which must be empty.
	Review(context.Context, []Played, Chance) (Review, error)
	Screen(context.Context, []Played) (Evidence, error)
}

// Outcome is what the rules decided.
type Outcome struct {
	// Move is the move as the log keeps it, whatever spacing and order it was sent in.
	Move json.RawMessage
	// Secret is the whole of a Secret move. Move is then the part that everyone is told.
	Secret    json.RawMessage
	Facts     json.RawMessage
	Transfers []Transfer
	// Accept evolves the table by the facts. Call it once, before anything else changes the table.
	Accept func()
}

// StateOf gives the typed state behind a table, to code that is special to that game.
// The caller only reads it.
func StateOf[S any](t Table) (*S, bool) {
	typed, ok := t.(interface{ state() *S })
	if !ok {
		return nil, false
	}
	return typed.state(), true
}

type table[O, S, M, F, V any] struct {
	*kind[O, S, M, F, V]
	options O
	// current is read through the method state.
	current *S
	build   sync.Once
	// facts has the JSON of each event's facts so far, unless the game is a Copier.
	facts []json.RawMessage
}

func (t *table[O, S, M, F, V]) Kind() Kind { return t.kind }

func (t *table[O, S, M, F, V]) Options() json.RawMessage { return encode(t.options) }

func (t *table[O, S, M, F, V]) Open(turn Turn) (Outcome, error) {
	var facts []F
	var err error
	if opener, ok := t.rules.(Opener[S, F]); ok {
		facts, err = opener.Open(t.state(), turn)
	}
	if sealing, isDraw := t.Sealing(); isDraw && err == nil {
		err = sealing.Closing.checkOpening(turn)
	}
	return t.outcome(facts, err)
}

func (t *table[O, S, M, F, V]) Decide(text json.RawMessage, turn Turn) (Outcome, error) {
	move, shape, err := t.read(text)
	if err != nil {
		return Outcome{}, err
	}
	if t.Status().Over {
		return Outcome{}, ErrOver
	}
	if shape.House && !turn.ByHouse {
		return Outcome{}, Refuse("house_move", "Only the house can %s.", shape.Type)
	}
	if shape.Secret {
		return t.decideSecret(move, turn)
	}
	outcome, err := t.outcome(t.rules.Decide(t.state(), move, turn))
	outcome.Move = encode(move)
	return outcome, err
}

// ErrOver refuses anything done to a game that has ended.
var ErrOver = Refuse("game_over", "This game is over. Start another.")

func (t *table[O, S, M, F, V]) Void() (Outcome, error) {
	if voidable, ok := t.rules.(Voidable[S, F]); ok {
		return t.outcome(voidable.Void(t.state()))
	}
	return t.outcome(nil, nil)
}

func (t *table[O, S, M, F, V]) outcome(facts []F, err error) (Outcome, error) {
	if err != nil {
		return Outcome{}, err
	}
	var text json.RawMessage
	if len(facts) > 0 {
		text = encode(facts)
	}
	return Outcome{Facts: text, Transfers: t.transfers(facts), Accept: func() { t.evolve(facts, text) }}, nil
}

func (t *table[O, S, M, F, V]) transfers(facts []F) (all []Transfer) {
	for i := 0; i < len(facts) && t.banked != nil; i++ {
		if transfer, ok := t.banked.Transfer(facts[i]); ok {
			all = append(all, transfer)
		}
	}
	return all
}

func (t *table[O, S, M, F, V]) Apply(text json.RawMessage) (_ []Transfer, err error) {
	if len(text) == 0 {
		return nil, nil
	}
	facts := make([]F, 0, 8)
	if err := DecodeLogged(text, &facts); err != nil {
		return nil, fmt.Errorf("unreadable facts: %w", err)
	}
	// Evolve trusts its facts, and panics on ones that Decide could not have given. A forged log
	// can hold such facts, and must be an error to its reader and not a crash.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the facts do not fit the table: %v", cause)
		}
	}()
	t.evolve(facts, text)
	return t.transfers(facts), nil
}

func (t *table[O, S, M, F, V]) View(viewer PlayerID) json.RawMessage {
	return encode(t.view(viewer, nil))
}

// OwnViewOf calls t.OwnView. It is kept for games that were written against an earlier release.
func OwnViewOf(t Table, player PlayerID, chance Chance) json.RawMessage {
	return t.OwnView(player, chance)
}

func (t *table[O, S, M, F, V]) OwnView(player PlayerID, chance Chance) json.RawMessage {
	if t.private == nil {
		return t.View(player)
	}
	return encode(t.private.OwnView(t.state(), player, chance))
}

func (t *table[O, S, M, F, V]) WriteView(w io.Writer, viewer PlayerID, unveil Chance) error {
	return jsonv2.MarshalWrite(w, new(t.view(viewer, unveil)), OwnJSON)
}

func (t *table[O, S, M, F, V]) Roster() Roster {
	if t.seated == nil {
		return Roster{}
	}
	return t.seated.Roster(t.state())
}

func (t *table[O, S, M, F, V]) view(viewer PlayerID, unveil Chance) V {
	if unveil != nil {
		if secretive, ok := t.rules.(Secretive[S, V]); ok {
			return secretive.Unveil(t.state(), viewer, unveil)
		}
	}
	return t.rules.View(t.state(), viewer)
}

func (t *table[O, S, M, F, V]) Moves(seat Seat) []json.RawMessage {
	if t.Status().Over {
		return nil
	}
	return Line(t.rules.Moves(t.state(), seat)...)
}

func (t *table[O, S, M, F, V]) Status() Status { return t.rules.Status(t.state()) }

func (t *table[O, S, M, F, V]) AtStake(player PlayerID) Cents {
	if t.banked == nil {
		return 0
	}
	return t.banked.AtStake(t.state(), player)
}

func (t *table[O, S, M, F, V]) Due() (Appointment[json.RawMessage], bool) {
	if hosted, ok := t.rules.(Hosted[S, M]); ok {
		if due, ok := hosted.Due(t.state()); ok {
			return Appointment[json.RawMessage]{At: due.At, Move: encode(due.Move), BeaconRound: due.BeaconRound, Void: due.Void, AwaitsDice: due.AwaitsDice}, true
		}
	}
	return Appointment[json.RawMessage]{}, false
}

func (t *table[O, S, M, F, V]) Decks() int {
	if dealt, ok := t.rules.(Dealt[S]); ok {
		return dealt.Decks(t.state())
	}
	return 0
}

func (t *table[O, S, M, F, V]) Unveil(viewer PlayerID, chance Chance) json.RawMessage {
	return encode(t.view(viewer, chance))
}

func (t *table[O, S, M, F, V]) ToCome(chance Chance) string {
	if secretive, ok := t.rules.(Secretive[S, V]); ok {
		return secretive.ToCome(t.state(), chance)
	}
	return ""
}

func (t *table[O, S, M, F, V]) Bot(seat Seat) (json.RawMessage, bool) {
	if bot, ok := t.rules.(Botted[M, V]); ok && !t.Status().Over {
		if moves := t.rules.Moves(t.state(), seat); len(moves) > 0 {
			return encode(bot.Bot(t.rules.View(t.state(), seat.Player), moves)), true
		}
	}
	return nil, false
}
