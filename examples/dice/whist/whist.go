// Package whist is Nomination Whist: three deals of five cards, in each of which the players secretly bid the tricks that they will take.
//
// It shows sealed decks, a secret move, and a move that is judged by the player's own hand.
package whist

import (
	"slices"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
)

// Rules is Nomination Whist, without trumps.
type Rules struct{}

const (
	maxSeats = 4
	handSize = 5
	deals    = 3
)

// Options set out a table.
type Options struct {
	Seats       int  `json:"seats" enum:"2,3,4" default:"3" doc:"How many play. The last to sit starts the game."`
	TurnSeconds int  `json:"turn_seconds" minimum:"2" maximum:"120" default:"45" doc:"How long a player has for each turn."`
	Listed      bool `json:"listed" doc:"Show the table in the lobby while it has a free seat."`
}

// Move is an order from a player or the house.
type Move struct {
	Type string `json:"type"`
	// Tricks is a pointer, so that a bid of none is still written.
	Tricks     *int       `json:"tricks,omitzero"`
	Position   int        `json:"position,omitzero" doc:"Which card of your hand to play, from 1."`
	Card       cards.Card `json:"card,omitzero" doc:"If it is given, the move is refused unless this card is at that position."`
	ClientSeed string     `json:"client_seed,omitzero" doc:"Your share of the next shuffle: fresh and unpredictable."`
}

// About implements games.Rules.
func (Rules) About() games.About {
	return games.About{
		Kind: "whist", Version: 1, Title: "Nomination Whist", Summary: "Bid your tricks in secret, and take exactly that many. For two to four.",
		Moves: games.SeatedMoves(
			"Free your seat. Once the cards are dealt, that ends the game, and counts as the worst miss in each deal that is left.",
			"End the game as if those whose time is up had left.",
			games.MoveType{Type: "bid", Summary: "Say how many tricks you will take.", Required: []string{"tricks"}, Secret: true},
			games.MoveType{Type: "play", Summary: "Play a card, following suit if you can.", Required: []string{"position"}, Optional: []string{"card"}},
		),
	}
}

// Defaults implements games.Rules.
func (Rules) Defaults() Options { return Options{Seats: 3, TurnSeconds: 45} }

// New implements games.Rules.
func (Rules) New(o Options) (*State, error) {
	roster, err := games.NewRoster(o.Seats, maxSeats, o.TurnSeconds, o.Listed)
	return &State{roster: roster}, err
}

// Roster implements games.Seated.
func (Rules) Roster(s *State) games.Roster { return s.roster }

// Deals implements games.SealedDecks.
func (Rules) Deals(s *State) (begun, size int) { return s.deal, cards.PerDeck }

// Decks implements games.Dealt, so that a test can stack the deck.
func (Rules) Decks(*State) int { return 1 }

// Due implements games.Hosted.
func (Rules) Due(s *State) (games.Appointment[Move], bool) {
	return games.ClockDue(s.roster, Move{Type: games.TimeOut})
}

// Status implements games.Rules. Each player's own result is in the roster.
func (Rules) Status(s *State) games.Status { return games.Status{Over: s.over, Variant: "standard"} }

// Moves implements games.Rules. It cannot see the hand, so it lists every position.
func (Rules) Moves(s *State, who games.Seat) (moves []Move) {
	seat := s.roster.SeatOf(who.Player)
	switch {
	case s.roster.Offers(who.Player):
		return []Move{{Type: games.Sit}}
	case seat == 0:
		return nil
	case s.mustBid(seat):
		for tricks := range handSize + 1 {
			moves = append(moves, Move{Type: "bid", Tricks: &tricks})
		}
	case seat == s.turn:
		for i := range s.hands[seat].places {
			moves = append(moves, Move{Type: "play", Position: i + 1})
		}
	}
	return append(moves, Move{Type: games.Leave})
}

// View is the table. Everyone sees the same, but for their own cards and bid.
type View struct {
	Deal      int            `json:"deal"`
	Seats     []SeatView     `json:"seats"`
	Turn      games.PlayerID `json:"turn,omitzero" doc:"Who is to play a card. It is left out while the players bid."`
	Deadline  time.Time      `json:"deadline,omitzero"`
	LastTrick []cards.Card   `json:"last_trick,omitempty"`
	Trick     []cards.Card   `json:"trick,omitempty" doc:"The cards on the table, from the one that was led."`
	YourBid   *int           `json:"your_bid,omitzero"`
	YourCards []cards.Card   `json:"your_cards,omitempty"`
}

// SeatView is one player's place.
type SeatView struct {
	Player  games.PlayerID `json:"player"`
	Tricks  int            `json:"tricks" doc:"Those taken in this deal."`
	LastBid *int           `json:"last_bid,omitzero" doc:"Their bid in the last deal that was played out."`
	Points  int64          `json:"points"`
}

// View implements games.Rules.
func (Rules) View(s *State, _ games.PlayerID) View {
	view := View{Deal: s.deal, Turn: s.roster.At(s.turn), Deadline: s.roster.Deadline, LastTrick: s.lastTrick, Trick: s.trick}
	for seat, hand := range s.hands {
		if sitter, ok := s.roster.Find(s.roster.At(seat)); ok {
			view.Seats = append(view.Seats, SeatView{Player: sitter.Player, Tricks: hand.tricks, LastBid: hand.lastBid, Points: sitter.Score})
		}
	}
	return view
}

// OwnView implements games.Private. It reads only what has not been shown to everyone.
func (r Rules) OwnView(s *State, player games.PlayerID, chance games.Chance) View {
	view, hand := r.View(s, player), s.hands[s.roster.SeatOf(player)]
	for _, place := range hand.places {
		view.YourCards = append(view.YourCards, cards.At(games.DeckOf(chance, s.deal), 1, place))
	}
	if hand.bidAt != 0 {
		view.YourBid = games.SecretMove[Move](chance, hand.bidAt).Tricks
	}
	return view
}

// OwnMoves implements games.HandJudged. It keeps the cards that follow suit, and names them.
func (Rules) OwnMoves(own View, listed []Move) (moves []Move) {
	for _, move := range listed {
		if move.Type == "play" {
			move.Card = own.YourCards[move.Position-1]
		}
		if move.Type != "play" || own.follows(move.Card) {
			moves = append(moves, move)
		}
	}
	return moves
}

// JudgeOwn implements games.HandJudged. It calls own only for a move that depends on the hand.
func (Rules) JudgeOwn(own func() View, move Move) error {
	if move.Type == "bid" && (*move.Tricks < 0 || *move.Tricks > handSize) {
		return games.Invalid("invalid_bid", "Bid 0 to %d tricks.", handSize)
	}
	if move.Type != "play" {
		return nil
	}
	view := own()
	switch card := view.YourCards[move.Position-1]; {
	case move.Card != cards.Hidden && move.Card != card:
		return games.Refuse("wrong_card", "The card at that position is %s.", card.Name())
	case !view.follows(card):
		return games.Refuse("must_follow_suit", "You must follow the suit of %s.", view.Trick[0].Name())
	}
	return nil
}

// follows reports whether a card is of the suit that was led, or the viewer has none that is.
func (v View) follows(card cards.Card) bool {
	isOfSuitLed := func(c cards.Card) bool { return len(v.Trick) == 0 || c.Suit() == v.Trick[0].Suit() }
	return isOfSuitLed(card) || !slices.ContainsFunc(v.YourCards, isOfSuitLed)
}

// Bot implements games.Botted. It bids a trick for each queen, king and ace, and plays its first legal card.
func (Rules) Bot(view View, moves []Move) Move {
	if moves[0].Type != "bid" {
		return moves[0]
	}
	tricks := 0
	for _, card := range view.YourCards {
		if height(card) >= queen {
			tricks++
		}
	}
	return moves[tricks]
}
