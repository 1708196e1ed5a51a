package browsertest_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/internal/replay"
)

// dealView is a game's view as the house has it, once the page has settled.
func dealView[View any](b *browsertest.Browser, game replay.Game) (view View) {
	b.Settle()
	b.House.Check(json.Unmarshal(b.House.Game(game.Player, game.ID).View, &view))
	return view
}

func wantDealAmountsLit(t *testing.T, b *browsertest.Browser, want []games.Cents) {
	t.Helper()
	got := browsertest.Eval[[]games.Cents](b, `[...document.querySelectorAll(".amount:not(.gone)")].map(e => Number(e.dataset.cents))`)
	if !slices.Equal(got, want) {
		t.Fatalf("the amounts lit are %v, want %v", got, want)
	}
}

func wantDealHeadline(t *testing.T, b *browsertest.Browser, currency string, cents games.Cents) {
	t.Helper()
	got := browsertest.Eval[string](b, `document.querySelector(".host strong").textContent.replaceAll(",", "")`)
	if want := currency + strings.TrimSuffix(strings.ReplaceAll(cents.String(), ",", ""), ".00"); got != want {
		t.Fatalf("the host says %s, want %s", got, want)
	}
}

func wantDealCount(t *testing.T, b *browsertest.Browser, selector string, want int) {
	t.Helper()
	if got := browsertest.Eval[int](b, fmt.Sprintf(`document.querySelectorAll(%q).length`, selector)); got != want {
		t.Fatalf("there are %d of %s, want %d", got, selector, want)
	}
}

func TestDealIsPlayedToASwap(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"deal"}`)
	wantDealCount(t, b, ".amounts.low li", 13)
	wantDealCount(t, b, ".amounts.high li", 13)
	wantBoardFits(t, b, "deal-new")
	b.Click(`[data-key="case-7"]`)
	b.Find(`.podium [data-case="7"]`)

	for view := dealView[deal.View](b, game); view.Phase != deal.KeepOrSwap; view = dealView[deal.View](b, game) {
		wantDealAmountsLit(t, b, view.Remaining)
		if view.Phase == deal.Opening {
			b.Click(".floor button")
			continue
		}
		wantDealHeadline(t, b, "$", view.Offer)
		wantDealCount(t, b, ".floor button", 0)
		wantDealCount(t, b, ".past-offers li", view.Round-1)
		if view.Round == 3 {
			wantBoardFits(t, b, "deal-offer")
		}
		b.Click(`[data-key="no_deal"]`)
	}
	b.WantText("Swap for 26")
	wantBoardFits(t, b, "deal-keep-or-swap")
	b.Click(`[data-key="swap"]`)
	wantDealHeadline(t, b, "$", dealView[deal.View](b, game).Winnings)
	b.Find(`.podium .known[data-case="26"]`)
	b.WantText("Case 7 held")
	wantBoardFits(t, b, "deal-won")

	held := browsertest.Eval[struct{ Shown, Derived []string }](b, fmt.Sprintf(`(async () => {
		const [{ derive }, { Chance }, { get, getAll }] = await Promise.all(["games/deal/board", "fair", "api"].map(name => import("/assets/" + name + ".js")));
		const game = await get("/games/%s");
		return derive(new Chance(game.fairness.server_seed, game.fairness.client_seed), game, await getAll("/games/" + game.id + "/replay"));
	})()`, game.ID))
	if len(held.Shown) != 26 || !slices.Equal(held.Shown, held.Derived) {
		t.Errorf("the cases held %v, and the browser derives %v", held.Shown, held.Derived)
	}
	b.Click(`[data-key="again"]`)
	b.WantText("Pick your case")
}

func TestDealIsTakenByKeyboardWithMotion(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"deal","options":{"board":"uk","banker":"show"}}`)
	for !b.Has(`[data-key="case-3"]:focus`) {
		b.Press(kb.Tab)
	}
	for next := 4; next <= 8; next++ {
		b.Motion(next == 4)
		b.Press(kb.Enter)
		b.Find(fmt.Sprintf(`[data-key="case-%d"]:focus-visible`, next))
	}

	b.Motion(true)
	b.Press(kb.Enter)
	b.Until(`document.querySelector(".spotlight") && document.querySelectorAll(".amount.gone").length === 4`)
	b.WantText("The banker is calling…")
	b.Find(`[data-key="no_deal"]:focus-visible`)
	offer := dealView[deal.View](b, game).Offer
	const shift = 8
	b.Do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(shift)))
	b.Press(kb.Enter)
	b.WantText("What is in case 3?")
	b.Find(`[data-key="again"]:focus-visible`)
	wantDealHeadline(t, b, "£", offer)
	wantDealCount(t, b, ".briefcase.known", 17)
	wantDealCount(t, b, ".past-offers .taken", 1)
	wantBoardFits(t, b, "deal-taken")

	b.Visit("/games/" + string(game.ID))
	b.Find(".deal-game .briefcase")
	wantDealCount(t, b, ".deal-game button", 0)
	b.Look("deal-replay")
}

func TestDealTrackerFollowsAShow(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"deal_tracker"}`)
	b.WantText("$131,477.54")
	wantBoardFits(t, b, "tracker-new")
	amount := func(dollars int) string { return fmt.Sprintf(`.amount[data-cents="%d00"]`, dollars) }

	// Both clicks come from one script, so that a slow machine cannot make two taps of a double one.
	browsertest.Eval[bool](b, fmt.Sprintf(`(plate => (plate.click(), plate.click(), true))(document.querySelector(%q))`, amount(1_000_000)))
	b.Find(amount(1_000_000) + `[aria-pressed="true"]`)
	b.WantText("$96,736.64")
	b.Click(amount(1))
	b.Click(amount(1_000_000))
	b.Find(amount(1_000_000) + `[aria-pressed="false"]`)

	b.Click(`input[name="offer"]`)
	b.Press("12,50" + kb.Enter)
	b.Until(`document.querySelector('input[name="offer"]').validationMessage.includes("such as 12,500")`)
	b.Press(strings.Repeat(kb.Backspace, 5))

	b.Narrow()
	for _, round := range []struct {
		opened []int
		offer  string
	}{
		{[]int{75, 400, 5_000, 300_000, 25}, "$17,000"},
		{[]int{5, 750_000, 200, 10_000, 500}, "29000"},
		{[]int{10, 100, 50_000, 750}, "71,500.50"},
		{[]int{500_000, 50, 25_000}, "88,000"},
	} {
		for _, dollars := range round.opened {
			b.Tap(amount(dollars))
		}
		b.WantText("the offer is due")
		b.Tap(`input[name="offer"]`)
		b.Press(round.offer)
		b.Tap(`[data-key="record"]`)
		b.Until(`document.querySelector('input[name="offer"]').value === ""`)
	}
	view := dealView[deal.TrackerView](b, game)
	wantDealAmountsLit(t, b, view.Remaining)
	if len(view.Offers) != 4 || view.Offers[0].Cents != 17_000_00 || view.Offers[2].Cents != 71_500_50 {
		t.Fatalf("the offers recorded are %+v", view.Offers)
	}
	for _, series := range []string{"real", "mean", "predicted"} {
		wantDealCount(t, b, ".offer-chart ."+series+" circle", 4)
	}
	wantBoardFits(t, b, "tracker-offers")

	b.Click(`[data-key="leave"]`)
	b.Click(`dialog [data-key="stop"]`)
	b.WantText("Tracking has ended")
	wantDealCount(t, b, `.amount[aria-disabled="true"]`, 26)
	b.Click(`[data-key="again"]`)
	b.WantText("Round 1: 6 to open")
}
