package browsertest_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/projections"
)

// pick chooses an option of a select.
func (d desk) pick(name, value string) {
	browsertest.Eval[bool](d.Browser, fmt.Sprintf(
		`((field) => (field.value = %q, field.dispatchEvent(new Event("change"))))(document.querySelector('[name=%q]'))`, value, name))
}

// lookOnPaper is Look for the page as it is printed.
func (d desk) lookOnPaper(name string) {
	_, err := chromedp.Call(d.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	d.House.Check(err)
	d.Until(`[...document.querySelectorAll(".masthead, .screen-only")].every((part) => !part.checkVisibility())`)
	d.Look(name)
}

func TestAnAdminSetsUpACharitysHouse(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	logo := image.NewRGBA(image.Rect(0, 0, 1200, 1000))
	draw.Draw(logo, image.Rect(200, 100, 1000, 900), image.NewUniform(color.RGBA{220, 60, 40, 255}), image.Point{}, draw.Src)
	file, err := os.Create(filepath.Join(t.TempDir(), "logo.png"))
	d.House.Check(err)
	d.House.Check(png.Encode(file, logo))
	d.House.Check(file.Close())

	d.SignIn()
	d.Visit("/admin/house")
	d.fillIn("house", "Marsh Hospice")
	d.fillIn("announcement", "<i>Quiz</i> on Friday")
	d.fillIn("allowance", "25.5")
	d.pick("time_zone", "Europe/London")
	d.Click(`[name="game-blackjack"]`)
	d.Click(`[name="game-lotto"]`)
	d.Do(chromedp.SetUploadFiles(`[name="logo"]`, []string{file.Name()}))
	d.press("save")
	d.wantIn("#settings", "Saved.")
	d.Until(`document.querySelector(".brand img").naturalWidth === 256`)
	d.Look("club-settings")

	d.Sit(`{"kind":"klondike"}`)
	d.Visit("/")
	d.wantIn("#announcement", "<i>Quiz</i> on Friday")
	d.wantIn("#funds", "225.50")
	d.wantIn(".lobby-tiles", "Klondike")
	if d.Has(`a[href="/play/blackjack"], a[href="/draws"]`) {
		t.Error("the lobby offers a game that is off")
	}
	d.Look("club-lobby")
}

func TestAnOrganiserInvitesAListAndLocksAName(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	list := filepath.Join(t.TempDir(), "members.csv")
	d.House.Check(os.WriteFile(list, []byte("First name;Surname;E-mail\r\nZoë;Maple;zoe@example.org\r\n=Ash;<i>Birch</i>;ash@example.org\r\nRowan;Oak;\r\n"), 0o600))
	d.SignIn()
	d.Visit("/admin/players")
	d.press("invite")
	d.Find(`[name="source"]`)
	d.WantText("works only on this machine")
	d.pick("source", "file")
	d.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{list}))
	d.wantIn("#preview", "3 people: 3 new")
	d.Look("club-list")
	d.press("invite")
	d.wantIn(".cards-to-print", "Zoë Maple", "<i>Birch</i>")
	d.Look("club-invitations")
	code := browsertest.Eval[string](d.Browser, `document.querySelector(".card-to-print code").textContent`)
	d.lookOnPaper("club-cards")
	d.Until(`document.querySelector(".card-to-print strong").getClientRects().length === 1`)

	zoe := desk{d.Another(), t}
	zoe.ExpectError("401")
	zoe.Visit("/sign-in")
	zoe.wantIn("form", "The code of your invitation")
	zoe.Visit("/link#" + code)
	zoe.WantText("Sign in on this device")
	if zoe.Has(`a[href="/sign-in"]`) {
		t.Error("the invitation's page has a second way to sign in, which drops the invitation")
	}
	zoe.Click("button.primary")
	zoe.wantIn("#who", "Zoë Maple")

	d = desk{d.Another(), t}
	d.Visit("/admin/sign-in")
	d.fillIn("token", d.token(keys.Organiser, "secretary")+kb.Enter)
	d.wantIn("#who", "organiser")
	d.Visit("/admin/players?who=waiting")
	d.wantRows(2)
	d.wantIn("tbody", "Rowan Oak", "Not come in")
	sheet := browsertest.Eval[string](d.Browser, `fetch(document.querySelector('[data-key="csv"]').href).then((answer) => answer.text())`)
	if strings.Count(sheet, "\n") != 3 || !strings.Contains(sheet, "'=Ash") {
		t.Errorf("the spreadsheet is %s", sheet)
	}
	d.pick("who", "")
	d.pick("sort", "last_seen")
	d.wantRows(3)
	d.wantIn("tbody tr", "Zoë Maple")
	d.Look("club-members")
	d.Click("tbody a")
	d.press("reset-name")
	d.fillIn("reason", "Rude")
	d.Look("club-reset-name")
	d.press("confirm")
	d.wantIn("h1", "Player ", "Name locked")
	d.Visit("/admin/invite")
	d.press("invite-rest")
	d.wantIn("#invited", "2 invitations")
}

func TestAnOrganiserSaysWhoAChangedRowIs(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	boss := ht.Caller{T: t, URL: d.URL + "/api/v1", Token: d.token(keys.Admin, "treasurer")}
	boss.Post("/admin/members", `{"entrants":"Name,E-mail\nAsh Birch,ash@example.org\nRowan Oak,oak@example.org"}`).Want(201)
	d.SignIn()
	d.Visit("/admin/invite")
	d.setField("entrants", "Name,E-mail\nAsh Birch,new@example.org\nHazel Oak,oak@example.org")
	d.wantIn("#preview", "2 may be known", "Who is Ash Birch, new@example.org?")
	d.press("invite")
	d.Until(`document.activeElement.name === "doubt-1"`)
	d.pick("doubt-2", "new")
	d.press("all-known")
	d.Look("club-doubts")
	d.press("invite")
	d.wantIn("#invited", "2 invitations", "New members: 1.")
	d.wantIn(".cards-to-print", "Ash Birch new@example.org", "Hazel Oak oak@example.org")
}

func TestPagesOfferNothingThatIsTurnedOff(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h, boss := d.House, ht.Caller{T: t, URL: d.URL + "/api/v1", Token: d.token(keys.Admin, "treasurer")}
	player := d.Sit(`{"kind":"klondike"}`).Player
	game := h.Begin(player, "blackjack", "").ID
	h.Play(player, game, `{"type":"bet","cents":1000}`)
	h.Play(player, game, `{"type":"leave"}`)
	boss.Post("/admin/players/"+string(player)+"/debit", fmt.Sprintf(`{"cents":%d,"reason":"a test"}`, h.Balance(player))).Want(200)
	boss.Do("PATCH", "/admin/settings", `{"refills":"none"}`).Want(200)
	for _, kind := range []string{"blackjack", "lotto"} {
		d.Visit("/play/" + kind)
		d.WantText("Out of money")
		d.Until(`![...document.querySelectorAll("button")].some((button) => button.textContent.includes("Refill"))`)
	}
	boss.Do("PATCH", "/admin/settings", `{"games":["klondike"]}`).Want(200)
	d.Visit("/leaderboards")
	d.wantIn("#leaderboard h2", "Klondike")
}

// wantOnePrintedPage prints on A4 and on Letter. If BAIZE_SCREENSHOTS names a folder, it saves each there.
func (d desk) wantOnePrintedPage(name string) {
	for paper, inches := range map[string][2]float64{"a4": {8.27, 11.69}, "letter": {8.5, 11}} {
		printed, err := chromedp.Call(d.Context, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: inches[0], PaperHeight: inches[1]})
		d.House.Check(err)
		if pages := bytes.Count(printed.Data, []byte("/Type /Page\n")); pages != 1 {
			d.t.Errorf("%s takes %d pages of %s", name, pages, paper)
		}
		if dir := os.Getenv("BAIZE_SCREENSHOTS"); dir != "" {
			d.House.Check(os.WriteFile(filepath.Join(dir, name+"-"+paper+".pdf"), printed.Data, 0o644))
		}
	}
}

// holdBusyMonth invites eight members, of whom five play. It has eight contests, five raffles and some sixty acts of staff.
func (d desk) holdBusyMonth() {
	h, boss := d.House, ht.Caller{T: d.t, URL: d.URL + "/api/v1", Token: d.token(keys.Admin, "treasurer")}
	const list = `{"entrants":"Zoë Featherstonehaugh\nAsh Birch\nRowan Oak\nHazel Elm\nIvy Larch\nAlder Fir\nBay Pine\nCedar Box"}`
	members := ht.As[admin.Invitations](boss.Post("/admin/members", list)).Items
	season := ht.As[projections.Season](boss.Post("/admin/seasons", `{"title":"Spring league"}`)).ID
	playHand := func(player games.PlayerID, game games.ID) {
		h.Play(player, game, `{"type":"bet","cents":1000}`)
		h.Play(player, game, `{"type":"leave"}`)
	}
	for day := range 14 {
		account := "/admin/players/" + string(members[day%5].ID)
		boss.Post(account+"/credit", `{"cents":5000,"reason":"Welcome"}`).Want(200)
		boss.Do("PATCH", "/admin/settings", fmt.Sprintf(`{"announcement":"Day %d","allowance":%d}`, day, day)).Want(200)
		for _, member := range members[:1+day*day%5] {
			playHand(member.ID, h.Begin(member.ID, "blackjack", "").ID)
		}
		if day < 5 {
			boss.Post("/admin/raffles", `{"title":"Spring <i>hamper</i>","prizes":["Jam","A bottle of wine","Tea for two","A mug"],"closes_in":"1h","entrants":["Holly Yew","Bay Pine","Ash Birch","Ivy Larch"]}`).Want(201)
			boss.Post(account+"/debit", fmt.Sprintf(`{"cents":100,"reason":"Mistake %d"}`, day)).Want(200)
			boss.Post(account+"/ban", `{"reason":"Rude at the table"}`).Want(200)
			boss.Post(account+"/unban", `{"reason":"Sorry"}`).Want(200)
			boss.Post(account+"/links", "").Want(201)
			boss.Do("PATCH", account, `{"name_locked":true}`).Want(200)
			boss.Post("/admin/games/"+string(h.Begin(members[0].ID, []string{"deal", "klondike", "lotto"}[day%3], "").ID)+"/void", `{"reason":"Stuck"}`).Want(200)
		}
		if day >= 8 {
			h.Wait(24 * time.Hour)
			continue
		}
		terms := fmt.Sprintf(`{"title":"Cup %d","kind":"blackjack","closes_in":"1h","season":%q}`, min(day, 4), season)
		contest := ht.As[projections.Contest](boss.Post("/admin/contests", terms)).ID
		entry, err := h.Contests.Enter(d.t.Context(), contest, house.Start{Player: members[0].ID})
		h.Check(err)
		playHand(members[0].ID, entry.ID)
		h.Wait(24 * time.Hour)
		h.Check(h.Contests.Close(d.t.Context(), contest))
	}
}

func TestACommitteeGetsItsMonthOnOnePage(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	d.holdBusyMonth()
	d.SignIn()
	d.wantIn("#period", "People who played 5", "5 for the first time", "Players a day", "that chance allows")
	d.Look("club-overview")
	d.pick("by", "week")
	d.wantIn("#period", "Players a week")
	d.press("committee")
	d.wantIn("#committee section", "Are the records in order? Yes.")
	d.wantIn("#committee", "“Spring <i>hamper</i>” closed on", " won “Jam”", "“Cup 4” (Blackjack) was held 4 times", "Gave 700.00 in chips to 5 players: “Welcome”",
		"“Spring league” is led today by \u2068Zoë Featherstonehaugh\u2069, with 8 points", "Changed the settings 27 times")
	d.wantNoMarkup()
	d.Look("club-report")
	d.wantOnePrintedPage("club-report")

	for _, path := range []string{"/admin/contests", "/contests"} {
		d.Visit(path)
		d.Click(`#seasons a`)
		d.wantWholeName("club-season", "Featherstonehaugh")
	}
}

// wantWholeName is Look for standings. It checks that a word of a name is neither broken nor hidden on a phone.
func (d desk) wantWholeName(picture, word string) {
	d.wantIn("#standings", word)
	d.Look(picture)
	d.Narrow()
	d.Until(fmt.Sprintf(`((word, range) => {
		const name = [...document.querySelectorAll(".ranking td.leader bdi")].find((each) => each.textContent.endsWith(word));
		range.selectNodeContents(name.firstChild);
		range.setStart(name.firstChild, name.textContent.indexOf(word));
		return range.getClientRects().length === 1 && range.getBoundingClientRect().right <= name.closest("td").getBoundingClientRect().right;
	})(%q, new Range())`, word))
	d.Wide()
}
