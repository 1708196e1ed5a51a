package deal_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/games/gametest"
)

type game = gametest.Table[deal.Move, deal.Fact, deal.View]

var (
	take   = deal.Move{Type: deal.Deal}
	noDeal = deal.Move{Type: deal.NoDeal}
	keep   = deal.Move{Type: deal.Keep}
	swap   = deal.Move{Type: deal.Swap}
	leave  = deal.Move{Type: deal.Leave}
)

func pick(number int) deal.Move { return deal.Move{Type: deal.Pick, Case: number} }
func open(number int) deal.Move { return deal.Move{Type: deal.Open, Case: number} }

// ascending puts the least amount in case 1 and the top prize in the last case.
type ascending struct{}

func (ascending) At(_ string, _, place int) int { return place }
func (a ascending) For(string) games.Chance     { return a }

func start(t *testing.T, board, banker string, chance games.Chance) *game {
	t.Helper()
	options := fmt.Sprintf(`{"board":%q,"banker":%q}`, board, banker)
	return gametest.Start(t, deal.Rules{}, gametest.Setup{Options: options, Chance: chance})
}

// openRound opens the lowest-numbered cases until the banker calls, and counts them.
func openRound(g *game) (opened int) {
	view := g.View()
	for _, c := range view.Cases {
		if !c.Opened && c.Case != view.OwnCase && g.View().Phase == deal.Opening {
			g.Play(open(c.Case))
			opened++
		}
	}
	return opened
}

func playToLastTwo(g *game) {
	for g.View().Phase == deal.Opening {
		openRound(g)
		g.Play(noDeal)
	}
}

func wantInvalid(t *testing.T, err error, code string) {
	t.Helper()
	if refusal, ok := errors.AsType[*games.Refusal](err); !ok || refusal.Code != code || !refusal.Never {
		t.Errorf("got %#v, want %s as something that can never be right", err, code)
	}
}

func wantEveryCaseShown(t *testing.T, g *game) {
	t.Helper()
	view := g.View()
	for i, c := range view.Cases {
		if want := view.Amounts[g.Turn.Chance.At("cases", len(view.Cases), i)]; c.Case != i+1 || c.Cents != want {
			t.Errorf("place %d shows %+v, want case %d with %v", i, c, i+1, want)
		}
	}
}

// playBot lets the bot finish a game with listed moves.
func playBot[M, F, V any](t *testing.T, g *gametest.Table[M, F, V]) {
	t.Helper()
	for turns := 0; !g.Status().Over; turns++ {
		var move M
		text, _ := g.Bot(g.Turn.Seat)
		if err := json.Unmarshal(text, &move); err != nil || !g.Offers(move) || turns > 40 {
			t.Fatalf("the bot's move %d is %s (%v)", turns, text, err)
		}
		g.Play(move)
	}
}

func TestEveryRoundEndsWithItsOffer(t *testing.T) {
	// The offers were worked out apart from this package, with exact fractions.
	for _, c := range []struct {
		board, currency string
		opens           []int
		mean, show      []games.Cents
	}{
		{"us", "$", []int{6, 5, 4, 3, 2, 1, 1, 1, 1},
			[]games.Cents{170_913_00, 227_783_00, 309_091_00, 406_250_00, 491_667_00, 530_000_00, 562_500_00, 583_333_00, 500_000_00},
			[]games.Cents{19_997_00, 53_757_00, 117_145_00, 218_969_00, 327_942_00, 404_390_00, 504_000_00, 557_667_00, 508_500_00}},
		{"uk", "£", []int{5, 3, 3, 3, 3, 3},
			[]games.Cents{33_274_00, 40_375_00, 51_182_00, 68_125_00, 95_000_00, 125_000_00},
			[]games.Cents{7_753_00, 13_606_00, 21_087_00, 30_929_00, 50_635_00, 85_000_00}},
	} {
		for banker, offers := range map[string][]games.Cents{"mean": c.mean, "show": c.show} {
			t.Run(c.board+"-"+banker, func(t *testing.T) {
				g := start(t, c.board, banker, ascending{})
				g.Play(pick(1))
				for i, opens := range c.opens {
					if view := g.View(); view.Round != i+1 || view.ToOpen != opens || view.Offer != 0 {
						t.Fatalf("round %d starts as %+v", i+1, view)
					}
					opened, view := openRound(g), g.View()
					if opened != opens || view.Offer != offers[i] || len(view.Offers) != i {
						t.Fatalf("round %d opened %d and ends as %+v, want %d and the offer %v", i+1, opened, view, opens, offers[i])
					}
					g.Play(noDeal)
					want := deal.Offer{Round: i + 1, Cents: offers[i], Mean: view.Mean, Prediction: c.show[i]}
					if got := g.View().Offers[i]; got != want {
						t.Fatalf("the offer is kept as %+v, want %+v", got, want)
					}
				}
				if view := g.View(); view.Phase != deal.KeepOrSwap || len(view.Remaining) != 2 || view.Currency != c.currency {
					t.Fatalf("the rounds end as %+v", view)
				}
			})
		}
	}
}

func TestEachEndingPaysAndShowsEveryCase(t *testing.T) {
	firstRound := func(g *game) { openRound(g) }
	for _, c := range []struct {
		name     string
		before   func(*game)
		move     deal.Move
		own      int
		winnings games.Cents
		result   games.Result
	}{
		{"a deal wins the offer", firstRound, take, 1, 170_913_00, games.Won},
		{"keeping wins the player's case", playToLastTwo, keep, 1, 1, games.Won},
		{"swapping wins the other", playToLastTwo, swap, 26, 1_000_000_00, games.Won},
		{"leaving does not take the offer", firstRound, leave, 1, 0, games.Lost},
		{"leaving does not keep the case", playToLastTwo, leave, 1, 0, games.Lost},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := start(t, "us", "mean", ascending{})
			g.Play(pick(1))
			c.before(g)
			remaining := g.View().Remaining
			g.Play(c.move)
			want := games.Status{Over: true, Result: c.result, Score: int64(c.winnings), Ranked: c.move != leave, Variant: "us-mean"}
			if got := g.Status(); got != want {
				t.Errorf("the status is %+v, want %+v", got, want)
			}
			view := g.View()
			if view.Winnings != c.winnings || view.OwnCase != c.own || view.Ending != c.move.Type || view.Offer != 0 ||
				!slices.Equal(view.Remaining, remaining) {
				t.Errorf("the game ends as %+v", view)
			}
			wantEveryCaseShown(t, g)
			g.WantBalance(games.StartingBalance)
		})
	}
}

func TestLeavingBeforePickingShowsEveryCase(t *testing.T) {
	g := start(t, "uk", "show", nil)
	g.Play(leave)
	wantEveryCaseShown(t, g)
}

func TestMovesOutOfTurnAreRefused(t *testing.T) {
	g := start(t, "us", "mean", nil)
	g.WantRefused(open(1), "pick_first")
	g.WantRefused(take, "pick_first")
	g.Play(pick(7), open(1))
	g.WantRefused(pick(8), "already_picked")
	g.WantRefused(open(7), "own_case")
	g.WantRefused(open(1), "already_opened")
	g.WantRefused(take, "no_offer")
	g.WantRefused(noDeal, "no_offer")
	g.WantRefused(keep, "not_last_two")
	openRound(g)
	g.WantRefused(open(20), "offer_waiting")
	g.WantRefused(swap, "not_last_two")
	g.Play(noDeal)
	playToLastTwo(g)
	g.WantRefused(open(26), "keep_or_swap")
	g.WantRefused(take, "no_offer")
}

func TestImpossibleCasesAndOptionsAreInvalid(t *testing.T) {
	g := start(t, "uk", "mean", nil)
	for _, move := range []string{`{"type":"pick","case":0}`, `{"type":"pick","case":23}`, `{"type":"open","case":-1}`} {
		_, err := g.Decide(json.RawMessage(move), g.Turn)
		wantInvalid(t, err, "invalid_case")
	}
	for _, options := range []string{`{"board":"fr"}`, `{"board":""}`, `{"banker":"kind"}`} {
		_, err := games.KindOf(deal.Rules{}).NewTable(json.RawMessage(options))
		wantInvalid(t, err, "invalid_option")
	}
}

// exchanged is ascending with the contents of cases 1 and 26 exchanged.
type exchanged struct{ ascending }

func (exchanged) At(_ string, n, place int) int {
	if place == 0 || place == n-1 {
		return n - 1 - place
	}
	return place
}

func TestNothingGivesAClosedCaseAway(t *testing.T) {
	seen := func(g *game) string {
		return fmt.Sprintf("%v %s %s", g.Facts, g.Table.View(gametest.Player), g.Moves(g.Turn.Seat))
	}
	poor, rich := start(t, "us", "show", ascending{}), start(t, "us", "show", exchanged{})
	both := func(move deal.Move) {
		poor.Play(move)
		rich.Play(move)
		if seen(poor) != seen(rich) {
			t.Fatalf("after %+v a cent in the player's case looks like\n%s\nand a million like\n%s", move, seen(poor), seen(rich))
		}
	}
	both(pick(1))
	for number := 2; number < 26; number++ {
		both(open(number))
		if poor.View().Phase == deal.Offering {
			both(noDeal)
		}
	}
}

func TestAnAuditSeesIntoTheClosedCases(t *testing.T) {
	g := start(t, "uk", "mean", ascending{})
	if got := g.ToCome(ascending{}); !strings.HasPrefix(got, "No case had been picked; case 1 held £0.01; case 2 held £0.10;") {
		t.Errorf("before the pick: %s", got)
	}
	g.Play(pick(3))
	playToLastTwo(g)
	if got, want := g.ToCome(ascending{}), "The player's case, 3, held £0.50; case 22 held £250,000.00."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	var unveiled deal.View
	if err := json.Unmarshal(g.Unveil(gametest.Player, ascending{}), &unveiled); err != nil {
		t.Fatal(err)
	}
	if got := unveiled.Cases[2]; got != (deal.CaseView{Case: 3, Cents: 50}) || g.View().Cases[2].Cents != 0 {
		t.Errorf("the player's case is unveiled as %+v, and then viewed as %+v", got, g.View().Cases[2])
	}
}

func TestTheBotDealsOnlyAboveTheBoardsMean(t *testing.T) {
	const boardMean = 131_477_54
	endings := map[deal.Action]int{}
	for seed := range 20 {
		g := start(t, "us", "show", gametest.Shuffles(fmt.Sprint(seed)))
		playBot(t, g)
		view := g.View()
		endings[view.Ending]++
		for i, offer := range view.Offers {
			if taken := view.Ending == deal.Deal && i == len(view.Offers)-1; taken != (offer.Cents > boardMean) {
				t.Errorf("seed %d: the offer %v was taken: %t", seed, offer.Cents, taken)
			}
		}
		wantEveryCaseShown(t, g)
	}
	if endings[deal.Deal] == 0 || endings[deal.Keep] == 0 || len(endings) != 2 {
		t.Errorf("the games ended %v, want deals and keeps", endings)
	}
}
