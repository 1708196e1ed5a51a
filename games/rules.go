// Package games is the contract between the platform and a game.
//
// A game is pure: it gets the time, the player and chance as arguments, and its state holds only
// what has been shown. The same rules therefore judge a live move, rebuild a replay and audit a
// finished game, and none of the three has a hidden card to leak.
package games

import "time"

// Rules is what every game implements. The optional abilities are in abilities.go.
type Rules[Options, State, Move, Fact, View any] interface {
	About() About
	// Defaults gives the options of a game started with none.
	Defaults() Options
	// New sets out the empty table. It sees no chance, so a replay needs no seed.
	New(Options) (*State, error)
	// Decide judges a move, and leaves the state and the move as they were. Whether it refuses must never depend on
	// chance, or refusals would give hidden cards away.
	Decide(*State, Move, Turn) ([]Fact, error)
	// Evolve is the only place where the state changes.
	Evolve(*State, Fact)
	// Moves lists what the seat can play now; where the choices are endless, the usual ones.
	Moves(*State, Seat) []Move
	View(*State, PlayerID) View
	Status(*State) Status
}

// About describes a game to the catalog.
type About struct {
	Kind string
	// Version goes up when the rules change. Old versions stay in the catalog for old games.
	Version int
	Title   string
	Summary string
	Moves   []MoveType
	// Edges gives, for each variant with chips, the house's edge in percent under the best play.
	Edges map[string]float64
	// HouseOnly is set for a game that no player can start. It needs no Leave.
	HouseOnly bool
	// NoChance is set for a game that never reads Turn.Chance. It has no deal for several entrants to share.
	NoChance bool
	// ScoresCents is set for a game without chips whose score is still an amount of money.
	ScoresCents bool
}

// MoveType describes one type of move. A move with other fields never reaches the rules.
type MoveType struct {
	Type     string   `json:"type"`
	Summary  string   `json:"summary"`
	Required []string `json:"required,omitempty" doc:"Fields that the move must have."`
	Optional []string `json:"optional,omitempty" doc:"Fields that the move may have."`
	House    bool     `json:"house,omitzero" doc:"Only the house makes this move."`
	// Secret hides every field of the move but its type and client seed, from Decide too. It is for a Private game,
	// whose JudgeOwn judges those fields, and whose rules read them later with SecretMove.
	Secret bool `json:"secret,omitzero" doc:"Others learn only its type, until the rules show it."`
	// AnyTime marks a move of a Seated game that is not a turn, such as sitting out.
	AnyTime bool `json:"any_time,omitzero" doc:"The table does not wait for it, so having it is not having the turn."`
	// Untimed lets the house make the move when Due does not ask for it, so Decide alone must judge it.
	Untimed bool `json:"-"`
}

// The types of the moves that the platform knows.
const (
	// Leave ends a one-player game. Every such game accepts it at any time, because the house plays
	// it for a player who has gone away. In a Seated game it frees a seat.
	Leave = "leave"
	// Sit takes the lowest free seat of a Seated game, and may bring a "client_seed".
	Sit = "sit"
	// TimeOut is the house's move in a Seated game when the turn clock runs out.
	TimeOut = "time_out"
	// Resume is the house's move in a Seated game after an outage. It restarts the turn clock.
	Resume = "resume"
)

// Seat is a player with the chips they can spend.
type Seat struct {
	Player  PlayerID
	Balance Cents
}

// Turn is all that the rules may know of the world while they judge a move.
type Turn struct {
	// Seat is whom the move is for. It is empty for the house's own moves in a public or Seated game.
	Seat
	// ByHouse is set when the house or its staff move, for a player or for themselves.
	ByHouse bool
	At      time.Time
	// Version is the number, from 1, that the event will have among the game's.
	Version int
	// Elapsed is the time since the game started.
	Elapsed time.Duration
	Chance  Chance
	// ClientSeed is the one with which the game was started.
	ClientSeed string
	// Dice are the rolls from which Chance comes, in the draw of a SealedDraw that the room decides.
	Dice string
	// SameDeal is set in an entry, whose deal others have yet to play. The end of the game then
	// turns up no more than its result needs.
	SameDeal bool
}

// Transfer is a change to one player's chips. An empty Player means the seat that moved.
type Transfer struct {
	Player PlayerID
	Change Cents
}

// Appointment is a move that the house must make once its time has come.
type Appointment[Move any] struct {
	At   time.Time
	Move Move
	// BeaconRound, if set, is the beacon round whose randomness replaces the server seed for this move.
	BeaconRound uint64
	// Void, if set, is the reason for which the house voids the game in place of the move.
	Void string
	// AwaitsDice lets staff make the move before then, with the rolls of the room's dice.
	AwaitsDice bool
}

// Status is how a game stands, in terms that lists, statistics and leaderboards can compare.
type Status struct {
	Over bool
	// Result and Score count once the game is over. A higher score is better.
	Result Result
	Score  int64
	// Ranked says that the score may stand on a leaderboard.
	Ranked bool
	// Variant names the options under which scores are comparable.
	Variant string
	// Rounds counts the settled rounds, in a game that has several.
	Rounds int
	// Wagered sums the first stakes of what has been settled. In a game with chips, Score is the
	// player's net winnings, so the house's edge is -Score/Wagered.
	Wagered Cents
}

// Result is how a game ended for its player.
type Result string

// The results of a game. Only the platform gives Voided, and Ended, which is a public or Seated game's as a whole.
const (
	Won    Result = "won"
	Lost   Result = "lost"
	Even   Result = "even"
	Voided Result = "voided"
	Ended  Result = "ended"
)

// ResultOf is the result of a game that is won by coming out ahead.
func ResultOf(net Cents) Result {
	switch {
	case net > 0:
		return Won
	case net < 0:
		return Lost
	}
	return Even
}

// PlayerID is a player's random id.
type PlayerID string

// ID is a game's random id.
type ID string
