package admin_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"github.com/baize/baize/admin"
	"github.com/baize/baize/api"
	"github.com/baize/baize/internal/accounts"
	"github.com/baize/baize/internal/keys"
	ht "github.com/baize/baize/internal/server/housetest"
)

func (c clubHouse) upload(list string) ht.Reply {
	text, _ := json.Marshal(list)
	return c.as(keys.Organiser).Post("/admin/members", fmt.Sprintf(`{"entrants":%s}`, text))
}

func (c clubHouse) signIn(code string) ht.Reply {
	return c.as("").Post("/sessions", fmt.Sprintf(`{"code":%q}`, code))
}

func (c clubHouse) wantPlayers(query, names string) {
	c.t.Helper()
	found := all[admin.Account](c.as(keys.Auditor), "/admin/players?"+query)
	if got := strings.Join(lo.Map(found, func(a admin.Account, _ int) string { return a.Name }), ", "); got != names {
		c.t.Errorf("%s lists %s, and not %s", query, got, names)
	}
}

func TestAListIsInvitedAndThoseWhoStayAwayAreInvitedAgain(t *testing.T) {
	t.Parallel()
	const list = "Name,E-mail,Year\nZoë Maple,Zoe@example.org,1990\nash Birch,home@example.org,1985\nÉmile Birch,home@example.org,1987\nRowan Oak,,2001\n"
	c := openClub(t)
	first := ht.As[admin.Invitations](c.upload(list).Want(201)).Items
	ids := lo.Map(first, func(i admin.Invitation, _ int) string { return i.OutsideID })
	if got := strings.Join(ids, "|"); got != "zoe@example.org|ash Birch <home@example.org>|Émile Birch <home@example.org>|Rowan Oak" {
		t.Fatalf("the members are known as %s", got)
	}
	again := ht.As[admin.Invitations](c.upload(strings.Replace(list, "Zoe@", "ZOE@", 1))).Items
	if lo.SomeBy(again, func(i admin.Invitation) bool { return i.New }) {
		t.Errorf("the same list made new members: %v", again)
	}
	c.Advance(accounts.InvitationLifetime - time.Second)
	c.signIn(first[0].Code).Want(201)
	c.signIn(first[0].Code).Want(401)
	c.signIn(again[0].Code).Want(401)
	c.Advance(time.Second)
	c.signIn(first[1].Code).Want(401)
	c.wantPlayers("who=came_in", "Zoë Maple")
	c.wantPlayers("who=waiting&sort=name", "ash Birch, Émile Birch, Rowan Oak")

	rest := ht.As[admin.Invitations](c.as(keys.Organiser).Post("/admin/members/invitations", "")).Items
	if len(rest) != 3 || ht.As[api.NewPlayer](c.signIn(rest[2].Code)).ID != first[3].ID {
		t.Fatalf("the rest are %v", rest)
	}
	c.as(keys.Admin).Post("/admin/players/"+string(first[2].ID)+"/credit", `{"cents":1,"reason":"a test"}`).Want(200)
	c.as("").Post("/players", `{"name":"Guest"}`).Want(201)
	c.wantPlayers("who=members&sort=last_seen", "Rowan Oak, Zoë Maple, ash Birch, Émile Birch")
	c.wantPlayers("who=members&sort=balance&reverse=true", "Zoë Maple, Rowan Oak, ash Birch, Émile Birch")
	c.wantPlayers("sort=joined", "Guest, ash Birch, Émile Birch, Rowan Oak, Zoë Maple")
	if now := ht.As[admin.Invitations](c.upload(list)).Items[0]; !now.CameIn || now.Code != "" {
		t.Errorf("a member who has come in got %v", now)
	}
}

func TestAListThatCannotBeReadMakesNobody(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	wantIn(t, c.upload("Ash Birch\nRowan Oak\nAsh Birch").Want(422), "Line 3", "line 1")
	for _, size := range []int{65, 300} {
		wantIn(t, c.upload("Ash Birch\n"+strings.Repeat("x", size)).Want(422), "Line 2", fmt.Sprintf("has %d characters, and a member's may have 64", size))
	}
	for _, body := range []string{`{"entrants":""}`, `{"entrants":[]}`, `{"entrants":"Name,E-mail\n"}`, `{}`} {
		wantIn(t, c.as(keys.Organiser).Post("/admin/members", body).Want(422), "The list has nobody on it.")
	}
	c.as(keys.Auditor).Post("/admin/members", `{"entrants":"Ash"}`).Want(403)
	c.wantPlayers("", "")
}

func TestAnInvitationIsReadyForAMailMerge(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	c.set(`{"time_zone":"Europe/Berlin"}`).Want(200)
	const list = `{"entrants":"Member no,Name,E-mail\n7,Ash Birch,Home@example.org\n9,Ivy Birch,home@example.org\n4,Rowan Oak,n/a","columns":{"id":"1"}}`
	for _, request := range [][2]string{{"/admin/members", list}, {"/admin/members/invitations", ""}} {
		rows := ht.Rows(c.as(keys.Organiser).Post(request[0]+"?format=csv", request[1]))
		got := lo.Map(rows, func(row map[string]string, _ int) string { return row["outside_id"] + " " + row["email"] })
		if strings.Join(got, "|") != "7 home@example.org|9 home@example.org|4 " || rows[0]["expires"] != "15 March 2026 at 19:00" {
			t.Errorf("%s gives %v", request[0], rows)
		}
	}
}

func TestNoLaterLinkEndsAPrintedInvitation(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	printed := ht.As[admin.Invitations](c.upload("Ash Birch")).Items[0]
	for range accounts.MaxInvitations - 1 {
		c.upload("Ash Birch").Want(201)
	}
	wantIn(t, c.upload("Ash Birch"), "There is no new invitation for 1,", `"came_in":false`)
	for range 11 {
		c.as(keys.Admin).Post("/admin/players/"+string(printed.ID)+"/links", "").Want(201)
	}
	wantIn(t, c.as(keys.Admin).Get("/admin/players/"+string(printed.ID)), `"invited_until":"2026-03-15T18:00:00Z"`)
	c.signIn(printed.Code).Want(201)
}

func TestALockedNameStaysAndNobodyPassesForStaff(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	c.set(`{"name":"The Oak Club"}`).Want(200)
	c.as(keys.Admin).Post("/admin/staff", `{"name":"Rowan Hill","role":"organiser"}`).Want(201)
	player, organiser := c.as("").Join(), c.as(keys.Organiser)
	rename := func(name string) ht.Reply { return player.Do("PATCH", "/me", fmt.Sprintf(`{"name":%q}`, name)) }
	for _, name := range []string{"Admin", "Аdmin", "ADM1N", "a d m i n", "ClubAdmin2", "Ash (staff)", "staff:ash", "rowan  hiIl", "oak club", "The House", "Ｏｒｇａｎｉｚｅｒ",
		"clubadmin", "xadminx", "Committee", "the commiftee", "Club Secretary", "clubstaff", "Oak Club 2", "0ak_Clüb", "Oak Clubb", "Oka Club", "Oak Club News", "Oak Support",
	} {
		rename(name).WantProblem(422, "name_reserved")
	}
	c.as("").Post("/players", `{"name":"Moderator"}`).WantProblem(422, "name_reserved")
	for _, name := range []string{"Badminton", "Stafford", "Rowan", "Full House", "🙂", "Oak", "Ash Oak", "Padmini", "Brad Minter", "Wagstaff", "Theo", "Chairman Meow", "Rude"} {
		rename(name).Want(200)
	}
	account := "/admin/players/" + string(me(player).ID)
	wantIn(t, organiser.Do("PATCH", account, `{"name":"","name_locked":true,"reason":"rude"}`), `"name":"Player `, `"name_locked":true`)
	rename("Rude").WantProblem(403, "name_locked")
	organiser.Do("PATCH", account, `{"name_locked":false}`).Want(200)
	rename("Polite").Want(200)
}

func TestABotIsMarkedUntilAnAdminSaysOtherwise(t *testing.T) {
	t.Parallel()
	c := openClub(t)
	bot := c.as("")
	joined := ht.As[api.NewPlayer](bot.Post("/players", `{"name":"Tin","bot":true}`))
	bot.Token = joined.Token
	account := "/admin/players/" + string(joined.ID)
	table := bot.Post("/games", `{"kind":"blackjack_table","options":{"listed":true}}`).Want(201)
	bot.Post("/games", `{"kind":"deal"}`).Want(201)
	for _, shown := range []ht.Reply{bot.Get("/me"), table, bot.Get("/tables"), c.as(keys.Auditor).Get("/admin/games?kind=deal"), c.as(keys.Auditor).Get(account)} {
		wantIn(t, shown, `"bot":true`)
	}
	bot.Do("PATCH", "/me", `{"bot":false}`).WantProblem(403, "declared_bot")
	c.as(keys.Organiser).Do("PATCH", account, `{"bot":false}`).Want(403)
	c.wantPlayers("who=bots", "Tin")
	c.as(keys.Admin).Do("PATCH", account, `{"bot":false}`).Want(200)
	c.wantPlayers("who=bots", "")
}
