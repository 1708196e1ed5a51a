package liars

import "github.com/baize/baize/games"

// Open implements games.Opener. It seats the player who starts the table.
func (r Rules) Open(s *State, turn games.Turn) ([]Fact, error) {
	return r.Decide(s, Move{Type: games.Sit, ClientSeed: turn.ClientSeed}, turn)
}

// Decide implements games.Rules.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	h := hand{State: *s, move: move, now: turn}
	err := s.roster.Dispatch(move.Type, move.ClientSeed, turn, &h)
	return h.facts, err
}

// hand works a move out on a copy of the state. It is the game's games.Seating.
type hand struct {
	State
	move  Move
	now   games.Turn
	facts []Fact
}

func (h *hand) note(fact Fact) {
	h.facts = append(h.facts, fact)
	Rules{}.Evolve(&h.State, fact)
}

func (h *hand) Play(seat int) error {
	switch {
	case h.move.Type == "start":
		if err := h.checkStart(h.now.Player); err != nil {
			return err
		}
		h.roll()
		return nil
	case seat != h.turn:
		return games.ErrNotYourTurn
	case h.move.Type == "bid":
		return h.raise(h.move.Count, h.move.Face)
	}
	return h.call()
}

func (h *hand) Resume() { h.giveTurn(h.turn) }

func (h *hand) TimeOut() { h.dropOut(h.turn) }

func (h *hand) Close() { h.note(Fact{Type: "ended"}) }

func (h *hand) Sit(seat int) error {
	h.note(Fact{Type: "sat", Seat: seat, Player: h.now.Player, ClientSeed: h.move.ClientSeed})
	if h.roster.Taken() == h.roster.Seats {
		h.roll()
	}
	return nil
}

func (h *hand) Leave(seat int) {
	h.note(Fact{Type: "left", Seat: seat, Player: h.now.Player})
	switch {
	case h.cups[seat].isIn():
		h.dropOut(seat)
	case h.roster.Taken() == 0:
		h.Close()
	}
}

func (s *State) checkStart(player games.PlayerID) error {
	switch {
	case s.roster.Sealed():
		return games.Refuse("already_started", "The dice have been rolled.")
	case !s.roster.Leads(player):
		return games.Refuse("not_your_turn", "The player who opened the table starts the hand.")
	case s.roster.Taken() < 2:
		return games.Refuse("too_few_players", "It takes two to play. Send someone the link.")
	}
	return nil
}

// roll gives out the dice without looking at one.
func (h *hand) roll() {
	h.note(Fact{Type: "rolled", ClientSeed: h.roster.ClientSeed()})
	for seat := 1; seat <= maxSeats; seat++ {
		if player := h.roster.At(seat); player != "" {
			n := h.diceInPlay()
			h.note(Fact{Type: "cup_filled", Seat: seat, Player: player, Places: []int{n, n + 1, n + 2, n + 3, n + 4}})
		}
	}
	h.giveTurn(h.after(0))
}

func (h *hand) giveTurn(seat int) {
	h.note(Fact{Type: "turn_given", Seat: seat, Player: h.cups[seat].player, Deadline: h.now.At.Add(h.roster.TurnTime)})
}

func (h *hand) raise(count, face int) error {
	switch {
	case face < 1 || face > faces || count < 1 || count > h.diceInPlay():
		return games.Invalid("invalid_bid", "Bid 1 to %d dice, and a face from 1 to %d.", h.diceInPlay(), faces)
	case !h.bid.isRaisedBy(count, face):
		return games.Refuse("bid_too_low", "Bid more than %d dice, or as many of a face above %d.", h.bid.Count, h.bid.Face)
	}
	h.note(Fact{Type: "bid", Seat: h.turn, Player: h.now.Player, Count: count, Face: face})
	h.giveTurn(h.after(h.turn))
	return nil
}

// call is the only move that looks at the dice, and it ends the game.
func (h *hand) call() error {
	if h.bid.Count == 0 {
		return games.Refuse("no_bid", "There is no bid to call. Make the first.")
	}
	h.note(Fact{Type: "called", Seat: h.turn, Player: h.now.Player})
	found, roll := 0, h.roster.Chance(h.now.Chance)
	for seat, cup := range h.cups {
		if cup.player != "" {
			dice := cup.peek(roll)
			found += countOf(h.bid.Face, dice)
			h.note(Fact{Type: "cup_lifted", Seat: seat, Player: cup.player, Dice: dice})
		}
	}
	if found >= h.bid.Count {
		h.end(h.bid.Seat, h.caller)
	} else {
		h.end(h.caller, h.bid.Seat)
	}
	return nil
}

func countOf(face int, dice []int) (n int) {
	for _, die := range dice {
		if die == face {
			n++
		}
	}
	return n
}

// dropOut costs what a lost call does, so that it is no way out of a bad bid.
func (h *hand) dropOut(seat int) {
	h.note(Fact{Type: "dropped_out", Seat: seat, Player: h.cups[seat].player, Points: -1})
	next := h.after(seat)
	switch {
	case h.after(next) == next:
		h.end(next, 0)
	case seat == h.turn:
		h.giveTurn(next)
	}
}

// end gives a result to each player who is still in the hand.
func (h *hand) end(winner, loser int) {
	points := map[int]int64{winner: 1, loser: -1}
	for seat, cup := range h.cups {
		if cup.isIn() {
			h.note(Fact{Type: "scored", Seat: seat, Player: cup.player, Points: points[seat]})
		}
	}
	h.Close()
}
