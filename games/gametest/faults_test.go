package gametest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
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
	failure := &firstFailure{TB: t}
	var playing sync.WaitGroup
	playing.Go(func() {
		for n := range 30 {
			playSeatedAtRandom(failure, kind, n)
		}
		checkSeatedBots(failure, kind)
	})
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
