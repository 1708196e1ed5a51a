package browsertest_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
)

// klondikeDeal is seven columns, each top last, and then the stock in the order in which it is drawn.
type klondikeDeal [8]string

var (
	// The columns hold the aces to the sevens, nearly in order, and the stock holds the rest.
	klondikeEasyDeal = klondikeDeal{
		"7S", "7H 6H", "7D 6D 5S", "7C 3C 2C AC", "6C 4C 3D 2D AD", "6S 5C 4D 3H 2H AH", "5H 5D 4H 4S 3S 2S AS",
		"8H 8D 8C 9D 9C 8S TC 9S 9H TS TH TD JH JD JC QD QC JS KC QS QH KS KH KD",
	}
	// The stock builds the seventh column down from its king to a two, which is as long as a column gets.
	klondikeLongDeal = klondikeDeal{
		"AC", "2C 3C", "4C 5C 6C", "7C 8C 9C TC", "JC QC KC AD 2D", "3D 4D 5D 6D 7D 8D", "9D TD JD QD KD AH KS",
		"QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H",
	}
)

// klondikeTable is a browser at one game of Klondike.
type klondikeTable struct {
	*browsertest.Browser
	t    *testing.T
	game string
}

func (k *klondikeTable) sit(deal klondikeDeal, options string) {
	k.t.Helper()
	var deck []string
	for row := range 7 {
		for _, column := range deal[row:7] {
			deck = append(deck, strings.Fields(column)[row])
		}
	}
	stacked, err := json.Marshal(append(deck, strings.Fields(deal[7])...))
	k.House.Check(err)
	k.game = string(k.Sit(fmt.Sprintf(`{"kind":"klondike","options":%s,"practice":{"deck":%s}}`, options, stacked)).ID)
}

func klondikeCard(code string) string { return fmt.Sprintf(`.sprite:has([data-card="%s"])`, code) }

func klondikePile(pile string) string { return fmt.Sprintf(`.slot[data-pile="%s"]`, pile) }

// wantIn waits for cards to be drawn in a pile, and let go of.
func (k *klondikeTable) wantIn(pile string, codes ...string) {
	k.t.Helper()
	for _, code := range codes {
		k.Until(fmt.Sprintf(`document.querySelector('%s[data-in="%s"]:not(.held)')`, klondikeCard(code), pile))
	}
	k.Settle()
}

// wantMoves checks how many moves the server has had.
func (k *klondikeTable) wantMoves(want int) {
	k.t.Helper()
	k.Settle()
	if got := browsertest.Eval[int](k.Browser, `fetch("/api/v1/games/`+k.game+`").then(r => r.json()).then(game => game.version - 1)`); got != want {
		k.t.Fatalf("%d moves were made, want %d", got, want)
	}
}

func (k *klondikeTable) wantFocus(selector string) {
	k.t.Helper()
	k.Until(`document.activeElement.matches('` + selector + `')`)
}

func (k *klondikeTable) wantFigure(name, want string) {
	k.t.Helper()
	k.Until(fmt.Sprintf(`document.querySelector('[data-figure="%s"]').textContent === %q`, name, want))
}

// centre is the middle of an element, even if cards cover it.
func (k *klondikeTable) centre(selector string) browsertest.Point {
	k.t.Helper()
	return browsertest.Eval[browsertest.Point](k.Browser,
		`(box => ({x: box.x + box.width / 2, y: box.y + box.height / 2}))(document.querySelector('`+selector+`').getBoundingClientRect())`)
}

// doubleClick lets the first click's move be drawn before the second, which then lands on the card underneath.
func (k *klondikeTable) doubleClick(code string) {
	k.t.Helper()
	at := k.Find(klondikeCard(code))
	k.Do(chromedp.MouseClickXY(at.X, at.Y))
	k.wantIn("f"+code[1:], code)
	k.Do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
}

func (k *klondikeTable) touch(phase input.DispatchTouchEventType, at ...browsertest.Point) {
	k.t.Helper()
	points := []*input.TouchPoint{}
	for _, point := range at {
		points = append(points, &input.TouchPoint{X: point.X, Y: point.Y})
	}
	_, err := chromedp.Call(k.Context, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: phase, TouchPoints: points})
	k.House.Check(err)
}

func TestKlondikeIsWonWithTheMouse(t *testing.T) {
	k := &klondikeTable{Browser: browsertest.Start(t), t: t}
	k.sit(klondikeEasyDeal, `{}`)
	if k.Has(`[data-key="finish"]:not([hidden])`) {
		t.Error("finish is offered at the deal")
	}

	before := k.centre(klondikeCard("5S"))
	k.Drag(klondikeCard("5S"), klondikeCard("7S"))
	k.wantIn("t3", "5S")
	if after := k.centre(klondikeCard("5S")); after != before {
		t.Errorf("after a wrong drop the card is at %v, want %v", after, before)
	}
	k.wantMoves(0)

	k.Drag(klondikeCard("6H"), klondikeCard("7S"))
	k.wantIn("t1", "6H")
	k.Click(klondikeCard("5S"))
	k.wantIn("t1", "5S")
	k.doubleClick("AC")
	k.wantMoves(3)
	k.wantIn("t4", "2C")
	k.wantFigure("score", "25")

	k.Click(`[data-key="undo"]`)
	k.wantIn("t4", "AC")
	k.WantText("Unranked")
	if k.Has(klondikeCard("2C")) {
		t.Error("the undo left the 2 of clubs face up")
	}
	k.Drag(klondikeCard("AC"), klondikePile("fS")) // any foundation takes it for the right one
	k.wantIn("fC", "AC")
	for code := range strings.FieldsSeq("AD 2C AH 3C AS 2D") {
		k.doubleClick(code)
	}
	k.Drag(klondikeCard("6H"), klondikeCard("7C"))
	k.wantIn("t4", "6H", "5S")
	k.Click(klondikeCard("6D"))
	k.wantIn("t1", "6D")
	k.wantMoves(13)

	// Clicks on the stock that outrun the server are all played.
	stock, answer := k.centre(klondikePile("stock")), make(chan struct{})
	k.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		select {
		case <-answer:
			site.ServeHTTP(w, r)
		case <-t.Context().Done():
		}
	}))
	for clicks := range 8 {
		k.Do(chromedp.MouseClickXY(stock.X, stock.Y, chromedp.ClickCount(clicks%3+1)))
	}
	close(answer)
	k.wantIn("waste", "KD")
	k.wantMoves(21)

	for code := range strings.FieldsSeq("2H 2S 3D 3H 3S 4C 4S 4D 4H 5C 5D") {
		k.Click(klondikeCard(code))
		k.wantIn("f"+code[1:], code)
	}
	wantBoardFits(t, k.Browser, "klondike-finish")
	k.Motion(true)
	k.Click(`[data-key="finish"]`)
	k.WantText("You won!")
	k.Until(`document.querySelector(".cascade") && document.querySelectorAll(".flown").length > 8`)
	wantBoardFits(t, k.Browser, "klondike-cascade")
	k.wantMoves(33)

	k.Motion(false)
	k.Visit("/play/klondike?game=" + k.game)
	k.WantText("You won!")
	wantBoardFits(t, k.Browser, "klondike-won")
	k.Motion(true)
	k.Click(`[data-key="play-again"]`)
	k.Until(`!document.querySelector(".plaque") && document.querySelectorAll(".sprite.loose").length === 7`)
}

func TestKlondikeByKeyboardAndTheSameDealAgain(t *testing.T) {
	k := &klondikeTable{Browser: browsertest.Start(t), t: t}
	k.sit(klondikeEasyDeal, `{"auto_flip":false}`)
	for tabs := 0; !k.Has(".slot:focus"); tabs++ {
		if tabs == 20 {
			t.Fatal("Tab does not reach the cards")
		}
		k.Press(kb.Tab)
	}
	k.Press(kb.Enter)
	k.wantIn("waste", "8C")
	k.Press(kb.ArrowDown + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	k.wantFocus(klondikePile("t4"))
	k.Press(strings.Repeat("f"+kb.Enter, 3)) // a card home, then a flip
	k.wantIn("t4", "7C")

	// The 6 of hearts fits on either black 7.
	k.Press("2" + kb.Enter)
	k.wantFocus(klondikePile("t4") + ".offered")
	wantBoardFits(t, k.Browser, "klondike-choosing")
	k.Press(kb.Escape)
	k.wantFocus(klondikePile("t2"))
	k.wantMoves(7)
	k.Press(kb.Enter + kb.ArrowRight + kb.Enter)
	k.wantIn("t1", "6H")
	k.wantFocus(klondikePile("t1"))
	k.WantText("Moved 6 of hearts from column 2 to column 1.")
	k.Press("u")
	k.wantIn("t2", "6H")

	// Only a shuffled deal can be dealt again from its seeds.
	k.Click(`[data-key="options"]`)
	k.WantText("Three cards at a time")
	k.Click(`dialog [name="auto_flip"]`)
	k.Click(`[data-key="start"]`)
	k.wantFigure("stock", "24")
	k.Settle()
	faces := `[...document.querySelectorAll(".slot")].map(slot => slot.ariaLabel).join()`
	dealt := browsertest.Eval[string](k.Browser, faces)
	k.wantFocus(`[data-key="options"]`)
	k.Press("dd")
	k.wantFigure("stock", "18")
	k.Until(`document.querySelector('[data-figure="time"]').textContent !== "0:00"`)
	shuffled := browsertest.Eval[string](k.Browser, `fetch("/api/v1/games?over=false").then(r => r.json()).then(list => list.items[0].id)`)
	k.Click(`[data-key="same-deal"]`)
	k.Click(`[data-key="give-up"]`)
	k.WantText("Practice")
	if again := browsertest.Eval[string](k.Browser, faces); again != dealt {
		t.Errorf("the same deal is %s, want %s", again, dealt)
	}

	checked := browsertest.Eval[struct{ Shown, Derived []string }](k.Browser, `(async () => {
		const [{ derive }, { Chance }, { get, getAll }] = await Promise.all(["games/klondike/board", "fair", "api"].map(name => import("/assets/" + name + ".js")));
		const game = await get("/games/`+shuffled+`");
		return derive(new Chance(game.fairness.server_seed, game.fairness.client_seed), game, await getAll("/games/" + game.id + "/replay"));
	})()`)
	if len(checked.Shown) != 13 || fmt.Sprint(checked.Shown) != fmt.Sprint(checked.Derived) {
		t.Errorf("the game showed %v, and its seeds give %v", checked.Shown, checked.Derived)
	}
}

func TestKlondikeOnAPhone(t *testing.T) {
	k := &klondikeTable{Browser: browsertest.Start(t), t: t}
	k.Narrow()
	k.sit(klondikeEasyDeal, `{"auto_flip":false,"scoring":"vegas"}`)
	k.wantFigure("score", "−52")

	from, to := k.Find(klondikeCard("6H")), k.Find(klondikeCard("AS"))
	k.touch(input.DispatchTouchEventTypeTouchStart, from)
	k.touch(input.DispatchTouchEventTypeTouchMove, to)
	k.Until(fmt.Sprintf(`document.elementFromPoint(%f, %f).dataset.card === "6H"`, to.X, to.Y))
	k.touch(input.DispatchTouchEventTypeTouchMove, k.centre(klondikePile("t1")))
	k.touch(input.DispatchTouchEventTypeTouchEnd)
	k.wantIn("t1", "6H")
	k.wantMoves(1)
	k.Tap(`.sprite[data-in="t2"]`)
	k.wantIn("t2", "7H")
	k.Tap(klondikeCard("AD"))
	k.wantIn("fD", "AD")
	stock := k.centre(klondikePile("stock"))
	k.Do(chromedp.TapXY(stock.X, stock.Y), chromedp.TapXY(stock.X, stock.Y))
	k.wantIn("waste", "8S")
	k.wantMoves(5)
	wantBoardFits(t, k.Browser, "klondike-playing")

	k.sit(klondikeLongDeal, `{"draw":1}`)
	post := func(move string) string {
		return `await fetch("/api/v1/games/` + k.game + `/moves", {method: "POST", body: '` + move + `'});`
	}
	browsertest.Eval[bool](k.Browser, `(async () => {`+
		strings.Repeat(post(`{"type":"draw"}`)+post(`{"type":"move","from":"waste","to":"t7"}`), 11)+`return true })()`)
	k.wantIn("t7", "2H")
	wantBoardFits(t, k.Browser, "klondike-long")
	if bottom := browsertest.Eval[float64](k.Browser, `Math.max(...[...document.querySelectorAll(".felt, .sprite")].map(e => e.getBoundingClientRect().bottom + scrollY))`); bottom > 860 {
		t.Errorf("the table ends at %.0f px in a window of 860", bottom)
	}

	browsertest.Eval[bool](k.Browser, `(async () => {`+post(`{"type":"leave"}`)+`return true })()`)
	k.WantText("Game over")
	wantBoardFits(t, k.Browser, "klondike-left")

	k.Visit("/games/" + k.game)
	k.Click(`[data-key="unveil"]`)
	k.Until(`document.querySelectorAll('.sprite.unveiled:not([data-in="stock"])').length === 21 && document.querySelector(".to-come .card")`)
	if k.Has(".klondike button") || k.Has(".klondike .back") {
		t.Error("the unveiled replay has a button, or a card that is not named")
	}
	k.Look("klondike-unveiled")
}

func TestKlondikesClockShowsTheTimeAwayOnReturn(t *testing.T) {
	b := browsertest.Start(t)
	game := b.Sit(`{"kind":"klondike"}`)
	b.House.Advance(10 * time.Minute)
	b.Visit("/play/klondike?game=" + string(game.ID))
	b.Until(`document.querySelector('[data-figure="time"]')?.textContent.startsWith("10:")`)
}
