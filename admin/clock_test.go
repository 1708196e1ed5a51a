package admin_test

import (
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

func TestAnAdminConfirmsALeap(t *testing.T) {
	t.Parallel()
	const leap, confirm = 48 * time.Hour, web.Prefix + "/admin/clock/confirm"
	h, as := serve(t)
	boss, brief, player := as(keys.Admin), as(""), h.Join()
	brief.Token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Auditor, Subject: "brief", Issued: h.Now(), Lifetime: time.Minute})
	game := h.Begin(player, "klondike", "").ID
	draw := ht.As[replay.Game](boss.Post(web.Prefix+"/admin/draws", `{"closes_in":"24h"}`).Want(201)).ID
	boss.Post(confirm, `{}`).Want(409)

	h.Leap(leap)
	if got := ht.As[admin.Clock](brief.Get(web.Prefix + "/admin/clock").Want(200)); got.LeapSeconds != 172800 || got.MachineTime.Time().Sub(got.Time.Time()) != leap {
		t.Errorf("the clock is %+v", got)
	}
	if !strings.Contains(boss.Get("/metrics").Body, "baize_clock_leap_seconds 172800") {
		t.Error("the metric does not show the leap")
	}
	brief.Post(confirm, `{}`).Want(403)
	boss.Post(confirm, `{"leap_seconds":3600}`).Want(409)
	boss.Post(confirm, `{"leap_seconds":172800}`).Want(200)
	boss.Post(confirm, `{"leap_seconds":172800}`).Want(409)

	brief.Get(web.Prefix + "/admin/clock").Want(401)
	h.Restart()
	if h.Wait(0); !h.Game(player, draw).Over || h.Game(player, game).Over || h.Clock.Read().Leap() != 0 {
		t.Errorf("the draw must be made, and the idle game kept; the clock is %+v", h.Clock.Record())
	}
}

func TestAConfirmationIsInTheListOfActs(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	boss := as(keys.Admin)
	h.Leap(2 * time.Hour)
	boss.Post(web.Prefix+"/admin/clock/confirm", `{}`).Want(200)
	acts := ht.As[web.List[admin.Act]](boss.Get(web.Prefix + "/admin/acts")).Items
	if len(acts) != 1 || acts[0].Type != "clock_confirmed" || acts[0].Reason != "It leapt from 1 March 2026, 18:00 UTC to 1 March 2026, 20:00 UTC." {
		t.Errorf("the acts are %+v", acts)
	}
}
