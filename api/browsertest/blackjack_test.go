package browsertest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/blackjack"
	"github.com/baize/baize/internal/replay"
)

// blackjackTable is a browser that is playing Blackjack.
type blackjackTable struct {
	*browsertest.Browser
	t *testing.T
}

func startBlackjack(t *testing.T) blackjackTable { return blackjackTable{browsertest.Start(t), t} }

func (b blackjackTable) sitStacked(table, deck string) {
	b.t.Helper()
	cards, err := json.Marshal(strings.Fields(deck))
	b.House.Check(err)
	b.Sit(fmt.Sprintf(`{"kind":"blackjack","options":{"table":%q},"practice":{"deck":%s}}`, table, cards))
}

func (b blackjackTable) choose(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.Click(`.blackjack [data-key="` + key + `"]`)
	}
	b.Settle()
}

func (b blackjackTable) texts(selector string) []string {
	b.t.Helper()
	return browsertest.Eval[[]string](b.Browser, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent)`, ".blackjack "+selector))
}

func (b blackjackTable) want(selector string, want ...string) {
	b.t.Helper()
	b.Settle()
	if got := b.texts(selector); !slices.Equal(got, want) {
		b.t.Fatalf("%s shows %q, want %q", selector, got, want)
	}
}

func (b blackjackTable) wantFocus(key string) {
	b.t.Helper()
	b.Settle()
	b.Until(fmt.Sprintf(`document.activeElement.matches('[data-key=%q]:focus-visible')`, key))
}

func (b blackjackTable) view(game replay.Game) (view blackjack.View) {
	b.t.Helper()
	b.House.Check(json.Unmarshal(game.View, &view))
	return view
}

func TestBlackjackShoeIsPlayedIntoTheNextAndAnEmptyWalletRefilled(t *testing.T) {
	b := startBlackjack(t)
	game := b.Sit(`{"kind":"blackjack"}`)
	b.want(".rack button", "10", "20", "50")
	wantBoardFits(t, b.Browser, "blackjack-new")

	at := b.Find(`[data-key="bet-10"]`)
	// The answer waits for the second click, so that a slow machine cannot make two clicks of a double one.
	clicked := make(chan struct{})
	hold := func(w http.ResponseWriter, r *http.Request, site http.Handler) { <-clicked; site.ServeHTTP(w, r) }
	b.Between.Store(&hold)
	b.Do(chromedp.MouseClickXY(at.X, at.Y), chromedp.MouseClickXY(at.X, at.Y))
	close(clicked)
	b.Settle()
	if game = b.House.Game(game.Player, game.ID); game.Version != 2 {
		t.Fatalf("a double click made %d moves", game.Version-1)
	}
	for ; !game.Over; game = b.House.Game(game.Player, game.ID) {
		view := b.view(game)
		if got, want := len(b.texts(".backs .card")), (view.CardsLeft+12)/13; got != want {
			t.Fatalf("%d backs stand for %d cards, want %d", got, view.CardsLeft, want)
		}
		b.choose(map[blackjack.Phase]string{blackjack.Payout: "bet-10", blackjack.Insurance: "decline", blackjack.Playing: "stand"}[view.Phase])
	}

	b.WantText("A new shoe is shuffled")
	b.WantText("That shoe is over. You ")
	b.want(".shoe small", "52 cards")
	b.want(".purse strong", game.Balance.String())
	if result := b.view(game).Hands[0].Result; !b.Has(fmt.Sprintf(`.outcome[data-result=%q]`, result)) {
		t.Errorf("the shuffle hid the last hand's result, %s", result)
	}
	wantBoardFits(t, b.Browser, "blackjack-next-shoe")
	b.wantDerived(game)
	b.choose("bet-10")
	b.want(".shoe small", "48 cards")

	b.Visit("/games/" + string(game.ID))
	b.Find(".blackjack .shoe")
	b.want("button")
	b.Look("blackjack-replay")

	game = b.loseEverything(game.Player)
	b.Visit("/play/blackjack?game=" + string(game.ID))
	b.WantText("Out of money")
	b.want(".purse strong.bad", game.Balance.String())
	wantBoardFits(t, b.Browser, "blackjack-out-of-money")
	b.choose("way-on")
	b.want(".purse strong", "200.00")
	b.want(".rack button", "10", "20", "50")
}

func (b blackjackTable) wantDerived(game replay.Game) {
	b.t.Helper()
	dealt := browsertest.Eval[struct{ Shown, Derived []string }](b.Browser, fmt.Sprintf(`(async () => {
		const [{ derive }, { Chance }, { get, getAll }] = await Promise.all(["games/blackjack/board", "fair", "api"].map(name => import("/assets/" + name + ".js")));
		const game = await get("/games/%s");
		return derive(new Chance(game.fairness.server_seed, game.fairness.client_seed), game, await getAll("/games/" + game.id + "/replay"));
	})()`, game.ID))
	if len(dealt.Shown) < 40 || !slices.Equal(dealt.Shown, dealt.Derived) {
		b.t.Errorf("the shoe showed %v, and the browser derives %v", dealt.Shown, dealt.Derived)
	}
}

// loseEverything settles the player's open shoe, hits every hand until no bet can be paid for, and gives a live shoe.
func (b blackjackTable) loseEverything(player games.PlayerID) replay.Game {
	b.t.Helper()
	open := browsertest.Eval[games.ID](b.Browser, `fetch("/api/v1/games?over=false").then(r => r.json()).then(list => list.items[0].id)`)
	for game := b.House.Game(player, open); ; {
		switch phase := b.view(game).Phase; {
		case game.Over:
			game = b.House.Begin(player, blackjack.Kind, `{}`)
		case phase == blackjack.Playing:
			game = b.House.Play(player, game.ID, `{"type":"hit"}`)
		case len(game.Moves) == 1:
			b.House.Sync()
			return game
		default: // the highest bet, or no insurance
			game = b.House.Play(player, game.ID, string(game.Moves[len(game.Moves)-2]))
		}
	}
}

// wantEdgesQuoted holds the rules dialog to the edges that the admin's overview expects.
func (b blackjackTable) wantEdgesQuoted() {
	for table, edge := range (blackjack.Rules{}).About().Edges {
		quoted := browsertest.Eval[string](b.Browser, fmt.Sprintf(`import("/assets/games/blackjack/rules.js").then(({ tables }) => tables.%s.edge)`, table))
		if want := fmt.Sprintf("%.2f%%", edge); quoted != want {
			b.t.Errorf("the rules of the %s table quote an edge of %s, want %s", table, quoted, want)
		}
	}
}

func TestBlackjackInsuranceSplitsAndADouble(t *testing.T) {
	b := startBlackjack(t)
	b.sitStacked("vegas", "8S AH 8D 7C  8H 8C 3S KD  6D 4H 9C  TS  5C 2D 2H AS")
	b.want(".rack button", "5", "10", "25", "50", "100")
	b.Click(`input[name="bet"]`)
	b.Press("25" + kb.Enter)
	b.want(".choices button", "Insure for 12.50", "No insurance")
	b.wantEdgesQuoted()
	wantBoardFits(t, b.Browser, "blackjack-insurance")

	b.choose("insure")
	b.WantText("The insurance is lost")
	b.want(".choices button", "Hit", "Stand", "Double", "Split", "Surrender")
	wantBoardFits(t, b.Browser, "blackjack-actions")
	b.choose("split", "split", "split", "double")
	b.want(`.spot[aria-current="true"] .points`, "14")
	b.want(".purse strong.amber", "62.50")
	wantBoardFits(t, b.Browser, "blackjack-four-hands")

	b.Narrow()
	for _, key := range []string{"hit", "hit", "stand", "hit", "hit", "hit", "stand"} {
		b.Tap(`[data-key="` + key + `"]`)
	}
	b.want(".points", "18", "21", "27", "18", "18")
	b.want(".outcome", "Win", "Busted", "Push", "Push")
	b.want(".change.good", "This hand +12.50")
	wantBoardFits(t, b.Browser, "blackjack-settled")
}

func TestBlackjackByKeyboardWithMotion(t *testing.T) {
	b := startBlackjack(t)
	b.sitStacked("vegas", "TS 9H 2D 7C 5S KH  TD TC 6D 9S")
	b.Motion(true)
	// Notes how many cards were down each time that the funds or the result changed.
	browsertest.Eval[bool](b.Browser, `(window.seen = new Map(), new MutationObserver(() => {
		const state = [".outcome", "#funds"].map(part => document.querySelector(part)?.textContent ?? "").join("|");
		if (!seen.has(state)) seen.set(state, document.querySelectorAll(".fan .card:not(.back)").length);
	}).observe(document.body, { subtree: true, childList: true }), true)`)

	for !browsertest.Eval[bool](b.Browser, `document.activeElement.dataset.key === "bet-100"`) {
		b.Press(kb.Tab)
	}
	b.Press(kb.Enter)
	b.WantText("Dealing…")
	b.wantFocus("hit")
	b.Press(kb.Enter)
	b.wantFocus("hit")
	b.Press(kb.Tab + kb.Enter)
	b.wantFocus("bet-100")
	b.want(".outcome", "Win")
	b.want(`[role="status"]`, "Player: 10 of spades, 2 of diamonds, 5 of spades, 17. Win. Dealer: 9 of hearts, 7 of clubs, king of hearts, 26. Funds 300.00.")
	for state, cardsDown := range browsertest.Eval[map[string]int](b.Browser, `Object.fromEntries(seen)`) {
		if (strings.Contains(state, "Win") || strings.Contains(state, "300")) && cardsDown < 6 {
			t.Errorf("%q showed with %d of 6 cards down", state, cardsDown)
		}
	}
	wantBoardFits(t, b.Browser, "blackjack-win")

	b.Motion(false)
	b.Press(kb.Tab + "300" + kb.Enter)
	b.wantFocus("hit")
	b.Press(kb.Tab + kb.Enter)
	b.wantFocus("way-on")
	b.want(".outcome", "Lose")
	b.want(".choices > *", "Out of money. A practice purse cannot be refilled.", "New game")
	b.Press(kb.Enter)
	b.want(".purse strong", "200.00")
}
