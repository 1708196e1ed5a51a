package liars

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/baize/baize/games"
)

// View is the table. Everyone sees the same, but for their own dice.
type View struct {
	Seats      []SeatView     `json:"seats" doc:"Those that have a player or a cup, in order."`
	SeatCount  int            `json:"seat_count"`
	DiceInPlay int            `json:"dice_in_play" doc:"0 until the roll."`
	Bid        Bid            `json:"bid,omitzero" doc:"The one to raise or call."`
	Caller     int            `json:"caller,omitzero" doc:"The seat that called it."`
	Turn       games.PlayerID `json:"turn,omitzero"`
	Deadline   time.Time      `json:"deadline,omitzero" doc:"When the turn ends, by the house's time."`
	ClientSeed string         `json:"client_seed,omitzero" doc:"The table's, from the roll on."`
}

// SeatView is one player's place.
type SeatView struct {
	Seat    int            `json:"seat"`
	Player  games.PlayerID `json:"player"`
	Dice    []int          `json:"dice,omitzero" doc:"Left out while they are hidden from the viewer."`
	LastBid Bid            `json:"last_bid,omitzero"`
	Out     bool           `json:"out,omitzero" doc:"They left, or let their time run out. Their dice still count."`
	Points  int64          `json:"points"`
}

// View implements games.Rules. It has only the dice of cups that have been lifted.
func (Rules) View(s *State, _ games.PlayerID) View {
	view := View{
		SeatCount: s.roster.Seats, DiceInPlay: s.diceInPlay(), Bid: s.bid, Caller: s.caller, Turn: s.cups[s.turn].player, Deadline: s.roster.Deadline,
	}
	if s.roster.Sealed() {
		view.ClientSeed = s.roster.ClientSeed()
	}
	for seat, cup := range s.cups {
		if sitter, ok := s.roster.Find(cmp.Or(cup.player, s.roster.At(seat))); ok {
			view.Seats = append(view.Seats, SeatView{Seat: seat, Player: sitter.Player, Dice: cup.shown, LastBid: cup.lastBid, Out: cup.out, Points: sitter.Score})
		}
	}
	return view
}

// OwnView implements games.Private.
func (r Rules) OwnView(s *State, player games.PlayerID, chance games.Chance) View {
	view := r.View(s, player)
	for i, seat := range view.Seats {
		if seat.Player == player {
			view.Seats[i].Dice = s.cups[seat.Seat].peek(s.roster.Chance(chance))
		}
	}
	return view
}

// Unveil implements games.Secretive.
func (r Rules) Unveil(s *State, viewer games.PlayerID, chance games.Chance) View {
	view := r.View(s, viewer)
	for i, seat := range view.Seats {
		view.Seats[i].Dice = s.cups[seat.Seat].peek(s.roster.Chance(chance))
	}
	return view
}

// ToCome implements games.Secretive.
func (Rules) ToCome(s *State, chance games.Chance) string {
	var cups [][]int
	for _, cup := range s.cups {
		if cup.player != "" {
			cups = append(cups, cup.peek(s.roster.Chance(chance)))
		}
	}
	if cups == nil {
		return "No dice had been rolled."
	}
	return fmt.Sprintf("The cups held %v.", cups)
}

// Bot implements games.Botted. It makes the lowest bid that it expects to be true, and calls if there is none.
func (Rules) Bot(view View, moves []Move) Move {
	var own []int
	for _, seat := range view.Seats {
		own = append(own, seat.Dice...)
	}
	likely := slices.IndexFunc(moves, func(m Move) bool {
		return m.Type == "bid" && m.Count <= countOf(m.Face, own)+(view.DiceInPlay-len(own))/faces
	})
	return moves[max(likely, 0)]
}
