package api_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/games"
	"github.com/baize/baize/internal/keys"
	"github.com/baize/baize/internal/replay"
	ht "github.com/baize/baize/internal/server/housetest"
	"github.com/baize/baize/internal/web"
)

// apiRoute is one operation of the served OpenAPI document.
type apiRoute struct {
	Method, Path string
	OperationID  string
}

func everyRoute(c ht.Caller) (all []apiRoute) {
	var document struct {
		Paths map[string]map[string]apiRoute
	}
	if err := json.Unmarshal([]byte(servedDocument(c)), &document); err != nil || len(document.Paths) == 0 {
		c.T.Fatalf("the document has no routes: %v", err)
	}
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for method, op := range document.Paths[path] {
			all = append(all, apiRoute{strings.ToUpper(method), strings.TrimPrefix(path, web.Prefix), op.OperationID})
		}
	}
	return all
}

// at fills in every parameter of the path with one value.
func (op apiRoute) at(value string) string {
	return regexp.MustCompile(`\{\w+\}`).ReplaceAllString(op.Path, value)
}

// admit makes a member named Maple, and gives a caller with their token.
func admit(h *ht.House, stranger ht.Caller, outsideID string) (ht.Caller, games.PlayerID) {
	made := ht.As[struct {
		ID   games.PlayerID
		Code string
	}](staff(h, stranger, keys.Organiser).Do("PUT", "/admin/members/"+outsideID, `{"name":"Maple"}`))
	stranger.Token = ht.As[struct{ Token string }](stranger.Post("/sessions", `{"code":"`+made.Code+`"}`)).Token
	return stranger, made.ID
}

func idOf(reply ht.Reply) string { return string(ht.As[replay.Game](reply).ID) }

func TestAStrangerToAMembersHouseLearnsNothingOfItsMembers(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{MembersOnly: true})
	admin := staff(h, stranger, keys.Admin)
	member, memberID := admit(h, stranger, "maple@club.example")
	contest := openContest(admin, `"kind":"klondike"`)
	drawn := idOf(admin.Post("/admin/draws", `{"closes_in":"1m"}`))
	onSale := idOf(admin.Post("/admin/draws", `{"closes_in":"1h"}`))
	ended := idOf(member.Post("/games", `{"kind":"blackjack_table"}`))
	entry := idOf(member.Post("/games", entering(contest)))
	for _, id := range []string{drawn, onSale} {
		member.Post("/games/"+id+"/moves", `{"type":"buy","quick_picks":1}`).Want(200)
	}
	for _, id := range []string{ended, entry} {
		member.Post("/games/"+id+"/moves", `{"type":"leave"}`).Want(200)
	}
	h.Wait(2 * time.Minute)
	table := idOf(member.Post("/games", `{"kind":"blackjack_table","options":{"listed":true}}`))
	live := idOf(member.Post("/games", `{"kind":"klondike"}`))

	// A route that is added here is open to the whole internet.
	open := strings.Fields(`catalog get-house sign-in preview-sign-in join checkpoint key cosigned consistency list-contests get-contest list-seasons get-season
		list-draws draw-stats check-ticket list-lotteries draw-odds list-raffles get-raffle raffle-entries raffle-qr get-lobby`)
	byGame := strings.Fields("get-game replay audit proof assurance review follow list-hands")
	for _, op := range everyRoute(stranger) {
		for _, value := range []string{drawn, onSale, table, ended, entry, live, string(contest.ID), string(memberID), "klondike"} {
			reply := stranger.Do(op.Method, op.at(value), "")
			switch {
			case slices.Contains(open, op.OperationID):
			case slices.Contains(byGame, op.OperationID) && !slices.Contains([]string{drawn, onSale, table, ended}, value):
				reply.WantProblem(404, "game_not_found")
			case reply.Status != 401:
				t.Errorf("%s %s gives a stranger %d", op.Method, op.at(value), reply.Status)
			}
			if strings.Contains(strings.ToLower(reply.Body), "maple") || strings.Contains(reply.Body, string(memberID)) {
				t.Errorf("%s %s shows a stranger a member: %s", op.Method, op.at(value), reply.Body)
			}
		}
	}
	for _, path := range []string{"/leaderboards/klondike", "/tables", "/contests/" + string(contest.ID) + "/standings", "/draws/" + drawn + "/tickets", "/games/" + drawn + "/replay", "/games/" + table} {
		member.Get(path).Want(200)
		staff(h, stranger, keys.Auditor).Get(path).Want(200)
	}
}

func TestARaffleAndAFinishedGameStayOpenInAMembersHouse(t *testing.T) {
	t.Parallel()
	h, stranger := serveUnder(t, web.Policy{MembersOnly: true})
	member, _ := admit(h, stranger, "7")
	raffle := idOf(staff(h, stranger, keys.Organiser).Post("/admin/raffles", `{"title":"Spring","prizes":["Tea"],"closes_in":"1m"}`))
	if entered := ht.As[replay.Game](member.Post("/games/"+raffle+"/moves", `{"type":"enter"}`)); entered.Balance != games.StartingBalance {
		t.Errorf("the entrant is told of a balance of %v", entered.Balance)
	}
	finished := idOf(member.Post("/games", `{"kind":"klondike"}`))
	member.Post("/games/"+finished+"/moves", `{"type":"leave"}`).Want(200)
	table := idOf(member.Post("/games", `{"kind":"blackjack_table"}`))
	for _, route := range []string{"", "/replay", "/audit", "/proof"} {
		if shown := stranger.Get("/games/" + raffle + route).Want(200).Body; strings.Contains(shown, `"balance":20000`) {
			t.Errorf("a raffle shows a stranger an entrant's balance: %s", shown)
		}
		stranger.Get("/games/" + finished + route).Want(200)
	}
	stranger.URL = strings.TrimSuffix(stranger.URL, web.Prefix)
	for page, isOpen := range map[string]bool{
		"/": true, "/raffles": true, "/raffles/" + raffle: true, "/games/" + raffle: true, "/games/" + finished: true, "/sign-in": true,
		"/games/" + table: false, "/tables/" + table: false, "/leaderboards": false, "/contests": false, "/draws": false,
	} {
		if strings.Contains(stranger.Get(page).Want(200).Body, "members-only.js") == isOpen {
			t.Errorf("%s should be open to a stranger: %v", page, isOpen)
		}
	}
}

func TestAnAuditorIsShownNoOutsideID(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	const outsideID = "someone@club.example"
	_, id := admit(h, stranger, outsideID)
	auditor := staff(h, stranger, keys.Auditor)
	for _, op := range everyRoute(stranger) {
		if op.Method == http.MethodGet && op.OperationID != "follow-log" && strings.Contains(auditor.Get(op.at(string(id))).Body, outsideID) {
			t.Errorf("%s shows an auditor an outside id", op.Path)
		}
	}
	for role, finds := range map[keys.Role]bool{keys.Auditor: false, keys.Organiser: true, keys.Admin: true} {
		if found := staff(h, stranger, role).Get("/admin/players?q=" + outsideID).Want(200).Body; strings.Contains(found, string(id)) != finds {
			t.Errorf("a search by outside id gives an %s %s", role, found)
		}
	}
	staff(h, stranger, keys.Organiser).Get("/admin/names").WantProblem(403, "admins_only")
}

func TestEveryRouteRefusesAnUnknownQueryParameter(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	player, operator := stranger.Join(), staff(h, stranger, keys.Operator)
	before := len(h.Events())
	for _, op := range everyRoute(stranger) {
		caller := player
		if strings.HasPrefix(op.Path, "/admin") {
			caller = operator
		}
		reply := caller.Do(op.Method, op.at("x")+"?colour=red", "")
		if reply.Status != 422 || !strings.Contains(reply.Body, "colour") {
			t.Errorf("%s %s gives %d %s", op.Method, op.Path, reply.Status, reply.Body)
		}
	}
	for _, path := range []string{"/admin/overview?from=2026-01-01", "/admin/games?contest=c_x", "/admin/games?kind=deal&kind=lotto", "/admin/games?kind=deal;over=true", "/admin/games?kind=%zz"} {
		operator.Get(path).WantProblem(422, "invalid_parameter")
	}
	if after := len(h.Events()); after != before {
		t.Errorf("the log grew from %d to %d events", before, after)
	}
}

func TestMetricsAreForStaffAndForThisMachine(t *testing.T) {
	t.Parallel()
	h, stranger := serve(t)
	site := siteOf(h, web.Policy{})
	auditor, player := "Bearer "+staff(h, stranger, keys.Auditor).Token, "Bearer "+stranger.Join().Token
	for _, c := range []struct {
		from, header, value string
		status              int
	}{
		{"127.0.0.1:9", "Accept", "*/*", 200},
		{"[::1]:9", "Accept", "*/*", 200},
		{"192.0.2.7:9", "Accept", "*/*", 401},
		{"192.0.2.7:9", "X-Forwarded-For", "127.0.0.1", 401},
		{"127.0.0.1:9", "X-Forwarded-For", "192.0.2.7", 401},
		{"127.0.0.1:9", "Forwarded", "for=192.0.2.7", 401},
		{"192.0.2.7:9", "Authorization", player, 403},
		{"192.0.2.7:9", "Authorization", auditor, 200},
	} {
		request, answer := httptest.NewRequest(http.MethodGet, "/metrics", nil), httptest.NewRecorder()
		request.RemoteAddr = c.from
		request.Header.Set(c.header, c.value)
		site.ServeHTTP(answer, request)
		if answer.Code != c.status || strings.Contains(answer.Body.String(), "baize_ready") != (c.status == 200) {
			t.Errorf("from %s with %s: got %d, want %d", c.from, c.header, answer.Code, c.status)
		}
	}
}
