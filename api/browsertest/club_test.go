package browsertest_test

import (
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
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api/browsertest"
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
	d.pick("source", "file")
	d.Do(chromedp.SetUploadFiles(`[name="file"]`, []string{list}))
	d.wantIn("#preview", "3 people: 3 new")
	d.Look("club-list")
	d.press("invite")
	d.wantIn(".cards-to-print", "Zoë Maple", "<i>Birch</i>")
	d.Look("club-invitations")
	code := browsertest.Eval[string](d.Browser, `document.querySelector(".card-to-print code").textContent`)
	d.lookOnPaper("club-cards")

	zoe := desk{d.Another(), t}
	zoe.ExpectError("401")
	zoe.Visit("/link#" + code)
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

func TestACommitteeGetsItsMonthOnOnePage(t *testing.T) {
	d := desk{browsertest.Start(t), t}
	h, boss := d.House, ht.Caller{T: t, URL: d.URL + "/api/v1", Token: d.token(keys.Admin, "treasurer")}
	members := ht.As[admin.Invitations](boss.Post("/admin/members", `{"entrants":"Zoë Maple\nAsh Birch\nRowan Oak\nHazel Elm\nIvy Larch"}`)).Items
	boss.Post("/admin/raffles", `{"title":"Spring <i>hamper</i>","prizes":["Jam"],"closes_in":"1h","entrants":["Holly Yew"]}`).Want(201)
	contest := ht.As[projections.Contest](boss.Post("/admin/contests", `{"title":"March cup","kind":"blackjack","closes_in":"1h"}`))
	zoe := boss
	zoe.Token = ht.As[struct{ Token string }](boss.Post("/sessions", fmt.Sprintf(`{"code":%q}`, members[0].Code))).Token
	entry := ht.As[struct{ ID string }](zoe.Post("/games", fmt.Sprintf(`{"contest":%q}`, contest.ID))).ID
	zoe.Post("/games/"+entry+"/moves", `{"type":"bet","cents":1000}`).Want(200)
	zoe.Post("/games/"+entry+"/moves", `{"type":"leave"}`).Want(200)
	for _, member := range members {
		boss.Post("/admin/players/"+string(member.ID)+"/credit", `{"cents":500,"reason":"Welcome"}`).Want(200)
	}
	for day := range 14 {
		for _, member := range members[:1+day*day%5] {
			game := h.Begin(member.ID, "blackjack", "")
			h.Play(member.ID, game.ID, `{"type":"bet","cents":1000}`)
			h.Play(member.ID, game.ID, `{"type":"leave"}`)
		}
		h.Wait(24 * time.Hour)
	}
	ht.Await(t, "the contest closes", func() bool {
		return ht.As[projections.Contest](zoe.Get("/contests/" + string(contest.ID))).Over
	})

	d.SignIn()
	d.wantIn("#period", "Played 5", "Players a day", "that chance allows")
	d.Look("club-overview")
	d.pick("by", "week")
	d.wantIn("#period", "Players a week")
	d.press("committee")
	d.wantIn("#committee", "“Spring <i>hamper</i>” closed on", "(Holly Yew) won “Jam”", "“March cup”", "Zoë Maple", "Credited 25.00 in all to 5 players", "The wallets of 5 players add up")
	d.wantNoMarkup()
	d.Look("club-report")
	d.lookOnPaper("club-report-printed")
}
