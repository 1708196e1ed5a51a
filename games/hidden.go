package games

import (
	"encoding/json"
	"fmt"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"
)

// DeckOf gives the chance of one deal of a game with SealedDecks. The rules may read the deal in play, or the one that
// their move begins. Read it at DeckLabel, as cards.At does. A card that Decide reads is opened in the log, for everyone.
func DeckOf(chance Chance, deal int) Chance {
	if sealed, ok := chance.(interface{ Deal(int) Chance }); ok {
		return sealed.Deal(deal)
	}
	return chance.For(fmt.Sprint("deal-", deal))
}

// withSeeds lets every move of a player carry a client seed, so that each deal has fresh ones.
func withSeeds(moves []MoveType) []MoveType {
	moves = slices.Clone(moves)
	for i, move := range moves {
		if !move.House && !slices.Contains(move.Optional, "client_seed") {
			moves[i].Optional = append(slices.Clip(move.Optional), "client_seed")
		}
	}
	return moves
}

// SecretMove gives the whole of the Secret move that was made at a Turn.Version. Read it from the chance that a method of
// the rules was given. A move that Decide reads is opened in the log, for everyone.
//
// Decide may read the very move that it is judging. JudgeOwn then judges that move first, and its refusal ends Decide.
func SecretMove[Move any](chance Chance, version int) (move Move) {
	text, err := chance.(secretChance).Secret(version)
	if err != nil {
		panic(refusedSecret{err})
	}
	if err := DecodeLogged(text, &move); err != nil {
		panic(fmt.Errorf("the secret move of event %d: %w", version, err))
	}
	return move
}

// secretChance is the Chance of a Private game.
type secretChance interface {
	// Secret gives the JSON of a Secret move. Its only error is JudgeOwn's refusal of the move that is being made.
	Secret(version int) ([]byte, error)
}

// refusedSecret is the panic that carries JudgeOwn's refusal from SecretMove to decideSecret.
type refusedSecret struct{ error }

// decideSecret is Decide for a Secret move, of which the rules are given only the part that everyone is told.
func (t *table[O, S, M, F, V]) decideSecret(move M, turn Turn) (outcome Outcome, err error) {
	secret := encode(move)
	if len(secret) > MaxSecretBytes {
		return Outcome{}, Invalid("too_large", "A secret move cannot be over %d bytes of JSON.", MaxSecretBytes)
	}
	defer func() {
		cause := recover()
		if refused, ok := cause.(refusedSecret); ok {
			err = refused.error
		} else if cause != nil {
			panic(cause)
		}
	}()
	public := conceal[M](secret)
	outcome, err = t.outcome(t.rules.Decide(t.state(), public, turn))
	outcome.Move, outcome.Secret = encode(public), secret
	return outcome, err
}

// MaxSecretBytes is the longest JSON of a Secret move. Each is padded to this, so that its length shows nothing.
const MaxSecretBytes = 256

// conceal returns a Secret move without its secret, which is every field but the type and the client seed.
func conceal[Move any](whole json.RawMessage) (public Move) {
	var open struct {
		Type       string `json:"type"`
		ClientSeed string `json:"client_seed,omitzero"`
	}
	// Both texts come from the encoder.
	_ = jsonv2.Unmarshal(whole, &open)
	_ = jsonv2.Unmarshal(encode(open), &public)
	return public
}

func (t *table[O, S, M, F, V]) Deals() (begun, cards int) {
	if t.sealed == nil {
		return 0, 0
	}
	return t.sealed.Deals(t.state())
}

func (t *table[O, S, M, F, V]) OwnMoves(seat Seat, chance Chance) []json.RawMessage {
	if t.judged == nil || t.Status().Over {
		return t.Moves(seat)
	}
	return Line(t.judged.OwnMoves(t.private.OwnView(t.state(), seat.Player, chance), t.rules.Moves(t.state(), seat))...)
}

func (t *table[O, S, M, F, V]) JudgeOwn(text json.RawMessage, player PlayerID, chance Chance) error {
	if t.judged == nil && !t.about.hasSecretMoves() {
		return nil
	}
	move, shape, err := t.read(text)
	if err == nil && shape.Secret {
		shape.Secret = false // so that its required fields are asked for
		_, err = About{Moves: []MoveType{shape}}.typeOfMove(text)
		if err == nil { // an audit sees the move as it is logged, which may leave out a field that was sent empty
			_, err = About{Moves: []MoveType{shape}}.typeOfMove(encode(move))
		}
	}
	if err != nil || t.judged == nil {
		return err
	}
	return t.judged.JudgeOwn(func() V { return t.private.OwnView(t.state(), player, chance) }, move)
}
