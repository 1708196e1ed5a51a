package event

import (
	"crypto/sha256"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/baize/baize/internal/fair"
)

// Sealed is what an event seals and opens, in a game with sealed decks or secret moves.
type Sealed struct {
	// Deck is for the next deal. It is sealed by the game's first event, and by each event that begins a deal.
	Deck *Deck `json:"deck,omitzero" doc:"The deck for the next deal."`
	// ClientSeed is left out if no player gave a seed for the deal.
	ClientSeed string      `json:"client_seed,omitzero" doc:"If the event begins a deal: the players' seeds since its deck was sealed, mixed."`
	Cards      []Opening   `json:"cards,omitzero" doc:"The cards that the event shows to everyone."`
	Move       *SecretMove `json:"move,omitzero" doc:"The event's own move, if that is secret."`
	Keys       []MoveKey   `json:"keys,omitzero" doc:"The secret moves that the event shows to everyone."`
	// KeptSeed lets the house show players their own cards after the seed's epoch has been erased. No audit reads it.
	KeptSeed []byte `json:"kept_seed,omitzero" doc:"In the last event of a game with sealed decks: its seed, encrypted under the house's seed key."`
}

// Deck is a sealed deck: one hash for each slot, and one for each card.
type Deck struct {
	Deal  int    `json:"deal"`
	Slots []Hash `json:"slots"`
	Cards []Hash `json:"cards"`
}

// Hash is a SHA-256. JSON has it in base64.
type Hash = []byte

// Opening proves which card lies at a place in a deal.
type Opening struct {
	Deal  int    `json:"deal"`
	Place int    `json:"place" doc:"In the order of dealing, from 0."`
	Slot  int    `json:"slot" doc:"Where the public shuffle takes that place from."`
	Card  int    `json:"card" doc:"The card's number in an unshuffled deck, from 0."`
	Salt  string `json:"salt"`
}

// Opens reports whether an opening fits both of the deck's hashes.
func (d *Deck) Opens(o Opening) bool {
	fits := func(hashes []Hash, at int, want [sha256.Size]byte) bool {
		return at >= 0 && at < len(hashes) && string(hashes[at]) == string(want[:])
	}
	return fits(d.Slots, o.Slot, fair.SlotHash(o.Slot, o.Card, o.Salt)) && fits(d.Cards, o.Card, fair.CardHash(o.Card, o.Slot, o.Salt))
}

// SecretMove is a move in encrypted form.
type SecretMove struct {
	KeyHash string `json:"key_hash" doc:"The SHA-256 of its key, so that no other key can open it as another move."`
	Text    []byte `json:"text"`
}

// Equal reports whether two secret moves are the same.
func (m *SecretMove) Equal(other *SecretMove) bool {
	return m.KeyHash == other.KeyHash && string(m.Text) == string(other.Text)
}

// MoveKey opens a secret move.
type MoveKey struct {
	Version int    `json:"version" doc:"Of the event that has the move."`
	Key     string `json:"key"`
}

// Deal is one deal of a game with sealed decks.
type Deal struct {
	Number     int    `json:"number" doc:"From 1."`
	SealedAt   int    `json:"sealed_at" doc:"The version of the event that sealed its deck."`
	BegunAt    int    `json:"begun_at" doc:"The version of the event that began it. The seeds of the moves after sealed_at, up to this one, shuffle it."`
	ClientSeed string `json:"client_seed" doc:"Those seeds, mixed. It is empty if there were none."`
}

// Secrets is what a game's events tell of its sealed decks and secret moves.
type Secrets struct {
	// Current is the deal in play. Next has a sealed deck and gathers seeds, but has not begun.
	Current, Next Deal
	// moves has the latest first. Copies of a game share it.
	moves *loggedSecret
}

type loggedSecret struct {
	version int
	move    *SecretMove
	earlier *loggedSecret
}

// Move gives the secret move of an event, or nil if it has none.
func (s *Secrets) Move(version int) *SecretMove {
	for logged := s.moves; logged != nil; logged = logged.earlier {
		if logged.version == version {
			return logged.move
		}
	}
	return nil
}

// HasMoves reports whether the game has had a secret move.
func (s *Secrets) HasMoves() bool { return s.moves != nil }

// ClientSeedOf gives the seed that a move carries, if it has one.
func ClientSeedOf(move []byte) string {
	var carried struct {
		ClientSeed string `json:"client_seed"`
	}
	_ = jsonv2.Unmarshal(move, &carried) // the rules refuse a move of any other form
	return carried.ClientSeed
}

// NextWith gives the next deal as it will stand once a move has been made.
func (s *Secrets) NextWith(move []byte) Deal {
	next := s.Next
	if next.Number == 0 {
		return next
	}
	if seed := ClientSeedOf(move); seed != "" {
		next.ClientSeed = fair.MixSeed(next.ClientSeed, seed)
	}
	return next
}

func (s *Secrets) record(e *Event) {
	s.Next = s.NextWith(e.Move)
	if e.Sealed == nil {
		return
	}
	if e.Sealed.Move != nil {
		s.moves = &loggedSecret{version: e.Version, move: e.Sealed.Move, earlier: s.moves}
	}
	if e.Sealed.Deck != nil {
		s.Current, s.Next = s.Next, Deal{Number: e.Sealed.Deck.Deal, SealedAt: e.Version}
		s.Current.BegunAt = e.Version
	}
}
