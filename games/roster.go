package games

import (
	"crypto/sha256"
	"encoding"
	"encoding/hex"
	"hash"
	"slices"
	"time"

	"github.com/samber/lo"
)

// These keep a roster small, whoever comes and goes.
const (
	maxSitters         = 200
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
	// Tournament is set where the players play for places, and no chips leave their wallets. Such a table can count in a season.
	Tournament bool
	// TurnTime is how long a player has for a turn. Deadline is when the running clock ends, and is zero while none runs.
	TurnTime time.Duration
	Deadline time.Time

	sitters []Sitter
	// seeds is the saved state of a SHA-256 of the client seeds so far, and sealed is their hash once no more can count.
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
	// Place is where they finished in a tournament, from 1. It is 0 until then.
	Place int

	sittings int
	// released is set from Release until they sit again.
	released bool
}

// isPasserBy reports whether the player left without playing, so that a full roster can forget them.
func (s Sitter) isPasserBy() bool { return s.released && !s.Played }

// Result is how the game came out for the player, by their place or else their score.
func (s Sitter) Result() Result {
	switch {
	case s.Place == 1:
		return Won
	case s.Place > 1:
		return Lost
	}
	return ResultOf(Cents(s.Score))
}

// Sitters lists everyone who has sat, in the order in which they first did. The caller only reads it.
// In a full roster, a newcomer replaces the earliest player who was released without having played.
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
func (r Roster) Open() bool {
	hasRoom := len(r.sitters) < maxSitters || slices.ContainsFunc(r.sitters, Sitter.isPasserBy)
	return hasRoom && !r.Closed && r.Taken() < r.Seats
}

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
	sitter.Seat, sitter.released = seat, false
	sitter.sittings++
	if i := slices.IndexFunc(r.sitters, Sitter.isPasserBy); i >= 0 && len(r.sitters) > maxSitters {
		r.sitters = slices.Delete(r.sitters, i, i+1)
	}
	if clientSeed != "" && r.sealed == "" {
		seeds := r.seedHash()
		seeds.Write([]byte(clientSeed + "\n"))
		state, _ := seeds.(encoding.BinaryMarshaler).MarshalBinary() // SHA-256's never fails
		r.seeds = string(state)
	}
}

func (r Roster) seedHash() hash.Hash {
	seeds := sha256.New()
	_ = seeds.(encoding.BinaryUnmarshaler).UnmarshalBinary([]byte(r.seeds)) // an empty state leaves the hash new
	return seeds
}

// Leave frees a player's seat.
func (r *Roster) Leave(player PlayerID) { r.change(player).Seat = 0 }

// Release is Leave for a player who has nothing at stake. However many come and go in this way, the table stays open.
func (r *Roster) Release(player PlayerID) {
	sitter := r.change(player)
	sitter.Seat, sitter.released = 0, true
}

// Score adds to a player's result. In a game with chips, that is their net winnings and first stakes.
func (r *Roster) Score(player PlayerID, score int64, wagered Cents) {
	sitter := r.change(player)
	sitter.Played = true
	sitter.Score += score
	sitter.Wagered += wagered
}

// Finish gives a player their place in a tournament. Players who go out together may share one.
func (r *Roster) Finish(player PlayerID, place int) {
	sitter := r.change(player)
	sitter.Played, sitter.Place = true, place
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
	return hex.EncodeToString(r.seedHash().Sum(nil))
}

// Chance is the table's shuffle, made from the house's seed and ClientSeed.
func (r Roster) Chance(house Chance) Chance { return house.For(r.ClientSeed()) }
