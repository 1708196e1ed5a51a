package blackjack

import "github.com/baize/baize/games"

// TableKind is the shared game's name in the catalog.
const TableKind = "blackjack_table"

const (
	maxSeats = 7
	// missedRounds is how many rounds in a row a seat may sit out before it is freed.
	missedRounds = 3
)

// TableRules is Blackjack for several players at one shoe. Each seat plays the one-player round.
type TableRules struct{}

// TableOptions set out a shared table.
type TableOptions struct {
	Table       string `json:"table" enum:"vegas,vegas_h17" default:"vegas" doc:"The house rules."`
	Seats       int    `json:"seats" enum:"2,3,4,5,6,7" default:"5" doc:"How many can play."`
	TurnSeconds int    `json:"turn_seconds" minimum:"2" maximum:"120" default:"20" doc:"How long a player has for each decision."`
	Listed      bool   `json:"listed" doc:"Show the table in the lobby while it has a free seat."`
}

// The moves that only a shared table has.
const (
	Sit     Action = games.Sit
	TimeOut Action = games.TimeOut
	Resume  Action = games.Resume
)

// TableMove is an order at a shared table.
type TableMove struct {
	Type       Action      `json:"type"`
	Cents      games.Cents `json:"cents,omitzero" doc:"The stake of a bet."`
	ClientSeed string      `json:"client_seed,omitzero" doc:"Your share of the shoe, if you sit before the first card: fresh and unpredictable."`
}

// About describes the game.
func (TableRules) About() games.About {
	moves := []games.MoveType{{Type: string(Bet), Summary: "Stake chips on the next round.", Required: []string{"cents"}}}
	for _, move := range (Rules{}).About().Moves {
		if move.Type != string(Bet) && move.Type != string(Leave) {
			moves = append(moves, move)
		}
	}
	return games.About{
		Kind: TableKind, Version: 1, Title: "Blackjack with friends",
		Summary: "Up to seven players against the dealer, at one shoe. Send the link, and they sit down.",
		Edges:   map[string]float64{vegas.name: vegas.edge, vegasH17.name: vegasH17.edge},
		Moves: games.SeatedMoves(
			"Free your seat. Whatever you have staked stands, and is settled with the round.",
			"Deal without those who have not bet, or decline and stand for a seat whose time is up.",
			moves...),
	}
}

// Defaults is an unlisted table for five.
func (TableRules) Defaults() TableOptions {
	return TableOptions{Table: vegas.name, Seats: 5, TurnSeconds: 20}
}

// New sets out a full shoe and empty seats.
func (TableRules) New(o TableOptions) (*TableState, error) {
	if o.Table != vegas.name && o.Table != vegasH17.name {
		return nil, games.Invalid("invalid_option", "There is no shared table %.40q. Choose vegas or vegas_h17.", o.Table)
	}
	roster, err := games.NewRoster(o.Seats, maxSeats, o.TurnSeconds, o.Listed)
	return &TableState{shoe: shoe{table: tableNamed(o.Table)}, roster: roster, phase: Betting}, err
}

// Roster says who sits where.
func (TableRules) Roster(s *TableState) games.Roster { return s.roster }

// Decks is the size of the shoe.
func (TableRules) Decks(s *TableState) int { return s.table.decks }

// Due is the running clock.
func (TableRules) Due(s *TableState) (games.Appointment[TableMove], bool) {
	return games.ClockDue(s.roster, TableMove{Type: TimeOut})
}

// Status sums all the players' results. Each one's own is in the roster.
func (TableRules) Status(s *TableState) games.Status {
	status := games.Status{Over: s.over, Variant: s.table.name, Rounds: s.rounds}
	for _, sitter := range s.roster.Sitters() {
		status.Score += sitter.Score
		status.Wagered += sitter.Wagered
	}
	return status
}

// Transfer moves the chips of the player whom a fact names.
func (TableRules) Transfer(f TableFact) (games.Transfer, bool) {
	transfer, moves := Rules{}.Transfer(f.alone())
	transfer.Player = f.Player
	return transfer, moves
}

// AtStake is a player's unsettled bets and insurance, which stay on the table if they leave it.
func (TableRules) AtStake(s *TableState, player games.PlayerID) games.Cents {
	if seat := s.boxOf(player); seat != 0 {
		return s.boxes[seat].atStake()
	}
	return 0
}

// Void returns everyone's stakes and ends the shoe.
func (TableRules) Void(s *TableState) ([]TableFact, error) {
	var facts []TableFact
	for seat, box := range s.inRound() {
		if stake := box.atStake(); stake > 0 {
			facts = append(facts, TableFact{Type: StakeReturned, Seat: seat, Player: box.player, Cents: stake})
		}
	}
	return append(facts, TableFact{Type: ShoeEnded}), nil
}

// Moves lists what a player can do now, which for most of a round is only to leave.
func (TableRules) Moves(s *TableState, seat games.Seat) []TableMove {
	at := s.roster.SeatOf(seat.Player)
	if at == 0 {
		if !s.roster.Offers(seat.Player) {
			return nil
		}
		return []TableMove{{Type: Sit}}
	}
	if s.waitsFor(at) != nil {
		return []TableMove{{Type: Leave}}
	}
	alone := s.alone(at)
	var moves []TableMove
	for _, move := range alone.appendMoves(make([]Move, 0, 7), seat) {
		moves = append(moves, TableMove{Type: move.Type, Cents: move.Cents})
	}
	return moves
}
