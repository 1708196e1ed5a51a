package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/internal/replay"
)

// patience is how long a step may take before the test gives up on it.
const patience = 30 * time.Second

// Do runs chromedp actions.
func (b *Browser) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.Context, patience)
	defer cancel()
	b.House.Check(chromedp.Do(ctx, actions...))
}

// Eval gives the value of a JavaScript expression, waiting for it if it is a promise.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.Context, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Until waits for a JavaScript expression to be true, across page loads.
func (b *Browser) Until(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.Context, patience)
	defer cancel()
	for ctx.Err() == nil {
		check := `new Promise(done => { const is = () => Boolean(` + expression + `); is() ? done(true) : setTimeout(() => done(is()), 15) }).catch(() => false)`
		if met, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](check, chromedp.EvalAwaitPromise)); met { // a page that is loading fails it
			return
		}
	}
	b.t.Fatalf("never true: %s\nthe page says: %s", expression, Eval[string](b, "document.body.innerText"))
}

func quoted(text string) []byte {
	literal, _ := json.Marshal(text) // a string always encodes
	return literal
}

// Visit opens a path of the site.
func (b *Browser) Visit(path string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(b.URL + path))
}

// SignIn follows an admin's sign-in link.
func (b *Browser) SignIn() {
	b.t.Helper()
	b.Visit(admin.SignInLink(b.House.Keys.Tokens, "support", b.House.Now()))
}

// Sit starts a game as the browser's player, such as one with a stacked deck, and opens its table.
func (b *Browser) Sit(wish string) replay.Game {
	b.t.Helper()
	b.Visit("/healthz")
	var game replay.Game
	b.House.Check(json.Unmarshal([]byte(Eval[string](b, fmt.Sprintf(`(async () => {
		const post = (path, body) => fetch("/api/v1" + path, { method: "POST", body });
		if (!sessionStorage.joined) sessionStorage.joined = (await post("/players", "{}")).ok;
		return (await post("/games", %s)).text();
	})()`, quoted(wish)))), &game))
	b.Visit("/play/" + game.Kind + "?game=" + string(game.ID))
	b.Until(`document.querySelector('.felt[aria-busy="false"]')`)
	return game
}

// Settle waits until nothing on the page says that it is busy.
func (b *Browser) Settle() {
	b.t.Helper()
	b.Until(`!document.querySelector('[aria-busy="true"]')`)
}

// WantText waits for the page to show some text.
func (b *Browser) WantText(text string) {
	b.t.Helper()
	b.Until(fmt.Sprintf(`document.body.innerText.includes(%s)`, quoted(text)))
}

// Has reports whether the page has an element now.
func (b *Browser) Has(selector string) bool {
	b.t.Helper()
	return Eval[bool](b, fmt.Sprintf(`document.querySelector(%s) !== null`, quoted(selector)))
}

// Point is a place in the window.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Find waits for an element, scrolls to it, and gives a point at which nothing covers it.
func (b *Browser) Find(selector string) Point {
	b.t.Helper()
	return b.find(selector, "")
}

func (b *Browser) find(selector, andThen string) Point {
	b.t.Helper()
	find := fmt.Sprintf(`(() => {
		const element = document.querySelector(%s);
		element?.scrollIntoView({ block: "nearest", inline: "nearest" });
		const box = element?.getBoundingClientRect();
		return box && [[.5, .5], [.5, .1], [.1, .5], [.1, .1], [.5, .04]]
			.map(([x, y]) => ({ x: box.x + x * box.width, y: box.y + y * box.height }))
			.find(({ x, y }) => element.contains(document.elementFromPoint(x, y)));
	})()`, quoted(selector))
	b.Until(`!document.querySelector('[aria-busy="true"]') && (window.found = ` + find + `)` + andThen)
	return Eval[Point](b, "window.found")
}

// aim keeps a press from landing on something else, if the page shifts as it is made. A board may act
// on the pointer alone, so on the felt only the start of a press is judged.
const aim = `((selector) => {
	window.aimed?.abort();
	const { signal } = (window.aimed = new AbortController());
	window.missed = false;
	let onFelt = false;
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) addEventListener(type, (event) => {
		if (type === "pointerdown") onFelt = Boolean(event.target.closest(".felt"));
		if (type === "pointerdown" || type === "click" && !onFelt) window.missed ||= !event.target.closest(selector);
		if (window.missed) { event.stopImmediatePropagation(); event.preventDefault(); }
		if (type === "click") window.aimed.abort();
	}, { capture: true, signal });
	return true;
})`

// Click clicks an element with the mouse, once the page is not busy.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	for range 5 {
		at := b.find(selector, fmt.Sprintf(" && %s(%s)", aim, quoted(selector)))
		b.Do(chromedp.MouseClickXY(at.X, at.Y))
		ctx, cancel := context.WithTimeout(b.Context, patience)
		missed, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](`window.aimed?.abort(), window.missed === true`)) // a page that is loading fails it
		cancel()
		if !missed {
			return
		}
	}
	b.t.Fatalf("%s does not keep still", selector)
}

// DoubleClick clicks twice in one place, whatever the first click puts there.
func (b *Browser) DoubleClick(selector string) {
	b.t.Helper()
	at := b.Find(selector)
	b.Do(chromedp.MouseClickXY(at.X, at.Y), chromedp.MouseClickXY(at.X, at.Y))
}

// Tap touches an element, once the page is not busy.
func (b *Browser) Tap(selector string) {
	b.t.Helper()
	at := b.Find(selector)
	b.Do(chromedp.TapXY(at.X, at.Y))
}

// Drag drags one element onto another with the mouse.
func (b *Browser) Drag(from, to string) {
	b.t.Helper()
	end, start := b.Find(to), b.Find(from)
	b.Do(chromedp.DragAndDropXY(start.X, start.Y, end.X, end.Y, 4))
}

// Press types keys, such as kb.Tab, into whatever has the focus.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	b.Do(chromedp.KeyEvent(keys))
}

// Look checks that the page fits a wide window and a narrow one without scrolling sideways, and
// leaves the window wide. If BAIZE_SCREENSHOTS names a folder, it saves a picture of each there.
func (b *Browser) Look(name string) {
	b.t.Helper()
	for _, window := range []struct {
		name  string
		set   func()
		width int
	}{{"narrow", b.Narrow, 360}, {"wide", b.Wide, 1280}} {
		window.set()
		width := Eval[int](b, `document.documentElement.scrollWidth`)
		if width > window.width {
			b.t.Errorf("%s is %d px wide in a window of %d", name, width, window.width)
		}
		if dir := os.Getenv("BAIZE_SCREENSHOTS"); dir != "" {
			picture, err := chromedp.Run(b.Context, chromedp.FullScreenshot(100))
			b.House.Check(err)
			b.House.Check(os.MkdirAll(dir, 0o755))
			b.House.Check(os.WriteFile(filepath.Join(dir, name+"-"+window.name+".png"), picture, 0o644))
		}
	}
}
