package games

import (
	"slices"
	"time"
)

// NewRoster makes the Roster of a table with a turn clock, or refuses the options that every such table has.
func NewRoster(seats, mostSeats, turnSeconds int, listed bool) (Roster, error) {
	switch {
	case seats < 2 || seats > mostSeats:
		return Roster{}, Invalid("invalid_option", "A table has 2 to %d seats.", mostSeats)
	case turnSeconds < 2 || turnSeconds > 120:
		return Roster{}, Invalid("invalid_option", "A turn lasts 2 to 120 seconds.")
	}
	return Roster{Seats: seats, Listed: listed, TurnTime: time.Duration(turnSeconds) * time.Second}, nil
}

// SeatedMoves adds the moves that every table with a clock has to a game's own. leave and timeOut are their summaries.
func SeatedMoves(leave, timeOut string, own ...MoveType) []MoveType {
	return slices.Concat([]MoveType{{Type: Sit, Summary: "Take the lowest free seat.", Optional: []string{"client_seed"}}}, own, []MoveType{
		{Type: Leave, Summary: leave},
		{Type: TimeOut, Summary: timeOut, House: true},
		{Type: Resume, Summary: "Start the clock afresh, after the house was down.", House: true},
	})
}

// Seating is what a Seated game does about each sort of move. Roster.Dispatch calls one of its methods.
type Seating interface {
	// Sit is given a free seat that the roster offers to the player.
	Sit(seat int) error
	// Leave is given the player's seat.
	Leave(seat int)
	// Play is given the player's seat, for any move of the game's own. The seat is 0 for a move of the house.
	Play(seat int) error
	// Close ends the game for everyone, as the house or staff have ordered.
	Close()
	// TimeOut is called when the clock has run out.
	TimeOut()
	// Resume gives the running clock its whole time again.
	Resume()
}

// Dispatch hands a move to the method for its sort. It refuses a player who has no seat, or who cannot have one.
func (r Roster) Dispatch(moveType, clientSeed string, turn Turn, game Seating) error {
	seat := r.SeatOf(turn.Player)
	switch {
	case moveType == Resume:
		game.Resume()
	case moveType == TimeOut:
		game.TimeOut()
	case moveType == Leave && turn.Player == "":
		game.Close()
	case moveType == Sit:
		free, err := r.Offer(turn.Player, clientSeed)
		if err != nil {
			return err
		}
		return game.Sit(free)
	case seat == 0 && turn.Player != "":
		return ErrNotSeated
	case moveType == Leave:
		game.Leave(seat)
	default:
		return game.Play(seat)
	}
	return nil
}

// Offers reports whether a player could sit down now.
func (r Roster) Offers(player PlayerID) bool {
	_, err := r.Offer(player, "")
	return err == nil
}

// Leads reports whether a player may decide for the table: they opened it, or they have a seat and its opener has left.
func (r Roster) Leads(player PlayerID) bool {
	return r.SeatOf(player) != 0 && (r.sitters[0].Player == player || r.sitters[0].Seat == 0)
}

// ClockDue is the Due of a table: the house's move at the roster's deadline, if a clock is running.
func ClockDue[Move any](r Roster, move Move) (Appointment[Move], bool) {
	return Appointment[Move]{At: r.Deadline, Move: move}, !r.Deadline.IsZero()
}
