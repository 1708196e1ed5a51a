package admin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/events/event"
	"github.com/baize/baize/internal/house"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/proof/audit"
	"github.com/baize/baize/internal/proof/evidence"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// auditViews runs the whole audit, and gives its checks of the views too.
func auditViews(t *testing.T, auditor ht.Caller) (state evidence.LogAudit, checks []audit.Check) {
	t.Helper()
	auditor.Post(web.Prefix+"/admin/audit", "").Want(202)
	ht.Await(t, "the audit ends", func() bool {
		state = ht.As[evidence.LogAudit](auditor.Get(web.Prefix + "/admin/audit"))
		return !state.Running
	})
	if state.Verdict == nil {
		t.Fatal(state.Error)
	}
	return state, slices.DeleteFunc(slices.Clone(state.Verdict.Checks), func(c audit.Check) bool { return c.Name != "views" })
}

func TestTheAuditListsTheFirstDifferencesAndCountsTheRest(t *testing.T) {
	t.Parallel()
	h, as := serve(t, ht.IgnoringEdits)
	for range 15 {
		h.Join()
	}
	if state, checks := auditViews(t, as(keys.Auditor)); !state.Verdict.OK || len(checks) != 1 || !checks[0].OK {
		t.Fatalf("honest views give %+v", checks)
	}
	h.EditViews(`UPDATE wallets SET balance = 1; DELETE FROM ledger`)
	state, checks := auditViews(t, as(keys.Auditor))
	if state.Verdict.OK || state.Verdict.Checks[0] != checks[0] || state.ViewDifferences != 30 || len(checks) != 21 ||
		checks[20].Detail != "Those are the first 20 of 30 differences: 15 in ledger, 15 in wallets." {
		t.Errorf("edited views give %+v", state.Verdict)
	}
}

func TestAnEditedWalletIsNeverPlayedFrom(t *testing.T) {
	t.Parallel()
	for edit, want := range map[string]int{
		`UPDATE wallets SET balance = 999999`: 201,
		`UPDATE wallets SET nonce = 'ab'`:     201,
		`UPDATE wallets SET banned = 0`:       403,
	} {
		h, as := serve(t, ht.IgnoringEdits)
		id := h.Join()
		player := as("")
		player.Token = h.Keys.Tokens.Issue(keys.Claims{Role: keys.Player, Subject: string(id), Issued: h.Now()})
		if want == 403 {
			as(keys.Admin).Post(web.Prefix+"/admin/players/"+string(id)+"/ban", `{"reason":"a test"}`).Want(200)
		}
		h.RebuildWhileRunning() // so that the writer forgets the wallet
		h.EditViews(edit)
		player.Post(web.Prefix+"/games", `{"kind":"blackjack"}`).Want(503)
		ht.Await(t, "the views are built again", func() bool { return !h.Views.LastRebuild().Running })
		player.Post(web.Prefix+"/games", `{"kind":"blackjack"}`).Want(want)
		if state, _ := auditViews(t, as(keys.Auditor)); !state.Verdict.OK {
			t.Errorf("after %s the audit gives %+v", edit, state.Verdict)
		}
	}
}

func TestARebuildMendsWhatIsRemembered(t *testing.T) {
	t.Parallel()
	h, as := serve(t, ht.IgnoringEdits)
	staff, player, support := as(keys.Admin), h.Join(), house.Act{By: event.Staff("support"), Reason: "a test"}
	draw, err := h.Draws.Open(t.Context(), "2005", time.Minute, support)
	h.Check(err)
	h.Wait(time.Minute)
	var game replay.Game
	for !strings.Contains(fmt.Sprintf("%s", game.Moves), "hit") { // a hand with a decision to review
		game = h.Play(player, h.Begin(player, "blackjack", "").ID, `{"type":"bet","cents":1000}`)
	}
	game = h.Play(player, game.ID, `{"type":"stand"}`)
	if !game.Over {
		game = h.Play(player, game.ID, `{"type":"leave"}`)
	}
	paths := []string{
		"/games/" + string(game.ID), "/games/" + string(game.ID) + "/audit", "/games/" + string(game.ID) + "/review",
		"/leaderboards/blackjack", "/draws/stats?lottery=house",
	}
	read := func() (pages []string) {
		for _, path := range paths {
			pages = append(pages, staff.Get(web.Prefix+path).Want(200).Body)
		}
		return pages
	}
	balance := h.Balance(player)
	honest := read()

	h.RebuildWhileRunning()
	h.EditViews(`UPDATE events SET line = replace(replace(line, ':1000', ':2000'), '"stand"', '"hit"') WHERE game_no = (SELECT no FROM games WHERE id = ?);
		UPDATE stats SET ranked_net = 777; UPDATE wallets SET balance = 1; UPDATE ledger SET balance = 1; UPDATE draws SET white = '[1,2,3,4,5]' WHERE id = ?`, game.ID, draw.ID)
	for i, page := range read() {
		if page == honest[i] {
			t.Errorf("%s does not show the edit: %s", paths[i], page)
		}
	}
	if _, err := h.House.Debit(t.Context(), player, 1_00, support); err == nil {
		t.Fatal("the writer has not read the false balance")
	}

	h.RebuildWhileRunning()
	for i, page := range read() {
		if page != honest[i] {
			t.Errorf("%s still shows\n%s\nand not\n%s", paths[i], page, honest[i])
		}
	}
	if _, err := h.House.Debit(t.Context(), player, 1_00, support); err != nil || h.Balance(player) != balance-1_00 {
		t.Errorf("the writer still has the false balance: %v", err)
	}
}
