package browsertest_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

// fair is a browser on the raffles' public pages, in a house whose organiser uses the API.
type fair struct{ desk }

func startFair(t *testing.T, adjust ...func(*server.Config)) fair {
	return fair{desk{browsertest.Start(t, adjust...), t}}
}

func (f fair) post(path, body string) games.ID {
	f.t.Helper()
	return housetest.As[replay.Game](f.admin().Post("/admin/raffles"+path, body).Want(http.StatusCreated)).ID
}

// hold opens a raffle of two prizes that closes in a minute. Without a list, players enter.
func (f fair) hold(title, list string) games.ID {
	f.t.Helper()
	if list != "" {
		list = fmt.Sprintf(`,"entrants":%q`, list)
	}
	return f.post("", fmt.Sprintf(`{"title":%q,"prizes":["A hamper","<i>A mug</i>"],"closes_in":"1m"%s}`, title, list))
}

func (f fair) redraw(id games.ID, prize int) games.ID {
	f.t.Helper()
	return f.post("/"+string(id)+"/redraw", fmt.Sprintf(`{"prize":%d,"reason":"<i>no answer</i>","closes_in":"1m"}`, prize))
}

func (f fair) void(id games.ID) {
	f.t.Helper()
	f.admin().Post("/admin/raffles/"+string(id)+"/void", `{"reason":"<i>wrong prizes</i>"}`).Want(http.StatusOK)
}

func (f fair) winner(id games.ID, prize int) int {
	f.t.Helper()
	return int(housetest.As[projections.Raffle](f.admin().Get("/raffles/" + string(id))).Winners[prize-1].Entry)
}

// links gives each entrant's, by their number.
func (f fair) links(id games.ID) []string {
	f.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(f.admin().Get("/admin/raffles/" + string(id) + "/entrants.csv").Want(http.StatusOK).Body)).ReadAll()
	f.House.Check(err)
	links := make([]string, len(rows))
	for i, row := range rows {
		links[i] = strings.TrimPrefix(row[3], f.URL)
	}
	return links
}

// follow changes only the fragment, as a phone does when a second link is tapped.
func (f fair) follow(link string) {
	f.t.Helper()
	browsertest.Eval[bool](f.Browser, fmt.Sprintf(`location.assign(%q), true`, link))
}

func (f fair) comeBack() { browsertest.Eval[bool](f.Browser, `dispatchEvent(new Event("focus"))`) }

func (f fair) wantNoGuest() {
	f.t.Helper()
	for _, e := range f.House.Events() {
		if e.Type == event.Joined {
			f.t.Error("looking made a guest")
		}
	}
}

// rewrite changes the answers to one path on their way to the browser.
func (f fair) rewrite(suffix string, change func(string) string) {
	f.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if !strings.HasSuffix(r.URL.Path, suffix) {
			site.ServeHTTP(w, r)
			return
		}
		answer := httptest.NewRecorder()
		r.Header.Del("Accept-Encoding")
		site.ServeHTTP(answer, r)
		_, _ = w.Write([]byte(change(answer.Body.String())))
	}))
}

const trees = "name,tickets\nAsh,1\n<i>Birch</i> & 100% + #,3\nCedar,2\n松,5\nElm,9\n"

func TestAStrangerEntersARaffleAndFindsTheResultLater(t *testing.T) {
	f := startFair(t)
	id := f.hold("<i>Spring</i> raffle", "")
	f.Visit("/play/raffle")
	f.wantIn("#open-raffles", "<i>Spring</i> raffle")
	f.Visit("/")
	f.wantIn("#raffles", "Closes in", "2 prizes · 0 entries")
	if f.Has(`[href="/play/raffle"]`) {
		t.Error("the lobby offers to start a raffle")
	}
	f.Look("raffle-lobby")
	f.press(string(id))
	f.wantIn(".raffle", "Open for entries", "Closes in", "<i>A mug</i>")
	f.wantAssurance(".raffle", audit.ByHouse, "could choose the outcome")
	f.Look("raffle-open")
	f.wantNoGuest()

	f.ExpectError("401") // the page first asks whether another tab has made a guest
	f.DoubleClick(`[data-key="enter"]`)
	f.wantIn(".raffle", "You are entry 1.", "· 1 entry")
	f.Until(`document.querySelector('[data-key="enter"]').hidden`)
	f.Visit("/")
	f.wantIn("#raffles", "You entered", "Watch")
	f.Visit("/history")
	f.wantIn("tbody", "<i>Spring</i> raffle", "The draw is still to come.")
	f.Visit("/healthz")
	f.House.Wait(time.Minute)

	f.Visit("/")
	f.wantIn("#news", "<i>Spring</i> raffle: You won “A hamper”!")
	dismissNotice(f.Browser)
	f.Visit("/history")
	f.wantIn("tbody", "You won “A hamper”!")
	if f.Has("#news p, #page .tiles") {
		t.Error("the news was told twice, or a raffle has statistics")
	}
	f.Look("raffle-history")
	f.Click("tbody a")
	f.wantIn(".raffle", "You are entry 1. You won “A hamper”!", "so 1 prize went to nobody", "Nobody")
	f.wantNoMarkup()
	f.Look("raffle-won")
}

func TestAWinIsToldThoughLaterRafflesHaveEnded(t *testing.T) {
	f := startFair(t)
	f.ExpectError("401")
	for _, title := range []string{"Spring", "Summer", "Autumn", "Winter"} {
		id := f.hold(title, "")
		f.Visit("/raffles/" + string(id))
		f.press("enter")
		f.wantIn(".raffle", "You are entry 1.")
		if title != "Spring" {
			f.void(id)
		}
	}
	f.Visit("/healthz")
	f.House.Wait(time.Minute)
	f.Visit("/")
	f.wantIn("#news", "Spring: You won “A hamper”!", "Winter was voided", "1 earlier notice follows.")
	f.Look("notices")
	f.press("dismiss-all")
	f.Until(`!document.querySelector("#news p")`)
	f.Visit("/history")
	f.wantIn("tbody", "Spring")
	if f.Has("#news p") {
		t.Error("the news was told twice")
	}
	f.SignIn()
	f.Visit("/admin/games?kind=raffle")
	f.wantIn("tbody", "Spring", "Winter")
}

func TestAPlayerHearsOfWinningARedraw(t *testing.T) {
	f := startFair(t)
	id := f.post("", `{"title":"Spring","prizes":["A hamper"],"closes_in":"1m"}`)
	pair := []fair{f, {desk{f.Another(), t}}}
	for i, player := range pair {
		player.Visit("/raffles/" + string(id))
		player.ExpectError("401")
		player.press("enter")
		player.wantIn(".raffle-own", fmt.Sprintf("You are entry %d.", i+1))
	}
	f.wantIn(".raffle-head", "2 entries")
	f.House.Wait(time.Minute)
	winner, loser := pair[f.winner(id, 1)-1], pair[2-f.winner(id, 1)]
	loser.wantIn(".raffle-own", "You did not win.")
	loser.Visit("/healthz")

	f.redraw(id, 1)
	winner.comeBack()
	winner.wantIn(".raffle-own", "You were drawn for “A hamper”, but that prize was redrawn")
	f.House.Wait(time.Minute)
	loser.Visit("/")
	loser.wantIn("#news", "You won “A hamper”!")
}

func TestWinnersComeOutOneByOneWhenTheBeaconDoes(t *testing.T) {
	f := startFair(t, housetest.StartBeacon(t).Use)
	id := f.hold("Spring", trees)
	f.Motion(true)
	f.Visit("/raffles/" + string(id))
	f.wantIn(".raffle", "waiting for the beacon", "Draw in", "5 entries · weight 20 in all")
	f.wantAssurance(".raffle", audit.ByBeacon, "the operator's own word")
	f.Look("raffle-sealed")
	browsertest.Eval[bool](f.Browser, `window.seen = new Set(), new MutationObserver(() => seen.add(document.querySelectorAll('[data-state="won"]').length))
		.observe(document.querySelector(".raffle-prizes"), { childList: true }), true`)
	f.House.Wait(100 * time.Second)
	f.Until(fmt.Sprintf(`document.querySelector('.raffle [role="status"]').textContent.includes("Entry %d wins A hamper. Entry %d wins")`, f.winner(id, 1), f.winner(id, 2)))
	if seen := browsertest.Eval[string](f.Browser, `[...seen].join()`); seen != "0,1,2" {
		t.Errorf("the board showed %s winners", seen)
	}
	f.press("replay")
	f.press("check")
	f.wantIn(".findings", fmt.Sprintf("Passed Winning entries of this draw: derived here from the sealed list and the beacon's round, all 2 are the ones shown. They are %d, %d.", f.winner(id, 1), f.winner(id, 2)))
	f.Look("raffle-replay")
	f.wantNoGuest()
}

func TestAnEntrantsLinkFollowsTheDrawAndItsRedraws(t *testing.T) {
	f := startFair(t)
	voided := f.hold("Spring", trees)
	f.void(voided)
	id := f.hold("Spring", trees)
	links := f.links(id)
	f.Visit(links[2])
	f.wantIn("#entrant", "You are in the draw", "<i>Birch</i> & 100% + #", "Number 2 of 5", "3 in 20 (15%) for the first prize, and at least 27.7% for one of the 2.")
	f.wantIn("#related", "Other raffles opened within a day", "No. 1: Spring", "The same people", "Staff voided it: “<i>wrong prizes</i>”")
	f.Look("raffle-link")

	f.House.Wait(time.Minute)
	f.wantIn("#entrant", "Chance was")
	first, second := f.winner(id, 1), f.winner(id, 2)
	var rest []int
	for n := 1; n <= 5; n++ {
		if n != first && n != second {
			rest = append(rest, n)
		}
	}
	f.follow(links[second])
	f.wantIn("#entrant", "You won “<i>A mug</i>”!")
	f.follow(links[rest[2]])
	f.wantIn("#entrant", "You did not win.")

	f.void(f.redraw(id, 2))
	again := f.redraw(id, 2)
	f.comeBack()
	f.wantIn("#entrant", "another chance at “<i>A mug</i>” in a redraw.")
	f.wantIn(`.raffle-prizes [data-state="waiting"]`, fmt.Sprintf("Redrawn from entry %d: “<i>no answer</i>”", second))
	f.House.Wait(time.Minute)
	third := f.winner(again, 1)
	left := make([]int, 0, 2)
	for _, n := range rest {
		if n != third {
			left = append(left, n)
		}
	}
	last := f.redraw(again, 1)
	f.House.Wait(time.Minute)
	f.comeBack()
	for entry, text := range map[int]string{
		first:                                 "You won “A hamper”!",
		second:                                "You were drawn for “<i>A mug</i>”, but that prize was redrawn: “<i>no answer</i>”",
		third:                                 "in a redraw, but that prize was redrawn",
		left[0] + left[1] - f.winner(last, 1): "You did not win, in the draw or in any redraw.",
	} {
		f.follow(links[entry])
		f.wantIn("#entrant", text)
	}
	holder := f.winner(last, 1)
	f.follow(links[holder])
	f.wantIn(".raffle-prizes li:last-child", fmt.Sprint("Redrawn from entry ", second), fmt.Sprint("Redrawn from entry ", third))
	f.wantIn(".raffle-prizes li:last-child .raffle-stub", fmt.Sprint(holder))
	f.wantIn("#entrant", "You won “<i>A mug</i>” in a redraw")
	f.wantNoMarkup()
	f.Look("raffle-link-won")

	f.press(string(last))
	f.wantIn(".raffle-head", "A redraw of the prize of an earlier redraw: “<i>no answer</i>”")
	f.wantIn(".raffle-stub", fmt.Sprint(holder))
	f.wantIn(".raffle-place", "2")
	f.Find(fmt.Sprintf(`#related [data-key=%q]`, id))
	f.press(string(voided))
	f.wantIn(".raffle", "Void: nobody wins", "Staff voided it: “<i>wrong prizes</i>”")
	f.Look("raffle-void")
	f.wantNoGuest()
}

func TestALinkOrAListThatIsWrongIsSaidToBe(t *testing.T) {
	f := startFair(t)
	id := f.hold("Spring", trees)
	link := f.links(id)[1]
	f.Visit(link[:len(link)-3])
	f.wantIn("#entrant", "cut short")
	f.follow(strings.Replace(link, "Ash", "Oak", 1))
	f.wantIn("#entrant", "not in the sealed list", "“Oak”")
	f.Look("raffle-link-changed")

	f.rewrite("/entries", func(list string) string { return strings.Replace(list, " 1\n", " 9\n", 1) })
	f.Visit("/healthz")
	f.Visit(link)
	f.wantIn("#entrant", "The list does not match its seal")

	// The redraw is over before the page opens, or else its stream would give the true hash.
	f.Visit("/healthz")
	f.Between.Store(nil)
	f.House.Wait(time.Minute)
	redraw := f.redraw(id, 1)
	f.House.Wait(time.Minute)
	hash := housetest.As[projections.Raffle](f.admin().Get("/raffles/" + string(redraw))).EntriesHash
	f.Visit(link)
	f.wantIn("#entrant", "found your entry in the list")
	f.rewrite("/v1/raffles", func(all string) string { return strings.ReplaceAll(all, hash, strings.Repeat("0", 64)) })
	f.hold("Summer", trees) // the page reads the raffles again
	f.wantIn("#entrant", "A redraw has the wrong list")

	f.Between.Store(nil)
	f.Visit("/healthz")
	f.Visit(link + ").")
	f.wantIn("#entrant", "found your entry in the list")

	f.ExpectError("404")
	f.Visit("/raffles/" + string(id[:8]))
	f.WantText("There is no raffle at this address.")
}

func TestALinkIntoTheLongestListOutlastsAnOutage(t *testing.T) {
	f := startFair(t)
	var list strings.Builder
	for n := range 100_000 {
		fmt.Fprintf(&list, "Tree n%d\n", n+1)
	}
	id := f.hold("Spring", list.String())
	links := f.links(id)
	var fetches atomic.Int32
	f.ExpectError("net::")
	f.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/entries") && fetches.Add(1) < 3 {
			w.Header().Set("Content-Length", "7000000")
			_, _ = w.Write([]byte("1 cut"))
			return
		}
		site.ServeHTTP(w, r)
	}))
	f.Visit(links[100_000])
	f.wantIn("#entrant", "Number 100000 of 100,000", "1 in 100,000 (0.001%) for the first prize, and 0.002% for one of the 2.")
	f.House.Wait(time.Minute)
	f.follow(links[f.winner(id, 1)])
	f.wantIn("#entrant", "You won “A hamper”!")
	if got := fetches.Load(); got != 3 {
		t.Errorf("the list was asked for %d times, want twice in vain and once more", got)
	}

	f.Visit("/games/" + string(id) + "#v=2")
	f.wantIn(".replay-facts", " more")
	f.press("check")
	f.wantIn(".findings", "all 2 are the ones shown")
}

func TestAHouseForMembersShowsARaffleToStrangers(t *testing.T) {
	f := fair{desk{startVisitor(t, web.Policy{MembersOnly: true}).Browser, t}}
	open, listed := f.hold("For members", ""), f.hold("Spring", "Ash\nElm\n")
	f.Visit("/draws/" + string(open))
	f.wantIn("#way-in", "This house is for members.", "Sign in to enter")
	if f.Has(`[data-key="enter"]:not([hidden])`) {
		t.Error("a stranger is offered an entry")
	}
	f.Visit(f.links(listed)[2])
	f.wantIn("#entrant", "1 in 2 (50%) for the first prize. Everyone wins one")
	f.House.Wait(time.Minute)
	f.wantIn("#entrant", "You won “")
	for key, start := range map[string]string{"sealed-list": "1 ", "proof": "{"} {
		f.Find(fmt.Sprintf(`[data-key=%q]`, key))
		got := browsertest.Eval[string](f.Browser, fmt.Sprintf(`fetch(document.querySelector('[data-key=%q]').href).then((answer) => answer.ok ? answer.text() : "refused")`, key))
		if !strings.HasPrefix(got, start) {
			t.Errorf("%s gives %.80q", key, got)
		}
	}
	f.wantNoGuest()
}

func TestEveryRaffleIsListed(t *testing.T) {
	f := startFair(t)
	empty := f.hold("The oldest", "")
	for range 25 {
		f.void(f.hold("Spring", ""))
	}
	f.Visit("/raffles")
	f.wantIn("#open-raffles", "The oldest")
	f.House.Wait(time.Minute)
	f.comeBack()
	f.wantIn("#open-raffles", "No raffle is open now.")
	f.Until(`document.querySelectorAll("#past-raffles li").length === 25`)
	f.Click(`#past-raffles [data-key="older"]`)
	f.Find(fmt.Sprintf(`#past-raffles [data-key=%q]`, empty))
	f.Look("raffles")
	f.press(string(empty))
	f.wantIn(".raffle", "Nobody entered")
}

func TestThePhonesMenuReachesEverySection(t *testing.T) {
	f := startFair(t)
	f.Narrow()
	f.Visit("/")
	for _, section := range []string{"/contests", "/draws", "/raffles", "/leaderboards", "/history", "/account", "/"} {
		f.Until(`document.querySelector("#page").hasChildNodes()`)
		f.Click(".menu")
		if section == "/history" {
			if strings.Contains(browsertest.Eval[string](f.Browser, `document.querySelector("#page").innerText`), "Raffle") {
				t.Error("raffles have a leaderboard")
			}
			f.Look("menu")
			f.Narrow()
		}
		f.Click(fmt.Sprintf(`#sections [href=%q]`, section))
		f.Until(fmt.Sprintf(`document.querySelector("#sections [aria-current]").pathname === %q`, section))
	}
}
