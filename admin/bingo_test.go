package admin_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// bingo is a sealed draw as an outside module would write it, with nothing but the package games.
// Each player takes a card of one number, and the house then calls some of the numbers 1 to 9.
type bingo struct{}

type bingoOptions struct {
	Calls   int           `json:"calls"`
	Closing games.Closing `json:"closing,omitzero" readOnly:"true"`
}

type bingoMove struct {
	Type   string `json:"type"`
	Number int    `json:"number,omitzero"`
}

type bingoCard struct {
	Player games.PlayerID `json:"player"`
	Number int            `json:"number"`
}

type bingoFact struct {
	Type     string    `json:"type"`
	Card     bingoCard `json:"card,omitzero"`
	ListHash string    `json:"list_hash,omitzero"`
	Late     bool      `json:"late,omitzero"`
	Called   []int     `json:"called,omitzero"`
}

type bingoView struct {
	Cards  []bingoCard `json:"cards"`
	Called []int       `json:"called"`
}

type bingoState struct {
	bingoView
	calls   int
	sealing games.Sealing
	voided  bool
}

func (bingo) About() games.About {
	return games.About{Kind: "bingo", Version: 1, Title: "Bingo", HouseOnly: true, Moves: []games.MoveType{
		{Type: "take", Required: []string{"number"}}, {Type: games.Seal, House: true}, {Type: games.Draw, House: true},
	}}
}

func (bingo) Defaults() bingoOptions { return bingoOptions{Calls: 3} }

func (bingo) DrawOptions(options bingoOptions, closing games.Closing) (bingoOptions, error) {
	options.Closing = closing
	return options, nil
}

func (bingo) New(options bingoOptions) (*bingoState, error) {
	if options.Calls < 1 || options.Calls > 9 {
		return nil, games.Invalid("invalid_option", "The house calls 1 to 9 numbers.")
	}
	return &bingoState{calls: options.Calls, sealing: games.Sealing{Closing: options.Closing}}, nil
}

func (bingo) Sealing(s *bingoState) (games.Sealing, bool) { return s.sealing, true }

func (b bingo) Due(s *bingoState) (games.Appointment[bingoMove], bool) {
	return games.DueDraw(s.sealing, bingoMove{Type: games.Seal}, bingoMove{Type: games.Draw}), !b.Status(s).Over
}

func (bingo) Decide(s *bingoState, move bingoMove, turn games.Turn) ([]bingoFact, error) {
	switch move.Type {
	case games.Seal:
		hash := fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, s.Cards)))
		return []bingoFact{{Type: "sealed", ListHash: hash, Late: s.sealing.Closing.Late(turn.At)}}, nil
	case games.Draw:
		chance, called := turn.Chance.For(s.sealing.ListHash), make([]int, s.calls)
		for i := range called {
			called[i] = 1 + chance.At("calls", 9, i)
		}
		return []bingoFact{{Type: "called", Called: called}}, nil
	}
	if !turn.At.Before(s.sealing.Closing.At) {
		return nil, games.Refuse("closed", "No more cards are given out.")
	}
	return []bingoFact{{Type: "card_taken", Card: bingoCard{turn.Player, move.Number}}}, nil
}

func (bingo) Void(*bingoState) ([]bingoFact, error) { return []bingoFact{{Type: "voided"}}, nil }

func (bingo) Evolve(s *bingoState, fact bingoFact) {
	switch fact.Type {
	case "card_taken":
		s.Cards = append(s.Cards, fact.Card)
	case "sealed":
		s.sealing.ListHash, s.sealing.Late = fact.ListHash, fact.Late
	case "called":
		s.Called = fact.Called
	case "voided":
		s.voided = true
	}
}

func (bingo) Moves(*bingoState, games.Seat) []bingoMove { return nil }

func (bingo) View(s *bingoState, _ games.PlayerID) bingoView { return s.bingoView }

func (bingo) Status(s *bingoState) games.Status {
	return games.Status{Over: s.voided || s.Called != nil}
}

func withBingo(c *server.Config) { c.Catalog = append(c.Catalog, games.KindOf(bingo{})) }

func TestStaffOpenTheSealedDrawOfAnOutsideGame(t *testing.T) {
	t.Parallel()
	h, as := serve(t, withBingo, ht.StartBeacon(t).Use)
	h.Check(h.Catalog.Check())
	staff, player := as(keys.Admin), h.Join()
	id := ht.As[replay.Game](staff.Post(v1+"/draws", `{"kind":"bingo","closes_in":"1m","options":{"calls":4}}`).Want(201)).ID
	game := web.Prefix + "/games/" + string(id)
	h.Play(player, id, `{"type":"take","number":7}`)
	h.Wait(time.Minute)
	staff.Post(v1+"/games/"+string(id)+"/void", why).WantProblem(409, "draw_sealed")
	h.Wait(time.Minute)

	ended := ht.As[replay.Game](as("").Get(game).Want(200))
	var view bingoView
	h.Check(json.Unmarshal(ended.View, &view))
	if !ended.Over || len(view.Called) != 4 || !slices.Equal(view.Cards, []bingoCard{{player, 7}}) {
		t.Fatalf("the bingo ended as %s", ended.View)
	}
	verdict := ht.As[audit.Verdict](as(keys.Auditor).Get(game + "/audit").Want(200))
	said := fmt.Sprint(verdict.Checks)
	if !verdict.OK || !strings.Contains(said, "The entries were sealed in event") || !strings.Contains(said, "of the drand beacon, whose signature is good") {
		t.Errorf("the verdict is %+v", verdict)
	}
}

func TestAnOutsideDrawIsVoidBeforeItsSealOrAfterALateOne(t *testing.T) {
	t.Parallel()
	h, as := serve(t, withBingo, ht.StartBeacon(t).Use)
	open := func() string {
		return string(ht.As[replay.Game](as(keys.Admin).Post(v1+"/draws", `{"kind":"bingo","closes_in":"1m"}`).Want(201)).ID)
	}
	early, late := open(), open()
	as(keys.Admin).Post(v1+"/games/"+early+"/void", why).Want(200)
	h.Wait(5 * time.Minute)
	for _, id := range []string{early, late} {
		if game := ht.As[replay.Game](as("").Get(web.Prefix + "/games/" + id)); game.Result != games.Voided {
			t.Errorf("the result is %q", game.Result)
		}
	}
}

func TestStaffCannotOpenWhatIsNoDrawOfTheirs(t *testing.T) {
	t.Parallel()
	_, as := serve(t, withBingo)
	for body, code := range map[string]string{
		`"kind":"blackjack"`:                        "no_draw",
		`"kind":"raffle"`:                           "no_draw",
		`"kind":"keno"`:                             "unknown_kind",
		`"kind":"bingo","options":{"calls":10}`:     "invalid_option",
		`"kind":"bingo","options":{"rules":"2005"}`: "unknown_field",
		`"options":{"rules":"1999"}`:                "invalid_option",
		`"options":{"public":{"scheduled":true}}`:   "unknown_field",
	} {
		as(keys.Admin).Post(v1+"/draws", `{"closes_in":"1m",`+body+`}`).WantProblem(422, code)
	}
}
