package browsertest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/server/housetest"
)

func TestAnAdminRebuildsTheViews(t *testing.T) {
	b := browsertest.Start(t)
	b.House.Join()
	b.SignIn()
	b.Click(`[data-key="rebuild"]`)
	b.WantText("built again from 3 events")
}

func TestTheAuditNamesAnEditOfTheViewsAndOffersTheRebuild(t *testing.T) {
	admin := desk{browsertest.Start(t, housetest.StartBeacon(t).Use, housetest.IgnoringEdits), t}
	h := admin.House
	player, draw := h.Join(), lottoOpen(admin.Browser, "2025", time.Minute)
	h.Wait(time.Minute)
	h.Wait(40 * time.Second)
	h.EditViews(`UPDATE wallets SET balance = 99999, ban_reason = '<img src=x>'; UPDATE draws SET white = '[1,1,1,1,1]'`)
	wantPages := func(balance string, white []int) {
		t.Helper()
		admin.Visit("/admin/players/" + string(player))
		admin.WantText(balance)
		admin.Visit("/admin/draws")
		admin.Until(fmt.Sprintf(`document.querySelector(".lotto-history .lotto-balls")?.ariaLabel.match(/\d+/g).slice(0, 5).sort().join() === %s.sort().join()`, jsonOf(t, white)))
	}

	auditor := desk{admin.Another(), t}
	auditor.ExpectError("401")
	auditor.Visit("/admin")
	auditor.fillIn("token", h.Keys.Tokens.Issue(keys.Claims{Role: keys.Auditor, Subject: "night audit", Issued: h.Now()})+kb.Enter)
	auditor.press("audit")
	auditor.wantIn("#repair", "in 3 places", "Ask an admin")
	if auditor.Has(`[data-key="repair"]`) {
		t.Error("an auditor is offered the rebuild")
	}
	// The audit of so short a log is over too soon to be seen running.
	auditor.Until(`Object.assign(document.querySelector(".log-audit > progress"), { hidden: false }).offsetWidth > 0`)

	admin.SignIn()
	wantPages("999.99", []int{1, 1, 1, 1, 1})
	admin.Visit("/admin")
	admin.wantIn(".verdict.failed", string(player), "balance is 99999 in the views, and 20000 by the log.", string(draw), "[1,1,1,1,1]", "<img src=x>")
	admin.Look("admin-views-differ")
	admin.DoubleClick(`[data-key="repair"]`)
	admin.wantIn(".verdict.passed", "Every check passed.", "What the pages show")
	if admin.Has("#repair") || h.Balance(player) != 200_00 {
		t.Errorf("after the rebuild, the balance is %d", h.Balance(player))
	}
	wantPages("200.00", lottoView(admin.Browser, draw).White)
}
