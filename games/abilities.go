package games

import (
	"context"
	"io/fs"
	"iter"
)

// This file has every optional ability. A game has an ability when its rules have the ability's methods.

// Opener is a game in which something happens before the first move, such as a deal.
type Opener[State, Fact any] interface {
	Open(*State, Turn) ([]Fact, error)
}

// Voidable is a game that logs facts when it is voided, or that may refuse a void.
type Voidable[State, Fact any] interface {
	// Void returns any open stakes. Its facts end the game, or lead to house moves that do.
	Void(*State) ([]Fact, error)
}

// Banked is a game that moves chips.
type Banked[State, Fact any] interface {
	Voidable[State, Fact]
	// Transfer gives the chips that a fact moves, if it moves any.
	Transfer(Fact) (Transfer, bool)
	// AtStake is what the player has paid in and not yet won or lost.
	AtStake(*State, PlayerID) Cents
}

// Hosted is a game in which the house moves at set times.
type Hosted[State, Move any] interface {
	Due(*State) (Appointment[Move], bool)
}

// SealedDraw is a Hosted and Voidable game that staff open for everyone. Its list of players or tickets closes at a set
// time, and the house then plays Seal and Draw. The platform names the beacon round, has witnesses cosign
// the seal, and refuses a void once the outcome may be known.
type SealedDraw[Options, State any] interface {
	// DrawOptions adds the closing to the options that staff chose. It must refuse or overwrite any
	// option that is not theirs to choose.
	DrawOptions(Options, Closing) (Options, error)
	// Sealing reports false if this game is not a draw, as when a player has started it for themselves.
	Sealing(*State) (Sealing, bool)
}

// Seated is a game for several players. One of them opens it, and the rules seat that player in Open.
// Anyone with its id may watch, and any player may send a move, so the rules say whose turn it is.
//
// It takes the moves Sit and Leave. A Leave with no player in its Turn comes from the house or staff, and
// ends the game for everyone. A turn clock is a Hosted move, and a game that has one also takes Resume.
type Seated[State any] interface {
	Roster(*State) Roster
}

// Private is a Seated game in which a seat sees what the others do not. Its facts and state name a
// private card or die only by its place in the shuffle. Unless it has SealedDecks, it is Secretive too,
// since the seed that is revealed at its end shows every hand.
type Private[State, View any] interface {
	// OwnView is the view with one player's own hand turned up. It is given to that player alone.
	OwnView(*State, PlayerID, Chance) View
}

// SealedDecks is a Private game of many deals, whose seed is never revealed. The platform seals a deck for each deal, has
// it shuffled by the client seeds that any move of a player may carry, and proves each card that the rules read from DeckOf.
type SealedDecks[State any] interface {
	// Deals counts the deals that have begun, and the cards in a deck. A move begins at most one deal, and Open none.
	Deals(*State) (begun, cards int)
}

// HandJudged is a Private game in which a move's legality depends on what only its player sees: their hand, or
// a Secret move's own fields. An audit judges the move once all that has been shown.
type HandJudged[Move, View any] interface {
	// OwnMoves turns what Moves lists into what a seat can play, given its OwnView.
	OwnMoves(own View, listed []Move) []Move
	// JudgeOwn can refuse a player's move that Decide has allowed. own gives their OwnView from before the move.
	JudgeOwn(own func() View, move Move) error
}

// Secretive is a game that keeps something face down. Its methods are called only once the seed is revealed.
type Secretive[State, View any] interface {
	// Unveil is the view with everything turned face up.
	Unveil(*State, PlayerID, Chance) View
	// ToCome says in a sentence what the player had not yet seen, for the audit of a void.
	ToCome(*State, Chance) string
}

// Dealt is a game played with cards, whose deck a practice game can therefore stack.
type Dealt[State any] interface {
	Decks(*State) int
}

// Boarded is a game with a board of its own. Any other game is shown on the plain board.
type Boarded interface {
	// Board holds board.js, and may hold board.css, picture.svg and whatever they load.
	Board() fs.FS
}

// Copier is a game that can copy its state quickly, however long the game has been. The platform copies
// every game after each move, and builds the copy of any other game by applying all its facts again.
type Copier[State any] interface {
	// Copy gives a state that evolves apart from this one, perhaps on another goroutine. The two may
	// share whatever Evolve never changes.
	Copy(*State) *State
}

// Audited is a game with more to tell an auditor than that its moves were legal.
type Audited[State any] interface {
	Audit(*State) Report
}

// Botted is a game with a bot, for simulations and demonstrations.
type Botted[Move, View any] interface {
	// Bot picks a move from no more than a player has: the view and the listed moves. It keeps no
	// memory and uses no chance, and a one-player game played by it always ends. At a table, the zero Move waits.
	Bot(View, []Move) Move
}

// Sprinter is a game that runs the bot's loop itself, which spares a long simulation the lists that
// Decide, View and Moves allocate. Blackjack has it, because its edge takes millions of rounds to measure.
type Sprinter[State any] interface {
	// Sprint must leave the state as the ordinary loop would.
	Sprint(state *State, turn Turn, rounds int) error
}

// No move, payment or audit depends on the next four abilities. They may be slow, so they run
// outside the writer, and must stop when their context ends.

// Advised is a game that can suggest a move from the view alone, and so gives nothing away.
type Advised[Move, View any] interface {
	Advise(View, []Move) Advice[Move]
}

// Solvable is a game that can be worked out with every card known.
type Solvable[State, Move any] interface {
	// Solve says whether the game can still be won, and if so what to play.
	Solve(context.Context, *State, Chance) Advice[Move]
}

// Reviewed is a game that can say where it was won or lost.
type Reviewed[State, Move any] interface {
	// Review ranges over the moves of a finished game. At each step, table is the state before that
	// move. After the last step, it is the state in which the game ended.
	Review(ctx context.Context, table *State, steps iter.Seq[Step[Move]], chance Chance) Review
}

// Screened is a game that can say how unlikely a player's choices were, for somebody who did not know the deal.
type Screened[State, Move any] interface {
	// Screen ranges over the moves of a finished game, as Review does.
	Screen(table *State, steps iter.Seq[Step[Move]]) Evidence
}

// Abilities tells clients what the platform can offer for a game.
type Abilities struct {
	Advice    bool `json:"advice"`
	Review    bool `json:"review"`
	Screened  bool `json:"screened" doc:"Staff can list the entries whose choices were unlikely without knowing the deal."`
	Solver    bool `json:"solver" doc:"A practice game can ask for a winnable deal."`
	Chips     bool `json:"chips" doc:"The game moves chips, and its score is the net winnings in cents."`
	Seats     bool `json:"seats" doc:"Several players sit at one table."`
	Private   bool `json:"private" doc:"A seat's Game shows a hand that others are not shown."`
	Sealed    bool `json:"sealed" doc:"Its seed is never revealed. Each card that is shown is proved against a sealed deck, and a seat's frames have its own hand."`
	Bot       bool `json:"bot" doc:"It has a bot, which the opener of a table can seat."`
	HouseOnly bool `json:"house_only" doc:"Staff open it for everyone, and no player can start it."`
}

// Alone reports whether a player starts the game for themselves alone.
func (a Abilities) Alone() bool { return !a.Seats && !a.HouseOnly }

func (k *kind[O, S, M, F, V]) Abilities() Abilities {
	a := Abilities{Chips: k.banked != nil, Seats: k.seated != nil, Private: k.private != nil, Sealed: k.sealed != nil, HouseOnly: k.about.HouseOnly}
	_, a.Bot = k.rules.(Botted[M, V])
	_, a.Advice = k.rules.(Advised[M, V])
	_, a.Review = k.rules.(Reviewed[S, M])
	_, a.Screened = k.rules.(Screened[S, M])
	_, a.Solver = k.rules.(Solvable[S, M])
	return a
}
