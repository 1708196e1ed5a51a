package games

import (
	"encoding/json"
	"io/fs"
	"reflect"
)

// Kind is one version of one game's rules with its types erased, so that the platform can run
// games that it knows nothing about. KindOf makes one.
type Kind interface {
	About() About
	Types() Types
	Abilities() Abilities
	// NewTable sets out an empty table. Options that are left out take their defaults.
	NewTable(options json.RawMessage) (Table, error)
	// DrawOptions gives the options with which staff open a SealedDraw, and refuses any other game.
	DrawOptions(chosen json.RawMessage, closing Closing) (json.RawMessage, error)
	// Board is nil unless the game is Boarded.
	Board() fs.FS
	Autoplay(options json.RawMessage) (Autoplay, error)
	// BotMove asks the bot for a move from a view and its listed moves, as a player is given them. It
	// reports false if the game has no bot, or if the bot waits, as it does when its one move is to sit or to leave.
	BotMove(view json.RawMessage, moves []json.RawMessage) (json.RawMessage, bool)

	checkAbilities(mistakeFunc)
}

// Types are a game's Go types, from which the API's schemas are made.
type Types struct {
	Options, Move, Fact, View reflect.Type
}

// KindOf wraps a game's rules for the catalog.
func KindOf[O, S, M, F, V any](rules Rules[O, S, M, F, V]) Kind {
	k := &kind[O, S, M, F, V]{rules: rules, about: rules.About()}
	k.banked, _ = rules.(Banked[S, F])
	k.draw, _ = rules.(SealedDraw[O, S])
	k.copier, _ = rules.(Copier[S])
	k.seated, _ = rules.(Seated[S])
	k.private, _ = rules.(Private[S, V])
	k.sealed, _ = rules.(SealedDecks[S])
	k.judged, _ = rules.(HandJudged[M, V])
	if k.sealed != nil {
		k.about.Moves = withSeeds(k.about.Moves)
	}
	return k
}

type kind[O, S, M, F, V any] struct {
	rules   Rules[O, S, M, F, V]
	about   About
	banked  Banked[S, F] // nil in a game without chips
	draw    SealedDraw[O, S]
	copier  Copier[S]
	seated  Seated[S]
	private Private[S, V]
	sealed  SealedDecks[S]
	judged  HandJudged[M, V]
}

func (k *kind[O, S, M, F, V]) About() About { return k.about }

// read parses a move, and returns it with the declaration of its type.
func (k *kind[O, S, M, F, V]) read(text json.RawMessage) (move M, shape MoveType, err error) {
	shape, err = k.about.typeOfMove(text)
	if err == nil {
		err = Decode(text, &move)
	}
	return move, shape, err
}

func (k *kind[O, S, M, F, V]) Types() Types {
	return Types{reflect.TypeFor[O](), reflect.TypeFor[M](), reflect.TypeFor[F](), reflect.TypeFor[V]()}
}

func (k *kind[O, S, M, F, V]) NewTable(text json.RawMessage) (Table, error) {
	options, err := k.options(text)
	if err != nil {
		return nil, err
	}
	state, err := k.rules.New(options)
	if err != nil {
		return nil, err
	}
	return &table[O, S, M, F, V]{kind: k, options: options, current: state}, nil
}

func (k *kind[O, S, M, F, V]) options(text json.RawMessage) (O, error) {
	options := k.rules.Defaults()
	if len(text) == 0 || string(text) == "null" {
		return options, nil
	}
	err := Decode(text, &options)
	return options, err
}
