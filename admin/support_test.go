package admin_test

import (
	"bufio"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	"github.com/baize/baize/internal/server"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
	"github.com/baize/baize/projections"
)

const (
	v1  = "/api/v1/admin"
	why = `{"reason":"a test"}`
)

// all reads a list to its end, two at a time.
func all[Item any](c ht.Caller, path string) (items []Item) {
	c.T.Helper()
	for cursor := ""; ; {
		page := ht.As[web.List[Item]](c.Get(path + "&limit=2&cursor=" + cursor))
		items, cursor = append(items, page.Items...), page.Next
		if cursor == "" {
			return items
		}
	}
}

func TestSearchingForPlayers(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	ids := map[string]games.PlayerID{}
	for i, name := range []string{"Maple", "maple leaf", "SUGAR MAPLE", "Zoë Straße", "Ｗｉｄｅ", "100%", "李明", "Was Maple", "Işık"} {
		ids[name] = ht.As[admin.Member](as(keys.Organiser).Do("PUT", fmt.Sprint(v1, "/members/chat%2F", i), `{"name":"`+name+`"}`)).ID
	}
	h.Check(h.Accounts.SetName(t.Context(), ids["Was Maple"], "Birch"))
	guest := h.Join()
	for query, want := range map[string]string{
		"APL": "Maple,SUGAR MAPLE,maple leaf", "e  l": "maple leaf", "zoe strasse": "Zoë Straße", "wide": "Ｗｉｄｅ", "%": "100%", "明": "李明", "_": "",
		"ışık": "Işık", "IŞIK": "Işık", "chat/3": "Zoë Straße", "birch": "Birch", "nobody": "", string(ids["100%"][:12]): "100%", string(ids["100%"][2:12]): "100%",
		"Maple #" + accounts.DefaultName(ids["Maple"])[7:]: "Maple", "player": accounts.DefaultName(guest), accounts.DefaultName(guest): accounts.DefaultName(guest),
	} {
		var names []string
		for _, found := range all[admin.Account](as(keys.Organiser), v1+"/players?q="+url.QueryEscape(query)) {
			names = append(names, found.Name)
		}
		if got := strings.Join(slices.Sorted(slices.Values(names)), ","); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
	if everyone := all[admin.Account](as(keys.Auditor), v1+"/players?q="); len(everyone) != 10 {
		t.Errorf("there are %d players", len(everyone))
	}
}

func TestKeepNameRenamesNobody(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	organiser, members := as(keys.Organiser), make([]admin.Member, 8)
	add := func(outside, name string) admin.Member {
		return ht.As[admin.Member](organiser.Do("PUT", v1+"/members/"+outside, `{"keep_name":true,"name":"`+name+`"}`))
	}
	var racing sync.WaitGroup
	for i := range members {
		racing.Go(func() { members[i] = add("7", fmt.Sprint("Oak ", i)) })
	}
	racing.Wait()
	made := 0
	for _, member := range members {
		if member.New {
			made++
		}
		if member.Name != members[0].Name || !strings.HasPrefix(member.Name, "Oak ") {
			t.Errorf("the member is both %q and %q", member.Name, members[0].Name)
		}
	}
	if made != 1 {
		t.Errorf("%d answers say that the member is new", made)
	}
	h.Check(h.Accounts.SetName(t.Context(), members[0].ID, ""))
	if add("7", "Elm"); h.Accounts.IsNamed(members[0].ID) {
		t.Error("an erasure was undone")
	}
	chooser, nameless := add("8", ""), add("9", "")
	h.Check(h.Accounts.SetName(t.Context(), chooser.ID, "My own"))
	if own, given := add("8", "Elm"), add("9", "Elm"); own.Name != "My own" || given.Name != "Elm" || given.ID != nameless.ID {
		t.Errorf("the members are %+v and %+v", own, given)
	}
}

func TestAnOrganiserMakesEachMemberOnceAndChangesNothingElse(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	bot, replies := as(keys.Organiser), make([]ht.Reply, 8)
	var racing sync.WaitGroup
	for i := range replies {
		racing.Go(func() { replies[i] = bot.Do("PUT", v1+"/members/U123", `{"name":"Maple"}`) })
	}
	racing.Wait()
	created, codes, member := 0, map[string]bool{}, ht.As[admin.Member](bot.Do("PUT", v1+"/members/U123", "").Want(200))
	for _, reply := range replies {
		created += reply.Status - 200
		again := ht.As[admin.Member](reply)
		codes[again.Code] = true
		if again.ID != member.ID || member.Name != "Maple" {
			t.Errorf("%+v is not %+v", again, member)
		}
	}
	if created != 1 || len(codes) != 8 || len(h.Events()) != 3 {
		t.Errorf("%d were created, with %d codes and %d events", created, len(codes), len(h.Events()))
	}
	h.Check(h.Accounts.SetName(t.Context(), member.ID, "My own"))
	for _, names := range [][2]string{{"Maple", "My own"}, {"Birch", "Birch"}} {
		if again := ht.As[admin.Member](bot.Do("PUT", v1+"/members/U123", `{"name":"`+names[0]+`"}`)); again.Name != names[1] {
			t.Errorf("the club's %s leaves the name %s", names[0], again.Name)
		}
	}
	bot.Do("PUT", v1+"/members/%20U123", "").WantProblem(422, "invalid_outside_id")
	bot.Do("PUT", v1+"/members/"+strings.Repeat("x", 256), "").WantProblem(422, "invalid_outside_id")
	as(keys.Auditor).Do("PUT", v1+"/members/U124", "").WantProblem(403, "read_only")
	bot.Get(v1 + "/overview").Want(200)
	player := v1 + "/players/" + string(member.ID)
	for _, path := range []string{player + "/ban", player + "/unban", player + "/credit", player + "/debit", player + "/links", v1 + "/games/g/end", v1 + "/draws", v1 + "/rebuild"} {
		bot.Post(path, why).WantProblem(403, "admins_only")
	}
}

func TestStaffUndoTheirMistakesAndAllOfItIsListed(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	id, boss := h.Join(), as(keys.Admin)
	player, game := v1+"/players/"+string(id), h.Begin(id, "klondike", "").ID
	steps := []struct{ method, path, body string }{
		{"POST", player + "/credit", `{"cents":500,"reason":"a test"}`}, {"POST", player + "/ban", why}, {"POST", player + "/links", ""},
		{"POST", player + "/unban", why}, {"DELETE", player + "/name?reason=rude", ""}, {"POST", player + "/debit", `{"cents":20500,"reason":"a test"}`},
		{"POST", v1 + "/games/" + string(game) + "/end", why}, {"POST", v1 + "/revocations", `{"name":"left"}`},
	}
	for i, step := range steps {
		h.Advance(time.Minute)
		ht.As[struct{}](boss.Do(step.method, step.path, step.body, "Idempotency-Key", fmt.Sprint(i)))
	}
	boss.Post(steps[5].path, steps[5].body, "Idempotency-Key", "5").Want(200)
	boss.Post(player+"/debit", `{"cents":1,"reason":"a test"}`).WantProblem(409, "insufficient_funds")
	boss.Post(player+"/debit", `{"cents":-1,"reason":"a test"}`).WantProblem(422, "invalid_value")
	boss.Post(player+"/unban", why).WantProblem(409, "not_banned")
	boss.Post(steps[6].path, why).WantProblem(409, "game_over")
	boss.Post(v1+"/players/p_none/links", "").WantProblem(404, "player_not_found")
	h.Begin(id, "klondike", "")
	if verdict, err := h.AuditGame(game); err != nil || !verdict.OK || !strings.Contains(fmt.Sprint(verdict), `was ended for its player in event`) || h.Balance(id) != 0 {
		t.Errorf("the audit gives %+v, %v", verdict, err)
	}
	const toPlayer = "moved debited name_erased unbanned link_given banned credited"
	for query, want := range map[string]string{
		"": "tokens_revoked " + toPlayer, "by=support": "tokens_revoked " + toPlayer, "by=other": "", "player=" + string(id): toPlayer,
		"from=2026-03-01T18:03:00Z&to=2026-03-01T18:05:00Z": "name_erased unbanned link_given",
	} {
		var types []string
		for _, act := range all[admin.Act](as(keys.Auditor), v1+"/acts?"+query) {
			types = append(types, act.Type)
		}
		if got := strings.Join(types, " "); got != want {
			t.Errorf("%q lists %q, want %q", query, got, want)
		}
	}
}

func TestSupportFindsYesterdaysGameAndAPlayersTickets(t *testing.T) {
	t.Parallel()
	h, as := serve(t, func(c *server.Config) { c.Idle = 1000 * time.Hour })
	player := h.Join()
	h.Check(h.Accounts.SetName(t.Context(), player, "Maple"))
	game := h.Begin(player, "deal_tracker", "").ID
	for _, wait := range []time.Duration{24 * time.Hour, 48 * time.Hour} {
		h.Advance(wait)
		h.Play(player, game, `{"type":"toggle","cents":1}`)
	}
	for day, want := range map[int]int{1: 1, 2: 1, 3: 0, 4: 1, 5: 0} {
		found := all[projections.GameSummary](as(keys.Auditor), fmt.Sprintf(v1+"/games?played_from=2026-03-0%d&played_to=2026-03-0%[1]d", day))
		if len(found) != want || want == 1 && found[0].Name != "Maple" {
			t.Errorf("on day %d: %+v", day, found)
		}
	}
	draw := ht.As[replay.Game](as(keys.Admin).Post(v1+"/draws", `{"closes_in":"1h"}`)).ID
	bought := h.Play(player, draw, `{"type":"buy","quick_picks":2}`)
	path := "/api/v1/games/" + string(draw) + "?player=" + string(player)
	if seen := ht.As[replay.Game](as(keys.Auditor).Get(path)); string(seen.View) != string(bought.View) {
		t.Errorf("staff see %s", seen.View)
	}
	as("").Get(path).WantProblem(401, "unauthorized")
	as(keys.Admin).Post(v1+"/games/"+string(draw)+"/end", why).WantProblem(409, "cannot_end")
}

func TestAStaffSignOutEndsACopiedCookieAndALinkWorksOnce(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	browser, link := as(""), admin.SignInLink(h.Keys.Tokens, "operator", h.Now())
	cookieFrom := func(reply ht.Reply) []string {
		return []string{"Cookie", strings.Split(reply.Want(303).Header.Get("Set-Cookie"), ";")[0]}
	}
	byLink := cookieFrom(browser.Get(link))
	browser.Get(link).Want(401)
	browser.Get(link + "%0A").Want(401)
	browser.Get(link, byLink...).Want(303)
	signIn := func() []string {
		return cookieFrom(browser.Post("/admin/sign-in", "token="+as(keys.Admin).Token, "Content-Type", "application/x-www-form-urlencoded"))
	}
	left, kept := signIn(), signIn()
	for _, cookie := range [][]string{byLink, left} {
		browser.Post("/admin/sign-out", "", cookie...).Want(303)
		browser.Get(v1+"/games", cookie...).Want(401)
	}
	browser.Get(v1+"/games", kept...).Want(200)
	as(keys.Admin).Get(v1 + "/games").Want(200)
}

func TestTheLogIsFollowedWithNoGapAndNoRepeat(t *testing.T) {
	t.Parallel()
	h, as := serve(t)
	bot, player := as(keys.Organiser), h.Join()
	open := func(query, lastID string) (next func() string) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, bot.URL+v1+"/events?"+query, nil)
		request.Header = http.Header{"Authorization": {"Bearer " + bot.Token}, "Last-Event-Id": {lastID}}
		response, err := http.DefaultClient.Do(request) //nolint:bodyclose // it ends with the test's context
		h.Check(err)
		lines, id := bufio.NewScanner(response.Body), ""
		return func() string {
			for lines.Scan() {
				if line, isData := strings.CutPrefix(lines.Text(), "data: "); !isData {
					id = strings.TrimPrefix(lines.Text(), "id: ")
				} else if strings.HasPrefix(line, `{"seq":`+id+",") {
					return line
				}
			}
			return ""
		}
	}
	live, lotto := open("after=2", ""), open("type=banned&type=voided,moved&kind=deal&kind=lotto", "")
	tracker := h.Begin(player, "deal_tracker", "").ID
	for range 600 {
		h.Play(player, tracker, `{"type":"toggle","cents":1}`)
	}
	h.Play(player, h.Begin(player, "lotto", "").ID, `{"type":"leave"}`)
	export := strings.SplitAfter(bot.Get(v1+"/log").Body, "\n")
	logged := export[:len(export)-2]
	resumed := open("after=2", "300")
	for i, line := range logged[2:] {
		if live()+"\n" != line || i >= 298 && resumed()+"\n" != line {
			t.Fatalf("a stream does not have %s next", line)
		}
	}
	if lotto()+"\n" != logged[len(logged)-1] || bot.Get(v1+"/log?after=5").Body != strings.Join(export[5:], "") {
		t.Error("a part of the log is not as the export has it")
	}
	for _, query := range []string{"/events?after=9999", "/log?after=9999", "/events?type=won"} {
		bot.Get(v1+query).WantProblem(422, "invalid_parameter")
	}
	as(keys.Admin).Post(v1+"/revocations", `{"name":"support"}`).Want(200)
	h.Join()
	if line := live(); line != "" {
		t.Errorf("a revoked token is sent %s", line)
	}
}
