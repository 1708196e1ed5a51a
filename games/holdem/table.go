package holdem

import (
	"time"

	"github.com/baize/baize/games"
)

const (
	// mostMissedHands is how many hands in a row a seat may miss before it is freed.
	mostMissedHands = 20
	// mostTimeOuts is how many turns in a row a player may let run out before they are sat out.
	mostTimeOuts = 2
)

// Open seats the player who starts the table.
func (r Rules) Open(s *State, turn games.Turn) ([]Fact, error) {
	return r.Decide(s, Move{Type: Sit}, turn)
}

// Decide plays a move, and then plays on until the table has to wait for someone.
func (Rules) Decide(s *State, move Move, turn games.Turn) ([]Fact, error) {
	t := table{State: *s, move: move, turn: turn}
	if seat := s.roster.SeatOf(turn.Player); move.Type == Sit && s.seats[seat].sittingOut {
		t.noteOf(seat, Fact{Type: CameBack})
	} else if err := s.roster.Dispatch(string(move.Type), move.ClientSeed, turn, &t); err != nil {
		return nil, err
	}
	t.playOn()
	return t.facts, nil
}

// table works a move out on a copy of the state. It is the game's games.Seating.
type table struct {
	State
	move  Move
	turn  games.Turn
	facts []Fact
}

func (t *table) note(fact Fact) {
	t.facts = append(t.facts, fact)
	Rules{}.Evolve(&t.State, fact)
}

// noteOf notes a fact about whoever sits in a seat.
func (t *table) noteOf(seat int, fact Fact) {
	fact.Seat, fact.Player = seat, t.roster.At(seat)
	t.note(fact)
}

func (s *State) checkBuyIn(who games.Seat) error {
	if s.roster.Tournament {
		return nil
	}
	return who.Afford(s.options.BuyIn)
}

func (t *table) Sit(seat int) error {
	if err := t.checkBuyIn(t.turn.Seat); err != nil {
		return err
	}
	t.note(Fact{Type: Sat, Seat: seat, Player: t.turn.Player})
	if !t.roster.Tournament {
		t.noteOf(seat, Fact{Type: BoughtIn, Cents: t.options.BuyIn})
		return nil
	}
	t.noteOf(seat, Fact{Type: StackGiven, Cents: t.options.BuyIn})
	if t.roster.Taken() == t.roster.Seats {
		t.note(Fact{Type: TournamentStarted})
	}
	return nil
}

func (t *table) Leave(seat int) {
	if t.isTournamentOn() {
		t.putOut([]int{seat})
		return
	}
	t.freeSeat(seat)
}

func (t *table) freeSeat(seat int) {
	if stack := t.seats[seat].stack; stack > 0 && !t.roster.Tournament {
		t.noteOf(seat, Fact{Type: CashedOut, Cents: stack})
	}
	t.noteOf(seat, Fact{Type: Left})
}

// taken lists the seats that have a player.
func (s *State) taken() (seats []int) {
	for seat := 1; seat <= s.roster.Seats; seat++ {
		if s.roster.At(seat) != "" {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (t *table) freeEverySeat() {
	for _, seat := range t.taken() {
		t.freeSeat(seat)
	}
	t.note(Fact{Type: TableClosed})
}

// Close calls off the hand in play. A tournament that is cut short is decided by the stacks.
func (t *table) Close() {
	t.callOffHand()
	if t.isTournamentOn() {
		t.placeByStacks(t.taken(), func(seat int) games.Cents { return t.seats[seat].stack })
	}
	t.freeEverySeat()
}

// callOffHand gives everyone back what they have paid into the hand in play. No card is shown.
func (t *table) callOffHand() {
	if !t.hand.inPlay {
		return
	}
	for seat, p := range t.hand.fromButton() {
		t.award(seat, BetReturned, p.paid)
	}
	t.note(Fact{Type: HandCalledOff})
}

func (t *table) TimeOut() {
	seat := t.hand.turn
	t.noteOf(seat, Fact{Type: TimedOut})
	if t.seats[seat].timeOuts >= mostTimeOuts && !t.seats[seat].sittingOut {
		t.noteOf(seat, Fact{Type: SatOut})
	}
}

// Resume gives even a pause the time of a turn, so that the players can connect again.
func (t *table) Resume() { t.setClock(t.hand.turn, max(t.roster.TurnTime, t.pause())) }

func (s *State) pause() time.Duration { return time.Duration(s.options.PauseSeconds) * time.Second }

func (t *table) setClock(seat int, length time.Duration) {
	t.note(Fact{Type: ClockSet, Seat: seat, Deadline: t.turn.At.Add(length)})
}

func (t *table) Play(seat int) error {
	switch t.move.Type {
	case Deal:
		t.deal()
	case Start:
		return t.noteUnless(t.checkStart(t.turn.Player), Fact{Type: TournamentStarted})
	case TopUp:
		cents := min(t.options.BuyIn-t.seats[seat].stack, t.turn.Balance)
		return t.noteUnless(t.checkTopUp(seat, t.turn.Seat), Fact{Type: BoughtIn, Seat: seat, Player: t.turn.Player, Cents: cents})
	case SitOut:
		if t.seats[seat].sittingOut {
			return games.Refuse("already_sitting_out", "You are already sitting out.")
		}
		t.noteOf(seat, Fact{Type: SatOut})
	case Show:
		if err := t.checkShow(t.turn.Player); err != nil {
			return err
		}
		t.show(t.hand.seatOf(t.turn.Player))
	default:
		return t.act(seat)
	}
	return nil
}

func (t *table) noteUnless(refusal error, fact Fact) error {
	if refusal == nil {
		t.note(fact)
	}
	return refusal
}

var (
	errNoTopUps      = games.Refuse("cannot_top_up", "In a tournament, everyone has one stack.")
	errHoldsHand     = games.Refuse("cannot_top_up", "You can top up once you have folded, or between hands.")
	errStackFull     = games.Refuse("cannot_top_up", "Your stack is not below the buy-in.")
	errNothingToShow = games.Refuse("cannot_show", "You can show your cards only in the pause after a hand in which they were not shown.")
)

func (s *State) checkTopUp(seat int, who games.Seat) error {
	switch holder := s.hand.players[seat]; {
	case s.roster.Tournament:
		return errNoTopUps
	case s.hand.inPlay && holder.id == who.Player && !holder.gone && !holder.folded:
		return errHoldsHand
	case s.seats[seat].stack >= s.options.BuyIn:
		return errStackFull
	}
	return who.Afford(1)
}

func (s *State) checkShow(id games.PlayerID) error {
	if seat := s.hand.seatOf(id); s.hand.inPlay || seat == 0 || s.hand.players[seat].shown != nil {
		return errNothingToShow
	}
	return nil
}

// ready lists the seats that the next hand would be dealt to, or none if it cannot be dealt yet.
// A tournament deals to those who sit out too, and takes their blinds, as long as anyone is there to play.
func (s *State) ready() (seats []int) {
	isAnyoneThere := false
	for _, seat := range s.taken() {
		seated := s.seats[seat]
		if seated.stack > 0 && (!seated.sittingOut || s.roster.Tournament) {
			seats, isAnyoneThere = append(seats, seat), isAnyoneThere || !seated.sittingOut
		}
	}
	if len(seats) < 2 || !isAnyoneThere || s.roster.Tournament && !s.isTournamentOn() {
		return nil
	}
	return seats
}

// playOn plays the hand until it waits for a player. Between hands, it starts or stops the pause.
func (t *table) playOn() {
	for goesOn := true; goesOn && t.hand.inPlay && !t.isDecided(); {
		goesOn = t.advanceHand()
	}
	switch isReady := t.ready() != nil; {
	case t.over:
	case t.isDecided(), t.roster.Taken() == 0:
		t.Close()
	case t.hand.inPlay:
	case isReady && t.roster.Deadline.IsZero():
		t.setClock(0, t.pause())
	case !isReady && !t.roster.Deadline.IsZero():
		t.note(Fact{Type: ClockSet})
	}
}
