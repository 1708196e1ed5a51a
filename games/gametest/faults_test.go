package gametest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/holdem"
	"github.com/baize/baize/internal/fair"
)

// oneCard gives each of three players a private card. They pass until one ends the game. It has the leak that it names.
type oneCard string

type (
	noOptions struct{}
	cardMove  struct {
		Type       string `json:"type"`
		ClientSeed string `json:"client_seed,omitzero"`
	}
	cardFact struct {
		Type       string         `json:"type"`
		Seat       int            `json:"seat,omitzero"`
		Player     games.PlayerID `json:"player,omitzero"`
		ClientSeed string         `json:"client_seed,omitzero"`
		Card       cards.Card     `json:"card,omitzero"`
		Hint       int            `json:"hint,omitzero"`
	}
	cardState struct {
		roster games.Roster
		known  cards.Card
		over   bool
	}
	cardView struct {
		Cards []cards.Card `json:"cards"`
	}
)

func (oneCard) About() games.About {
	return games.About{Kind: "one_card", Version: 1, Title: "One card", Moves: []games.MoveType{
		{Type: games.Sit, Optional: []string{"client_seed"}}, {Type: "pass"}, {Type: "end"}, {Type: "boast"}, {Type: games.Leave},
	}}
}
func (oneCard) Defaults() noOptions { return noOptions{} }
func (oneCard) New(noOptions) (*cardState, error) {
	return &cardState{roster: games.Roster{Seats: 3}}, nil
}
func (oneCard) Roster(s *cardState) games.Roster                         { return s.roster }
func (oneCard) Status(s *cardState) games.Status                         { return games.Status{Over: s.over} }
func (oneCard) Bot(_ cardView, moves []cardMove) cardMove                { return moves[0] }
func (oneCard) ToCome(*cardState, games.Chance) string                   { return "" }
func (oneCard) Unveil(*cardState, games.PlayerID, games.Chance) cardView { return cardView{} }

func (s *cardState) card(chance games.Chance, seat int) cards.Card {
	return cards.At(s.roster.Chance(chance), 1, seat)
}

func (leak oneCard) Open(s *cardState, turn games.Turn) ([]cardFact, error) {
	return leak.Decide(s, cardMove{games.Sit, turn.ClientSeed}, turn)
}

func (leak oneCard) Decide(s *cardState, move cardMove, turn games.Turn) ([]cardFact, error) {
	seat := s.roster.SeatOf(turn.Player)
	switch {
	case move.Type == games.Sit:
		free, err := s.roster.Offer(turn.Player, move.ClientSeed)
		facts, after := []cardFact{{Type: "sat", Seat: free, Player: turn.Player, ClientSeed: move.ClientSeed}}, *s
		leak.Evolve(&after, facts[0])
		if after.roster.Sealed() && leak != "an untold seed" {
			facts = append(facts, cardFact{Type: "shuffled", ClientSeed: after.roster.ClientSeed()})
		}
		return facts, err
	case seat == 0 && !turn.ByHouse:
		return nil, games.ErrNotSeated
	case move.Type == games.Leave || move.Type == "end" && s.roster.Sealed():
		return []cardFact{{Type: "ended"}}, nil
	case !s.roster.Sealed():
		return nil, games.ErrNotYourTurn
	case move.Type == "boast" && leak == "a refusal":
		return nil, games.Refuse("beaten", "The first seat has %v.", s.card(turn.Chance, 1))
	case leak == "a card in a fact":
		return []cardFact{{Type: "passed", Card: s.card(turn.Chance, seat)}}, nil
	case leak == "one bit in a fact":
		return []cardFact{{Type: "passed", Hint: int(s.card(turn.Chance, seat)) % 2}}, nil
	}
	return []cardFact{{Type: "passed"}}, nil
}

func (oneCard) Evolve(s *cardState, fact cardFact) {
	if fact.Type == "sat" {
		s.roster.Sit(fact.Player, fact.Seat, fact.ClientSeed)
	}
	if s.roster.Taken() == s.roster.Seats {
		s.roster.Seal()
	}
	s.over = fact.Type == "ended"
}

func (oneCard) Moves(s *cardState, seat games.Seat) []cardMove {
	switch seated := s.roster.SeatOf(seat.Player) != 0; {
	case seated && s.roster.Sealed():
		return []cardMove{{Type: "end"}, {Type: "pass"}, {Type: games.Leave}}
	case seated:
		return []cardMove{{Type: games.Leave}}
	case s.roster.Open():
		return []cardMove{{Type: games.Sit}}
	}
	return nil
}

func (oneCard) View(s *cardState, _ games.PlayerID) cardView {
	if s.known != 0 {
		return cardView{[]cards.Card{s.known}}
	}
	return cardView{}
}

func (leak oneCard) OwnView(s *cardState, player games.PlayerID, chance games.Chance) cardView {
	seat := s.roster.SeatOf(player)
	switch {
	case leak == "a stranger's own view" && s.roster.Sealed():
	case seat == 0, leak == "no hands", !s.roster.Sealed() && leak != "a look before the seal":
		return cardView{}
	case leak == "another's own view":
		return cardView{[]cards.Card{s.card(chance, seat), s.card(chance, 1)}}
	case leak == "a card kept in the state":
		s.known = s.card(chance, seat)
	case leak == "the opener's shuffle":
		return cardView{[]cards.Card{cards.At(chance, 1, seat)}}
	}
	return cardView{[]cards.Card{s.card(chance, seat)}}
}

// faultyTable is shared Blackjack with the fault that it names.
type faultyTable struct {
	blackjack.TableRules
	fault string
}

func (r faultyTable) Decide(s *blackjack.TableState, move blackjack.TableMove, turn games.Turn) ([]blackjack.TableFact, error) {
	switch {
	case r.fault == "a dropped seed" && turn.Player == players[2]:
		move.ClientSeed = ""
	case r.fault == "a shortened clock" && move.Type == blackjack.Resume:
		turn.At = turn.At.Add(-turn.Elapsed)
	case r.fault == "a stranger's move" && move.Type == blackjack.Stand:
		turn.Player = r.View(s, "").Turn
	case r.fault == "staff cannot end it" && move.Type == blackjack.Leave && turn.ByHouse:
		return nil, nil
	}
	return r.TableRules.Decide(s, move, turn)
}

func (r faultyTable) Transfer(fact blackjack.TableFact) (games.Transfer, bool) {
	transfer, moves := r.TableRules.Transfer(fact)
	if r.fault == "the wrong wallet" && fact.Type == blackjack.HandSettled {
		transfer.Player = Player
	}
	return transfer, moves
}

func (r faultyTable) Moves(s *blackjack.TableState, seat games.Seat) []blackjack.TableMove {
	if r.fault == "a move that cannot be paid for" {
		seat.Balance = games.StartingBalance
	}
	return r.TableRules.Moves(s, seat)
}

func (r faultyTable) Void(s *blackjack.TableState) ([]blackjack.TableFact, error) {
	facts, err := r.TableRules.Void(s)
	if r.fault == "a void that keeps a stake" {
		facts = slices.DeleteFunc(facts, func(f blackjack.TableFact) bool { return f.Seat == 2 })
	}
	return facts, err
}

// faultyHoldem is Hold'em with the fault that it names.
type faultyHoldem struct {
	holdem.Rules
	fault string
}

func (r faultyHoldem) Decide(s *holdem.State, move holdem.Move, turn games.Turn) ([]holdem.Fact, error) {
	facts, err := r.Rules.Decide(s, move, turn)
	view := r.View(s, turn.Player)
	switch {
	case r.fault == "a place that nobody has" && len(facts) > 0 && facts[0].Type == holdem.Placed:
		facts[0].Place++
	case !view.InPlay:
	case r.fault == "a look at a hand" && err == nil:
		cards.At(games.DeckOf(turn.Chance, view.Hand), 1, 0)
	case r.fault == "a look at the stock" && err == nil, r.fault == "a refusal after a look" && err != nil:
		cards.At(games.DeckOf(turn.Chance, view.Hand), 1, cards.PerDeck-1)
	}
	return facts, err
}

func (r faultyHoldem) OwnView(s *holdem.State, player games.PlayerID, chance games.Chance) holdem.View {
	view := r.Rules.OwnView(s, player, chance)
	if r.fault == "a card in two hands" && view.InPlay && view.You != 0 {
		view.Board = []cards.Card{cards.At(games.DeckOf(chance, view.Hand), 1, 0)}
	}
	return view
}

func (r faultyHoldem) Moves(s *holdem.State, seat games.Seat) []holdem.Move {
	if r.fault == "a buy-in that is offered to the poor" {
		seat.Balance = games.StartingBalance
	}
	return r.Rules.Moves(s, seat)
}

// acesStay is Hold'em in which a player who holds an ace may not fold. It has the fault that it names.
type acesStay struct {
	holdem.Rules
	fault string
}

func (acesStay) JudgeOwn(own func() holdem.View, move holdem.Move) error {
	if move.Type == holdem.Fold && slices.ContainsFunc(own().YourCards, func(c cards.Card) bool { return c.Rank() == cards.Ace }) {
		return games.Refuse("ace", "You hold an ace.")
	}
	return nil
}

func (r acesStay) OwnMoves(own holdem.View, listed []holdem.Move) []holdem.Move {
	return slices.DeleteFunc(listed, func(move holdem.Move) bool {
		if r.fault == "a hand that Decide judges" {
			return move.Type == holdem.Fold
		}
		return r.fault != "a listed move that the hand forbids" && r.JudgeOwn(func() holdem.View { return own }, move) != nil
	})
}

// Decide with its fault enforces the rule in the wrong place, by a look at the hand.
func (r acesStay) Decide(s *holdem.State, move holdem.Move, turn games.Turn) ([]holdem.Fact, error) {
	if r.fault == "a hand that Decide judges" && move.Type == holdem.Fold && r.View(s, "").Turn == turn.Player {
		return nil, games.Refuse("no_folding", "You hold %v.", r.OwnView(s, turn.Player, turn.Chance).YourCards)
	}
	return r.Rules.Decide(s, move, turn)
}

// duel is rock, paper, scissors for two, round after round. It has the leak that it names.
type duel string

type (
	duelMove struct {
		Type       string `json:"type"`
		Sign       string `json:"sign,omitzero"`
		ClientSeed string `json:"client_seed,omitzero"`
	}
	duelFact struct {
		Type    string         `json:"type"`
		Seat    int            `json:"seat,omitzero"`
		Player  games.PlayerID `json:"player,omitzero"`
		Version int            `json:"version,omitzero"`
		Sign    string         `json:"sign,omitzero"`
	}
	duelState struct {
		roster games.Roster
		// first is the throw that waits for the other.
		first duelFact
		last  string
		over  bool
	}
	duelView struct {
		Waiting string `json:"waiting"`
		Last    string `json:"last"`
	}
)

func (leak duel) About() games.About {
	return games.About{Kind: "duel", Version: 1, Title: "Duel", Moves: []games.MoveType{
		{Type: games.Sit, Optional: []string{"client_seed"}}, {Type: games.Leave},
		{Type: "throw", Required: []string{"sign"}, Secret: leak != "a throw that only the view hides"},
	}}
}
func (duel) Defaults() noOptions { return noOptions{} }
func (duel) New(noOptions) (*duelState, error) {
	return &duelState{roster: games.Roster{Seats: 2}}, nil
}
func (duel) Roster(s *duelState) games.Roster             { return s.roster }
func (duel) Status(s *duelState) games.Status             { return games.Status{Over: s.over} }
func (duel) View(s *duelState, _ games.PlayerID) duelView { return duelView{Last: s.last} }

// Deals keeps the seed from being revealed, so that the audit has only the keys that the log opens.
func (duel) Deals(*duelState) (begun, size int) { return 0, 2 }

func (leak duel) Open(s *duelState, turn games.Turn) ([]duelFact, error) {
	return leak.Decide(s, duelMove{Type: games.Sit}, turn)
}

func (leak duel) mayThrow(s *duelState, player games.PlayerID) bool {
	takesTurns := leak == "an early look, in turns"
	return s.roster.Taken() == 2 && player != s.first.Player && (!takesTurns || s.first.Player != "" || player == Player)
}

func (leak duel) Decide(s *duelState, move duelMove, turn games.Turn) ([]duelFact, error) {
	signAt := func(version int) string { return games.SecretMove[duelMove](turn.Chance, version).Sign }
	thrown := duelFact{Type: "thrown", Player: turn.Player, Version: turn.Version, Sign: move.Sign}
	switch {
	case move.Type == games.Sit:
		seat, err := s.roster.Offer(turn.Player, move.ClientSeed)
		return []duelFact{{Type: "sat", Seat: seat, Player: turn.Player}}, err
	case s.roster.SeatOf(turn.Player) == 0 && !turn.ByHouse:
		return nil, games.ErrNotSeated
	case move.Type == games.Leave:
		return []duelFact{{Type: "ended"}}, nil
	case !leak.mayThrow(s, turn.Player) && leak == "a refusal" && s.first.Player != "":
		return nil, games.Refuse("thrown", "There is a throw of %s.", signAt(s.first.Version))
	case !leak.mayThrow(s, turn.Player):
		return nil, games.ErrNotYourTurn
	case s.first.Player != "" && leak == "a throw that only the view hides":
		return []duelFact{{Type: "shown", Sign: s.first.Sign + move.Sign}}, nil
	case s.first.Player != "":
		return []duelFact{{Type: "shown", Sign: signAt(s.first.Version) + signAt(turn.Version)}}, nil
	case leak == "a throw in a fact":
		thrown.Sign = signAt(turn.Version)
	case leak == "an early look", leak == "an early look, in turns":
		signAt(turn.Version)
	}
	return []duelFact{thrown}, nil
}

func (duel) Evolve(s *duelState, fact duelFact) {
	switch fact.Type {
	case "sat":
		s.roster.Sit(fact.Player, fact.Seat, "")
	case "thrown":
		s.first = fact
	case "shown":
		s.first, s.last = duelFact{}, fact.Sign
	}
	s.over = fact.Type == "ended"
}

func (leak duel) Moves(s *duelState, seat games.Seat) []duelMove {
	switch {
	case s.roster.Offers(seat.Player):
		return []duelMove{{Type: games.Sit}}
	case s.roster.SeatOf(seat.Player) == 0:
		return nil
	case leak.mayThrow(s, seat.Player):
		return []duelMove{{Type: "throw", Sign: "rock"}, {Type: "throw", Sign: "paper"}, {Type: "throw", Sign: "scissors"}, {Type: games.Leave}}
	}
	return []duelMove{{Type: games.Leave}}
}

func (leak duel) OwnView(s *duelState, player games.PlayerID, chance games.Chance) duelView {
	view, isSeated := leak.View(s, player), s.roster.SeatOf(player) != 0
	isShown := player == s.first.Player || leak == "the opponent's own view" && isSeated || leak == "a stranger's own view" && !isSeated
	switch {
	case s.first.Player == "" || !isShown:
	case s.first.Sign != "":
		view.Waiting = s.first.Sign
	default:
		view.Waiting = games.SecretMove[duelMove](chance, s.first.Version).Sign
	}
	return view
}

// firstFailure keeps a failure for the test to read.
type firstFailure struct {
	testing.TB
	text string
}

func (f *firstFailure) Fatalf(format string, args ...any) {
	f.text = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func (f *firstFailure) Fatal(args ...any) { f.Fatalf("%s", fmt.Sprint(args...)) }

func failureOf(t *testing.T, kind games.Kind) string {
	return failureIn(t, func(t testing.TB) {
		for n := range 30 {
			playSeatedAtRandom(t, kind, n)
		}
		checkSeatedBots(t, kind)
	})
}

func failureIn(t *testing.T, test func(testing.TB)) string {
	failure := &firstFailure{TB: t}
	var playing sync.WaitGroup
	playing.Go(func() { test(failure) })
	playing.Wait()
	return failure.text
}

func TestAGameThatKeepsItsSecretsPasses(t *testing.T) { Suite(t, games.KindOf(oneCard(""))) }

func TestTheSuiteFindsEachLeak(t *testing.T) {
	for leak, want := range map[oneCard]string{
		"a card in a fact":         "which a watcher's view has not shown",
		"one bit in a fact":        "which is hidden in the hand of",
		"a refusal":                "is refused after a look at place",
		"another's own view":       "the own views of both",
		"a stranger's own view":    "who has not sat",
		"a card kept in the state": "replays as",
		"a look before the seal":   "before the roster is sealed",
		"the opener's shuffle":     "is not shuffled by the seeds of all",
		"an untold seed":           "each sitting needs a fact",
		"no hands":                 "OwnView never reads chance",
	} {
		if got := failureOf(t, games.KindOf(leak)); !strings.Contains(got, want) {
			t.Errorf("%s: the suite says %q, want %q", leak, got, want)
		}
	}
}

func TestTheSuiteFindsEachFaultOfATable(t *testing.T) {
	for fault, want := range map[string]string{
		"a dropped seed":                 "is not shuffled by the seeds of all",
		"a shortened clock":              "must run afresh",
		"a stranger's move":              "has no seat, and can play",
		"staff cannot end it":            "the game goes on after",
		"the wrong wallet":               "and their wallet moved by",
		"a move that cannot be paid for": "and Decide does not take it",
		"a void that keeps a stake":      "the void leaves",
	} {
		if got := failureOf(t, games.KindOf(faultyTable{fault: fault})); !strings.Contains(got, want) {
			t.Errorf("%s: the suite says %q, want %q", fault, got, want)
		}
	}
}

func TestTheSuiteFindsEachFaultOfASealedDeck(t *testing.T) {
	for fault, want := range map[string]string{
		"a look at a hand":                     "looked at place 0 of deal 1, which is hidden in the hand of",
		"a look at the stock":                  "and a watcher's view does not show it",
		"a card in two hands":                  "the own views of both",
		"a refusal after a look":               "is refused after a look at place 51 of deal 1",
		"a buy-in that is offered to the poor": "and Decide does not take it",
		"a place that nobody has":              "finished higher",
	} {
		if got := failureOf(t, games.KindOf(faultyHoldem{fault: fault})); !strings.Contains(got, want) {
			t.Errorf("%s: the suite says %q, want %q", fault, got, want)
		}
	}
}

func TestTheSuiteFindsAHandThatMovesGiveAway(t *testing.T) {
	for fault, want := range map[string]string{
		"a listed move that the hand forbids": "and JudgeOwn refuses it",
		"a hand that Decide judges":           "is refused after a look at place",
	} {
		if got := failureOf(t, games.KindOf(acesStay{fault: fault})); !strings.Contains(got, want) {
			t.Errorf("%s: the suite says %q, want %q", fault, got, want)
		}
	}
}

func TestAGameThatKeepsItsSecretMovesPasses(t *testing.T) { Suite(t, games.KindOf(duel(""))) }

func TestASecretMoveThatWouldBeLoggedWithoutARequiredFieldIsRefused(t *testing.T) {
	g := Start(t, duel(""), Setup{})
	g.As("ann").Play(duelMove{Type: games.Sit})
	if _, err := g.Decide([]byte(`{"type":"throw","sign":""}`), g.Turn); err == nil || !strings.Contains(err.Error(), `needs "sign"`) {
		t.Errorf("an empty throw gives %v", err)
	}
}

func TestTheSuiteFindsEachLeakOfASecretMove(t *testing.T) {
	for leak, want := range map[duel]string{
		"a throw that only the view hides": "declare it Secret",
		"a throw in a fact":                "has yet to make theirs",
		"an early look":                    "has yet to make theirs",
		"an early look, in turns":          "which is hidden in the hand of",
		"the opponent's own view":          "and they have yet to make theirs",
		"a stranger's own view":            "who has not sat",
		"a refusal":                        "is refused after a look at the secret move",
	} {
		if got := failureOf(t, games.KindOf(leak)); !strings.Contains(got, want) {
			t.Errorf("%s: the suite says %q, want %q", leak, got, want)
		}
	}
}

func TestTheAuditRefusesAKeyOrTextThatOpensAThrowAsAnother(t *testing.T) {
	for want, forge := range map[string]func(first, second *event.Sealed){
		"is not the one with which the move": func(_, second *event.Sealed) { second.Keys[0].Key = second.Keys[1].Key },
		"the log does not open it":           func(_, second *event.Sealed) { second.Keys = second.Keys[1:] },
		// The cipher is a stream, so this changes "rock" to "sock" under the same key.
		"sockpaper": func(first, _ *event.Sealed) { first.Move.Text[len(`{"type":"throw","sign":"`)] ^= 'r' ^ 's' },
	} {
		kind := games.KindOf(duel(""))
		g := beginSeated(t, kind, "{}", fair.Seed{1})
		g.sit(t, players[1])
		g.move(t, event.Actor(Player), []byte(`{"type":"throw","sign":"rock"}`))
		g.move(t, event.Actor(players[1]), []byte(`{"type":"throw","sign":"paper"}`))
		g.checkAudit(t, kind)
		forge(g.log[2].Sealed, g.log[3].Sealed)
		if got := failureIn(t, func(t testing.TB) { g.checkAudit(t, kind) }); !strings.Contains(got, want) {
			t.Errorf("the audit says %q, want %q", got, want)
		}
	}
}

func TestBotsPlayAHoldemTournamentDownToItsWinner(t *testing.T) {
	g := checkBotTable(t, games.KindOf(holdem.Rules{}), 0, `{"tournament":true,"seats":4,"level_hands":3}`, players[1:])
	for _, sitter := range g.Table.Roster().Sitters() {
		if !g.Over() || sitter.Place == 0 {
			t.Errorf("%s has no place", sitter.Player)
		}
	}
}
