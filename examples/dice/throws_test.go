package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/gametest"
)

// throws is one round of rock, paper, scissors. It has secret moves, and unlike Whist it reveals its seed.
type throws struct{}

type (
	throwMove struct {
		Type       string `json:"type"`
		Sign       string `json:"sign,omitzero"`
		ClientSeed string `json:"client_seed,omitzero"`
	}
	throwFact struct {
		Type    string         `json:"type"`
		Seat    int            `json:"seat,omitzero"`
		Player  games.PlayerID `json:"player,omitzero"`
		Version int            `json:"version,omitzero"`
		Result  string         `json:"result,omitzero"`
	}
	throwState struct {
		roster games.Roster
		// The first throw waits for the second.
		thrower games.PlayerID
		version int
		result  string
	}
	throwView struct {
		Waiting string `json:"waiting,omitzero"`
		Result  string `json:"result,omitzero"`
	}
	throwOptions struct{}
)

var beats = map[string]string{"rock": "scissors", "paper": "rock", "scissors": "paper"}

func (throws) About() games.About {
	return games.About{Kind: "throws", Version: 1, Title: "Throws", Moves: []games.MoveType{
		{Type: games.Sit, Optional: []string{"client_seed"}}, {Type: "throw", Required: []string{"sign"}, Secret: true}, {Type: games.Leave},
	}}
}
func (throws) Defaults() throwOptions { return throwOptions{} }
func (throws) New(throwOptions) (*throwState, error) {
	return &throwState{roster: games.Roster{Seats: 2}}, nil
}
func (throws) Roster(s *throwState) games.Roster                   { return s.roster }
func (throws) Status(s *throwState) games.Status                   { return games.Status{Over: s.result != ""} }
func (throws) View(s *throwState, _ games.PlayerID) throwView      { return throwView{Result: s.result} }
func (throws) OwnMoves(_ throwView, moves []throwMove) []throwMove { return moves }

func (r throws) Open(s *throwState, turn games.Turn) ([]throwFact, error) {
	return r.Decide(s, throwMove{Type: games.Sit}, turn)
}

func (throws) Decide(s *throwState, move throwMove, turn games.Turn) ([]throwFact, error) {
	switch {
	case move.Type == games.Sit:
		seat, err := s.roster.Offer(turn.Player, move.ClientSeed)
		return []throwFact{{Type: "sat", Seat: seat, Player: turn.Player}}, err
	case s.roster.SeatOf(turn.Player) == 0 && !turn.ByHouse:
		return nil, games.ErrNotSeated
	case move.Type == games.Leave:
		return []throwFact{{Type: "ended", Result: "called off"}}, nil
	case turn.Player == s.thrower:
		return nil, games.ErrNotYourTurn
	case s.thrower == "":
		return []throwFact{{Type: "thrown", Player: turn.Player, Version: turn.Version}}, nil
	}
	first, second := games.SecretMove[throwMove](turn.Chance, s.version), games.SecretMove[throwMove](turn.Chance, turn.Version)
	if beats[second.Sign] == "" {
		panic("the rules were shown a throw that JudgeOwn had not allowed")
	}
	return []throwFact{{Type: "ended", Result: first.Sign + " against " + second.Sign}}, nil
}

func (throws) JudgeOwn(_ func() throwView, move throwMove) error {
	if move.Type == "throw" && beats[move.Sign] == "" {
		return games.Invalid("invalid_sign", "Throw rock, paper or scissors.")
	}
	return nil
}

func (throws) Evolve(s *throwState, fact throwFact) {
	switch fact.Type {
	case "sat":
		s.roster.Sit(fact.Player, fact.Seat, "")
	case "thrown":
		s.thrower, s.version = fact.Player, fact.Version
	case "ended":
		s.result = fact.Result
	}
}

func (throws) Moves(s *throwState, seat games.Seat) []throwMove {
	switch {
	case s.roster.Offers(seat.Player):
		return []throwMove{{Type: games.Sit}}
	case s.roster.SeatOf(seat.Player) == 0:
		return nil
	case seat.Player == s.thrower:
		return []throwMove{{Type: games.Leave}}
	}
	return []throwMove{{Type: "throw", Sign: "rock"}, {Type: "throw", Sign: "scissors"}, {Type: games.Leave}}
}

func (r throws) OwnView(s *throwState, player games.PlayerID, chance games.Chance) throwView {
	if player != s.thrower {
		return r.View(s, player)
	}
	return r.Unveil(s, player, chance)
}

func (r throws) Unveil(s *throwState, _ games.PlayerID, chance games.Chance) throwView {
	view := throwView{Result: s.result}
	if s.thrower != "" {
		view.Waiting = games.SecretMove[throwMove](chance, s.version).Sign
	}
	return view
}

func (r throws) ToCome(s *throwState, chance games.Chance) string {
	return fmt.Sprintf("The throw that waited was %q.", r.Unveil(s, "", chance).Waiting)
}

func TestThrowsPassTheCommonSuite(t *testing.T) { gametest.Suite(t, games.KindOf(throws{})) }

func TestTheLastThrowIsJudgedBeforeTheRulesReadIt(t *testing.T) {
	g := gametest.Start(t, throws{}, gametest.Setup{})
	g.Play(throwMove{Type: "throw", Sign: "paper"})
	g.As("ann").Play(throwMove{Type: games.Sit})
	g.WantRefused(throwMove{Type: "throw", Sign: "lizard"}, "invalid_sign")
	g.Play(throwMove{Type: "throw", Sign: "rock"})
	wantText(t, g.View().Result, "paper against rock")
}

func TestASecretMoveIsReplayedAndAuditedOnceTheSeedIsRevealed(t *testing.T) {
	data := t.TempDir()
	url := serveHouse(t, "throws", data)
	first, second, staff := join(t, url), join(t, url), staffOf(t, url, data)
	throwPaper := func() (id, path string) {
		id = parse[struct{ ID string }](t, first.call("POST", "/api/v1/games", `{"kind":"throws"}`)).ID
		path = "/api/v1/games/" + id
		second.call("POST", path+"/moves", `{"type":"sit"}`)
		wantText(t, string(first.call("POST", path+"/moves", `{"type":"throw","sign":"paper"}`)), `"waiting":"paper"`)
		return id, path
	}
	verify := func(path string, args ...string) string {
		out, err := programOf(t, "throws", append([]string{"verify", save(t, second.call("GET", path+"/proof", ""))}, args...)...).CombinedOutput()
		if err != nil {
			t.Errorf("%v: %s", err, out)
		}
		return strings.Join(strings.Fields(string(out)), " ")
	}

	_, path := throwPaper()
	saved := first.call("GET", path, "")
	for _, viewer := range []client{second, staff} {
		for _, route := range []string{"", "/replay", "/replay?unveil=true", "/replay?raw=true", "/proof", "/audit"} {
			if _, answer := viewer.try("GET", path+route, "", nil); strings.Contains(string(answer), "paper") {
				t.Errorf("%q has the first throw: %s", route, answer)
			}
		}
	}
	_, refusal := second.try("POST", path+"/moves", `{"type":"throw","sign":"lizard"}`, nil)
	wantText(t, string(refusal), "invalid_sign")
	wantText(t, string(second.call("POST", path+"/moves", `{"type":"throw","sign":"rock"}`)), "paper against rock")
	wantText(t, string(second.call("GET", path+"/replay", "")), `"view":{"waiting":"paper"}`)
	wantText(t, verify(path, "--against", save(t, saved)), "every move was legal")

	id, path := throwPaper()
	staff.call("POST", "/api/v1/admin/games/"+id+"/void", `{"reason":"a test"}`)
	wantText(t, verify(path), `The throw that waited was "paper".`)
}
