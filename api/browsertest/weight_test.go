package browsertest_test

import (
	"io"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/games/deal"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/housetest"
)

// traffic is what one visit to a page cost.
type traffic struct {
	requests, assets, bytes, jsonBytes int
	// roundTrips is the longest chain of requests in which each began after the one before was answered.
	roundTrips      int
	began, answered time.Time
}

// meteredLink stands between the browser and the site, delays each answer by a round trip, and counts the traffic.
type meteredLink struct {
	roundTrip time.Duration
	mu        sync.Mutex
	waiting   int
	traffic
}

type countingWriter struct {
	http.ResponseWriter
	link *meteredLink
}

func (w countingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w countingWriter) Write(text []byte) (int, error) {
	w.link.mu.Lock()
	w.link.bytes += len(text)
	if strings.Contains(w.Header().Get("Content-Type"), "json") {
		w.link.jsonBytes += len(text)
	}
	w.link.mu.Unlock()
	return w.ResponseWriter.Write(text)
}

func (l *meteredLink) carry(w http.ResponseWriter, r *http.Request, site http.Handler) {
	// A stream never ends, and the page does not wait for a picture.
	awaited := r.Header.Get("Accept") != "text/event-stream" && !slices.Contains([]string{".svg", ".ico", ".png"}, path.Ext(r.URL.Path))
	l.mu.Lock()
	if l.requests == 0 {
		l.began = time.Now()
	}
	l.requests++
	if strings.HasPrefix(r.URL.Path, "/assets/") {
		l.assets++
	}
	depth := l.roundTrips + 1
	if awaited {
		l.waiting++
	}
	l.mu.Unlock()
	time.Sleep(l.roundTrip)
	if strings.HasSuffix(r.URL.Path, "/me/events") { // but it does wait for this stream's first event
		l.mu.Lock()
		l.roundTrips, l.answered = max(l.roundTrips, depth), time.Now()
		l.mu.Unlock()
	}
	site.ServeHTTP(countingWriter{w, l}, r)
	if awaited {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.waiting--
		l.roundTrips, l.answered = max(l.roundTrips, depth), time.Now()
	}
}

// load opens a page over a link, and gives its traffic once the page is drawn and has stopped asking.
func (d desk) load(path string, roundTrip time.Duration) traffic {
	d.Between.Store(nil)
	d.Visit("/healthz")
	link := &meteredLink{roundTrip: roundTrip}
	d.Between.Store(new(link.carry))
	d.Visit(path)
	d.Until(pageIsDrawn)
	var seen traffic
	housetest.Await(d.t, "the page to stop asking", func() bool {
		link.mu.Lock()
		defer link.mu.Unlock()
		seen = link.traffic
		return link.waiting == 0 && time.Since(link.answered) >= 2*roundTrip
	})
	return seen
}

func (d desk) emptyCache() {
	_, err := chromedp.Call(d.Context, network.ClearBrowserCache, struct{}{})
	d.House.Check(err)
}

// BenchmarkPages loads every page over HTTP/1.1 at a round trip of 100 ms, with an empty cache and then with a full one.
// The time runs to the last answer that the page asks for. Run it with -tags slow -benchtime 1x.
func BenchmarkPages(b *testing.B) {
	d := desk{browsertest.Start(b), b}
	d.ExpectError("status of 4") // the pages of sign-in links are opened without a code
	for _, stop := range d.everyPage() {
		b.Run(strings.ReplaceAll(stop.name, "/", "_"), func(b *testing.B) {
			for b.Loop() {
				d.emptyCache()
				for _, cache := range []string{"cold", "warm"} {
					cost := d.load(stop.path, 100*time.Millisecond)
					b.ReportMetric(float64(cost.answered.Sub(cost.began).Milliseconds()), cache+"-ms")
					b.ReportMetric(float64(cost.requests), cache+"-requests")
					b.ReportMetric(float64(cost.roundTrips), cache+"-trips")
					b.ReportMetric(float64(cost.bytes/1000), cache+"-KB")
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func TestASecondVisitAsksForNoAsset(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	for _, path := range []string{"/play/klondike", "/draws"} {
		d.emptyCache()
		if cold := d.load(path, 0); cold.assets > 10 || cold.bytes > 200_000 {
			t.Errorf("%s first takes %d assets and %d bytes", path, cold.assets, cold.bytes)
		}
		if warm := d.load(path, 0); warm.assets > 0 {
			t.Errorf("%s asks for %d assets again", path, warm.assets)
		}
	}
}

type outsideView struct{ deal.TrackerView }

// outsideGame has types of its own, as a game from another module does.
type outsideGame struct {
	deal.TrackerRules
	board fs.FS
}

func (g outsideGame) Board() fs.FS { return g.board }

func (g outsideGame) View(s *deal.TrackerState, viewer games.PlayerID) outsideView {
	return outsideView{g.TrackerRules.View(s, viewer)}
}

func withOutsideBoard(word string) func(*server.Config) {
	board := fstest.MapFS{
		"board.js": {Data: []byte(`import { el, motion } from "/assets/dom.js";
			const { word } = await import("./words/" + document.documentElement.lang + ".js");
			export const mount = (felt) => ({ draw() { felt.replaceChildren(el("p", {}, word, " at ", new URL(import.meta.url).pathname)); } });
			window.boardsMotion = motion;`)},
		"words/en.js": {Data: []byte(`export const word = "` + word + `";`)},
	}
	return func(c *server.Config) {
		c.Catalog = games.Catalog{games.KindOf[deal.TrackerOptions, deal.TrackerState, deal.TrackerMove, deal.TrackerFact, outsideView](outsideGame{board: board})}
	}
}

func TestAnOutsideBoardFindsItsFilesAndSharesThePagesModules(t *testing.T) {
	b := browsertest.Start(t, withOutsideBoard("Hello"))
	b.Visit("/play/deal_tracker")
	b.WantText("Hello at /assets/games/deal_tracker/board.js")
	b.Until(`window.boardsMotion`)
	if !browsertest.Eval[bool](b, `bundledModules["/assets/dom.js"]().then(({ motion }) => motion === window.boardsMotion)`) {
		t.Error("the board has its own copy of dom.js")
	}
}

func TestAnUpgradeShowsAtOnce(t *testing.T) {
	before, after := browsertest.Start(t, withOutsideBoard("Before")), browsertest.Start(t, withOutsideBoard("After"))
	get := func(url string) (body, caching string) {
		response, err := http.Get(url)
		before.House.Check(err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		before.House.Check(err)
		return string(text), response.Header.Get("Cache-Control")
	}
	bundle := regexp.MustCompile(`/assets/play/bundle\.js\?v=\w+`)
	oldPage, _ := get(before.URL)
	newPage, pageCaching := get(after.URL)
	oldBundle, newBundle := bundle.FindString(oldPage), bundle.FindString(newPage)
	if oldBundle == newBundle || pageCaching != "no-store" {
		t.Errorf("the page (%s) names %q, and named %q before", pageCaching, newBundle, oldBundle)
	}
	for path, want := range map[string]string{newBundle: "immutable", oldBundle: "no-cache", "/assets/games/deal_tracker/board.js": "no-cache"} {
		if _, caching := get(after.URL + path); !strings.Contains(caching, want) {
			t.Errorf("%s is kept as %q, want %s", path, caching, want)
		}
	}
}
