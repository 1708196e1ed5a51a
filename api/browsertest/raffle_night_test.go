package browsertest_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/server/housetest"
)

func TestANightWithTicketsDiceAndACertificate(t *testing.T) {
	beacon := housetest.StartBeacon(t)
	beacon.Be(housetest.Down)
	d := desk{browsertest.Start(t, beacon.Use), t}
	d.signInAs(keys.Organiser)
	d.Visit("/admin/raffles/new")
	d.setField("title", "<i>Spring</i> raffle")
	d.setField("prizes", "A hamper\n<i>A mug</i>")
	d.setField("entrants", "Name\tStubs\nOak\t1001-1005\n<i>Elm</i>\t1010, 1012\nYew\t1350\nHazel\t1400-1403")
	d.wantIn("#preview", "12 tickets, in 4 rows.", "1010, 1012")
	d.Look("admin-raffle-tickets")
	d.press("review")
	d.wantIn("dialog", "A public beacon.")
	d.ExpectError("409")
	d.press("confirm")
	d.wantIn("dialog", "cannot reach the beacon", "Dice in the room.", "in the week after")
	d.press("confirm")
	d.wantIn("#summary", "Raffle no. 1", "Tickets 12", "One prize a person")
	d.Look("admin-raffle-dice")
	raffle := d.wantRaffles(1)[0]

	d.press("screen")
	d.wantIn(".big-screen", raffle.EntriesHash[:8], raffle.EntriesHash[56:], "Scan to check")
	d.Until(`document.querySelector(".big-screen img").naturalWidth > 0`)
	d.House.Wait(time.Minute)
	d.Do(chromedp.Reload())
	d.wantIn(".stage", "Now roll the dice")
	d.setField("dice", "3 1 6")
	d.ExpectError("422")
	d.press("roll")
	d.wantIn(".dice", "10 to 200 rolls, and that is 3")
	d.setField("dice", "3 1 6 6 2 5 4 1 2 6")
	d.Look("raffle-screen-dice")
	d.press("roll")
	d.wantIn(".stage", "Prize 1: A hamper", "?")
	winners := d.winnersOf(raffle.ID).Winners
	first, second := fmt.Sprint("Ticket ", *winners[0].Ticket), fmt.Sprint("Ticket ", *winners[1].Ticket)
	d.press("next")
	d.wantIn(".stage", first)
	d.Press(kb.ArrowRight + kb.ArrowRight)
	d.Visit("/admin/raffles/" + string(raffle.ID) + "/screen")
	d.Click(`[name="names"]`)
	d.wantIn(".stage", "<i>A mug</i>", second, winners[1].Label)
	d.wantIn(".earlier", first)
	d.Look("raffle-screen")

	d.Click(`[name="names"]`)
	d.press("redraw")
	d.wantIn("dialog", second+" loses")
	d.Press("not in the room" + kb.Enter)
	d.wantIn(".stage", "is sealed", "not in the room")
	d.Look("raffle-screen-redraw")
	for _, height := range []int64{800, 720} {
		d.Resize(1280, height)
		d.Until(`(({ x, bottom }) => document.elementFromPoint(x + 20, bottom - 2)?.dataset.key === "roll")(document.querySelector('[data-key="roll"]').getBoundingClientRect())`)
		d.Until(`[".centre", ".stage"].map(part => document.querySelector(part)).every(part => part.scrollHeight <= part.clientHeight + 1)`)
	}
	d.House.Wait(time.Minute)
	d.setField("dice", "1234561234")
	d.press("roll")
	d.Find(".stage .winner")
	redrawn := d.winnersOf(d.wantRaffles(2)[0].ID).Winners[0]
	third := fmt.Sprint("Ticket ", *redrawn.Ticket)
	d.wantIn(".stage", third)
	d.wantIn(".big-screen header", "Redraw: Dice rolled in the room: 1 2 3 4 5 6 1 2 3 4")

	proof := housetest.As[audit.Verdict](d.organiser().Get("/games/" + string(raffle.ID) + "/audit")).Fingerprint
	both := []string{"Raffle no. 1", "<i>Spring</i> raffle", "12 tickets", "3 1 6 6 2 5 4 1 2 6", first, "Taken from " + second, "Won by " + third, "not in the room", proof[:8], proof[56:]}
	d.press("leave")
	d.press("certificate")
	d.wantIn(".certificate", append(both, winners[0].Label, redrawn.Label)...)
	d.Look("raffle-certificate")
	d.wantOnePage("raffle-certificate")

	d.Visit("/raffles/" + string(raffle.ID))
	d.setField("ticket", fmt.Sprint("No. ", *winners[0].Ticket))
	d.press("find-ticket")
	d.wantIn("#entrant", fmt.Sprintf("You won “A hamper” with ticket %d!", *winners[0].Ticket))
	d.Look("raffle-ticket")
	d.setField("ticket", "#1011")
	d.Until(`document.querySelector("#entrant").hidden`)
	d.press("find-ticket")
	d.wantIn("#entrant", "Ticket 1011 is not in the sealed list")
	d.admin().Do("PATCH", "/admin/settings", `{"time_zone":"Asia/Kathmandu"}`).Want(200)
	d.press("certificate")
	d.wantIn(".certificate", append(both, "Public copy", "GMT+5:45")...)
	if text := browsertest.Eval[string](d.Browser, `document.querySelector(".certificate").innerText`); strings.Contains(text, winners[0].Label) {
		t.Errorf("the public copy names a winner: %s", text)
	}
	d.Visit("/games/" + string(raffle.ID))
	d.press("check")
	d.wantIn(".findings", "Passed Winning tickets of this draw, before any redraw: derived here from the sealed list, the seed and the dice",
		fmt.Sprintf("They are %d, %d.", *winners[0].Ticket, *winners[1].Ticket))
}

// wantOnePage prints a certificate on both sizes of paper, and checks that nothing else of the page is printed.
func (d desk) wantOnePage(name string) {
	d.t.Helper()
	for paper, inches := range map[string][2]float64{"a4": {8.27, 11.69}, "letter": {8.5, 11}} {
		printed, err := chromedp.Call(d.Context, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: inches[0], PaperHeight: inches[1]})
		d.House.Check(err)
		if pages := len(regexp.MustCompile(`/Type /Page\b`).FindAll(printed.Data, -1)); pages != 1 {
			d.t.Errorf("%s prints on %d pages of %s", name, pages, paper)
		}
		if dir := os.Getenv("BAIZE_SCREENSHOTS"); dir != "" {
			d.House.Check(os.WriteFile(filepath.Join(dir, name+"-"+paper+".pdf"), printed.Data, 0o644))
		}
	}
	_, err := chromedp.Call(d.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	d.House.Check(err)
	d.Until(`document.body.innerText.trim() === document.querySelector(".certificate").innerText.trim()`)
	d.Motion(false) // and the screen's styles again
}

func TestACertificateOfAHundredPrizesNamesItsWeakestChanceOnOnePage(t *testing.T) {
	f := startFair(t)
	var prizes, entrants []string
	for n := range 100 {
		prizes = append(prizes, fmt.Sprintf(`"A voucher from shop no. %d"`, n))
		entrants = append(entrants, fmt.Sprintf(`{"label":"Copper Beech of plot %d","tickets":"%d-%d"}`, n, 1000+10*n, 1004+10*n))
	}
	id := f.post("", fmt.Sprintf(`{"title":"The summer fair","closes_in":"1m","chance":"room","prizes":[%s],"entrants":[%s,{"label":"Oak","tickets":"10-14"}]}`,
		strings.Join(prizes, ","), strings.Join(entrants, ",")))
	f.House.Wait(3 * time.Hour)
	f.admin().Post("/admin/raffles/"+string(id)+"/roll", `{"dice":"1234561234"}`).Want(http.StatusOK)
	rolled := browsertest.Eval[string](f.Browser, fmt.Sprintf(`new Date(%d).toLocaleString(undefined, { timeStyle: "long" }).replace(/\s/g, " ")`, f.House.Now().UnixMilli()))
	f.Visit("/raffles/" + string(id))
	f.wantAssurance(".raffle", audit.ByRoom, "dice")
	f.post("/"+string(id)+"/redraw", `{"prize":2,"reason":"no answer","chance":"house"}`)
	f.House.Wait(time.Minute)
	f.wantAssurance(".raffle", audit.ByHouse, "weakest of its draws")

	winner := f.winner(id, 1)
	loser := winner - 1
	if winner%10 == 0 {
		loser = winner + 1
	}
	f.setField("ticket", fmt.Sprint("#", loser))
	f.press("find-ticket")
	f.wantIn("#entrant", fmt.Sprintf("Ticket %d did not win", loser), fmt.Sprintf("Ticket %d, which was sold under the same name, won", winner))
	f.Until(`!document.querySelector("#entrant").innerText.includes("You won")`)

	f.SignIn()
	f.Visit("/admin/raffles/" + string(id))
	f.wantIn("#summary", "Chance This server's own seed")
	for name, folder := range map[string]string{"organisers": "/admin/raffles/", "public": "/raffles/"} {
		f.Visit(folder + string(id) + "/certificate")
		f.wantIn(".certificate .facts", rolled, "Redraw of prize 2: The house's own seed", "weakest of its draws")
		f.wantOnePage("certificate-of-100-" + name)
	}
}

func TestOthersEntriesAndTheDrawCostAnOpenPageNoRequest(t *testing.T) {
	f := startFair(t)
	id := f.hold("Spring", "")
	f.Visit("/raffles/" + string(id))
	f.ExpectError("401")
	f.press("enter")
	f.wantIn(".raffle-own", "You are entry 1.")
	var reads atomic.Int32
	f.Between.Store(new(func(w http.ResponseWriter, r *http.Request, site http.Handler) {
		if strings.Contains(r.URL.Path, string(id)) {
			reads.Add(1)
		}
		site.ServeHTTP(w, r)
	}))
	for range 30 {
		f.House.Play(f.House.Join(), id, `{"type":"enter"}`)
	}
	f.wantIn(".raffle-head", "31 entries")
	f.House.Wait(time.Minute)
	f.wantIn(".raffle-stub", fmt.Sprint(f.winner(id, 1)))
	// One of the reads is the test's own, for the winner.
	if got := reads.Load(); got > 1 {
		t.Errorf("the page read the raffle %d times", got-1)
	}
}
