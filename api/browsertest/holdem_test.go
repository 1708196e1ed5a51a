package browsertest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/cards"
	"github.com/baize/baize/games/holdem"
)

// pokerTable is a table at which the browser has the last seat. The test plays the others.
type pokerTable struct {
	desk
	id  games.ID
	own games.PlayerID
}

var pokerNames = []string{"<i>Maple</i>", "Birch", "Rowan of the long name", "Alder", "Hazel", "Willow", "Cedar", "Aspen"}

func sitAtPoker(t *testing.T, others int, options string) pokerTable {
	p := pokerTable{desk: desk{browsertest.Start(t), t}}
	for i, name := range pokerNames[:others] {
		player := p.House.Join()
		p.House.Check(p.House.Accounts.SetName(t.Context(), player, name))
		if i == 0 {
			p.id = p.House.Begin(player, holdem.Kind, options).ID
		} else {
			p.House.Play(player, p.id, `{"type":"sit"}`)
		}
	}
	p.House.Sync()
	p.ExpectError("412") // a press that another player's move overtakes is sent again
	p.Visit("/tables/" + string(p.id))
	p.own = p.sitDown(p.id)
	return p
}

func (p pokerTable) view() (view holdem.View) {
	p.House.Check(json.Unmarshal(p.House.Game(p.own, p.id).View, &view))
	return view
}

func (p pokerTable) deal() {
	p.t.Helper()
	p.House.Wait(4 * time.Second)
	p.wantIn(".level", fmt.Sprintf("Hand %d ", p.view().Hand))
}

// act makes moves for whoever has the turn: "call", or "raise 600".
func (p pokerTable) act(moves ...string) {
	for _, move := range moves {
		text := fmt.Sprintf(`{"type":%q}`, move)
		if to, isRaise := strings.CutPrefix(move, "raise "); isRaise {
			text = `{"type":"raise","to":` + to + `}`
		}
		p.House.Play(p.view().Turn, p.id, text)
	}
}

// allIn has everyone put in all their chips.
func (p pokerTable) allIn() {
	for view := p.view(); view.InPlay; view = p.view() {
		moves := p.House.Game(view.Turn, p.id).Moves
		fold := slices.IndexFunc(moves, func(move json.RawMessage) bool { return string(move) == `{"type":"fold"}` })
		p.House.Play(view.Turn, p.id, string(moves[fold-1]))
	}
}

// wantMoves waits until the browser's player has made just these moves since sitting down, each with a seed of its own.
func (p pokerTable) wantMoves(want ...string) {
	p.t.Helper()
	p.Until(fmt.Sprintf(`document.querySelector('.felt[aria-busy="false"]') && (() => {
		const request = new XMLHttpRequest();
		request.open("GET", "/api/v1/games/%s/replay?limit=1000&without_views=true", false);
		request.send();
		const moves = JSON.parse(request.response).items.filter(({ by }) => by === %q).map(({ move }) => move);
		const seeds = new Set(moves.map(move => move.client_seed).filter(Boolean));
		return seeds.size === moves.length && moves.slice(1).map(({ type, to }) => to ? type + " " + to : type).join() === %q;
	})()`, p.id, p.own, strings.Join(want, ",")))
}

func (p pokerTable) wantCards(selector string, want []cards.Card) {
	p.t.Helper()
	codes := strings.Fields(cards.Join(want))
	slices.Sort(codes)
	p.Until(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(card => card.dataset.card).sort().join() === %q`, selector, strings.Join(slices.Compact(codes), ",")))
}

// keyDown presses a key as a keyboard does, so that a page which takes it for a shortcut keeps it from being typed.
func (p pokerTable) keyDown(key string, held bool) {
	_, err := chromedp.Call(p.Context, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: key, AutoRepeat: &held})
	p.House.Check(err)
}

func (p pokerTable) wantAmount(want string) {
	p.t.Helper()
	p.Until(fmt.Sprintf(`document.querySelector('[name="amount"]')?.value === %q`, want))
}

// wantFit checks that on a phone, held either way, the page does not scroll and nothing on the table covers anything else.
func (p pokerTable) wantFit(name string) {
	p.t.Helper()
	p.Look(name)
	for _, size := range [][2]int64{{360, 740}, {360, 640}, {740, 360}} {
		wantBoardFitsIn(p.t, p.Browser, fmt.Sprintf("%s-%dx%d", name, size[0], size[1]), size[0], size[1])
		faults := browsertest.Eval[[]string](p.Browser, `(() => {
			const parts = [...document.querySelectorAll(".holdem :is(.plate, .hole, .bet, .pots, .board .card, .bar, .controls button)")].filter(e => e.checkVisibility());
			const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
			const { scrollWidth, scrollHeight } = document.documentElement;
			return [
				(scrollWidth > innerWidth || scrollHeight > innerHeight) && "the page is " + scrollWidth + " by " + scrollHeight,
				...parts.flatMap((e, at) => parts.slice(0, at).map(other => meet(e.getBoundingClientRect(), other.getBoundingClientRect()) && e.className + " covers " + other.className)),
			].filter(Boolean);
		})()`)
		if len(faults) > 0 {
			p.t.Errorf("%s, at %v: %q", name, size, faults)
		}
	}
	p.Wide()
}

func TestHoldemIsOpenedInChipsAndFilledWithBots(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.ExpectError("401")
	d.Visit("/play/holdem")
	d.fillIn("big_blind", "0.25"+kb.Enter)
	d.Until(`document.querySelector('[name="big_blind"]').validationMessage.includes("must halve exactly")`)
	d.fillIn("big_blind", "0.50")
	d.fillIn("buy_in", "0.75"+kb.Enter)
	d.Until(`document.querySelector('[name="buy_in"]').validationMessage.includes("from 1.00 to 5,000.00")`)
	d.Look("holdem-open")
	d.fillIn("buy_in", "40"+kb.Enter)
	id := d.tableID("")
	d.wantIn(".level", "Blinds 0.25/0.50", "Buy-in 40")
	d.wantIn(".funds", "160.00")

	d.press("bots")
	d.press("fill-seats")
	d.Until(`!document.querySelector("dialog") && document.querySelectorAll(".plate").length === 6`)
	d.wantIn(`[data-seat="6"]`, "(bot)")
	d.press("bots")
	d.press("remove-bot")
	d.wantIn("dialog", "This table has 4 bots.")
	d.Press(kb.Escape)
	d.wantIn(".seat.free", "Free seat")
	pokerTable{desk: d}.wantFit("holdem-bots")

	d.press("leave-table")
	d.wantIn("dialog", "Your stack of 40.00 goes back to your wallet.")
	d.press("confirm")
	d.wantIn(".funds", "200.00")
	d.wantIn("#table-end", "This game is over.")
	if opener := d.House.Game("", id).Players[0]; opener.Seat != 0 {
		t.Errorf("the opener still has seat %d", opener.Seat)
	}
}

func TestHoldemRaisesAreSizedByPresetSliderAndKeys(t *testing.T) {
	p := sitAtPoker(t, 2, `{"seats":3,"turn_seconds":120}`)
	p.deal()
	p.wantCards(".own .card", p.view().YourCards)
	p.wantIn("#turn", "Maple")
	p.act("raise 300", "call")
	p.wantIn("#turn", "Your turn.")
	p.wantNoMarkup()

	// The pot is 7.00 and a call costs 2.00, so a raise of the pot is to 3.00 and 9.00 more.
	for preset, want := range map[string]string{"preset-1": "7.50", "preset-2": "10", "preset-3": "12", "preset-4": "100"} {
		p.press(preset)
		p.wantAmount(want)
	}
	browsertest.Eval[bool](p.Browser, `document.querySelector('.amount [type="range"]').focus(), true`)
	p.Press(kb.Home + kb.ArrowRight)
	p.wantAmount("5.50")
	p.keyDown("r", false)
	p.Press("4" + kb.Enter)
	p.Until(`document.querySelector('[name="amount"]').validationMessage === "The amount must be from 5.00 to 100.00."`)

	// Another player's aside comes while the amount is half typed.
	p.keyDown("r", false)
	p.Press("1")
	p.House.Play(p.view().Seats[0].Player, p.id, `{"type":"sit_out"}`)
	p.Press("2.5" + kb.ArrowUp + kb.Enter)
	p.wantMoves("raise 1350")
	p.act("call", "call", "check")

	p.Find(`[data-key="check"]`)
	p.Press("f")
	p.wantIn("dialog", "It costs nothing to stay in the hand.")
	p.Press(kb.Enter)
	p.wantMoves("raise 1350", "check")
	p.act("raise 200", "fold")
	p.wantIn(`[data-key="call"]`, "Call 2")

	// The key is still down when the next turn comes.
	p.keyDown("c", false)
	p.Find(`[data-key="check"]`)
	p.keyDown("k", true)
	p.wantMoves("raise 1350", "check", "call")
	p.Press("k")
	p.wantMoves("raise 1350", "check", "call", "check")
	p.act("raise 200")
	p.Find(`[data-key="call"]`)
	p.press("leave-table")
	p.wantIn("dialog", "Your stack of 84.50 goes back to your wallet.", "the 15.50 that you have put in stays in the pot")
	p.press("cancel")
	p.Press("f")

	p.press("show")
	p.press("top_up")
	p.wantIn(".own .stack-size", "100.00")
	p.wantIn("#turn", "Waiting for the others.")
	p.press("sit_out")
	p.wantIn(".idle", "You are sitting out")
	p.press("sit")
	p.wantMoves("raise 1350", "check", "call", "check", "fold", "show", "top_up", "sit_out", "sit")
}

func TestHoldemMovesInAdvanceLastOnlyWhileTheBetStands(t *testing.T) {
	p := sitAtPoker(t, 2, `{"seats":3,"turn_seconds":120}`)
	choose := func(plan string) {
		t.Helper()
		p.Click(fmt.Sprintf(`[data-plan=%q]`, plan))
		p.Find(fmt.Sprintf(`[data-plan=%q][aria-pressed="true"]`, plan))
	}
	p.deal()
	choose("check")
	p.act("raise 200")
	p.Until(`document.querySelector('[data-plan="call"]') && !document.querySelector('[aria-pressed="true"]')`)
	choose("call")
	p.act("raise 600")
	p.wantIn(`[data-key="call"]`, "Call 5")
	p.wantMoves()
	p.press("call")
	p.wantMoves("call")
	p.act("call")

	choose("check")
	p.act("check")
	p.wantMoves("call", "check")
	p.act("check")
	p.Until(`document.querySelectorAll(".board .card").length === 4`)
	choose("check_or_fold")
	p.act("raise 100")
	p.wantMoves("call", "check", "fold")
	p.act("fold")

	// Now the browser has the small blind. What it chooses for a hand that ends first is not played in the next.
	p.deal()
	p.act("call")
	p.press("call")
	p.wantMoves("call", "check", "fold", "call")
	p.act("check")
	p.press("check")
	choose("check_or_fold")
	p.act("fold", "fold")
	p.deal()
	p.Find(`[data-key="call"]`)
	p.wantMoves("call", "check", "fold", "call", "check")
}

func TestALateHoldemMoveIsMadeOnlyAgainstTheSameBet(t *testing.T) {
	p := sitAtPoker(t, 1, `{"seats":3,"turn_seconds":10}`)
	p.deal()
	other := p.view().Seats[0].Player
	pressLate := func(key string, meanwhile func()) {
		arrived, release := make(chan struct{}), make(chan struct{})
		defer close(release)
		var seen atomic.Bool
		p.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
			if strings.HasSuffix(r.URL.Path, "/moves") && !seen.Swap(true) {
				close(arrived)
				<-release
			}
			site.ServeHTTP(w, r)
		}))
		p.press(key)
		<-arrived
		meanwhile()
	}
	p.act("raise 200")
	pressLate("call", func() { p.House.Play(p.House.Join(), p.id, `{"type":"sit"}`) })
	p.wantMoves("call")

	pressLate("raise", func() {
		p.House.Wait(10 * time.Second)
		p.House.Play(other, p.id, `{"type":"raise","to":100}`)
	})
	p.WantText("Your last press was not made")
	p.wantMoves("call")

	// The answer to a move is lost, and the table moves on before it is sent again. Its seed is still found.
	var lost atomic.Bool
	p.ExpectError("502")
	p.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/moves") || lost.Swap(true) {
			site.ServeHTTP(w, r)
			return
		}
		site.ServeHTTP(httptest.NewRecorder(), r)
		p.House.Play(other, p.id, `{"type":"show"}`)
		w.WriteHeader(http.StatusBadGateway)
	}))
	p.press("fold")
	p.wantMoves("call", "fold")
	p.deal()
	p.wantIn("#deck-mark", "Cards checked", "with your seed")
}

func TestNinePlayHoldemToAShowdownWithSidePots(t *testing.T) {
	p := sitAtPoker(t, 8, `{"seats":9,"turn_seconds":120}`)
	axe := axeSource(t)
	p.deal()
	// The first hand leaves the stacks uneven.
	p.act("raise 1000", "call", "raise 3050", "call", "fold")
	p.Find(`[data-key="call"]`)
	p.wantFit("holdem-turn")
	p.wantAxePasses(axe, "a turn")
	p.Narrow()
	p.Tap(`[data-key="fold"]`)
	p.wantMoves("fold")
	p.act("fold", "fold", "fold", "fold", "fold", "raise 100", "fold")
	folded := p.view().YourCards

	p.deal()
	p.act("raise 200")
	p.Find(`[data-plan="call"]`)
	p.wantFit("holdem-waiting")
	p.allIn()
	result := p.view().Result
	var best []cards.Card
	for _, seat := range result.Seats {
		p.wantCards(fmt.Sprintf(`[data-seat="%d"] .card`, seat.Seat), seat.Cards)
		if slices.Contains(result.Pots[0].Winners, seat.Seat) {
			best = append(best, seat.Best...)
			p.wantIn(".line", " with ")
		}
	}
	p.wantCards(".felt .winning", best)
	p.wantIn(".pots", "Main 625.50", "Side 1 164")
	p.wantIn("#deck-mark", "Cards checked", "with your seed")
	p.wantFit("holdem-showdown")
	p.wantAxePasses(axe, "a showdown")
	p.press("pots")
	for i, pot := range result.Pots[1:] {
		p.wantIn("dialog", fmt.Sprintf("Side pot %d: %v", i+1, pot.Cents))
	}
	p.Press(kb.Escape)
	p.Until(`!document.querySelector("dialog")`)

	p.Press("l")
	p.wantIn("#past-hand", "Hand 2", "Main pot: 625.50", "River", "calls, all-in.")
	p.Look("holdem-last-hand")
	p.wantAxePasses(axe, "the last hand")
	p.press("earlier")
	p.wantIn("#past-hand", "Hand 1", "raises to 30.50", "bets 1.00")
	p.wantCards("#past-hand td .card", folded)
	if file := browsertest.Eval[string](p.Browser, `fetch(document.querySelector('[data-key="phh"]').href).then(answer => answer.text())`); strings.Count(file, `variant = "NT"`) != 2 {
		t.Errorf("the file of hands is %q", file)
	}

	// The replay goes hand by hand, with the viewer's own cards. Staff see only those that were shown.
	p.Visit("/games/" + string(p.id))
	p.Resize(360, 740)
	p.Until(`document.querySelector(".felt")?.getBoundingClientRect().bottom < innerHeight`)
	p.Wide()
	p.press("check")
	p.wantIn(".findings", "You were shown 28 cards in 2 hands.", "In 2 hands, the shuffle has a seed that this browser sent")
	p.Look("holdem-replay")
	p.wantAxePasses(axe, "the replay")
	p.press("previous-hand")
	p.wantCards(".felt .hole .card:not(.back)", folded)
	p.press("next-hand")
	p.wantIn(".level", "Hand 2 ")
	p.wantIn(".replay-story", "The pause was over.", "A hand is dealt, with blinds of 0.50/1", "posts a blind of 0.50")
	staff := desk{p.Another(), t}
	staff.SignIn()
	staff.Visit("/admin/games/" + string(p.id))
	staff.fillIn("hand", "1"+kb.Enter)
	staff.wantIn(".level", "Hand 1 ")
	staff.Until(`document.querySelectorAll(".hole .back").length === 18`)
	staff.press("hand-end")
	staff.wantIn(".line", "wins")
	staff.Until(`/Big blind\s+1\.00/.test(document.body.innerText) && !document.body.innerText.includes("Level hands")`)
}

func TestAHoldemTournamentEndsInPlaces(t *testing.T) {
	p := sitAtPoker(t, 2, `{"seats":4,"tournament":true,"level_hands":1,"turn_seconds":120}`)
	p.Motion(true)
	p.skipWaits(2500) // the last look at the cards
	seats := p.view().Seats
	p.House.Play(seats[0].Player, p.id, `{"type":"start"}`)
	p.deal()
	p.wantIn(".level", "Hand 1 · 0.50/1", "1/2 from hand 2")
	p.Until(`document.getAnimations().length === 0`)
	p.wantFit("holdem-tournament")
	p.House.Play(seats[1].Player, p.id, `{"type":"leave"}`)
	p.wantIn(`[data-seat="2"]`, "3rd")
	p.press("places")
	p.wantIn("dialog", "Still in", "3rd")
	p.Press(kb.Escape)
	p.press("leave-table")
	p.wantIn("dialog", "You go out of the tournament in 2nd place")
	p.press("cancel")

	for p.allIn(); !p.House.Game("", p.id).Over; p.allIn() {
		p.deal()
	}
	place := map[int]string{1: "1st of 3", 2: "2nd of 3"}[p.House.Game("", p.id).Players[2].Place]
	p.wantIn("#table-end", "You finished "+place, "Birch", "3rd")
	p.Until(`document.querySelectorAll(".hole .card:not(.back)").length === 4 && !document.querySelector("#table-news").textContent`)
	p.Look("holdem-tournament-end")
	p.Visit("/history")
	p.wantIn("#page table", "Tournament", place)
	p.wantIn("#news", "You finished "+place+" in your Hold'em tournament.")
	p.Look("holdem-history")
}

func TestAnAllInTellsNoResultBeforeItsLastCard(t *testing.T) {
	p := sitAtPoker(t, 1, `{"seats":2,"tournament":true,"turn_seconds":120}`)
	p.Motion(true)
	p.deal()
	p.act("raise 10000")
	p.Find(`[data-key="call"]`)
	browsertest.Eval[bool](p.Browser, `window.seen = new Set(), new MutationObserver(() => {
		const count = (selector) => document.querySelectorAll(selector).length;
		const stacks = [...document.querySelectorAll(".stack-size")].map(stack => stack.textContent);
		const toldResult = count(".won, .winning, .idle, #table-end, .turn-clock:not([hidden])") > 0 || stacks.some(stack => stack !== "All-in");
		if (count(".hole .card:not(.back)") === 4) seen.add(count(".board .card") + (toldResult ? " and the result" : ""));
	}).observe(document.body, { childList: true, subtree: true }), true`)
	p.press("call")
	p.Find(".won")
	if seen := browsertest.Eval[string](p.Browser, `[...seen].join(", ")`); seen != "0, 3, 4, 5 and the result" {
		t.Errorf("with both hands face up, the board had %s", seen)
	}
}

func TestAShowdownNamesTheWinningHandAndItsKicker(t *testing.T) {
	b := browsertest.Start(t)
	b.Visit("/play/holdem")
	// The first hand of each showdown wins it.
	for showdown, want := range map[string]string{
		"9C AH 4D KS 7C, AD KS 9C 7C 3H":                 "AK974 with ace high, four kicker",
		"QC KD AH KS 9C, TC TD AH KS 9C":                 "KKAQ9 with a pair of kings",
		"JH AS 6D AH 7H, TS 9H AS AH 7H":                 "AAJ76 with a pair of aces, jack kicker",
		"AS AH KD QC 7H, AS AH JD 9C 7H, AS AH KC JC 7H": "AAKQ7 with a pair of aces, queen kicker",
		"AS AH KD QC 7H, AS AH KC QD 7H":                 "AAKQ7 with a pair of aces",
		"6H 2H 6S 2S TD":                                 "6622T with two pair, sixes and twos",
		"AS 7H 7D 2C 7S":                                 "777A2 with three sevens",
		"5H 3H AS 2S 4H":                                 "5432A with a straight, five high",
		"2H 9H QH 4H 5H":                                 "Q9542 with a flush, queen high",
		"AS 3H AD 3C 3S":                                 "333AA with a full house, threes over aces",
		"AS JH JD JC JS":                                 "JJJJA with four jacks",
	} {
		var seats []holdem.HandSeat
		pot := holdem.Pot{Winners: []int{1}}
		for i, text := range strings.Split(showdown, ", ") {
			five, err := cards.Parse(text)
			b.House.Check(err)
			rank, _ := holdem.Best(five)
			seats, pot.Seats = append(seats, holdem.HandSeat{Seat: i + 1, Best: five, Holds: rank.Category().String()}), append(pot.Seats, i+1)
		}
		given, err := json.Marshal([]any{pot, seats})
		b.House.Check(err)
		got := browsertest.Eval[string](b, fmt.Sprintf(`import("/assets/games/holdem/holding.js").then(({ inOrder, wonWith }) => {
			const [pot, seats] = %s;
			return inOrder(seats[0].best).map(code => code[0]).join("") + wonWith(pot, seats);
		})`, given))
		if got != want {
			t.Errorf("%s is %q, want %q", showdown, got, want)
		}
	}
}

func TestATournamentSaysWhatItIsAndAsksBeforeItStarts(t *testing.T) {
	p := sitAtPoker(t, 2, `{"seats":4,"tournament":true}`)
	p.wantIn(".idle", "or when", "Maple")
	watcher := desk{p.Another(), t}
	watcher.Visit("/tables/" + string(p.id))
	watcher.wantIn(".idle", "This is a tournament. A seat costs no chips.")

	p.House.Play(p.view().Seats[0].Player, p.id, `{"type":"leave"}`)
	p.wantIn(".idle", "or when you start it.")
	p.wantIn("#turn", "Waiting for the others.")
	p.press("start")
	p.wantIn("dialog", "Nobody can sit down once")
	p.press("cancel")
	p.wantMoves()
	p.press("start")
	p.Click(`dialog [data-key="start"]`)
	p.wantMoves("start")
	p.Until(`!document.querySelector("dialog")`)
	watcher.wantIn(".idle", "This tournament has started")
}

func TestAPlayerWhoWasSatOutComesBackInTheirTurn(t *testing.T) {
	p := sitAtPoker(t, 1, `{"seats":2,"turn_seconds":10}`)
	p.deal()
	p.act("call")
	p.House.Wait(10 * time.Second)
	p.House.Wait(10 * time.Second)
	p.act("check")
	p.wantIn(".own .deed", "Sitting out")

	// The note of the time-out and a notice share the top of a phone.
	p.Find("#table-news p")
	browsertest.Eval[bool](p.Browser, `import("/assets/dom.js").then(({ notice }) => Boolean(notice("Reconnecting", 0)))`)
	for _, size := range [][2]int64{{360, 740}, {740, 360}} {
		p.Resize(size[0], size[1])
		p.Until(`document.querySelector("#notices p").getBoundingClientRect().top >= document.querySelector("#table-news").getBoundingClientRect().bottom`)
	}
	p.Wide()

	p.press("come-back")
	p.wantMoves("sit")
	p.press("check")
	p.wantMoves("sit", "check")
}
