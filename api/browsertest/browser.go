// Package browsertest drives the pages in a real Chromium, with real clicks, against a real house.
// A test fails if the page writes an error to the console.
package browsertest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/slow"
	"github.com/baize/baize/internal/web"
)

// Browser is one tab with cookies and storage of its own, and the house that it visits.
type Browser struct {
	// House's clock starts at the real time, and stands still until the test moves it.
	House *housetest.House
	URL   string
	Site  *web.Site
	// Context is the tab's, for chromedp actions that have no method here.
	Context context.Context
	// Between, if set, stands between the browser and the site, to drop connections.
	Between atomic.Pointer[func(w http.ResponseWriter, r *http.Request, site http.Handler)]

	t        testing.TB
	mu       sync.Mutex
	expected []string
}

// Start opens a wide window with reduced motion. It skips the test without "-tags slow", and, except in CI,
// without Chromium on the PATH.
func Start(t testing.TB, adjust ...func(*server.Config)) *Browser {
	t.Helper()
	slow.Only(t, "it drives a browser")
	findChromium(t)
	b := &Browser{t: t, House: housetest.Start(t, adjust...)}
	b.House.Advance(time.Since(b.House.Now()))
	site := web.New(b.House.Services(), web.Policy{})
	api.Mount(site, b.House.Features)
	admin.Mount(site, b.House.Features)
	// The first request bundles the pages, which should not count against a step's patience.
	site.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodHead, "/assets/icon.svg", nil))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if between := b.Between.Load(); between != nil {
			(*between)(w, r, site)
		} else {
			site.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() { site.Drain(); server.Close() })
	b.URL, b.Site = server.URL, site
	b.open(sharedChromium(t), chromedp.WithNewBrowserContext())
	b.Wide()
	b.Motion(false)
	return b
}

// Another opens a window on the same house, with cookies and storage of its own. Between is the first one's.
func (b *Browser) Another() *Browser {
	return b.beside(sharedChromium(b.t), chromedp.WithNewBrowserContext())
}

// Tab opens another tab of this browser, with the same cookies, storage and connections.
func (b *Browser) Tab() *Browser { return b.beside(b.Context) }

func (b *Browser) beside(parent context.Context, options ...chromedp.ContextOption) *Browser {
	other := &Browser{t: b.t, House: b.House, URL: b.URL, Site: b.Site}
	other.open(parent, options...)
	other.Wide()
	other.Motion(false)
	return other
}

func findChromium(t testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("Chromium is not on the PATH")
	}
	t.Skip("Chromium is not on the PATH; install it to run the browser tests")
	return ""
}

// PlainHost is another name for loopback. The browser does not know that, and treats it as any host on plain http.
const PlainHost = "club.test"

// shared is the one Chromium, since starting it costs more than most tests do.
var shared struct {
	sync.Mutex
	ctx  context.Context
	stop func()
}

// Stop ends the Chromium that the tests have shared. It is for TestMain.
func Stop() {
	if shared.stop != nil {
		shared.stop()
	}
}

func sharedChromium(t testing.TB) context.Context {
	shared.Lock()
	defer shared.Unlock()
	if shared.ctx != nil {
		return shared.ctx
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// The pages are on loopback, and the browser has no business anywhere else.
		chromedp.Flag("host-resolver-rules", "MAP "+PlainHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	first, closeFirst := chromedp.NewContext(allocator)
	shared.stop = func() { closeFirst(); stopAllocator() }
	if err := chromedp.Do(first); err != nil {
		t.Fatal(err)
	}
	shared.ctx = first
	return first
}

func (b *Browser) open(parent context.Context, options ...chromedp.ContextOption) {
	tab, closeTab := chromedp.NewContext(parent, options...)
	b.Context = tab
	var listening sync.WaitGroup
	b.t.Cleanup(func() { closeTab(); listening.Wait() })
	b.House.Check(chromedp.Do(tab))
	messages := chromedp.Console(tab)
	listening.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			b.hear(message)
		}
	})
}

func (b *Browser) hear(message chromedp.ConsoleMessage) {
	b.mu.Lock()
	defer b.mu.Unlock()
	isError := message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException
	if isError && !slices.ContainsFunc(b.expected, func(text string) bool { return strings.Contains(message.Text, text) }) {
		b.t.Errorf("in the console: %s (%s:%d)", message.Text, message.URL, message.Line+1)
	}
}

// ExpectError lets errors with some text through, as the browser logs every refused request.
func (b *Browser) ExpectError(text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.expected = append(b.expected, text)
}

// Wide makes the window a laptop's.
func (b *Browser) Wide() { b.Resize(1280, 860) }

// Narrow makes the window a small phone's, with touch.
func (b *Browser) Narrow() { b.Resize(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch) }

// Resize returns once a frame is drawn at the new size: until then, what scripts place lies as in the old one.
func (b *Browser) Resize(width, height int64, options ...chromedp.EmulateViewportOption) {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(width, height, options...))
	Eval[bool](b, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
}

// Motion turns animations on or off.
func (b *Browser) Motion(on bool) {
	preference := &emulation.MediaFeature{Name: "prefers-reduced-motion", Value: "reduce"}
	if on {
		preference.Value = "no-preference"
	}
	_, err := chromedp.Call(b.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{preference}})
	b.House.Check(err)
}
