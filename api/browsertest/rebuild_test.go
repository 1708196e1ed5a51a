package browsertest_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize/baize/api/browsertest"
	"github.com/baize/baize/internal/keys"
)

func TestAnAdminRebuildsTheViews(t *testing.T) {
	b := browsertest.Start(t)
	b.House.Join()
	b.SignIn()
	b.Click(`[data-key="rebuild"]`)
	b.WantText("built again from 3 events")
}

func TestTheAuditNamesAnEditOfTheViewsAndOffersTheRebuild(t *testing.T) {
	admin := desk{browsertest.Start(t), t}
	h := admin.House
	player := h.Join()
	draw := h.Begin(player, "lotto", "").ID
	h.Play(player, draw, `{"type":"leave"}`)
	h.EditViews(`UPDATE wallets SET balance = 99999, ban_reason = '<img src=x>'; UPDATE draws SET white = '[1,1,1,1,1]'`)

	auditor := desk{admin.Another(), t}
	auditor.ExpectError("401")
	auditor.Visit("/admin")
	auditor.fillIn("token", h.Keys.Tokens.Issue(keys.Claims{Role: keys.Auditor, Subject: "night audit", Issued: h.Now()})+kb.Enter)
	auditor.press("audit")
	auditor.wantIn("#repair", "in 3 places", "Ask an admin")
	if auditor.Has(`[data-key="repair"]`) {
		t.Error("an auditor is offered the rebuild")
	}

	admin.SignIn()
	admin.wantIn(".verdict.failed", string(player), "balance is 99999 in the views, and 20000 by the log.", string(draw), "[1,1,1,1,1]", "<img src=x>")
	admin.Look("admin-views-differ")
	admin.DoubleClick(`[data-key="repair"]`)
	admin.wantIn(".verdict.passed", "Every check passed.", "What the pages show")
	if admin.Has("#repair") || h.Balance(player) != 200_00 {
		t.Errorf("after the rebuild, the balance is %d", h.Balance(player))
	}
}
