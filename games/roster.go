package games

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/samber/lo"
)

// These keep a roster small, whoever comes and goes.
const (
	maxSittings        = 200
	maxSittingsAPlayer = 10
)

// The refusals that every Seated game needs.
var (
	ErrNotSeated   = Refuse("not_seated", "You have no seat at this table. Sit down first.")
	ErrNotYourTurn = Refuse("not_your_turn", "It is not your turn.")

	errAlreadySeated = Refuse("already_seated", "You already have a seat at this table.")
	errTableFull     = Refuse("table_full", "Every seat at this table is taken.")
	errTableClosed   = Refuse("table_closed", "This game takes no more players. You can watch it.")
	errTooManySits   = Refuse("table_closed", "You have come and gone too often to sit at this table again.")
)

// Roster is who has sat at a table, and how they have done. A game keeps one in its state and changes it
// in Evolve. Its methods never write to a list that a copy shares, so it is copied by assignment.
type Roster struct {
	// Seats is how many there are, numbered from 1.
	Seats int
	// Listed tables are shown to everyone while they have a free seat.
	Listed bool
	// Closed lets nobody else sit.
	Closed bool

	sitters  []Sitter
	sittings int
	// seeds has a line for each client seed, and sealed is their hash once no more can count.
	seeds, sealed string
}

// Sitter is a player who has had a seat.
type Sitter struct {
	Player PlayerID
	// Seat is 0 once they have left.
	Seat int
	// Played is set once they have a result. Score and Wagered are as in Status, and theirs alone.
	Played  bool
	Score   int64
	Wagered Cents

	sittings int
}

// Result is how the game came out for the player, by their score.
func (s Sitter) Result() Result { return ResultOf(Cents(s.Score)) }

// Sitters lists everyone who has sat, in the order in which they first did. The caller only reads it.
func (r Roster) Sitters() []Sitter { return r.sitters }

// Find gives a player who has sat, even if they have left.
func (r Roster) Find(player PlayerID) (Sitter, bool) {
	return lo.Find(r.sitters, func(s Sitter) bool { return s.Player == player })
}

// SeatOf gives a player's seat, or 0.
func (r Roster) SeatOf(player PlayerID) int {
	sitter, _ := r.Find(player)
	return sitter.Seat
}

// At gives the player in a seat, or nobody.
func (r Roster) At(seat int) PlayerID {
	sitter, _ := lo.Find(r.sitters, func(s Sitter) bool { return s.Seat == seat && seat != 0 })
	return sitter.Player
}

// Taken counts the seats that have a player.
func (r Roster) Taken() int {
	return lo.CountBy(r.sitters, func(s Sitter) bool { return s.Seat != 0 })
}

// Open reports whether a newcomer could sit.
func (r Roster) Open() bool { return !r.Closed && r.sittings < maxSittings && r.Taken() < r.Seats }

// Offer gives the seat that a player would take, or refuses them. The client seed may be empty.
func (r Roster) Offer(player PlayerID, clientSeed string) (int, error) {
	sitter, _ := r.Find(player)
	switch {
	case clientSeed != "" && !ValidClientSeed(clientSeed):
		return 0, ErrClientSeed
	case sitter.Seat != 0:
		return 0, errAlreadySeated
	case r.Taken() >= r.Seats:
		return 0, errTableFull
	case !r.Open():
		return 0, errTableClosed
	case sitter.sittings >= maxSittingsAPlayer:
		return 0, errTooManySits
	}
	seat := 1
	for r.At(seat) != "" {
		seat++
	}
	return seat, nil
}

// change returns the player's entry, added if need be, in a new copy of the list, so that the caller can write to it.
func (r *Roster) change(player PlayerID) *Sitter {
	r.sitters = slices.Clone(r.sitters)
	i := slices.IndexFunc(r.sitters, func(s Sitter) bool { return s.Player == player })
	if i < 0 {
		i, r.sitters = len(r.sitters), append(r.sitters, Sitter{Player: player})
	}
	return &r.sitters[i]
}

// Sit puts a player in the seat that Offer gave.
func (r *Roster) Sit(player PlayerID, seat int, clientSeed string) {
	sitter := r.change(player)
	sitter.Seat = seat
	sitter.sittings++
	r.sittings++
	if clientSeed != "" && r.sealed == "" {
		r.seeds += clientSeed + "\n"
	}
}

// Leave frees a player's seat.
func (r *Roster) Leave(player PlayerID) { r.change(player).Seat = 0 }

// Score adds to a player's result. In a game with chips, that is their net winnings and first stakes.
func (r *Roster) Score(player PlayerID, score int64, wagered Cents) {
	sitter := r.change(player)
	sitter.Played = true
	sitter.Score += score
	sitter.Wagered += wagered
}

// Seal fixes ClientSeed. Call it before the first card or die is dealt.
func (r *Roster) Seal() { r.sealed = r.ClientSeed() }

// Sealed reports whether ClientSeed is fixed.
func (r Roster) Sealed() bool { return r.sealed != "" }

// ClientSeed is the hex SHA-256 of the client seeds of all who sat before the seal, in the order of
// sitting, each followed by a newline.
func (r Roster) ClientSeed() string {
	if r.sealed != "" {
		return r.sealed
	}
	sum := sha256.Sum256([]byte(r.seeds))
	return hex.EncodeToString(sum[:])
}

// Chance is the table's shuffle, made from the house's seed and ClientSeed.
func (r Roster) Chance(house Chance) Chance { return house.For(r.ClientSeed()) }
