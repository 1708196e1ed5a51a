package admin_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/events/event"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
)

// clubHouse is a house whose callers' URLs end in the API's prefix. Its clock starts on Sunday 1 March 2026, at 18:00 UTC.
type clubHouse struct {
	*ht.House
	t  *testing.T
	as func(keys.Role) ht.Caller
}

func openClub(t *testing.T) clubHouse {
	h, as := serve(t)
	return clubHouse{h, t, func(role keys.Role) ht.Caller {
		caller := as(role)
		caller.URL += "/api/v1"
		return caller
	}}
}

func (c clubHouse) set(change string) ht.Reply {
	return c.as(keys.Admin).Do("PATCH", "/admin/settings", change)
}

func me(player ht.Caller) api.Player { return ht.As[api.Player](player.Get("/me")) }

func TestATimeOrAZoneThatIsNearlyRightIsTakenOrCorrected(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	for _, zone := range []string{"Europe/London", "America/New_York", "America/Port-au-Prince", "Europe/Isle_of_Man", "Etc/GMT+1", "US/Eastern", "UTC"} {
		for _, typed := range []string{zone, strings.ToLower(zone), strings.ToUpper(strings.ReplaceAll(zone, "_", " "))} {
			wantIn(t, c.set(fmt.Sprintf(`{"time_zone":%q}`, typed)), fmt.Sprintf(`"time_zone":%q`, zone))
		}
	}
	wantIn(t, c.set(`{"time_zone":"london"}`).Want(422), "Did you mean Europe/London?")
	contest := c.as(keys.Admin).Post("/admin/contests", `{"title":"Cup","kind":"deal","closes_in":"1h","opens_at":"2026-03-06 19:00"}`)
	wantIn(t, contest.Want(422), "opens_at", "2030-01-31T19:00:00Z")
}

func (c clubHouse) count(what event.Type) (n int) {
	for _, e := range c.Events() {
		if e.Type == what {
			n++
		}
	}
	return n
}

func TestABadSettingChangesNothing(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	for _, bad := range []string{
		`"time_zone":"Mars/Olympus"`, `"time_zone":"Local"`, `"games":["poker"]`, `"refills":"weekly"`, `"allowance":-1`, `"allowance":100000001`,
		`"announcement":"` + strings.Repeat("x", 401) + `"`,
	} {
		c.set(`{"name":"The Oak",` + bad + `}`).Want(422)
	}
	wantIn(t, c.set(`{}`), `"name":""`, `"time_zone":"UTC"`, `"refills":"any"`, `"allowance":0`)
	wantIn(t, c.as(keys.Admin).Get("/admin/acts"), `"items":[]`)
}

func TestThePagesHaveTheLogoAndTheAnnouncement(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	var file bytes.Buffer
	c.Check(png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))))
	boss, site := c.as(keys.Admin), c.as("")
	site.URL = strings.TrimSuffix(site.URL, "/api/v1")
	for _, bad := range []string{"", "<svg/>", file.String()[:file.Len()-20]} {
		boss.Do("PUT", "/admin/settings/logo", bad).WantProblem(422, "invalid_logo")
	}
	boss.Do("PUT", "/admin/settings/logo", strings.Repeat("x", 500_001)).WantProblem(413, "too_large")
	logo := ht.As[admin.Settings](boss.Do("PUT", "/admin/settings/logo", file.String())).Logo
	c.set(`{"announcement":"Quiz <b>night</b>\non Friday"}`).Want(200)
	if got := site.Get(logo).Want(200); got.Body != file.String() || got.Header.Get("Content-Type") != "image/png" {
		t.Errorf("the logo comes as %v", got.Header)
	}
	wantIn(t, site.Get("/leaderboards"), `<img src="`+logo, "Quiz &lt;b&gt;night&lt;/b&gt; on Friday")
	boss.Do("DELETE", "/admin/settings/logo", "").Want(200)
	site.Get(logo).Want(404)
}

func TestAGameThatIsOffFinishesAndCannotStart(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	player, boss := c.as("").Join(), c.as(keys.Admin)
	live := "/games/" + string(ht.As[replay.Game](player.Post("/games", `{"kind":"blackjack"}`)).ID)
	c.set(`{"games":["klondike"]}`).Want(200)
	for _, refused := range []ht.Reply{
		player.Post("/games", `{"kind":"blackjack"}`), player.Post("/games", `{"kind":"blackjack","practice":{}}`),
		boss.Post("/admin/contests", `{"title":"Cup","kind":"blackjack","closes_in":"1h"}`),
		boss.Post("/admin/raffles", `{"title":"Hamper","prizes":["Jam"],"closes_in":"1h"}`),
	} {
		refused.WantProblem(409, "game_off")
	}
	player.Post("/games", `{"kind":"klondike"}`).Want(201)
	player.Post(live+"/moves", `{"type":"leave"}`).Want(200)
	player.Get(live + "/events").Want(200)
	wantIn(t, player.Get("/house"), `"games":["klondike"]`)
}

func TestRefillsFollowTheSettingAndTheHousesMidnight(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	player := c.as("").Join()
	refill := func() ht.Reply {
		if now := me(player); now.Balance > 0 {
			c.as(keys.Admin).Post("/admin/players/"+string(now.ID)+"/debit", fmt.Sprintf(`{"cents":%d,"reason":"a test"}`, now.Balance)).Want(200)
		}
		return player.Post("/me/refill", "")
	}
	c.set(`{"refills":"daily","time_zone":"Asia/Karachi"}`).Want(200) // where it is 23:00
	refill().Want(200)
	c.RebuildWhileRunning()
	refill().WantProblem(409, "refilled_today")
	c.Advance(time.Hour)
	refill().Want(200)
	c.set(`{"refills":"none"}`).Want(200)
	c.Advance(48 * time.Hour)
	refill().WantProblem(409, "refills_off")
	c.set(`{"refills":"any"}`).Want(200)
	refill().Want(200)
	refill().Want(200)
}

func TestTheAllowanceIsPaidOnceAWeekToThoseWhoCome(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	player := c.as("").Join()
	c.Join() // who stays away
	want := func(balance games.Cents) {
		t.Helper()
		var tabs sync.WaitGroup
		for range 4 {
			tabs.Go(func() {
				if got := me(player).Balance; got != balance {
					t.Errorf("the balance is %v, and not %v", got, balance)
				}
			})
		}
		tabs.Wait()
	}
	c.set(`{"allowance":5000}`).Want(200)
	want(250_00)
	c.Advance(6 * time.Hour) // Monday
	want(300_00)
	c.set(`{"time_zone":"America/New_York"}`).Want(200) // where it is Sunday again
	want(300_00)
	c.RebuildWhileRunning()
	c.Advance(6 * time.Hour)
	want(300_00)
	c.Advance(20*24*time.Hour + 21*time.Hour + 59*time.Minute) // Sunday at 23:59, in summer time
	want(350_00)
	c.Advance(time.Minute)
	want(400_00)
	if paid := c.count(event.AllowancePaid); paid != 4 {
		t.Errorf("%d allowances were paid", paid)
	}
	wantIn(t, player.Get("/me/notices"), `"type":"allowance"`)
}
