package browsertest_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/gametest"
)

// sharedShoe is a table that a friend has opened, with the browser in seat 2.
type sharedShoe struct {
	blackjackTable
	id     games.ID
	friend games.PlayerID
}

func joinSharedShoe(t *testing.T) sharedShoe {
	s := sharedShoe{blackjackTable: startBlackjack(t)}
	s.friend = s.House.Join()
	s.House.Check(s.House.Accounts.SetName(t.Context(), s.friend, "<i>Maple</i>"))
	s.id = s.House.Begin(s.friend, blackjack.TableKind, `{"seats":3,"turn_seconds":120}`).ID
	s.ExpectError("401") // a stranger's page asks who they are
	s.Visit("/tables/" + string(s.id))
	s.Click(`[data-key="sit"]`)
	s.Find(`[data-key="bet-10"]`)
	return s
}

func (s sharedShoe) view() (view blackjack.TableView) {
	s.House.Sync()
	s.House.Check(json.Unmarshal(s.House.Game(s.friend, s.id).View, &view))
	return view
}

// standOut has both decline and stand until the round is settled, and checks that the board shows its cards.
func (s sharedShoe) standOut(press func(selector string)) {
	s.t.Helper()
	view := s.view()
	for ; view.Phase != blackjack.Payout; view = s.view() {
		move := "stand"
		if view.Phase == blackjack.Insurance {
			move = "decline"
		}
		if !view.Seats[1].Awaited { // the browser answers first, so that it never presses on a view that is out of date
			s.House.Play(s.friend, s.id, fmt.Sprintf(`{"type":%q}`, move))
			continue
		}
		button := fmt.Sprintf(`[data-key=%q]`, move)
		press(button)
		s.Until(fmt.Sprintf(`!document.querySelector(%q)`, button))
		s.Settle()
	}
	s.Find(`[data-key="bet-again"]`)
	want := cards.Join(slices.Concat(view.Dealer.Cards, view.Seats[0].Hands[0].Cards, view.Seats[1].Hands[0].Cards))
	s.Until(fmt.Sprintf(`[...document.querySelectorAll(".fan .card")].map(card => card.dataset.card).join(" ") === %q`, want))
	s.want(".purse strong", s.House.Balance(view.Seats[1].Player).String())
}

func (s sharedShoe) pressByKeys(selector string) {
	s.Find(selector)
	for range 20 {
		if browsertest.Eval[bool](s.Browser, fmt.Sprintf(`document.activeElement.matches(%q)`, selector)) {
			s.Press(kb.Enter)
			return
		}
		s.Press(kb.Tab)
	}
	s.t.Fatalf("Tab does not reach %s", selector)
}

// derives reports whether the browser's check passes, once a script has altered the list `facts`.
func (s sharedShoe) derives(alter string) bool {
	dealt := browsertest.Eval[struct{ Shown, Derived []string }](s.Browser, fmt.Sprintf(`(async () => {
		const [{ derive }, { Chance }, { get, getEvents }] = await Promise.all(["games/blackjack_table/board", "fair", "api"].map(name => import("/assets/" + name + ".js")));
		const game = await get("/games/%s");
		const facts = (await getEvents(game.id)).flatMap(frame => frame.facts);
		const all = type => facts.filter(fact => fact.type === type);
		%s;
		return derive(new Chance(game.fairness.server_seed, game.fairness.client_seed), game, [{ facts }]);
	})()`, s.id, alter))
	if len(dealt.Shown) < 12 {
		s.t.Errorf("two rounds show only %v", dealt.Shown)
	}
	return slices.Equal(dealt.Shown, dealt.Derived)
}

func TestTwoShareABlackjackShoe(t *testing.T) {
	s := joinSharedShoe(t)
	s.want(`[data-seat="1"] bdi`, "<i>Maple</i>")
	s.want(".seat.free", "Seat 3: Free seat")
	wantBoardFits(t, s.Browser, "shared-blackjack-first-bet")

	// The friend's bet comes while the amount is half typed.
	s.Click(`[name="bet"]`)
	s.Press("1")
	s.House.Play(s.friend, s.id, `{"type":"bet","cents":1000}`)
	s.Find(".call .turn-clock")
	s.Press("7" + kb.Enter)
	s.Find(".own .card")
	s.standOut(s.pressByKeys)
	if said := s.texts(`[role="status"]`)[0]; !strings.HasPrefix(said, "Bet 17: ") || !strings.Contains(said, "In all, ") {
		t.Errorf("a screen reader is told %q", said)
	}
	wantBoardFits(t, s.Browser, "shared-blackjack-settled")

	s.Narrow()
	s.Motion(true)
	s.House.Play(s.friend, s.id, `{"type":"bet","cents":1000}`)
	s.Find(".own.old .card")
	s.Tap(`[data-key="bet-again"]`)
	s.Find(".own:not(.old) .card")
	s.standOut(s.Tap)
	s.want(".own .casino-chip", "Bet 17")

	s.Visit("/healthz")
	s.House.Play(s.friend, s.id, `{"type":"leave"}`)
	s.House.Play(s.view().Seats[0].Player, s.id, `{"type":"leave"}`)
	s.House.Sync()
	s.Visit("/games/" + string(s.id) + "#v=4")
	s.Find(`[data-seat="2"] .card`)
	s.Look("shared-blackjack-replay")
	if !s.derives(`facts.unshift({ type: "sat" }); facts.push({ type: "sat", client_seed: "late" })`) {
		t.Error("the check fails an honest shoe")
	}
	for fault, alter := range map[string]string{
		"a dropped seed":     `delete all("sat")[1].client_seed`,
		"seeds out of order": `const [a, b] = all("sat"); [a.client_seed, b.client_seed] = [b.client_seed, a.client_seed]`,
		"another hole card":  `const [hole] = all("hole_shown"); hole.card = hole.card === "AS" ? "KS" : "AS"`,
		// Both rounds are altered, since one could deal both seats the same cards.
		"seats dealt out of order": `for (const fact of all("card_shown")) fact.seat &&= 3 - fact.seat`,
	} {
		if s.derives(alter) {
			t.Errorf("the check passes %s", fault)
		}
	}
}

func TestSevenBlackjackSeatsFitAPhone(t *testing.T) {
	names := []string{"Maple", "Bartholomew the Unready", "Ines", "Priya", "Kofi", "Ines", "Wen", "Noor"}
	g := gametest.Start(t, blackjack.TableRules{}, gametest.Setup{
		Options: `{"seats":7}`,
		Deck:    "8S 9H AS 7C 2D TH 5C 6D  8H 9D KD 7D 3S 6S 4H TC  8D 8C 3H KS TD 2C 5D 9S  2H 4C 4S JC  7H 7S 4D TS 2S",
	})
	type sitter struct {
		Player games.PlayerID `json:"player"`
		Name   string         `json:"name"`
	}
	players := []sitter{{gametest.Player, names[0]}}
	for i, name := range names[1:] {
		players = append(players, sitter{games.PlayerID(fmt.Sprint("p_000", i+2)), name})
	}
	play := func(seat int, actions string) {
		for action := range strings.FieldsSeq(actions) {
			move := blackjack.TableMove{Type: blackjack.Action(action)}
			if move.Type == blackjack.Bet {
				move.Cents = games.Cents(seat) * 5_00
			}
			g.As(players[seat-1].Player).Play(move)
		}
	}
	b := joinSharedShoe(t)
	// No table of the house's can have a stacked deck, so its page draws this one.
	show := func(name string) {
		g.As(players[3].Player)
		scene := fmt.Sprintf(`{ view: %s, moves: %s, players: %s, viewer: %q, balance: %d, facts: [], id: "stacked", version: performance.now() }`,
			jsonOf(t, g.View()), jsonOf(t, g.Moves(g.Turn.Seat)), jsonOf(t, players), g.Turn.Player, g.Turn.Balance)
		browsertest.Eval[bool](b.Browser, `import("/assets/games/blackjack_table/board.js").then(async ({ mount }) => {
			await (window.board ??= mount(document.querySelector(".felt"), {})).draw(`+scene+`);
			return true;
		})`)
		wantBoardFits(t, b.Browser, "shared-blackjack-"+name)
	}

	for seat := 2; seat <= 7; seat++ {
		play(seat, "sit")
	}
	for _, seat := range []int{1, 2, 3, 5, 6} {
		play(seat, "bet")
	}
	show("betting")
	play(7, "bet")
	play(4, "bet")
	play(1, "split split split stand stand stand hit stand")
	play(2, "split stand hit hit hit")
	play(6, "leave")
	play(8, "sit")
	show("turn")
	browsertest.Eval[bool](b.Browser, `board.point({ type: "split" }), true`)
	b.want(".hinted", "Split")
	play(4, "split split")
	show("splits")
	b.want(`[data-seat="6"] > .unseen`, "Seat 6: \u2068Ines #0006\u2069. Left · \u2068Noor\u2069 is next. Bet 30: 10 of hearts, 6 of spades, 16.")
	for g.View().Phase == blackjack.Playing {
		g.PlayDue()
	}
	show("results")
}

func jsonOf[T any](t *testing.T, value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
