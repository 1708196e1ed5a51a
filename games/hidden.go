package games

import (
	"encoding/json"
	"fmt"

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

// SecretMove gives the whole of the Secret move that was made at a Turn.Version. Read it from the chance that Decide
// or OwnView was given. A move that Decide reads is opened in the log, for everyone.
func SecretMove[Move any](chance Chance, version int) (move Move) {
	if err := DecodeLogged(chance.(interface{ Secret(int) []byte }).Secret(version), &move); err != nil {
		panic(fmt.Errorf("the secret move of event %d: %w", version, err))
	}
	return move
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
	}
	if err != nil || t.judged == nil {
		return err
	}
	return t.judged.JudgeOwn(func() V { return t.private.OwnView(t.state(), player, chance) }, move)
}
