package browsertest_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

func (d desk) organiser() housetest.Caller {
	return housetest.Caller{T: d.t, URL: d.URL + "/api/v1", Token: d.token(keys.Organiser, "club")}
}

func (d desk) openRaffle(body string) games.ID {
	return housetest.As[replay.Game](d.organiser().Post("/admin/raffles", body).Want(http.StatusCreated)).ID
}

func (d desk) winnersOf(id games.ID) admin.RaffleWinners {
	return housetest.As[admin.RaffleWinners](d.organiser().Get("/admin/raffles/" + string(id)))
}

// wantRaffles gives them the newest first.
func (d desk) wantRaffles(n int) []projections.Raffle {
	d.t.Helper()
	all := housetest.As[struct{ Items []projections.Raffle }](d.organiser().Get("/raffles")).Items
	if len(all) != n {
		d.t.Fatalf("there are %d raffles, want %d", len(all), n)
	}
	return all
}

func startNewRaffle(t *testing.T) desk {
	d := desk{browsertest.Start(t), t}
	d.signInAs(keys.Organiser)
	d.Click(`nav [href="/admin/raffles"]`)
	d.WantText("No raffle has been held yet.")
	d.press("new-raffle")
	d.setField("title", "<i>Spring</i> raffle")
	d.setField("prizes", "A hamper\n\n<i>A mug</i>\n")
	return d
}

func (d desk) chooseList(path string) {
	d.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{path}))
}

// downloadEntrants gives the file behind the page's link, with its byte order mark.
func (d desk) downloadEntrants() string {
	d.Find(`[data-key="entrants"]`)
	return browsertest.Eval[string](d.Browser, `fetch(document.querySelector('[data-key="entrants"]').href)
		.then(answer => answer.arrayBuffer()).then(bytes => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes))`)
}

func TestAPastedListIsPreviewedAndOpenedOnce(t *testing.T) {
	d := startNewRaffle(t)
	d.press("review")
	d.wantIn("#entrants", "Give a list, or let players enter themselves.")
	d.ExpectError("422")
	d.setField("entrants", "Name\tTickets\nOak\t2\nElm\ttwo")
	d.wantIn("#entrants", `Line 3: the weight "two" of "Elm"`)
	d.setField("entrants", "Name\tTickets\nOak\t2\n<i>Elm</i>\t\nOAK\t4")
	d.wantIn("#entrants", `"Oak" is on lines 2 and 4`, "Read this way: 2 entries, with a total weight of 7.")
	d.setField("repeats", "separate")
	d.wantIn("#preview", "3 entries, with a total weight of 7.", `Weights are from "Tickets"`, "No weight is given on line 3", "1 name is repeated", "Oak 2 2, 4", "3 <i>Elm</i> 1")
	d.wantNoMarkup()
	d.Look("admin-raffle-new")

	// The first answer is lost, and the second is a fault of the server's. Both tries were carried out.
	var tries atomic.Int32
	d.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if r.Method != http.MethodPost || r.URL.Path != "/api/v1/admin/raffles" || tries.Add(1) > 2 {
			site.ServeHTTP(w, r)
			return
		}
		site.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader([]int{http.StatusBadGateway, http.StatusInternalServerError}[tries.Load()-1])
	}))
	d.ExpectError("status of 50")
	d.press("review")
	d.wantIn("dialog", "public for good", "<i>A mug</i>", "3 entries", "1 name is repeated")
	d.Look("admin-raffle-confirm")
	if browsertest.Eval[bool](d.Browser, `document.querySelector('[data-key="confirm"]').dispatchEvent(new MouseEvent("click", { detail: 2, cancelable: true }))`) {
		t.Error("the double click that opens the dialog would confirm it too")
	}
	d.DoubleClick(`[data-key="confirm"]`)
	d.wantIn("dialog", "It is safe to send it again")
	if stored := browsertest.Eval[string](d.Browser, `JSON.stringify(localStorage)`); !strings.Contains(stored, "Spring") || strings.Contains(stored, "Oak") {
		t.Errorf("the browser should keep the act without its names, and keeps %s", stored)
	}
	d.Press(kb.Escape)
	d.press("review")
	d.press("confirm")
	d.wantIn("#summary", "<i>Spring</i> raffle Sealed", "total weight of 7", "Dice in ", "Raffle no. 1")
	if opened := d.wantRaffles(1)[0]; opened.ClosesAt.Time().Sub(opened.OpenedAt.Time()) > 2*time.Minute {
		t.Errorf("a list that waits only for dice closes at %v", opened.ClosesAt)
	}
	d.wantIn("#prizes", "2. <i>A mug</i> Not drawn yet")
}

func TestAFileIsReadAsItsOrganiserSays(t *testing.T) {
	d := startNewRaffle(t)
	d.setField("source", "file")
	huge := lottoFile(t, "huge.csv", "")
	d.House.Check(os.Truncate(huge, 24e6))
	d.chooseList(huge)
	d.wantIn("#entrants", "This list has 24 MB, and may have 23.")

	d.ExpectError("422")
	file := lottoFile(t, "club.csv", "Tree;Wood;Stubs\r\n\xc9lm;Wych;2\r\nOak;Red;3\r\nAsh;White;1\r\n")
	d.chooseList(file)
	d.wantIn("#entrants", "in another encoding")
	d.setField("encoding", "windows-1252")
	d.wantIn("#entrants", `Line 1, "Tree Wood Stubs", could be a header`, "Read this way: 3 entries, with a total weight of 6.")
	d.Look("admin-raffle-ambiguous")
	d.press("review")
	d.Until(`document.activeElement.role === "alert" && !document.querySelector("dialog")`)
	d.press("agree")
	d.wantIn("#preview", "Élm Wych 2", "Oak Red 3")
	d.press("line-4")
	d.wantIn("#preview", "2 entries, with a total weight of 5.")
	d.setField("column-3", "")
	d.wantIn("#preview", "2 entries, with a total weight of 2.")

	d.House.Check(os.WriteFile(file, []byte("Yew\n"), 0o600))
	d.press("review")
	d.press("confirm")
	if got := d.downloadEntrants(); !strings.HasPrefix(got, "\ufeffnumber,label,salt,link\n1,Élm Wych,") || !strings.Contains(got, "\n2,Oak Red,") {
		t.Errorf("the entrants are %q", got)
	}
}

// leaveIfSure starts to leave the page, and answers the browser's question.
func (d desk) leaveIfSure(sure bool) {
	ctx, cancel := context.WithTimeout(d.Context, 30*time.Second)
	defer cancel()
	// The question stops the page, and with it the answer to this expression, if that is still to come.
	questions := chromedp.Events(ctx, page.JavascriptDialogOpening)
	var leaving sync.WaitGroup
	defer leaving.Wait()
	leaving.Go(func() { _, _ = chromedp.Run(ctx, chromedp.Evaluate[string](`location.href = "/healthz"`)) })
	for _, err := range questions {
		d.House.Check(err)
		break
	}
	_, err := chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: sure})
	d.House.Check(err)
}

func TestAListIsNeitherLostByASlipNorSentAgainByAnotherPage(t *testing.T) {
	d := startNewRaffle(t)
	d.setField("entrants", "Oak\nElm")
	d.Click(`[name="title"]`) // a browser asks only of someone who has touched the page
	d.leaveIfSure(false)
	d.press("review")
	d.wantIn("dialog", "2 entries")
	done, release := d.holdAnswers()
	d.press("confirm")
	<-done
	d.leaveIfSure(true)
	d.Until(`location.pathname === "/healthz"`)
	release()
	d.Visit("/admin/raffles")
	d.wantIn("#outcomes", "See whether it was made")
	d.wantRows(1)
}

func TestMembersEnterAndTheWinnerTurnsUp(t *testing.T) {
	d := startNewRaffle(t)
	d.setField("source", "players")
	d.setField("length_unit", "60")
	d.Click(`[value="house"]`)
	d.press("review")
	d.press("confirm")
	d.wantIn("#summary", "Open", "Entries 0", "Until the close")
	id, maple := d.wantRaffles(1)[0].ID, d.member("chat-41", "Maple")
	d.Until(fmt.Sprintf(`document.querySelector('[name="link"]').value === "%s/raffles/%s"`, d.URL, id))
	d.House.Play(maple, id, `{"type":"enter"}`)
	d.wantIn("#summary", "Entries 1")
	d.wantIn("#entrants", "1 Maple")
	d.House.Advance(time.Hour)
	d.wantIn("#prizes", "A hamper Maple #"+tagOf(maple), "Nobody: there were too few entries")
	if !d.Has(`#prizes [href="/admin/players/`+string(maple)+`"]`) || d.Has(`[data-key^="redraw"], [data-key="erase"], [data-key="void"]`) {
		t.Error("the winner should be linked, with nothing left to do")
	}
	d.press("audit")
	d.wantIn("#ruling", "The checks found no fault")
	d.Look("admin-raffle-audit")
}

func TestARaffleIsRedrawnVoidedAndErased(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	const body = `{"title":"<i>Spring</i>","prizes":["A hamper","A mug"],"closes_in":"1m","entrants":["<i>Oak","<i>Elm","<i>Ash","<i>Yew","<i>Fir"]}`
	mistake := d.openRaffle(body)
	d.signInAs(keys.Organiser)
	d.Visit("/admin/raffles/" + string(mistake))
	d.press("void")
	d.Press("the wrong list" + kb.Enter)
	d.wantIn("#summary", "Void, so nobody wins: the wrong list")

	id := d.openRaffle(body)
	page := "/admin/raffles/" + string(id)
	d.Visit(page)
	d.wantIn("#prizes", "Not drawn yet")
	d.House.Advance(time.Minute)
	d.wantIn("#summary", "Drawn")
	holder := d.winnersOf(id).Winners[1].Label
	for n, reason := range []string{"no answer", "<i>declined</i>"} {
		d.press("redraw-2")
		d.wantIn("dialog", holder+" loses “A mug”", "name nobody", "The beacon is turned off")
		d.Press(reason + kb.Enter)
		d.wantIn("#prizes", "A mug Being redrawn", "Redrawn from "+holder+": "+reason)
		d.House.Advance(5 * time.Second)
		d.wantIn("#prizes", "A mug <i>")
		holder = d.winnersOf(d.wantRaffles(3 + n)[0].ID).Winners[0].Label
		d.wantIn("#prizes", "A mug "+holder)
	}
	d.Until(`document.activeElement.dataset.key === "redraw-2"`)
	d.wantNoMarkup()
	d.Look("admin-raffle")
	d.Click("#prizes .moment:last-child > a")
	d.wantIn("#origin", "It follows an earlier redraw in the first raffle: <i>declined</i>")
	d.wantIn("#prizes", "A mug "+holder)

	d.signInAs(keys.Auditor)
	for path, text := range map[string]string{"/admin/raffles": "A redraw: no answer", "/admin/raffles/new": "Only an organiser", page: "winners show by number"} {
		d.Visit(path)
		d.WantText(text)
		if d.Has(`#page form, [data-key="new-raffle"], [data-key^="redraw"], [data-key="erase"]`) {
			t.Errorf("%s offers an auditor more than a look", path)
		}
	}

	d.signInAs(keys.Organiser)
	d.Visit(page)
	d.press("erase")
	d.wantIn("dialog", "names and links are lost for good")
	d.Press("all are handed over" + kb.Enter)
	d.wantIn("#entrants", "The names are erased")
	d.wantIn("#prizes", "A hamper Entry ", fmt.Sprint("A mug Entry ", 1+slices.Index([]string{"<i>Oak", "<i>Elm", "<i>Ash", "<i>Yew", "<i>Fir"}, holder)))

	d.Click(`nav [href="/admin/acts"]`)
	d.wantIn("tbody", "Erased the names in <i>Spring</i> all are handed over", "Opened a redraw in <i>Spring</i> no answer", "Opened the raffle <i>Spring</i>", "Voided the raffle <i>Spring</i> the wrong list")
	d.wantRows(6)
	d.wantNoMarkup()
	d.Click(`tbody [href="` + page + `"]`)
	d.wantIn("#summary", "Drawn")
	d.Click(`nav [href="/admin/raffles"]`)
	d.wantRows(4)
	d.wantIn("tbody", "<i>Spring</i> Void")
	d.Look("admin-raffles")
}

func TestRafflesArePagedAndMakeNoContest(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	for n := range 26 {
		d.openRaffle(fmt.Sprintf(`{"title":"Week %d","prizes":["A mug"],"closes_in":"1h"}`, n))
	}
	d.signInAs(keys.Organiser)
	d.Visit("/admin/raffles")
	d.press("older")
	d.wantRows(1)
	d.wantIn("tbody", "Week 0 Open", "In ")
	d.Visit("/admin/contests")
	d.press("open-contest")
	d.wantIn(`[name="kind"]`, "Klondike")
	if d.Has(`option[value="raffle"]`) {
		t.Error("a raffle is offered as a contest")
	}
}

func TestBackReturnsToTheFirstPageOfEntrants(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	id := d.openRaffle(`{"title":"Spring fair","prizes":["A mug"],"closes_in":"1h"}`)
	for n := range 26 {
		d.House.Play(d.member(fmt.Sprint("chat-", n), fmt.Sprint("Maple ", n)), id, `{"type":"enter"}`)
	}
	d.signInAs(keys.Organiser)
	d.Visit("/admin/raffles/" + string(id))
	d.press("older")
	d.Until(`document.querySelectorAll("#entrants tbody tr").length === 1`)
	d.Until(`(history.back(), true)`)
	d.Until(`document.querySelectorAll("#entrants tbody tr").length === 25`)
}
